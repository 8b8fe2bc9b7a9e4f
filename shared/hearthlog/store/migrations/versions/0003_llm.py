"""Questions for an LLM with their answers, and the ledger of calls."""

import sqlalchemy as sa
from alembic import op

from hearthlog.store.columns import Serial, key, required

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "llm_jobs",
        key("id", Serial),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        sa.Column("home_id", sa.BigInteger, sa.ForeignKey("homes.id", ondelete="CASCADE")),
        required("digest", sa.LargeBinary),
        required("purpose", sa.Text),
        required("start_us"),
        required("end_us"),
        required("rank"),
        required("made_us"),
        sa.Column("due_us", sa.BigInteger),
        sa.Column("begun_us", sa.BigInteger),
        sa.Column("question", sa.Text),
        sa.Column("answer", sa.Text),
        required("usable", sa.Boolean),
        sa.Index("llm_jobs_digest", "home_id", "digest", unique=True),
        sa.Index("llm_jobs_start", "home_id", "purpose", "start_us"),
        sa.Index(
            "llm_jobs_waiting",
            "rank",
            "id",
            sqlite_where=sa.text("due_us IS NOT NULL"),
            postgresql_where=sa.text("due_us IS NOT NULL"),
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "llm_calls",
        key("id", Serial),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), nullable=False),
        sa.Column("home_id", sa.BigInteger, sa.ForeignKey("homes.id", ondelete="SET NULL")),
        required("day"),
        required("made_us"),
        required("purpose", sa.Text),
        required("model", sa.Text),
        required("input_tokens"),
        required("output_tokens"),
        required("dollars", sa.Float),
        required("price_known", sa.Boolean),
        required("estimated", sa.Boolean),
        required("seconds", sa.Float),
        required("outcome", sa.Text),
        sa.Index("llm_calls_day", "tenant_id", "day"),
        sa.Index("llm_calls_home", "home_id"),
    )
    op.create_table(
        "llm_spend",
        key("day"),
        sa.Column("tenant_id", sa.BigInteger, sa.ForeignKey("tenants.id"), primary_key=True),
        required("dollars", sa.Float),
    )
