"""What a simulated resident does, from getting up on one day to getting up on the next."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from random import Random

from hearthlog.core.events import Example
from hearthlog.core.times import HOUR, MINUTE, SECOND, to_us


@dataclass(frozen=True, slots=True)
class Habits:
    """Local hours, and the chance of each thing on a given day."""

    rise: float = 7.0
    lunch: float = 12.5
    dinner: float = 18.3
    bedtime: float = 22.5
    shower: float = 0.8
    outing: float = 0.45
    nap: float = 0.25
    night_visit: float = 0.45
    takes_medicine: bool = True

    @classmethod
    def of(cls, seed: int) -> "Habits":
        if seed == 0:
            return cls()
        rng = Random(f"habits {seed}")
        late = rng.uniform(-1, 1.5)
        hours = [hour + late + rng.uniform(-0.5, 0.5) for hour in (7.0, 12.5, 18.3, 22.5)]
        return cls(
            rise=hours[0],
            lunch=hours[1],
            dinner=hours[2],
            bedtime=hours[3],
            shower=rng.uniform(0.3, 1),
            outing=rng.uniform(0.1, 0.7),
            nap=rng.uniform(0, 0.7),
            night_visit=rng.uniform(0.1, 0.8),
            takes_medicine=rng.random() < 0.7,
        )


def plan_day(seed: int, day: date, zone: tzinfo) -> list[Example]:
    """In order and without overlaps. It ends asleep, just before the next day's plan begins."""
    habits, rng = Habits.of(seed), Random(f"plan {seed} {day}")
    diary = _Diary(rng, _rising_us(seed, habits, day, zone))

    def around(hour: float) -> int:
        return _clock_us(day, hour + rng.uniform(-0.4, 0.4), zone)

    diary.do("toileting", 2, 5)
    diary.do("showering", 6, 14, habits.shower)
    diary.do("grooming", 3, 8)
    diary.do("dressing", 3, 7)
    diary.meal("breakfast", 5, 10)
    diary.do("taking_medicine", 0.7, 2, 0.95 * habits.takes_medicine)
    diary.do("laundry", 3, 7, 0.25)
    diary.pass_time(around(habits.lunch), habits.outing)
    diary.meal("lunch", 8, 20)
    diary.do("napping", 25, 70, habits.nap)
    diary.pass_time(around(habits.dinner), habits.outing)
    diary.meal("dinner", 18, 40)
    diary.do("taking_medicine", 0.7, 2, 0.9 * habits.takes_medicine)
    diary.pass_time(around(habits.bedtime), 0.0)
    diary.do("toileting", 2, 5)
    diary.do("grooming", 3, 7)
    diary.do("dressing", 2, 5)
    diary.sleep(_rising_us(seed, habits, day + timedelta(days=1), zone) - 40 * SECOND, habits.night_visit)
    return diary.entries


def _clock_us(day: date, hour: float, zone: tzinfo) -> int:
    return to_us(datetime.combine(day, time()) + timedelta(seconds=round(hour * 3600)), zone)


def _rising_us(seed: int, habits: Habits, day: date, zone: tzinfo) -> int:
    return _clock_us(day, habits.rise + Random(f"rise {seed} {day}").uniform(-0.5, 0.5), zone)


class _Diary:
    def __init__(self, rng: Random, now_us: int) -> None:
        self._rng, self._now_us = rng, now_us
        self.entries: list[Example] = []

    def do(self, activity: str, least_minutes: float, most_minutes: float, chance: float = 1.0) -> None:
        if self._rng.random() < chance:
            seconds = round(self._rng.uniform(least_minutes, most_minutes) * 60)
            self._until(activity, self._now_us + seconds * SECOND)

    def meal(self, name: str, least_minutes: float, most_minutes: float) -> None:
        self.do(f"preparing_{name}", least_minutes, most_minutes)
        self.do(f"eating_{name}", 10, 28)
        self.do("washing_dishes", 4, 11, 0.7)

    def pass_time(self, until_us: int, outing: float) -> None:
        """Sits, with a break now and then, and goes out at most once."""
        goes_out = self._rng.random() < outing
        while (minutes_left := (until_us - self._now_us) / MINUTE) > 10:
            self.do("relaxing", min(30, minutes_left), min(110, minutes_left))
            self.do("toileting", 2, 5, 0.5)
            if (minutes_left := (until_us - self._now_us) / MINUTE) < 45:
                continue
            if goes_out:
                self.do("leaving_home", 0.5, 1.5)
                self.do("away", 30, min(180, minutes_left))
                self.do("entering_home", 0.5, 1.5)
                goes_out = False
            else:
                self.do("snacking", 2, 6, 0.4)

    def sleep(self, until_us: int, night_visit: float) -> None:
        while until_us - self._now_us > 4 * HOUR and self._rng.random() < night_visit:
            self.do("sleeping", 100, 200)
            self.do("toileting", 2, 5)
        self._until("sleeping", until_us)

    def _until(self, activity: str, end_us: int) -> None:
        self.entries.append(Example(self._now_us, end_us, activity))
        self._now_us = end_us + self._rng.randint(5, 30) * SECOND
