from hearthlog.core.events import Event, Heartbeat, Record
from tests.installation import in_one_go
from tests.samples import HOME, at, days, on


def at_noon(timeline, day):
    return next(one for one in timeline if one["start"] <= f"2026-02-{day:02}T12:00" < one["end"])


def test_a_timeline_runs_from_the_first_event_to_the_last_heartbeat(embedders):
    timeline = in_one_go(HOME, Record(days(1), [Heartbeat(at("23:59"), at("00:00"))]), embedders)
    assert (timeline[0]["start"], timeline[-1]["end"]) == (
        "2026-02-01T00:10:00+00:00",
        "2026-02-01T23:59:00+00:00",
    )
    assert (timeline[0]["provisional"], timeline[-1]["provisional"]) == (False, True)


def test_a_long_silence_is_away_after_an_exit_and_no_data_without_one(embedders):
    def second_day(last, first):
        events = days(1) + on(last, "23:55", "23:55:10") + on(first, "00:05", "00:05:10", day=4) + days(4)
        return at_noon(in_one_go(HOME, Record(events), embedders), 2)["activity"]

    assert (second_day("door", "door"), second_day("fridge", "fridge")) == ("away", "no_data")


def test_a_sensor_that_was_on_is_no_evidence_while_nothing_was_heard(embedders):
    record = Record(
        [Event(at("09:00"), "sofa", "on")], [Heartbeat(at("10:00")), Heartbeat(at("15:00"), at("14:00"))]
    )
    episode = at_noon(in_one_go(HOME, record, embedders), 1)
    assert (episode["activity"], episode["evidence"]) == ("no_data", [])


def test_repeats_and_brief_outages_change_no_episode(embedders):
    noise = [
        Event(at("03:00", 2), sensor.id, "on" if sensor.id == "bed" else "off") for sensor in HOME.sensors
    ]
    noise += [Event(at("04:00", 2), "bed", "unavailable"), Event(at("04:01", 2), "bed", "on")]
    clean, noisy = (in_one_go(HOME, Record(days(1, 2) + extra), embedders) for extra in ([], noise))
    assert noisy == clean


def test_one_event_is_a_timeline_of_one_instant(embedders):
    (episode,) = in_one_go(HOME, Record(days(1)[:1]), embedders)
    assert (episode["start"], episode["provisional"]) == (episode["end"], True)
