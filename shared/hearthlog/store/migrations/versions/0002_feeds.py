"""When each sensor last sent an event."""

import sqlalchemy as sa
from alembic import op

from hearthlog.store.columns import home_id, key, required

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table("last_events", home_id(), key("sensor", sa.Text), required("time_us"))
    op.create_table("tallies", home_id(), required("until_us"))
