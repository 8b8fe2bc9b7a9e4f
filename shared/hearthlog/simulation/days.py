"""The events that a simulated resident's days cause in a home's sensors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from hearthlog.core.events import OFF, ON, Event, Example, Span
from hearthlog.core.homes import Home, Sensor
from hearthlog.core.times import SECOND, local
from hearthlog.simulation.homes import watched
from hearthlog.simulation.routines import plan_day


class Simulated(NamedTuple):
    """Both in order of time."""

    events: list[Event]
    truth: list[Example]


class Use(NamedTuple):
    """A fixture is on for about `seconds`, at this fraction of the activity; without them, throughout."""

    fixture: str
    seconds: float | None = None
    at: float = 0.0
    chance: float = 1.0


class Script(NamedTuple):
    room: str | None
    still_seconds: float
    """The mean time between movements that a motion sensor notices."""
    uses: tuple[Use, ...]


_TAKING_FOOD = (Use("fridge", 12, 0.02), Use("cupboard", 10, 0.12, 0.8), Use("fridge", 8, 0.95, 0.7))
_EATING = Script("kitchen", 90, (Use("dining chair"),))
_IN_BED = Script("bedroom", 900, (Use("bed"),))

SCRIPTS = {
    "sleeping": _IN_BED,
    "napping": _IN_BED,
    "toileting": Script("bathroom", 20, (Use("toilet", 10, 0.7), Use("basin", 12, 0.97, 0.85))),
    "showering": Script("bathroom", 15, (Use("shower"),)),
    "grooming": Script("bathroom", 8, (Use("basin", 40), Use("basin", 50, 0.5), Use("basin", 20, 1))),
    "dressing": Script("bedroom", 8, (Use("wardrobe", 45), Use("wardrobe", 20, 0.9, 0.8))),
    "preparing_breakfast": Script(
        "kitchen", 8, (*_TAKING_FOOD, Use("kettle", 130, 0.2), Use("toaster", 110, 0.6, 0.8))
    ),
    "preparing_lunch": Script(
        "kitchen", 8, (*_TAKING_FOOD, Use("microwave", 180, 0.6, 0.7), Use("stove", 300, 0.5, 0.3))
    ),
    "preparing_dinner": Script("kitchen", 8, (*_TAKING_FOOD, Use("sink", 20, 0.1), Use("stove", 900, 0.7))),
    "eating_breakfast": _EATING,
    "eating_lunch": _EATING,
    "eating_dinner": _EATING,
    "snacking": Script("kitchen", 8, (*_TAKING_FOOD, Use("kettle", 90, 0.3, 0.5))),
    "washing_dishes": Script("kitchen", 8, (Use("sink", 70), Use("sink", 60, 0.5), Use("sink", 40, 1))),
    "taking_medicine": Script("kitchen", 8, (Use("pill box", 25, 0.1), Use("sink", 4, 0.8, 0.5))),
    "laundry": Script("kitchen", 8, (Use("washing machine", 120, 0.3),)),
    "relaxing": Script("living room", 180, (Use("armchair"), Use("television", chance=0.7))),
    "leaving_home": Script("hall", 4, (Use("front door", 8, 1),)),
    "away": Script(None, 0, ()),
    "entering_home": Script("hall", 4, (Use("front door", 8),)),
}

_MILLISECOND = SECOND // 1000


def simulate(home: Home, seed: int, start_us: int, end_us: int) -> Simulated:
    """The events from `start_us` up to `end_us`, and the true episodes clipped to that range.

    Ranges that meet give the events of the whole, so a caller can carry on as time passes.
    """
    events: list[Event] = []
    truth: list[Example] = []
    day = local(start_us, home.zone).date() - timedelta(days=1)
    while (plan := plan_day(seed, day, home.zone))[0].start_us < end_us:
        if plan[-1].end_us >= start_us:
            events += [event for event in _events(home, seed, day, plan) if start_us <= event[0] < end_us]
            truth += [
                Example(max(from_us, start_us), min(to_us, end_us), activity)
                for from_us, to_us, activity in plan
                if max(from_us, start_us) < min(to_us, end_us)
            ]
        day += timedelta(days=1)
    return Simulated(events, truth)


def _events(home: Home, seed: int, day: date, plan: list[Example]) -> list[Event]:
    rng = Random(f"events {seed} {day}")
    targets = {sensor: watched(sensor) for sensor in home.sensors}
    spans: dict[str | None, list[Span]] = defaultdict(list)
    for entry in plan:
        script = SCRIPTS[entry.activity]
        for use in script.uses:
            if rng.random() < use.chance:
                spans[use.fixture].append(_used(use, entry, rng))
        if script.room and script.room in targets.values():
            spans[script.room] += _movements(script.still_seconds, entry, rng)
    return sorted(
        event for sensor, target in targets.items() for event in _reports(sensor, spans[target], rng)
    )


def _used(use: Use, entry: Example, rng: Random) -> Span:
    whole_ms = (entry.end_us - entry.start_us) // _MILLISECOND
    on_ms = min(whole_ms, round(use.seconds * rng.uniform(700, 1300))) if use.seconds else whole_ms
    start_us = entry.start_us + round(use.at * (whole_ms - on_ms)) * _MILLISECOND
    return Span(start_us, start_us + on_ms * _MILLISECOND)


def _movements(still_seconds: float, entry: Example, rng: Random) -> Iterator[Span]:
    """Coming into the room, stirring in it, and leaving it."""
    time_us, leaving_us = entry.start_us, entry.end_us - 4 * SECOND
    while time_us < leaving_us:
        off_us = time_us + rng.randint(1500, 4000) * _MILLISECOND
        yield Span(time_us, off_us)
        time_us = off_us + round(1000 * rng.expovariate(1 / still_seconds)) * _MILLISECOND
    yield Span(leaving_us, entry.end_us)


def _reports(sensor: Sensor, spans: Iterable[Span], rng: Random) -> Iterator[Event]:
    off_us = 0
    for start_us, end_us in sorted(spans):
        if start_us <= off_us:
            continue
        off_us = end_us
        on, off = ON, OFF
        if sensor.on_above is not None:
            on, off = repr(round(sensor.on_above + rng.uniform(40, 1500), 1)), "0.0"
        if sensor.invert:
            on, off = off, on
        yield Event(start_us, sensor.id, on)
        yield Event(end_us, sensor.id, off)
