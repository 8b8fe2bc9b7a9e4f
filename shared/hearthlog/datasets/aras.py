"""ARAS: a file a day and a row a second, with twenty sensors and each of two residents' activity."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from hearthlog.core.events import OFF, ON, Event
from hearthlog.core.times import DAY, SECOND, to_us
from hearthlog.datasets.archives import read_text
from hearthlog.datasets.logs import Log, Place

SENSORS = 20
FIRST_DAY = datetime(2013, 1, 7)  # made up, as the files have no dates; no clock change falls in its month

_GOING_OUT = "2"
_ROW = re.compile(rf"\s*([01]\s+){{{SENSORS}}}\d\d?\s+\d\d?\s*")


class _Stretch(NamedTuple):
    """Seconds in a row that are all alike. Where a row or a day is missing there are no `cells`."""

    place: Place
    start_us: int
    end_us: int
    cells: list[str]


def read_aras(first_day: Path, log: Log) -> None:
    stretches = list(_stretches(first_day.parent, log))
    was = ["0"] * SENSORS
    ending = [last._replace(start_us=last.end_us, cells=was) for last in stretches[-1:]]  # all go off
    for _, start_us, _, cells in stretches + ending:
        for column, (old, new) in enumerate(zip(was, cells, strict=False), 1):
            if new != old:
                log.events.append(Event(start_us, f"s{column}", ON if new == "1" else OFF))
        was = cells[:SENSORS] or was
    # Grouped by activity, so that brushing teeth and then shaving is one episode of grooming.
    for _, group in groupby(stretches, key=lambda one: log.labels.get(label := _label(one), label)):
        first, *rest = group
        if label := _label(first):
            log.add_episode(first.place, first.start_us, (rest or [first])[-1].end_us, label)


def _label(stretch: _Stretch) -> str:
    """The home's one activity: what both residents do, or what one does while the other is out."""
    labels = set(stretch.cells[SENSORS:])
    at_home = labels - {_GOING_OUT} or labels
    return at_home.pop() if len(at_home) == 1 else ""


def _stretches(folder: Path, log: Log) -> Iterator[_Stretch]:
    names = (re.fullmatch(r"DAY_(\d{1,3})\.txt", path.name, re.IGNORECASE) for path in folder.iterdir())
    time_us = first_us = to_us(FIRST_DAY, log.home.zone)
    for day, name in sorted((int(name[1]), name[0]) for name in names if name):
        midnight_us = first_us + (day - 1) * DAY
        if time_us < midnight_us:
            log.repair(Place(name, 1), "left unlabelled the seconds that are missing before this file")
            yield _Stretch(Place(name, 1), time_us, midnight_us, [])
        rows = read_text(folder / name).rstrip().splitlines()
        if len(rows) > DAY // SECOND:
            log.repair(Place(name, DAY // SECOND + 1), "skipped the rows past a day's last second")
        time_us = midnight_us
        for row, same in groupby(rows[: DAY // SECOND]):
            place = Place(name, (time_us - midnight_us) // SECOND + 1)
            start_us, time_us = time_us, time_us + len(list(same)) * SECOND
            if not (is_sound := _ROW.fullmatch(row)):
                log.repair(place, "skipped a row that is not twenty sensors and two labels")
            yield _Stretch(place, start_us, time_us, row.split() if is_sound else [])
