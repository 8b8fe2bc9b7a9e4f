"""The first paper's pipeline as anyone would write it: stock `encode` on the summary of each 60 s window."""

import random
import time

from benchmarks import fleet
from hearthlog.core.events import Record
from hearthlog.core.summary.recogniser import ENCODER
from hearthlog.core.summary.text import Summariser
from hearthlog.core.times import DAY, MINUTE
from hearthlog.core.windows import Cutter, build_window
from hearthlog.runtime.context import wall_clock_us

WINDOWS_A_DAY = DAY // MINUTE
SAMPLE = 320


def summaries(number):
    """Those of one home's day."""
    one = fleet.member(number, wall_clock_us() - DAY, wall_clock_us())
    window = build_window(one.home, Record(one.events))
    cutter, summariser = Cutter(window), Summariser(one.home)
    return [
        summariser.text(cutter.cut(at, at + MINUTE)) for at in range(window.start_us, window.end_us, MINUTE)
    ]


def home_days_a_second():
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(ENCODER)
    texts = random.Random(0).sample([text for number in range(4) for text in summaries(number)], SAMPLE)
    model.encode(texts[:32])
    started = time.perf_counter()
    model.encode(texts)
    return SAMPLE / (time.perf_counter() - started) / WINDOWS_A_DAY
