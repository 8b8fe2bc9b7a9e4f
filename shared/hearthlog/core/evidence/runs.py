"""From changes to runs: stretches in which one sensor spoke, however often it flickered."""

from collections.abc import Sequence
from typing import NamedTuple

from hearthlog.core.evidence.roles import Manner, Role
from hearthlog.core.homes import Home
from hearthlog.core.times import HOUR, MINUTE, SECOND
from hearthlog.core.windows import Window

BLIP_US = 2 * SECOND  # the length given to a change that has none
FLICKER_US = 15 * SECOND  # too short a pause to have gone anywhere and come back
SETTLING_US = 3 * MINUTE  # a slow motion sensor goes off this long after the person has left
LEFT_BEHIND = 4  # in half-witnesses: two things touched in other rooms, or four motion sensors


class Habit(NamedTuple):
    pause_us: int
    """A pause up to this long does not end a run, unless someone is seen elsewhere."""
    longest_us: int
    """On for longer than this, it is stuck, or was left on or open."""


_HABITS = {
    Manner.TOUCH: Habit(20 * SECOND, 3 * MINUTE),
    Manner.MOTION: Habit(75 * SECOND, 2 * HOUR),  # cheap motion sensors are blind for a minute
    Manner.SEAT: Habit(90 * SECOND, 16 * HOUR),
    Manner.USE: Habit(30 * SECOND, 2 * HOUR),
    Manner.APPLIANCE: Habit(60 * SECOND, 8 * HOUR),
    Manner.LIGHT: Habit(0, 6 * HOUR),
    Manner.MUTE: Habit(0, 0),
}
LONGEST_PRESENCE_US = 12 * HOUR  # a radar sees a sleeper all night


class Run(NamedTuple):
    start_us: int
    end_us: int
    sensor: int
    firings: int


class RunFinder:
    def __init__(self, home: Home, roles: Sequence[Role]) -> None:
        self._roles = roles
        self._is_alone = home.residents == 1
        self._rooms = [sensor.room for sensor in home.sensors]
        self._pause_us = [_HABITS[role.manner].pause_us for role in roles]
        self._longest_us = [
            LONGEST_PRESENCE_US
            if (sensor.kind, role.manner) == ("presence", Manner.MOTION)
            else _HABITS[role.manner].longest_us
            for sensor, role in zip(home.sensors, roles, strict=True)
        ]

    def runs(self, window: Window) -> list[Run]:
        """In order of start. Each sensor's last change before the window is a run too."""
        pause_us, longest_us, rooms = self._pause_us, self._longest_us, self._rooms
        runs: list[list[int]] = []
        latest: dict[int, list[int]] = {}
        on_since: dict[int, int] = {}
        for sensor, (on, changed_us, _) in enumerate(window.levels):
            if on or changed_us is not None:
                time_us = window.start_us if changed_us is None else changed_us
                latest[sensor] = [time_us if on else time_us - BLIP_US, time_us, sensor, 1]
                runs.append(latest[sensor])
                if on:
                    on_since[sensor] = time_us
        last_room = None
        for time_us, sensor, on in window.changes:
            if on:
                on_since[sensor] = time_us
                run = latest.get(sensor)
                if run and time_us - run[1] <= (
                    pause_us[sensor] if rooms[sensor] == last_room else FLICKER_US
                ):
                    run[3] += 1
                else:
                    latest[sensor] = [time_us, time_us, sensor, 1]
                    runs.append(latest[sensor])
                last_room = rooms[sensor]
            elif time_us - (since_us := on_since.pop(sensor)) <= longest_us[sensor]:
                latest[sensor][1] = time_us
            else:
                latest[sensor][1] = self._given_up(sensor, since_us)
                if self._roles[sensor].manner is Manner.TOUCH:
                    latest[sensor] = [time_us, time_us, sensor, 1]
                    runs.append(latest[sensor])
        for sensor, since_us in on_since.items():
            is_believed = window.end_us - since_us <= longest_us[sensor]
            latest[sensor][1] = window.end_us if is_believed else self._given_up(sensor, since_us)
        return sorted(
            Run(start_us, max(end_us, start_us + BLIP_US), sensor, firings)
            for start_us, end_us, sensor, firings in runs
            if longest_us[sensor]
        )

    def _given_up(self, sensor: int, since_us: int) -> int:
        return since_us + (
            BLIP_US if self._roles[sensor].manner is Manner.TOUCH else self._longest_us[sensor]
        )
