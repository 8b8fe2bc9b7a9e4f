"""During each fault a front door is left open. That must raise one alert, which must reach the webhook."""

import time
from contextlib import contextmanager

from hearthlog.care.checks import SETTLE_US
from hearthlog.core.events import Event, Heartbeat, Record
from hearthlog.core.times import MINUTE, SECOND
from hearthlog.runtime.context import wall_clock_us
from tests.receiver import Receiver
from tests.samples import HOME
from tests.servers import eventually

DELIVERED_WITHIN_SECONDS = 150


class Incidents:
    def __init__(self, running, receiver, names):
        self._running, self._receiver, self._caused = running, receiver, []
        running.system.http.put(
            "/v1/settings/alerts", json={"door_left_open": {"minutes": 1}}
        ).raise_for_status()
        now_us = wall_clock_us()
        with running.client() as client:
            for name in names:
                client.put_home(name, HOME)
                client.send(name, Record([Event(now_us - 5 * MINUTE, "sofa", "on")], [Heartbeat(now_us)]))
        self._ready_us = wall_clock_us() + SETTLE_US + 10 * SECOND

    @classmethod
    @contextmanager
    def armed(cls, running, names):
        with Receiver().up() as receiver:
            yield cls(running, receiver.subscribe(running.system.http, types=["alert.raised"]), names)

    def when_ready(self):
        """A home that has only just been heard raises nothing."""
        time.sleep(max(0, self._ready_us - wall_clock_us()) / SECOND)
        return self

    def cause(self, name):
        now_us = wall_clock_us()
        with self._running.client() as client:
            client.send(name, Record([Event(now_us - 90 * SECOND, "door", "on")], [Heartbeat(now_us)]))
        self._caused.append(name)

    def check(self):
        """All so far, so that a later fault cannot double an earlier alert unseen."""
        for name in self._caused:
            (alert,) = eventually(lambda name=name: self._raised(name), DELIVERED_WITHIN_SECONDS, 0.5)
            (_,) = eventually(lambda alert=alert: self._delivered(alert), DELIVERED_WITHIN_SECONDS, 0.5)

    def _raised(self, name):
        alerts = self._running.system.http.get(f"/v1/homes/{name}/alerts").raise_for_status().json()["alerts"]
        return [alert["id"] for alert in alerts if alert["rule"] == "door_left_open"]

    def _delivered(self, alert):
        """A repeat has the same webhook id, by which receivers drop it."""
        return [
            name for name, entry in self._receiver.accepted.copy().items() if entry["data"]["id"] == alert
        ]
