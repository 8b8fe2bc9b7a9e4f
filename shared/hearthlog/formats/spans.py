"""Files of spans, with or without their activities."""

import csv
from datetime import tzinfo
from pathlib import Path

from hearthlog.core.events import Example, Span
from hearthlog.core.times import parse_iso


def read_spans(path: Path, zone: tzinfo, *, day_first: bool | None = None) -> list[Span]:
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return [Span(parse_iso(row["start"], zone), parse_iso(row["end"], zone)) for row in rows]


def read_examples(path: Path, zone: tzinfo, *, day_first: bool | None = None) -> list[Example]:
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    return [Example(*span, row["activity"]) for span, row in zip(read_spans(path, zone), rows, strict=True)]
