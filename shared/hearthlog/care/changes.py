"""The daily review: it learns what is usual, and finds changes of routine."""

from collections.abc import Iterator
from datetime import date

from hearthlog.care.alerts import Concern
from hearthlog.care.clocks import ONE_DAY, at
from hearthlog.care.days import Diary, reach
from hearthlog.care.routine import RECENT_DAYS, Weeks, first_date
from hearthlog.care.situations import Opened, Situation

_BACK_TO_USUAL = 0.5  # well below a change, so that one on the edge does not come and go


def review(now: Situation, today: date) -> Iterator[Concern]:
    last, zone = today - ONE_DAY, now.home.zone
    timeline = now.past.timeline(reach(first_date(last), last, zone)[0])
    changes = now.weeks.changes
    diary = Diary(now.kit, zone, timeline, changes, changes[0].time_us if changes else now.as_of_us)
    weeks = Weeks(diary, last, now.pauses)
    routine, memory = weeks.routine(), now.memory
    habits = routine["measures"]
    memory.reviewed, memory.usual_up = today, weeks.usual("got_up")
    memory.usual_inactivity = weeks.usual("longest_inactivity_minutes")
    memory.drifting = [name for name, habit in habits.items() if habit["strength"] >= _BACK_TO_USUAL]
    since_us = at(today - ONE_DAY * RECENT_DAYS, 0, zone)
    for name in routine["changes"]:
        usual, recent, summary = habits[name]["usual"], habits[name]["recent"], habits[name]["summary"]
        assert usual and summary and recent is not None
        figures = {
            "recent": recent,
            "usual_low": usual["low"],
            "usual_high": usual["high"],
            "usual_days": usual["days"],
        }
        yield now.concern("routine_change", since_us, summary, subject=name, figures=figures)


def still_changed(now: Situation, alert: Opened) -> bool:
    return alert.subject in now.memory.drifting
