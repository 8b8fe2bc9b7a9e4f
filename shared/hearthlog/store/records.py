"""Events and heartbeats: what homes have sent."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, func, select, text, union_all

from hearthlog.core.events import Event, Heartbeat, Record
from hearthlog.store import marks
from hearthlog.store.database import upsert
from hearthlog.store.homes import StoredHome
from hearthlog.store.schema.pipeline import events, heartbeats

END_OF_TIME_US = 2**62
_ROWS_AT_ONCE = 20_000

# One parameter for the whole batch, unpacked by the database: far cheaper than a set for each row.
_INSERT = {
    "sqlite": text(
        "INSERT OR IGNORE INTO events (home_id, time_us, sensor, state) "
        "SELECT :home, value ->> 0, value ->> 1, value ->> 2 FROM json_each(:rows) RETURNING time_us"
    ),
    "postgresql": text(
        "INSERT INTO events (home_id, time_us, sensor, state) "
        "SELECT :home, (value ->> 0)::bigint, value ->> 1, value ->> 2 "
        "FROM jsonb_array_elements(CAST(:rows AS jsonb)) ON CONFLICT DO NOTHING RETURNING time_us"
    ),
}

_OF_HOME = events.c.home_id == bindparam("home")
_LISTED = events.c.sensor.in_(bindparam("sensors", expanding=True))
_EVENTS = (
    select(events.c.time_us, events.c.sensor, events.c.state)
    .where(_OF_HOME, events.c.time_us.between(bindparam("start"), bindparam("end")))
    .order_by(events.c.time_us)
)
_TIMES = select(events.c.time_us).where(_OF_HOME, _LISTED).limit(1)
_BEFORE = _TIMES.where(events.c.time_us < bindparam("time")).order_by(events.c.time_us.desc())
_AFTER = (
    _TIMES.where(events.c.time_us > bindparam("time")).order_by(events.c.time_us).offset(bindparam("skip"))
)

_BEATS = select(heartbeats.c.time_us, heartbeats.c.since_us).where(heartbeats.c.home_id == bindparam("home"))
_BEAT_BEFORE = _BEATS.with_only_columns(func.max(heartbeats.c.time_us)).where(
    heartbeats.c.time_us < bindparam("start")
)
_LATER = _BEATS.where(heartbeats.c.time_us > bindparam("end")).limit(1)
_BEATS_AROUND = union_all(
    _BEATS.where(
        heartbeats.c.time_us.between(
            func.coalesce(_BEAT_BEFORE.correlate(None).scalar_subquery(), 0), bindparam("end")
        )
    ),
    # Of the later ones, only the next and the one that reaches furthest back can matter.
    _LATER.order_by(heartbeats.c.time_us, heartbeats.c.since_us).subquery().select(),
    _LATER.where(heartbeats.c.since_us > 0).order_by(heartbeats.c.since_us).subquery().select(),
)


class Added(NamedTuple):
    events: int
    heartbeats: int


def add(connection: Connection, home: StoredHome, record: Record, now_us: int) -> Added:
    """Stores what is new to a locked home, and marks its timeline stale from the earliest of that."""
    if kept_us := home.kept_from_us:  # what retention has deleted does not come back
        record = Record(
            [event for event in record.events if event.time_us >= kept_us],
            [beat for beat in record.heartbeats if beat.time_us >= kept_us],
        )
    new_events_us = _add_events(connection, home.id, record.events)
    new_beats = _add_heartbeats(connection, home.id, record.heartbeats)
    times_us = [*new_events_us, *(beat.time_us for beat in new_beats)]
    if not times_us:
        return Added(0, 0)
    from_us = min(times_us)
    if new_beats:
        # A heartbeat says what became of the whole time since the one before it.
        before_us = connection.scalar(_BEAT_BEFORE, {"home": home.id, "start": min(new_beats)[0]})
        from_us = min(from_us, before_us or from_us, *(beat.since_us or from_us for beat in new_beats))
    in_a_lesson = bool(new_events_us) and min(new_events_us) <= (home.examples_until_us or 0)
    mark = marks.relearn if in_a_lesson else marks.add
    mark(connection, home, from_us, now_us, heard_us=max(home.heard_us or 0, *times_us))
    return Added(len(new_events_us), len(new_beats))


def _add_events(connection: Connection, home_id: int, new: Sequence[Event]) -> list[int]:
    times_us: list[int] = []
    for first in range(0, len(new), _ROWS_AT_ONCE):
        rows = orjson.dumps(new[first : first + _ROWS_AT_ONCE], default=tuple).decode()
        times_us += connection.scalars(
            _INSERT[connection.dialect.name], {"home": home_id, "rows": rows}
        ).all()
    return times_us


def _add_heartbeats(connection: Connection, home_id: int, new: Sequence[Heartbeat]) -> list[Heartbeat]:
    if not new:
        return []
    insert = upsert(connection, heartbeats).on_conflict_do_nothing()
    rows = [{"home_id": home_id, "time_us": time_us, "since_us": since_us or 0} for time_us, since_us in new]
    added = connection.execute(insert.returning(heartbeats.c.time_us, heartbeats.c.since_us), rows)
    return [Heartbeat(*row) for row in added]


def events_between(connection: Connection, home_id: int, start_us: int, end_us: int) -> list[Event]:
    """Both ends included, in order of time."""
    rows = connection.execute(_EVENTS, {"home": home_id, "start": start_us, "end": end_us})
    return list(map(Event._make, rows.all()))


def between(connection: Connection, home_id: int, start_us: int, end_us: int) -> Record:
    """The events of a stretch, and the heartbeats that bear on it."""
    beats = connection.execute(_BEATS_AROUND, {"home": home_id, "start": start_us, "end": end_us}).all()
    return Record(
        events_between(connection, home_id, start_us, end_us),
        [Heartbeat(time_us, since_us or None) for time_us, since_us in beats],
    )


def time_before(connection: Connection, home: StoredHome, time_us: int) -> int | None:
    """When a listed sensor last sent an event before `time_us`."""
    found: int | None = connection.scalar(_BEFORE, _parameters(home, time_us))
    return found


def time_after(connection: Connection, home: StoredHome, time_us: int, skip: int = 0) -> int | None:
    """When a listed sensor next sent an event after `time_us`, passing over `skip` of them."""
    found: int | None = connection.scalar(_AFTER, _parameters(home, time_us) | {"skip": skip})
    return found


def _parameters(home: StoredHome, time_us: int) -> dict[str, object]:
    return {"home": home.id, "time": time_us, "sensors": [sensor.id for sensor in home.home.sensors]}
