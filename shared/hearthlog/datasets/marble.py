"""MARBLE: acted sessions of some minutes. Each single-resident session is laid on a day of its own."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import itemgetter
from pathlib import Path

from hearthlog.core.events import OFF, ON, Event
from hearthlog.core.times import to_us
from hearthlog.datasets.logs import Log, Place, TimedRow, numbered_lines

FIRST_DAY = datetime(2019, 1, 7)  # made up: the recordings' own times are not the acted ones
ACTED_HOURS = {"m": 8, "a": 13, "e": 19}  # a scenario's last letter: morning, afternoon or evening


def read_marble(any_session: Path, log: Log) -> None:
    root = any_session.absolute().parents[2]
    day = 0
    for sensors in sorted(root.glob("*/*/environmental.csv"), key=_natural_order):
        session = sensors.parent
        subjects = list(session.glob("*/labels.csv"))
        hour = ACTED_HOURS.get(session.parent.name[-1])
        if len(subjects) != 1 or hour is None:
            place = Place(sensors.relative_to(root).as_posix(), 1)
            log.repair(place, "skipped a session that is not one resident's morning, afternoon or evening")
            continue
        labels = list(_rows(subjects[0], root, log, [0, 1]))
        files = [sensors, *subjects[0].parent.glob("smartphone.csv")]
        events = [row for file in files for row in _rows(file, root, log, [2])]
        began_us = min((times_us[0] for _, times_us, _ in labels or events), default=0)
        shift_us = to_us(FIRST_DAY + timedelta(days=day, hours=hour), log.home.zone) - began_us
        day += 1
        for place, (start_us, end_us), cells in labels:
            log.add_episode(place, start_us + shift_us, end_us + shift_us, cells[2])
        ended_us = max((times_us[-1] for _, times_us, _ in labels + events), default=0)
        _add_events(events, ended_us, shift_us, log)


def _add_events(rows: list[TimedRow], ended_us: int, shift_us: int, log: Log) -> None:
    last: dict[str, tuple[Place, str]] = {}
    for place, (time_us,), (sensor, status, *_) in sorted(rows, key=itemgetter(1)):
        if (state := status.lower()) not in (ON, OFF):
            log.repair(place, "skipped an event whose state cannot be read")
        elif log.accepts(place, sensor):
            log.events.append(Event(time_us + shift_us, sensor, state))
            last[sensor] = place, state
    for sensor, (place, state) in last.items():
        if state == ON:  # or it would stay on into the next day's session
            log.repair(place, "turned a sensor off at the end of its session")
            log.events.append(Event(ended_us + shift_us, sensor, OFF))


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.as_posix())


def _rows(path: Path, root: Path, log: Log, time_columns: list[int]) -> Iterator[TimedRow]:
    rows = [(number, [cell.strip('" ') for cell in line.split(",")]) for number, line in numbered_lines(path)]
    return log.timed_rows(path.relative_to(root).as_posix(), rows[1:], 3, time_columns)
