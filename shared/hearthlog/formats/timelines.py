"""A timeline as a table to read, as CSV or as JSON."""

import csv
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import TextIO

import orjson

from hearthlog.core.episodes import EpisodeJson

CSV_COLUMNS = (
    "start", "end", "activity", "confidence", "explanation", "group", "provisional", "explained_by", "method",
)  # fmt: skip


def write_table(episodes: Sequence[EpisodeJson], out: TextIO) -> None:
    width, day = max((len(episode["activity"]) for episode in episodes), default=0), None
    for episode in episodes:
        start, end = datetime.fromisoformat(episode["start"]), datetime.fromisoformat(episode["end"])
        if start.date() != day:
            out.write(f"{'' if day is None else chr(10)}{start:%A %Y-%m-%d}\n")
            day = start.date()
        later = f"+{(end.date() - start.date()).days}" if end.date() > start.date() else ""
        out.write(
            f"  {start:%H:%M}-{end:%H:%M}{later:<3} {episode['activity']:<{width}} "
            f"{episode['confidence']:>4.0%}  {episode['explanation']}\n"
        )


def write_rows(rows: Iterable[Iterable[object]], out: TextIO) -> None:
    """CSV in which no text can become a spreadsheet's formula."""
    csv.writer(out, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return (
        f"'{value}"
        if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
        else value
    )


def write_csv(episodes: Sequence[EpisodeJson], out: TextIO) -> None:
    write_rows([CSV_COLUMNS, *([episode.get(name) for name in CSV_COLUMNS] for episode in episodes)], out)


def write_json(episodes: Sequence[EpisodeJson], out: TextIO) -> None:
    out.write(orjson.dumps({"episodes": episodes}, option=orjson.OPT_APPEND_NEWLINE).decode())


WRITERS: dict[str, Callable[[Sequence[EpisodeJson], TextIO], None]] = {
    "table": write_table,
    "csv": write_csv,
    "json": write_json,
}
