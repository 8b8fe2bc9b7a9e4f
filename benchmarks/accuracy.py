"""Regenerates the table in docs/accuracy.md. HEARTHLOG_REFERENCE is the folder that holds `homes/`."""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from benchmarks import pages
from hearthlog.core.fixed_windows import FixedWindows
from hearthlog.core.recognisers import Embedders
from hearthlog.core.times import SECOND
from hearthlog.encoders.local import local_embedders
from hearthlog.evaluation import methods
from hearthlog.evaluation.labelled import Labelled, read_labelled
from hearthlog.evaluation.protocols import UCI_WINDOWS
from hearthlog.evaluation.report import by_row
from hearthlog.evaluation.runs import Plan, Result, run
from tests.servers import REFERENCE

HOMES = ("uci-a", "uci-b", "kasteren-a", "casas-hh", "aras-a", "marble")
GRIDS = {"uci-a": UCI_WINDOWS, "uci-b": UCI_WINDOWS, "marble": FixedWindows(16 * SECOND, 0.8)}
OTHER_ENCODER = "paraphrase-multilingual-MiniLM-L12-v2"
ABLATIONS = [f"summary, {change}" for change in ("no summary", "no descriptions", OTHER_ENCODER, "L2")]
AS_SPANS = "evidence, each window as a span"


class Quoted(NamedTuple):
    """Figures that were not measured by this script, in the order of HOMES."""

    source: str
    figures: Sequence[float | None]


class Section(NamedTuple):
    heading: str
    protocol: str
    measure: str
    rows: Sequence[str | Quoted]


SECTIONS = (
    Section("segments, weighted F1", "segments", "weighted_f1", [
        "evidence", "summary", *ABLATIONS, "majority",
        Quoted("supervised forest", (0.97, 0.90, 0.93, 0.85, 0.86, 0.85)),
        Quoted("summary, as published", (None, None, None, None, 0.68, 0.77)),
    ]),
    Section("segments, macro F1", "segments", "macro_f1", ["evidence", "summary"]),
    Section("segments, accuracy", "segments", "accuracy", ["evidence", "summary"]),
    Section("segments, calibration error", "segments", "calibration_error", ["evidence", "summary"]),
    Section("five examples each, weighted F1", "few-shot", "weighted_f1", [
        "evidence", "evidence, no examples", "summary", "summary, no examples",
    ]),
    Section("examples by questions, weighted F1", "questions", "weighted_f1", [
        "evidence", "evidence, random choice",
    ]),
    Section("live, macro F1", "live", "macro_f1", [
        "evidence", "summary", "majority",
        Quoted("supervised forest", (0.87, 0.77, 0.76, 0.78, 0.77, 0.54)),
    ]),
    Section("live, weighted F1", "live", "weighted_f1", [
        "evidence", "summary", "majority",
        Quoted("supervised forest", (1.00, 0.96, 0.99, 0.94, 0.93, 0.72)),
    ]),
    Section("live, calibration error", "live", "calibration_error", ["evidence"]),
    Section("live, episodes found / true", "live", "episodes_found", ["evidence", "summary"]),
    Section("default, weighted F1", "default", "weighted_f1", ["evidence", "summary", "majority"]),
    Section("default, macro F1", "default", "macro_f1", ["evidence", "summary", "majority"]),
    Section("windows, weighted F1", "windows", "weighted_f1", [
        "evidence", AS_SPANS, "summary", "majority",
        Quoted("LLMe2e with gpt-4o, as published", (0.97, 0.75, None, None, None, 0.80)),
        Quoted("supervised DeXAR, as published", (0.96, 0.72, None, None, None, 0.86)),
    ]),
)  # fmt: skip


def score(labelled: Labelled, embedders: Embedders) -> Iterator[Result]:
    evidence = methods.evidence(embedders)
    both = evidence | methods.summary(embedders)
    ablations = methods.ablations(embedders, f"sentence-transformers/{OTHER_ENCODER}")
    yield from run(labelled, evidence | ablations, Plan(["segments"]))
    yield from run(labelled, both, Plan(["live", "default", "few-shot"]))
    yield from run(labelled, evidence, Plan(["questions"]))
    if labelled.name in GRIDS:
        plan = Plan(["windows"], GRIDS[labelled.name])
        yield from run(labelled, both, plan)
        yield next(run(labelled, {AS_SPANS: evidence["evidence"]}, replace(plan, as_spans=True)))


def table(results: Sequence[Result]) -> str:
    found = by_row(results)
    lines = [["measure", "method", *HOMES, "mean"], ["---", "---", *["--:"] * (len(HOMES) + 1)]]
    for heading, protocol, measure, rows in SECTIONS:
        for row in rows:
            if isinstance(row, Quoted):
                cells = [f"*{row.source}*", *_cells(row.figures, with_mean=None not in row.figures)]
            else:
                by_home = {result.home: result for result in found[protocol, row]}
                cells = [row, *_measured([by_home.get(home) for home in HOMES], protocol, measure)]
            lines.append([f"**{heading}**" if row is rows[0] else "", *cells])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _measured(results: Sequence[Result | None], protocol: str, measure: str) -> list[str]:
    if measure == "episodes_found":
        firsts = [result.runs[0] for result in results if result]
        return [*(f"{scores.episodes_found} / {scores.episodes_true}" for scores in firsts), ""]
    figures = [result.mean(measure) if result else None for result in results]
    return _cells(figures, with_mean=protocol != "windows")


def _cells(figures: Sequence[float | None], *, with_mean: bool) -> list[str]:
    mean = f"**{fmean(figure for figure in figures if figure is not None):.2f}**" if with_mean else ""
    return [*("" if figure is None else f"{figure:.2f}" for figure in figures), mean]


def main() -> None:
    folder = REFERENCE / "homes"
    if not folder.is_dir():
        sys.exit(f"There is no {folder}. Set HEARTHLOG_REFERENCE to the folder that holds homes/.")
    embedders = local_embedders()
    results: list[Result] = []
    for name in HOMES:
        print(f"scoring {name}", file=sys.stderr, flush=True)
        results += score(read_labelled(folder / name, now_us=time.time_ns() // 1000), embedders)
    pages.rewrite("accuracy.md", "table", table(results))
    print(table(results))


if __name__ == "__main__":
    main()
