"""What the sensors said in a span that was given, not found."""

from collections.abc import Collection
from typing import NamedTuple

from hearthlog.core.events import Span
from hearthlog.core.evidence.exits import SLACK_US
from hearthlog.core.evidence.likeness import lately
from hearthlog.core.evidence.model import Model
from hearthlog.core.evidence.runs import BLIP_US
from hearthlog.core.evidence.spans import Floats, Spans
from hearthlog.core.evidence.timers import Timers
from hearthlog.core.times import MINUTE
from hearthlog.core.windows import Cutter, Window

MARGIN_US = 5 * MINUTE  # enough of the surroundings to tell how the span begins and ends


class Measured(NamedTuple):
    span: Spans
    """One row."""
    lately: Floats


def surroundings(cutter: Cutter, span: Span) -> Window:
    return cutter.cut(span.start_us - MARGIN_US, span.end_us + MARGIN_US)


def measure(
    model: Model, around: Window, span: Span, timers: Timers, ignored: Collection[int] = ()
) -> Measured:
    runs = [run for run in model.finder.runs(around, timers)[0] if run.sensor not in ignored]
    cuts = model.atomiser.cuts(runs, span.start_us, max(span.end_us, span.start_us + BLIP_US))
    whole = model.atomiser.atoms(runs, cuts, SLACK_US).joined([0, len(cuts) - 1])
    return Measured(whole, lately(runs, [span.start_us], len(model.sensors)))
