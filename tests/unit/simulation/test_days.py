from datetime import UTC, datetime
from itertools import pairwise

import pytest

from hearthlog.core.events import Record, parse_state
from hearthlog.core.times import DAY, HOUR, to_us
from hearthlog.core.windows import build_window
from hearthlog.simulation.days import simulate
from hearthlog.simulation.homes import simulated_home, watched

START_US = to_us(datetime(2026, 3, 26), UTC)  # the week has Europe's clock change


@pytest.mark.parametrize("seed", range(4))
def test_events_do_not_depend_on_the_range_asked_for(seed):
    home = simulated_home(seed)
    cuts = range(START_US, START_US + 70 * HOUR + 1, 5 * HOUR)
    parts = [event for span in pairwise(cuts) for event in simulate(home, seed, *span).events]
    assert parts
    assert parts == simulate(home, seed, cuts[0], cuts[-1]).events


@pytest.mark.parametrize("seed", range(24))
def test_a_week_is_in_order_and_every_event_changes_its_sensor(seed):
    home = simulated_home(seed)
    events, truth = simulate(home, seed, START_US, START_US + 7 * DAY)
    assert events == sorted(events)
    assert all(parse_state(event.state) == event.state for event in events)
    assert all(one.start_us < one.end_us <= two.start_us for one, two in pairwise(truth))
    assert {entry.activity for entry in truth} <= set(home.activity_names)
    # A sensor that was on when the range began first says that it is off.
    assert len(build_window(home, Record(events)).changes) >= len(events) - len(home.sensors)


def test_nothing_fires_while_the_resident_is_away():
    events, truth = simulate(simulated_home(3), 3, START_US, START_US + 14 * DAY)
    outings = [entry for entry in truth if entry.activity == "away"]
    assert outings
    assert not [event for event in events for out in outings if out.start_us < event.time_us < out.end_us]


def test_room_motion_is_chatty_and_contacts_are_not():
    daily = [
        len(simulate(simulated_home(seed), seed, START_US, START_US + 5 * DAY).events) / 5 for seed in (1, 2)
    ]
    assert daily[0] < 200
    assert 1500 < daily[1] < 3000


def test_seeds_give_different_homes_whose_sensors_the_simulator_knows():
    homes = [simulated_home(seed) for seed in range(100)]
    assert len(set(homes)) > 90
    assert all(watched(sensor) for home in homes for sensor in home.sensors)
