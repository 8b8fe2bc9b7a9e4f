"""A bridge: a feed that fills the spool and a sender that empties it, each through the other's outages."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Protocol

from hearthlog.client import Client
from hearthlog.core.errors import Unavailable
from hearthlog.core.events import Event
from hearthlog.core.homes import Sensor
from hearthlog.feeds.intake import Intake, lasts
from hearthlog.feeds.sender import REMIND_SECONDS, Sender, back_off
from hearthlog.feeds.spool import MAX_EVENTS, Spool

log = logging.getLogger(__name__)

_STEADY_SECONDS = 60


class Feed(Protocol):
    @property
    def sensors(self) -> Mapping[str, Sensor]:
        """By id, those whose events it passes on."""

    def listen(self, intake: Intake, stop: threading.Event) -> None:
        """Connects, and listens until `stop`. Raises Unavailable when the hub is lost."""


def run_bridge(
    feed: Feed,
    client: Client,
    home_id: str,
    spool_path: Path,
    stop: threading.Event,
    most_events: int = MAX_EVENTS,
    prepare: Callable[[Spool], None] = lambda _: None,
) -> None:
    """Until `stop`. `prepare` is called before anything is sent, and again while it raises Unavailable."""

    def still_holds(event: Event) -> bool:
        return event.sensor in feed.sensors and lasts(feed.sensors[event.sensor], event.state)

    def send() -> None:
        _persist(lambda: prepare(spool), stop)
        Sender(spool, client, home_id).run(heard_all)

    heard_all = threading.Event()
    with closing(Spool(spool_path, most_events, still_holds)) as spool, ThreadPoolExecutor(1) as pool:
        spool.filled.set()
        sending = pool.submit(send)
        sending.add_done_callback(lambda _: stop.set())
        try:
            intake = Intake(spool)
            _persist(lambda: feed.listen(intake, stop), stop)
        finally:
            stop.set()
            heard_all.set()
        sending.result()
        if len(spool):
            log.warning("%d events stay in %s, for the next start", len(spool), spool_path)


def _persist(attempt: Callable[[], None], stop: threading.Event) -> None:
    failures, remind_at = 0, 0.0
    while not stop.is_set():
        began = time.monotonic()
        try:
            return attempt()
        except Unavailable as error:
            if time.monotonic() - began > _STEADY_SECONDS:
                failures, remind_at = 0, 0.0
            if time.monotonic() >= remind_at:
                remind_at = time.monotonic() + REMIND_SECONDS
                log.warning("%s; trying again until it is back", error.in_full())
            stop.wait(back_off(failures, error))
            failures += 1
    return None
