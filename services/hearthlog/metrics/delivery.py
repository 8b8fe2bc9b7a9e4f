"""Sets the gauges of the delivery service's backlog."""

from hearthlog.core.times import SECOND
from hearthlog.runtime import metrics
from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop
from hearthlog.store import deliveries, feed


class DeliveryGauges(Loop):
    """Changes not yet in the feed, and deliveries that are due to endpoints that answer."""

    name = "delivery-gauges"
    pause_seconds = 5.0

    def __init__(self, context: Context) -> None:
        self._context = context

    def turn(self) -> None:
        now_us = self._context.now_us()
        with self._context.database.read() as connection:
            backlogs = [*feed.backlogs(connection), deliveries.backlog(connection, now_us)]
        oldest_us = min(since_us or now_us for _, since_us in backlogs)
        metrics.due_tasks.labels("delivery").set(sum(count for count, _ in backlogs))
        metrics.oldest_due_seconds.labels("delivery").set(max(0, now_us - oldest_us) / SECOND)
