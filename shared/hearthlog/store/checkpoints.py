"""Checkpoints, from which a timeline goes on without its past being read again."""

import zlib
from collections.abc import Sequence

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, select

from hearthlog.core.timeline import Checkpoint
from hearthlog.store.schema.pipeline import checkpoints

_CODEC = TypeAdapter(Checkpoint)
_OF_HOME = checkpoints.c.home_id == bindparam("home")
_LATEST = (
    select(checkpoints.c.body)
    .where(_OF_HOME, checkpoints.c.at_us < bindparam("time"), checkpoints.c.seen_us < bindparam("time"))
    .order_by(checkpoints.c.at_us.desc())
    .limit(1)
)
_AT = select(checkpoints.c.body).where(_OF_HOME, checkpoints.c.at_us == bindparam("time"))
_DROP = checkpoints.delete().where(_OF_HOME, checkpoints.c.at_us > bindparam("time"))
_ADD = checkpoints.insert()


def latest(connection: Connection, home_id: int, before_us: int) -> Checkpoint | None:
    """The last one that holds if the home has changed from `before_us` on."""
    return _loaded(connection.scalar(_LATEST, {"home": home_id, "time": before_us}))


def at(connection: Connection, home_id: int, at_us: int) -> Checkpoint | None:
    return _loaded(connection.scalar(_AT, {"home": home_id, "time": at_us}))


def _loaded(body: bytes | None) -> Checkpoint | None:
    return _CODEC.validate_json(zlib.decompress(body)) if body else None


def replace(connection: Connection, home_id: int, after_us: int, new: Sequence[Checkpoint]) -> None:
    connection.execute(_DROP, {"home": home_id, "time": after_us})
    rows = [
        {
            "home_id": home_id,
            "at_us": checkpoint.at_us,
            "seen_us": checkpoint.seen_us,
            "body": zlib.compress(_CODEC.dump_json(checkpoint), 1),
        }
        for checkpoint in new
    ]
    if rows:
        connection.execute(_ADD, rows)
