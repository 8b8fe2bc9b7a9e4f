"""Tenants, homes, their input, and their timelines."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from hearthlog.store.columns import Serial, home_id, key, required
from hearthlog.store.schema import metadata

tenants = Table(
    "tenants",
    metadata,
    key("id", Serial),
    Column("name", Text, nullable=False, unique=True),
)

preferences = Table(
    "preferences",
    metadata,
    Column("tenant_id", BigInteger, ForeignKey("tenants.id"), primary_key=True),
    key("section", Text),
    required("body", Text),
)

keys = Table(
    "keys",
    metadata,
    key("id", Text),
    Column("tenant_id", BigInteger, ForeignKey("tenants.id"), nullable=False),
    Column("digest", LargeBinary, nullable=False, unique=True),
    required("scope", Text),
    Column("home", Text),
    required("created_us"),
    Column("revoked_us", BigInteger),
)

homes = Table(
    "homes",
    metadata,
    key("id", Serial),  # never reused, so stale work cannot revive a deleted home
    Column("tenant_id", BigInteger, ForeignKey("tenants.id"), nullable=False),
    required("name", Text),
    required("spec", Text),
    required("setup"),  # counts changes to what its recogniser is built from
    required("revision"),  # counts changes to its input
    required("version"),  # counts writes to its timeline
    Column("due_us", BigInteger),  # when a sweep may queue it again; null while nothing is pending
    Column("heard_us", BigInteger),
    Column("examples_until_us", BigInteger),
    # Retention has deleted its input before this time, and keeps a checkpoint here in its place.
    Column("kept_from_us", BigInteger, nullable=False, server_default="0"),
    Column("trimmed_us", BigInteger, nullable=False, server_default="0"),  # when retention last saw to it
    UniqueConstraint("tenant_id", "name"),
    Index("homes_due", "due_us"),
    sqlite_autoincrement=True,
)

# No foreign key: checking one would double the cost of a row. Writers hold the home's row instead.
events = Table(
    "events",
    metadata,
    key("home_id"),
    key("time_us"),
    key("sensor", Text),
    key("state", Text),
    sqlite_with_rowid=False,
)

heartbeats = Table(
    "heartbeats",
    metadata,
    home_id(),
    key("time_us"),
    key("since_us"),  # 0 where the hub gave none
    sqlite_with_rowid=False,
)

examples = Table(
    "examples",
    metadata,
    home_id(),
    key("start_us"),
    key("end_us"),
    required("activity", Text),
)

marks = Table(
    "marks",
    metadata,
    home_id(),
    key("revision"),
    required("from_us"),
    required("made_us"),
    sqlite_with_rowid=False,
)

checkpoints = Table(
    "checkpoints",
    metadata,
    home_id(),
    key("at_us"),
    required("seen_us"),
    required("body", LargeBinary),
)

episodes = Table(
    "episodes",
    metadata,
    home_id(),
    key("start_us"),
    required("end_us"),
    required("id", Text),
    required("activity", Text),
    required("confidence", Float),
    required("provisional", Boolean),
    required("body", Text),  # as published
    Index("episodes_id", "home_id", "id"),
)

_PLACED, _UNPLACED = text("position IS NOT NULL"), text("position IS NULL")

changes = Table(
    "changes",
    metadata,
    key("id", Serial),
    home_id(primary_key=False),
    required("episode_id", Text),
    required("kind", Text),
    required("start_us"),
    required("end_us"),
    required("activity", Text),
    required("made_us"),
    required("live", Boolean),  # false for what a backfill or a recompute says of the past
    Column("tenant_id", BigInteger),  # this and its place in the feed are given after the commit
    Column("position", BigInteger),
    Index("changes_home", "home_id", "id"),
    Index("changes_feed", "tenant_id", "position", sqlite_where=_PLACED, postgresql_where=_PLACED),
    Index("changes_unplaced", "id", sqlite_where=_UNPLACED, postgresql_where=_UNPLACED),
    sqlite_autoincrement=True,
)

vectors = Table("vectors", metadata, key("key", LargeBinary), required("vector", LargeBinary))
