"""Runs protocols on a home, and names the results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from hearthlog.core.fixed_windows import FixedWindows
from hearthlog.evaluation import few_shot, protocols
from hearthlog.evaluation.labelled import Factory, Labelled
from hearthlog.evaluation.protocols import UCI_WINDOWS
from hearthlog.evaluation.scores import Scores

ProtocolName = Literal["segments", "live", "default", "windows", "few-shot", "questions"]

MAJORITY = "majority"
MEASURES = ("accuracy", "weighted_f1", "macro_f1", "calibration_error", "episodes_found", "episodes_true")


@dataclass(frozen=True, slots=True)
class Plan:
    protocols: Sequence[ProtocolName] = ("segments", "live", "default")
    grid: FixedWindows = UCI_WINDOWS
    as_spans: bool | None = None
    each: int = 5
    """Examples of each activity."""
    seeds: int = 5
    sample: int | None = None
    """Score only this many spans or windows. `live` and `default` are always whole."""


class Result(NamedTuple):
    home: str
    protocol: str
    method: str
    runs: Sequence[Scores]
    """One for each seed."""

    def mean(self, measure: str) -> float | None:
        values = [getattr(run, measure) for run in self.runs]
        return None if None in values else fmean(values)

    def deviation(self, measure: str) -> float | None:
        values = [getattr(run, measure) for run in self.runs]
        return None if None in values or len(values) < 2 else stdev(values)


def run(labelled: Labelled, methods: Mapping[str, Factory], plan: Plan) -> Iterator[Result]:
    """Each method under each protocol that applies to the home, beside the majority baseline."""
    for protocol in plan.protocols:
        if protocol in ("few-shot", "questions"):
            for method, factory in methods.items():
                yield from _with_examples(labelled, protocol, method, factory, plan)
            continue
        scores = None
        for method, factory in methods.items():
            if scores := _without_examples(labelled, protocol, factory, plan):
                yield Result(labelled.name, protocol, method, [scores])
        if scores:
            yield Result(labelled.name, protocol, MAJORITY, [scores.majority])


def _without_examples(labelled: Labelled, protocol: str, factory: Factory, plan: Plan) -> Scores | None:
    if protocol == "segments":
        return protocols.segments(labelled, factory, sample=plan.sample)
    if protocol == "windows":
        return protocols.windows(labelled, factory, plan.grid, as_spans=plan.as_spans, sample=plan.sample)
    return (protocols.live if protocol == "live" else protocols.default)(labelled, factory)


def _with_examples(
    labelled: Labelled, protocol: str, method: str, factory: Factory, plan: Plan
) -> list[Result]:
    score, control = few_shot.few_shot, "no examples"
    if protocol == "questions":
        score, control = few_shot.questions, "random choice"
    runs = [score(labelled, factory, plan.each, seed, sample=plan.sample) for seed in range(plan.seeds)]
    return [
        Result(labelled.name, protocol, method, [one.scores for one in runs]),
        Result(labelled.name, protocol, f"{method}, {control}", [one.control for one in runs]),
    ]
