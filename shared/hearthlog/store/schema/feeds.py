"""When each sensor last sent an event, so that listing a home's sensors does not read its whole past."""

from sqlalchemy import Table, Text

from hearthlog.store.columns import home_id, key, required
from hearthlog.store.schema import metadata

last_events = Table("last_events", metadata, home_id(), key("sensor", Text), required("time_us"))

# last_events accounts for every event of the home up to this time.
tallies = Table("tallies", metadata, home_id(), required("until_us"))
