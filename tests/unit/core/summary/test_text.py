from datetime import datetime

import pytest

from hearthlog.core.events import Event, Record
from hearthlog.core.homes import Home
from hearthlog.core.summary import wording
from hearthlog.core.summary.text import EventLister, Summariser
from hearthlog.core.times import DAY, HOUR, MINUTE, SECOND, to_us
from hearthlog.core.windows import Cutter, build_window

HOME = Home(
    timezone="Asia/Tokyo",
    sensors=[
        {"id": "fridge", "kind": "contact", "room": "kitchen", "object": "fridge"},
        {"id": "hall", "kind": "motion", "room": "hall"},
        {"id": "sofa", "kind": "pressure", "room": "lounge", "object": "sofa"},
        {"id": "phone", "kind": "phone", "room": "anywhere"},
        {"id": "pills", "kind": "contact", "room": "hall", "object": "box of pills"},
    ],
)
T0 = to_us(datetime(2026, 3, 1, 16, 50), HOME.zone)


def window_of(*blips, left_on=()):
    events = [Event(T0 - HOUR, "hall", "off"), *(Event(T0 - HOUR, sensor, "on") for sensor in left_on)]
    events += [Event(T0 + n * SECOND, one, state) for n, one in enumerate(blips) for state in ("on", "off")]
    return Cutter(build_window(HOME, Record(events))).cut(T0, T0 + 25 * MINUTE + 59 * SECOND)


def test_a_summary_gives_local_hours_duration_and_the_top_two_places_and_sensors():
    assert Summariser(HOME).text(window_of("sofa", "hall", "hall", "fridge", "fridge", "fridge")) == (
        "The activity began at sixteen hours PM in the afternoon "
        "and finished at seventeen hours PM in the evening. "
        "The activity lasted for twenty-five minutes. "
        "The activity took place mainly in the kitchen near the fridge and partly in the hall. "
        "The sensors that fired most were the contact sensor on the fridge in the kitchen "
        "and the motion sensor in the hall."
    )


@pytest.mark.parametrize(("special", "words"), [("phone", "phone sensor"), ("pills", "box of pills")])
def test_a_special_sensor_is_named_however_seldom_it_fired(special, words):
    last = Summariser(HOME).text(window_of(*["fridge"] * 3, *["sofa"] * 2, special)).split(". ")[-1]
    assert words in last
    assert "fridge" in last
    assert "sofa" not in last


def test_a_mat_that_stays_pressed_counts_and_a_door_left_open_does_not():
    text = Summariser(HOME).text(window_of(left_on=["sofa", "fridge"]))
    assert "sofa" in text
    assert "fridge" not in text


@pytest.mark.parametrize("writer", [Summariser, EventLister])
def test_leaving_a_sensor_out_reads_as_if_it_had_been_silent(writer):
    text = writer(HOME).text
    assert text(window_of("fridge", "hall"), without=0) == text(window_of("hall")) != text(window_of())


def test_the_ablation_lists_events_as_they_came():
    assert EventLister(HOME).text(window_of("hall", left_on=["sofa"])) == (
        "lounge sofa on, hall motion on, hall motion off"
    )


@pytest.mark.parametrize(
    ("length_us", "words"),
    [
        (0, "zero seconds"),
        (119 * SECOND, "one minute"),
        (DAY - 1, "twenty-three hours"),
        (99 * DAY, "many days"),
    ],
)
def test_a_duration_is_rounded_down_to_one_unit(length_us, words):
    assert wording.duration(length_us) == words


def test_periods_of_the_day_begin_at_the_papers_hours():
    periods = [wording.clock(hour).split("M ")[1] for hour in range(24)]
    assert [hour for hour in range(24) if periods[hour] != periods[hour - 1]] == [0, 5, 7, 12, 17, 20]
