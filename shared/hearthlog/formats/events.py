"""Files of events."""

import csv
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path
from typing import NamedTuple

from hearthlog.core.errors import InvalidInput
from hearthlog.core.events import Event, Record, parse_state
from hearthlog.core.homes import Home
from hearthlog.core.times import parse_iso, plausible
from hearthlog.formats.sources import MEGABYTE, decode, naming, read_bytes

MAX_BYTES = 200 * MEGABYTE


class Skipped(NamedTuple):
    line: int
    reason: str


@dataclass(slots=True)
class Reading:
    record: Record = field(default_factory=Record)
    rows: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    skipped_count: int = 0
    unlisted: dict[str, int] = field(default_factory=dict)

    def notes(self) -> list[str]:
        notes = [f"skipped line {line}: {reason}" for line, reason in self.skipped[:5]]
        return notes + [f"the home does not list {sensor!r}" for sensor in self.unlisted]


def read_events(
    source: Path | bytes, home: Home | None, *, now_us: int, day_first: bool | None = None
) -> Reading:
    reading = Reading()
    zone = home.zone if home else UTC
    listed = {sensor.id for sensor in home.sensors} if home else None
    with naming(source):
        rows = csv.reader(decode(read_bytes(source, MAX_BYTES)).splitlines()[1:])
        for line, row in enumerate(rows, 2):
            reading.rows += 1
            try:
                time, sensor, state = row
                event = Event(plausible(parse_iso(time, zone), now_us), sensor, parse_state(state))
            except ValueError as error:
                reading.skipped_count += 1
                if len(reading.skipped) < 100:
                    reading.skipped.append(Skipped(line, str(error)))
                continue
            reading.record.events.append(event)
            if listed is not None and sensor not in listed:
                reading.unlisted[sensor] = reading.unlisted.get(sensor, 0) + 1
        if not reading.record.events:
            raise InvalidInput("no usable event: expected rows of time, sensor and state")
    return reading
