"""Finds the stretch of a home that has to be decoded again, and reads it."""

from typing import NamedTuple

from sqlalchemy import Connection

from hearthlog.core.times import DAY, HOUR, MINUTE
from hearthlog.core.windows import Opening, build_window
from hearthlog.pipeline.messages import Work
from hearthlog.store import checkpoints, records
from hearthlog.store.homes import StoredHome
from hearthlog.store.marks import Stale


class Slice(NamedTuple):
    """The most that one message takes on. Methods with fixed windows pay by time, and not by event."""

    events: int
    span_us: int
    fixed_windows_span_us: int


LIVE = Slice(500, 2 * DAY, 20 * MINUTE)
BULK = Slice(10_000, 60 * DAY, 6 * HOUR)


def slice_end(connection: Connection, home: StoredHome, from_us: int, most: Slice) -> int | None:
    """The time of the event at which to stop, or None if all that is stale fits."""
    from_us = max(from_us, home.kept_from_us) or records.time_after(connection, home, 0) or 0
    horizon_us = from_us + (most.span_us if home.home.method == "evidence" else most.fixed_windows_span_us)
    ends_us = [records.time_after(connection, home, from_us, skip=most.events)]
    if (home.heard_us or 0) > horizon_us:
        ends_us.append(records.time_after(connection, home, horizon_us))
    return min(filter(None, ends_us), default=None)


def read_work(connection: Connection, home: StoredHome, stale: Stale, until_us: int | None) -> Work:
    # New input changes the meaning of the silence that it falls in, so go back to the event before it.
    changed_us = records.time_before(connection, home, stale.from_us)
    start = checkpoints.latest(connection, home.id, changed_us) if changed_us else None
    if home.kept_from_us and not start:
        start = checkpoints.at(connection, home.id, home.kept_from_us)
    opening, start_us = None, start.at_us if start else 0
    if start:
        last_event_us = records.time_before(connection, home, start_us) or start.draft.piece.start_us
        opening = Opening(start_us, start.levels, last_event_us)
    record = records.between(connection, home.id, start_us, until_us or records.END_OF_TIME_US)
    # Retention may have left nothing to decode. And if the sensors have just changed, this work is void.
    void = start and (home.kept_from_us > (home.heard_us or 0) or len(start.levels) != len(home.home.sensors))
    window = None if void else build_window(home.home, record, opening, until_us)
    return Work(home.setup, home.revision, home.version, stale, window, start, sliced=until_us is not None)
