"""The feed's head, webhooks and their deliveries, the audit log, and erasures under way."""

import sqlalchemy as sa
from alembic import op

from hearthlog.store.columns import Serial, home_id, key, required

revision = "0005"
down_revision = "0004"


def _partial_index(name: str, table: str, columns: list[str], condition: str) -> None:
    op.create_index(
        name, table, columns, sqlite_where=sa.text(condition), postgresql_where=sa.text(condition)
    )


def upgrade() -> None:
    op.bulk_insert(op.create_table("feed_head", key("id"), required("position")), [{"id": 1, "position": 0}])
    op.create_table(
        "webhooks",
        key("id", sa.Text),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        *(required(name, sa.Text) for name in ("url", "types", "secret")),
        *(required(name, sa.Boolean) for name in ("history", "enabled")),
        sa.Column("old_secret", sa.Text),
        *map(required, ("rotated_us", "created_us")),
        sa.Index("webhooks_tenant", "tenant_id"),
    )
    op.create_table(
        "lanes",
        key("id", Serial),
        sa.Column("webhook_id", sa.Text, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), nullable=False),
        required("subject", sa.Text),
        *map(required, ("failures", "due_us")),
        sa.Index("lanes_webhook", "webhook_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deliveries",
        key("id", Serial),
        sa.Column("lane_id", sa.BigInteger, sa.ForeignKey("lanes.id", ondelete="CASCADE"), nullable=False),
        home_id(primary_key=False),
        *map(required, ("position", "made_us", "queued_us", "attempts")),
        *(sa.Column(name, sa.BigInteger) for name in ("due_us", "tried_us", "answer")),
        *(required(name, sa.Text) for name in ("type", "status")),
        sa.Column("error", sa.Text),
        sa.Index("deliveries_lane", "lane_id", "id"),
        sa.Index("deliveries_home", "home_id", "id"),
        sa.Index("deliveries_queued", "status", "queued_us"),
        sqlite_autoincrement=True,
    )
    _partial_index("deliveries_due", "deliveries", ["lane_id", "due_us", "id"], "due_us IS NOT NULL")
    op.create_table(
        "audit",
        key("id", Serial),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        sa.Column("home_id", sa.BigInteger, sa.ForeignKey("homes.id", ondelete="CASCADE")),
        *map(required, ("time_us", "status")),
        *(required(name, sa.Text) for name in ("key_id", "method", "route", "request_id")),
        *(sa.Column(name, sa.Text) for name in ("target", "erased")),
        sa.Index("audit_tenant", "tenant_id", "id"),
        sa.Index("audit_home", "home_id", "id"),
        sqlite_autoincrement=True,
    )
    _partial_index("audit_erased", "audit", ["tenant_id", "erased"], "erased IS NOT NULL")
    op.create_table("erasures", key("number"), required("made_us"), required("due_us"))
