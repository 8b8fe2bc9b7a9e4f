"""What a service is given to work with."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from hearthlog.queues.interface import Queue
from hearthlog.runtime.settings import Settings
from hearthlog.store.database import Database


def wall_clock_us() -> int:
    return time.time_ns() // 1000


@dataclass(frozen=True)
class Context:
    settings: Settings
    database: Database
    queue: Queue
    now_us: Callable[[], int] = wall_clock_us
