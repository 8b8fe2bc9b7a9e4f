"""Tenants, homes, their input, and their timelines."""

import sqlalchemy as sa
from alembic import op

from hearthlog.store.columns import Serial, home_id, key, required

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tenants",
        key("id", Serial),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "preferences",
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), primary_key=True),
        key("section", sa.Text),
        required("body", sa.Text),
    )
    op.create_table(
        "keys",
        key("id", sa.Text),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        sa.Column("digest", sa.LargeBinary, nullable=False, unique=True),
        required("scope", sa.Text),
        sa.Column("home", sa.Text),
        required("created_us"),
        sa.Column("revoked_us", sa.BigInteger),
    )
    op.create_table(
        "homes",
        key("id", Serial),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        required("name", sa.Text),
        required("spec", sa.Text),
        *map(required, ("setup", "revision", "version")),
        *(sa.Column(name, sa.BigInteger) for name in ("due_us", "heard_us", "examples_until_us")),
        sa.Column("kept_from_us", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("trimmed_us", sa.BigInteger, nullable=False, server_default="0"),
        sa.UniqueConstraint("tenant_id", "name"),
        sa.Index("homes_due", "due_us"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "events",
        *map(key, ("home_id", "time_us")),
        key("sensor", sa.Text),
        key("state", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table("heartbeats", home_id(), key("time_us"), key("since_us"), sqlite_with_rowid=False)
    op.create_table("examples", home_id(), key("start_us"), key("end_us"), required("activity", sa.Text))
    op.create_table(
        "marks", home_id(), key("revision"), required("from_us"), required("made_us"), sqlite_with_rowid=False
    )
    op.create_table(
        "checkpoints", home_id(), key("at_us"), required("seen_us"), required("body", sa.LargeBinary)
    )
    op.create_table(
        "episodes",
        home_id(),
        key("start_us"),
        required("end_us"),
        *(required(name, sa.Text) for name in ("id", "activity", "body")),
        required("confidence", sa.Float),
        required("provisional", sa.Boolean),
        sa.Index("episodes_id", "home_id", "id"),
    )
    placed, unplaced = sa.text("position IS NOT NULL"), sa.text("position IS NULL")
    op.create_table(
        "changes",
        key("id", Serial),
        home_id(primary_key=False),
        *(required(name, sa.Text) for name in ("episode_id", "kind", "activity")),
        *map(required, ("start_us", "end_us", "made_us")),
        required("live", sa.Boolean),
        *(sa.Column(name, sa.BigInteger) for name in ("tenant_id", "position")),
        sa.Index("changes_home", "home_id", "id"),
        sa.Index("changes_feed", "tenant_id", "position", sqlite_where=placed, postgresql_where=placed),
        sa.Index("changes_unplaced", "id", sqlite_where=unplaced, postgresql_where=unplaced),
        sqlite_autoincrement=True,
    )
    op.create_table("vectors", key("key", sa.LargeBinary), required("vector", sa.LargeBinary))
