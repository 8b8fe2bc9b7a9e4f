"""A simulated home's hub, which reports as time passes."""

from hearthlog.core.events import Heartbeat, Record
from hearthlog.simulation.days import simulate
from hearthlog.simulation.homes import simulated_home


class SimulatedHub:
    REPORT_SECONDS = 10

    def __init__(self, seed: int, start_us: int) -> None:
        self.home_id = f"simulated-{seed}"
        self.home = simulated_home(seed)
        self._seed = seed
        self._since_us = start_us

    def heard_until(self, now_us: int) -> Record:
        """The events since the last report, and a heartbeat that vouches for them."""
        since_us, self._since_us = self._since_us, now_us
        return Record(simulate(self.home, self._seed, since_us, now_us).events, [Heartbeat(now_us, since_us)])
