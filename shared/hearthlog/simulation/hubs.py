"""A simulated home's hub, which reports as time passes, and what may go wrong in that home."""

from collections.abc import Sequence
from typing import NamedTuple

from hearthlog.core.events import ON, UNAVAILABLE, Event, Heartbeat, Record
from hearthlog.core.times import HOUR, MINUTE
from hearthlog.simulation.days import simulate
from hearthlog.simulation.homes import simulated_home, watched


class Mishap(NamedTuple):
    """From `time_us` on, the sensor on this fixture stays in this state."""

    fixture: str
    state: str
    time_us: int


class SimulatedHub:
    REPORT_SECONDS = 10

    def __init__(
        self, seed: int, start_us: int, mishaps: Sequence[Mishap] = (), dies_us: int | None = None
    ) -> None:
        self.home_id = f"simulated-{seed}"
        self.home = simulated_home(seed)
        self._seed = seed
        self._since_us = start_us
        self._dies_us = dies_us
        self._last_words = [
            Event(mishap.time_us, sensor.id, mishap.state)
            for mishap in mishaps
            for sensor in self.home.sensors
            if watched(sensor) == mishap.fixture
        ]

    def heard_until(self, now_us: int) -> Record:
        """The events since the last report, and a heartbeat that vouches for them."""
        since_us, until_us = self._since_us, min(now_us, self._dies_us or now_us)
        if until_us <= since_us:
            return Record([])
        self._since_us = until_us
        ends_us = {event.sensor: event.time_us for event in self._last_words}
        usual = simulate(self.home, self._seed, since_us, until_us).events
        events = [event for event in usual if event.time_us < ends_us.get(event.sensor, until_us)]
        events += [event for event in self._last_words if since_us <= event.time_us < until_us]
        return Record(sorted(events), [Heartbeat(until_us, since_us)])


def neighbourhood(seed: int, homes: int, start_us: int, now_us: int) -> list[SimulatedHub]:
    """The third home's hub has died. The fourth has its front door open, and has lost its fridge's sensor."""
    mishaps = [
        Mishap("front door", ON, now_us - 50 * MINUTE),
        Mishap("fridge", UNAVAILABLE, now_us - 5 * HOUR),
    ]
    return [
        SimulatedHub(
            seed + number,
            start_us,
            mishaps=mishaps if number == 3 else (),
            dies_us=now_us - 3 * HOUR if number == 2 else None,
        )
        for number in range(homes)
    ]
