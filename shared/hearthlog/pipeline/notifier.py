"""Tells windowing of changed homes, off the request's path: an answer never waits for Redis."""

import queue

from hearthlog.core.errors import Unavailable
from hearthlog.pipeline.messages import changed, topic
from hearthlog.queues.interface import Message, Queue
from hearthlog.runtime import metrics
from hearthlog.runtime.loops import Loop
from hearthlog.store.homes import StoredHome


class Notifier(Loop):
    """A message that is lost here costs a few seconds, until the sweep finds the home's mark."""

    name = "notifier"

    def __init__(self, work: Queue, wait_seconds: float = 0.5) -> None:
        self.backlog = 0
        """Homes waiting for windowing, when last looked at."""
        self._work = work
        self._wait_seconds = wait_seconds
        self._outbox: queue.SimpleQueue[Message] = queue.SimpleQueue()

    def marked(self, home: StoredHome) -> None:
        """Call after the commit, with the home as it was before the mark.

        One that was stale already is on its way, and the classifier will send it round again.
        """
        if not home.pending:
            self._outbox.put(changed(home.id, home.version))

    def turn(self) -> None:
        try:
            messages = [self._outbox.get(timeout=self._wait_seconds)]
        except queue.Empty:
            messages = []
        messages += [self._outbox.get() for _ in range(self._outbox.qsize())]
        try:
            self._work.put(messages)
            lanes = self._work.backlogs([topic("windowing"), topic("windowing", bulk=True)])
            self.backlog = sum(lane.messages for lane in lanes)
        except Unavailable:
            # Events are still being stored, so this service stays ready.
            metrics.outages.labels(self.name).inc()
            self.backlog = 0
