"""Rows that say from when to when a sensor was on, as events."""

from collections.abc import Sequence
from typing import NamedTuple

from hearthlog.core.events import OFF, ON, UNAVAILABLE, Event


class Interval(NamedTuple):
    """With no end, it has not ended yet."""

    opening: Event
    end_us: int | None


def edges(intervals: Sequence[Interval]) -> list[Event]:
    """An event at each start, and `off` at each end that no other interval of the sensor takes over from."""
    events = []
    ends_us: dict[str, int] = {}
    for opening, end_us in sorted(intervals, key=lambda interval: interval.opening.time_us):
        start_us, sensor, state = opening
        events.append(opening)
        if state in (OFF, UNAVAILABLE):
            continue
        last_us = ends_us.pop(sensor, None)
        # Readings follow one another with no `off` between; `on` after `on` is a new firing.
        if last_us is not None and (last_us < start_us or (last_us == start_us and state == ON)):
            events.append(Event(last_us, sensor, OFF))
        if end_us is not None:
            ends_us[sensor] = max(end_us, last_us or end_us)
    events += [Event(end_us, sensor, OFF) for sensor, end_us in ends_us.items()]
    return events
