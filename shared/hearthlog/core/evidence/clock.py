"""The odds of each activity through the day. Times here are local."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hearthlog.core.activities import AWAY
from hearthlog.core.catalogue import Hours
from hearthlog.core.evidence.profiles import Profile
from hearthlog.core.evidence.spans import Floats, Ints, fixed
from hearthlog.core.times import DAY, HOUR, MINUTE

SLOT_US = 10 * MINUTE
SLOTS = DAY // SLOT_US
HOUR_SPREAD = 0.9  # in hours: how fast the odds fall outside the usual ones
ODD_HOUR = 0.03  # anything can happen at any hour
KEEPS_LATENESS = 0.9  # the chance that someone who gets up late does the rest late too
UNKNOWN_HOURS = ((7.0, 23.5),)  # a silent night is more likely sleep than anything unseen


class Clock:
    """For a day that runs `lateness_us` late. A column for each activity, and one for `unknown`."""

    def __init__(self, profiles: Sequence[Profile], lateness_us: int, *, has_bed_mat: bool) -> None:
        usual = np.array([*(_by_slot(p.entry.hours) for p in profiles), _by_slot(UNKNOWN_HOURS)]).T
        moved = KEEPS_LATENESS * np.array([*(not profile.has_own_hours for profile in profiles), True])
        odds = np.log((1 - moved) * usual + moved * np.roll(usual, lateness_us // SLOT_US, axis=0))
        self._odds = np.ascontiguousarray(fixed(odds))
        # Only what is well outside the usual hours adds up, and not for what the clock cannot argue with.
        timeless = (AWAY, "sleeping") if has_bed_mat else (AWAY,)
        hourly = np.minimum(odds - odds.max(axis=0) + 1, 0) * [
            *(p.name not in timeless for p in profiles),
            False,
        ]
        self._oddness = fixed(hourly * SLOT_US / HOUR).cumsum(axis=0)

    def at_middle(self, start_us: Ints, end_us: Ints) -> Floats:
        odds: Floats = self._odds.take((start_us + end_us) // (2 * SLOT_US) % SLOTS, axis=0)
        return odds

    def oddness(self, start_us: Ints, end_us: Ints) -> Floats:
        """Six hours on the sofa before dawn are odder than six minutes. It counts a day at most."""
        first = start_us // SLOT_US
        last = np.minimum(end_us // SLOT_US, first + SLOTS)
        midnights = (last // SLOTS - first // SLOTS)[:, None]
        total: Floats = (
            self._oddness[last % SLOTS] - self._oddness[first % SLOTS] + midnights * self._oddness[-1]
        )
        return total


@lru_cache(maxsize=1024)
def _by_slot(hours: Hours) -> Floats:
    """How much likelier each slot of the day is than the average slot. Ranges that overlap add up."""
    clock = (np.arange(SLOTS) + 0.5) * SLOT_US / HOUR
    odds = np.full(SLOTS, ODD_HOUR)
    for start, end in hours or [(0, 24)]:
        width, past = (end - start) % 24 or 24 * (start != end), (clock - start) % 24
        outside = np.where(past <= width, 0, np.minimum(past - width, 24 - past))
        odds += np.exp(-0.5 * (outside / HOUR_SPREAD) ** 2)
    table: Floats = odds / odds.mean()
    return table
