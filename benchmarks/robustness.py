"""Scores the `evidence` method on real homes with cheaper motion sensors, and with one sensor at fault."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from benchmarks.tuning import Figures, figures_of, labelled_home, mean_of, row
from hearthlog.core.events import OFF, ON, Event, Record
from hearthlog.core.times import DAY, MINUTE, SECOND
from hearthlog.evaluation.labelled import Labelled

BLIND_US = MINUTE
FAULTY_HOMES = ("uci-b", "casas-hh")
SOUND_US = 2 * DAY  # a fault begins this long after the first event, and lasts to the end


def thinned(labelled: Labelled, hold_us: int) -> Labelled:
    """Motion sensors that are blind for a minute after firing, and stay on for `hold_us`."""
    motion = {sensor.id for sensor in labelled.home.sensors if sensor.kind == "motion"}
    events = [event for event in labelled.events if event.sensor not in motion]
    for sensor in motion:
        fired_us: list[int] = []
        for time_us, name, state in labelled.events:
            if (name, state) == (sensor, ON) and (not fired_us or time_us - fired_us[-1] >= BLIND_US):
                fired_us.append(time_us)
        events += [Event(time_us, sensor, ON) for time_us in fired_us]
        events += [
            Event(time_us + hold_us, sensor, OFF)
            for time_us, next_us in zip(fired_us, [*fired_us[1:], None], strict=False)
            if next_us is None or next_us > time_us + hold_us
        ]
    return _with_events(labelled, events)


def dead(sensor: str, start_us: int, end_us: int) -> Iterator[Event]:
    yield Event(start_us, sensor, OFF)


def stuck(sensor: str, start_us: int, end_us: int) -> Iterator[Event]:
    yield Event(start_us, sensor, ON)


def chattering(sensor: str, start_us: int, end_us: int, *, mean_us: int) -> Iterator[Event]:
    rng, time_us = Random(0), start_us
    while (time_us := time_us + 2 * SECOND + int(rng.expovariate(1 / mean_us))) < end_us:
        yield Event(time_us, sensor, ON)
        yield Event(time_us + SECOND, sensor, OFF)


FAULTS = {
    "dead": dead,
    "stuck on": stuck,
    "fires about every 3 min": partial(chattering, mean_us=3 * MINUTE),
    "fires about every 20 min": partial(chattering, mean_us=20 * MINUTE),
}


def with_fault(labelled: Labelled, sensor: str, fault: str) -> Labelled:
    start_us = labelled.window.start_us + SOUND_US
    kept = [event for event in labelled.events if event.sensor != sensor or event.time_us < start_us]
    return _with_events(labelled, [*kept, *FAULTS[fault](sensor, start_us, labelled.window.end_us)])


def _with_events(labelled: Labelled, events: Iterable[Event]) -> Labelled:
    return Labelled.of(labelled.name, labelled.home, Record(list(events)), labelled.truth)


def main() -> None:
    casas = labelled_home("casas-hh")
    print(row("casas-hh", *Figures._fields))
    print(row("as recorded", *figures_of(casas)))
    for hold_us in (2 * SECOND, 90 * SECOND):
        print(row(f"blind for 60 s, on for {hold_us // SECOND} s", *figures_of(thinned(casas, hold_us))))
    print(row("each sensor in turn", *Figures._fields, "worst live_weighted"), flush=True)
    for labelled in map(labelled_home, FAULTY_HOMES):
        print(row(f"{labelled.name}, sound", *figures_of(labelled), ""))
        sensors = [sensor.id for sensor in labelled.home.sensors if sensor.kind != "switch"]
        for fault in FAULTS:
            each = {sensor: figures_of(with_fault(labelled, sensor, fault)) for sensor in sensors}
            worst = min(each, key=lambda sensor: each[sensor].live_weighted)
            last = f"{each[worst].live_weighted:.2f} ({worst})"
            print(row(f"{labelled.name}, {fault}", *mean_of(each.values()), last), flush=True)


if __name__ == "__main__":
    main()
