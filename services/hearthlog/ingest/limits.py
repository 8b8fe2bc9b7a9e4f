"""Each tenant's allowance of events, in this process."""

import math
import threading

from hearthlog.core.times import SECOND
from hearthlog.web.calls import Call
from hearthlog.web.problems import slow_down

BURST_US = 5 * SECOND
BACKLOG_WAIT_SECONDS = 5


class Allowances:
    def __init__(self) -> None:
        self._paid_until_us: dict[int, int] = {}
        self._lock = threading.Lock()

    def spend(self, call: Call, events: int) -> None:
        """Raises a 429 while the tenant is in debt, so a batch of any size gets through in its turn."""
        settings, now_us = call.context.settings, call.context.now_us()
        if call.notifier.backlog >= settings.max_backlog:
            raise slow_down("the pipeline is behind", BACKLOG_WAIT_SECONDS)
        with self._lock:
            paid_until_us = max(self._paid_until_us.get(call.key.tenant_id, 0), now_us - BURST_US)
            if paid_until_us > now_us:
                wait_seconds = math.ceil((paid_until_us - now_us) / SECOND)
                raise slow_down(f"over {settings.max_events_per_second} events a second", wait_seconds)
            cost_us = events * SECOND // settings.max_events_per_second
            self._paid_until_us[call.key.tenant_id] = paid_until_us + cost_us
