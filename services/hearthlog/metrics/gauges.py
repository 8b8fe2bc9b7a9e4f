"""What the loops of this service have in common."""

from hearthlog.core.times import SECOND
from hearthlog.runtime import metrics
from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop


class Gauges(Loop):
    """Each has a loop of its own, so that one whose source is away does not hold up the others."""

    pause_seconds = 5.0

    def __init__(self, context: Context) -> None:
        self._context = context

    def seconds_since(self, time_us: int | None) -> float:
        return max(0, self._context.now_us() - time_us) / SECOND if time_us else 0

    def set_due(self, service: str, count: int, oldest_us: int | None) -> None:
        metrics.due_tasks.labels(service).set(count)
        metrics.oldest_due_seconds.labels(service).set(self.seconds_since(oldest_us))
