"""UCI ADL and Kasteren: a file of sensors' intervals and a file of activities' intervals."""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path

from hearthlog.core.events import OFF, ON, Event, Span
from hearthlog.datasets.logs import Log, TimedRow, numbered_lines


def read_uci(sensors: Path, log: Log) -> None:
    # The place is part of the id, as house B has three sensors called Door.
    _read_sensors(sensors, log, 5, lambda cells: f"{cells[2]}_{cells[4]}".lower())
    _read_labels(sensors.with_name(sensors.name.replace("_Sensors", "_ADLs")), log)


def read_kasteren(sensors: Path, log: Log) -> None:
    _read_sensors(sensors, log, 3, lambda cells: f"s{cells[2]}")
    _read_labels(sensors.with_name(sensors.name.replace("-ss", "-as")), log)


def _rows(path: Path, log: Log, width: int) -> Iterator[TimedRow]:
    """Columns are lined up with any number of tabs and spaces."""
    rows = [
        (number, re.split(r"\s*\t\s*|\s{2,}", line.strip()))
        for number, line in numbered_lines(path)
        if not line.lstrip().lower().startswith(("start", "---"))
    ]
    return log.timed_rows(path.name, rows, width, [0, 1])


def _read_sensors(path: Path, log: Log, width: int, id_of: Callable[[list[str]], str]) -> None:
    spans: dict[str, list[Span]] = {}
    for place, (start_us, end_us), cells in sorted(_rows(path, log, width), key=itemgetter(1)):
        if end_us < start_us:
            log.repair(place, "skipped a sensor's interval that ends before it starts")
        elif log.accepts(place, sensor := id_of(cells)):
            own = spans.setdefault(sensor, [])
            if own and start_us < own[-1].end_us:
                log.repair(place, "joined an interval to one of the same sensor that it overlaps")
                own[-1] = Span(own[-1].start_us, max(own[-1].end_us, end_us))
            else:
                own.append(Span(start_us, end_us))
    for sensor, own in spans.items():
        for start_us, end_us in own:
            log.events += [Event(start_us, sensor, ON), Event(end_us, sensor, OFF)]


def _read_labels(path: Path, log: Log) -> None:
    for place, (start_us, end_us), cells in _rows(path, log, 3):
        log.add_episode(place, start_us, end_us, cells[2])
