"""Chooses the `evidence` method's constants leaving one home out, and scores each choice on that home.

Each constant is tried lower and higher with the rest as shipped. For each home, a constant takes the value
that does best on the other five. HEARTHLOG_REFERENCE is the folder that holds `homes/`.
"""

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from hearthlog.core.evidence.constants import CHOSEN, Constants
from hearthlog.core.evidence.recogniser import EvidenceRecogniser
from hearthlog.encoders.local import local_embedders
from hearthlog.evaluation import protocols
from hearthlog.evaluation.labelled import Labelled, read_labelled

HOMES = ("uci-a", "uci-b", "kasteren-a", "casas-hh", "aras-a", "marble")
FACTORS = (1, 0.5, 2)  # of the shipped value; a tie goes to the first
TUNED = [name for name in asdict(CHOSEN) if name != "temperature"]  # which changes no label

embedders = cache(local_embedders)


class Figures(NamedTuple):
    segments_weighted: float
    live_macro: float
    live_weighted: float

    @property
    def merit(self) -> float:
        return self.segments_weighted + self.live_macro


@cache
def labelled_home(name: str) -> Labelled:
    reference = Path(os.environ.get("HEARTHLOG_REFERENCE", Path(__file__).resolve().parents[2] / "shared"))
    return read_labelled(reference / "homes" / name, now_us=time.time_ns() // 1000)


def figures_of(labelled: Labelled, constants: Constants = CHOSEN) -> Figures:
    factory = partial(EvidenceRecogniser, embedders=embedders(), constants=constants)
    live = protocols.live(labelled, factory)
    assert live
    return Figures(protocols.segments(labelled, factory).weighted_f1, live.macro_f1, live.weighted_f1)


def mean_of(figures: Iterable[Figures]) -> Figures:
    return Figures(*map(fmean, zip(*figures, strict=True)))


def row(*cells: str | float) -> str:
    return "| " + " | ".join(cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells) + " |"


@cache
def tried(home: str, constants: Constants) -> Figures:
    return figures_of(labelled_home(home), constants)


def chosen_without(left_out: str) -> Mapping[str, float]:
    def merit(name: str, value: float) -> float:
        constants = replace(CHOSEN, **{name: value})
        return fmean(tried(home, constants).merit for home in HOMES if home != left_out)

    values = {name: [factor * getattr(CHOSEN, name) for factor in FACTORS] for name in TUNED}
    return {name: max(values[name], key=partial(merit, name)) for name in TUNED}


def main() -> None:
    print(row("left out", "segments, weighted", "live, macro", "live, weighted", "the other five chose"))
    print("|---" * 5 + "|")
    held_out = []
    for home in HOMES:
        choice = chosen_without(home)
        held_out.append(tried(home, replace(CHOSEN, **choice)))
        changed = [f"{name} {value:g}" for name, value in choice.items() if value != getattr(CHOSEN, name)]
        print(row(home, *held_out[-1], ", ".join(changed) or "as shipped"), flush=True)
    print(row("mean", *mean_of(held_out), ""))
    print(row("mean, as shipped", *mean_of(tried(home, CHOSEN) for home in HOMES), ""))
    for name in TUNED:
        trials = [replace(CHOSEN, **{name: factor * getattr(CHOSEN, name)}) for factor in FACTORS[1:]]
        means = [mean_of(tried(home, constants) for home in HOMES) for constants in trials]
        print(f"{name}, halved and doubled:", "; ".join(f"{one[0]:.3f} / {one[1]:.3f}" for one in means))


if __name__ == "__main__":
    main()
