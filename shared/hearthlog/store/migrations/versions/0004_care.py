"""Alerts, the log of their changes, and what watching a home needs."""

import sqlalchemy as sa
from alembic import op

from hearthlog.store.columns import Serial, home_id, key, required

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    is_open = sa.text("resolved_us IS NULL")
    op.create_table(
        "alerts",
        key("number", Serial),
        home_id(primary_key=False),
        *(required(name, sa.Text) for name in ("id", "rule", "subject", "message", "evidence")),
        *map(required, ("since_us", "raised_us")),
        *(sa.Column(name, sa.BigInteger) for name in ("acknowledged_us", "resolved_us")),
        *(sa.Column(name, sa.Text) for name in ("acknowledged_by", "note", "resolution")),
        sa.UniqueConstraint("home_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "alerts_open",
        "alerts",
        ["home_id", "rule", "subject"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    op.create_table(
        "alert_changes",
        key("id", Serial),
        home_id(primary_key=False),
        *(required(name, sa.Text) for name in ("alert_id", "kind")),
        required("made_us"),
        sa.Column("position", sa.BigInteger),
        sa.Index("alert_changes_home", "home_id", "id"),
        sa.Index("alert_changes_position", "position"),
        sqlite_autoincrement=True,
    )
    op.create_table("home_rules", home_id(), required("body", sa.Text))
    op.create_table("pauses", home_id(), key("start_us"), required("end_us"), sa.Column("reason", sa.Text))
    op.create_table(
        "watches",
        home_id(),
        *map(required, ("check_us", "claim", "version")),
        required("memory", sa.Text),
        sa.Index("watches_due", "check_us"),
    )
