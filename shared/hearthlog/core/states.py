"""From events to what they changed. Repeats, ties, readings and `unavailable` are settled here."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from hearthlog.core.events import OFF, ON, UNAVAILABLE, Event
from hearthlog.core.homes import Sensor

STANDBY_WATTS = 5.0
_DIGITS = {"1.0": ON, "0.0": OFF}


class Level(NamedTuple):
    """How a sensor stands at a moment. It keeps its last state while it is unavailable."""

    on: bool = False
    changed_us: int | None = None
    unavailable_us: int | None = None


class Change(NamedTuple):
    """A sensor, by its place in the home's list, went on (a firing) or off. A blip is two at one time."""

    time_us: int
    sensor: int
    on: bool


class Outage(NamedTuple):
    """A sensor became unavailable, or came back."""

    time_us: int
    sensor: int
    began: bool


class State(NamedTuple):
    """A sensor was on for this stretch."""

    sensor: int
    start_us: int
    end_us: int


def track(
    sensors: Sequence[Sensor], events: Iterable[Event], levels: Sequence[Level]
) -> tuple[list[Change], list[Outage]]:
    """What sorted events of listed sensors change, starting from `levels`."""
    place = {sensor.id: index for index, sensor in enumerate(sensors)}
    is_on = [level.on for level in levels]
    is_out = [level.unavailable_us is not None for level in levels]
    changes: list[Change] = []
    outages: list[Outage] = []
    for (time_us, name), tied in groupby(events, key=itemgetter(0, 1)):
        index = place[name]
        states = [event[2] for event in tied if event[2] != UNAVAILABLE]
        if is_out[index] != (not states):
            is_out[index] = not states
            outages.append(Outage(time_us, index, not states))
        for on in _moves(sensors[index], states, is_on[index]):
            if on != is_on[index]:
                is_on[index] = on
                changes.append(Change(time_us, index, on))
    return changes, outages


def _moves(sensor: Sensor, states: list[str], was_on: bool) -> tuple[bool, ...]:
    """The states that a sensor passes through, given all that it said at one time."""
    if sensor.on_above is None and states != [ON] and states != [OFF]:
        states = [_DIGITS.get(state, state) for state in states]
    if ON in states:
        return (not was_on, was_on) if OFF in states else (not sensor.invert,)
    if OFF in states:
        return (sensor.invert,)
    if states and (threshold := _threshold(sensor)) is not None:
        return ((max(map(float, states)) > threshold) != sensor.invert,)
    return ()


def _threshold(sensor: Sensor) -> float | None:
    if sensor.on_above is not None:
        return sensor.on_above
    if sensor.kind in ("temperature", "humidity"):
        return None  # no figure is hot or damp in every home
    return STANDBY_WATTS if sensor.kind == "power" else 0.0


def levels_after(
    levels: Sequence[Level], changes: Iterable[Change], outages: Iterable[Outage]
) -> list[Level]:
    after = list(levels)
    for time_us, sensor, on in {change[1]: change for change in changes}.values():
        after[sensor] = Level(on, time_us, after[sensor].unavailable_us)
    for time_us, sensor, began in outages:
        after[sensor] = after[sensor]._replace(unavailable_us=time_us if began else None)
    return after
