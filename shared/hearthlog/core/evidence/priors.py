"""What is likely before any sensor is heard: by the clock, by duration, and by what came before."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hearthlog.core.catalogue import Hours
from hearthlog.core.evidence.constants import Constants
from hearthlog.core.evidence.profiles import Profile
from hearthlog.core.evidence.spans import Ints, fixed
from hearthlog.core.evidence.vocabulary import Floats
from hearthlog.core.times import DAY, MINUTE, SECOND

SLOT_US = 10 * MINUTE
HOUR_SPREAD = 1.0  # in hours: how fast the odds fall outside the usual ones
ODD_HOUR = 0.03  # anything can happen at any hour
DURATION_TAIL = 4  # degrees of freedom of Student's t: people stray far from usual durations
USUAL_RANGE = 2.4  # the usual shortest and longest are this many spreads apart
LEAST_SPREAD = 0.4
OVERLONG = 2.5  # times the usual longest: past this the heavy tail would allow a day in the shower
UNKNOWN_HOURS = ((7.0, 23.5),)  # a silent night is more likely sleep than anything unseen

_LENGTHS_US = np.rint(SECOND * 1.15 ** np.arange(100)).astype(np.int64)  # up to twelve days


class Priors:
    """Each table has a column for each activity, and a last one for `unknown`."""

    def __init__(self, profiles: Sequence[Profile], constants: Constants) -> None:
        entries = [profile.entry for profile in profiles]
        hours = np.array([*(_by_hour(entry.hours) for entry in entries), _by_hour(UNKNOWN_HOURS)]).T
        lengths = np.array([*(_by_length(*entry.minutes) for entry in entries), 0 * _LENGTHS_US - 1.0]).T
        self.hours = fixed(constants.time_of_day * hours)
        self.off_hours = fixed(hours - hours.max(axis=0))
        self.lengths = fixed(constants.duration * lengths)
        self.open_lengths = np.maximum.accumulate(self.lengths[::-1])[::-1]
        """For an episode that is still going on, and so cannot be too short."""
        self.rates = fixed(np.log([*(entry.per_day for entry in entries), 1.0]))
        self.order = fixed(constants.order * _follows(profiles))
        """From the row's activity to the column's."""
        self.once = np.array([*(entry.once for entry in entries), False])


def slots(local_us: Ints) -> Ints:
    return local_us % DAY // SLOT_US


def length_rows(length_us: Ints) -> Ints:
    return _LENGTHS_US[:-1].searchsorted(length_us)


@lru_cache(maxsize=1024)
def _by_hour(hours: Hours) -> Floats:
    """The log of how much likelier each slot of the day is than the average slot."""
    clock = (np.arange(DAY // SLOT_US) + 0.5) * 24 * SLOT_US / DAY
    outside = np.full(len(clock), 24.0)
    for start, end in hours or [(0, 24)]:
        width, past = (end - start) % 24 or 24, (clock - start) % 24
        outside = np.minimum(outside, np.where(past <= width, 0, np.minimum(past - width, 24 - past)))
    odds = ODD_HOUR + np.exp(-0.5 * (outside / HOUR_SPREAD) ** 2)
    table: Floats = np.log(odds / odds.mean())
    return table


@lru_cache(maxsize=1024)
def _by_length(shortest: float, longest: float) -> Floats:
    """The log density of the log duration."""
    minutes = np.log(_LENGTHS_US / MINUTE)
    spread = max(np.log(longest / shortest) / USUAL_RANGE, LEAST_SPREAD)
    strayed = (minutes - np.log(shortest * longest) / 2) / spread
    overlong = np.maximum(minutes - np.log(OVERLONG * longest), 0)
    table: Floats = (
        -(DURATION_TAIL + 1) / 2 * np.log1p(strayed**2 / DURATION_TAIL) - np.log(spread) - 4 * overlong
    )
    return table


def _follows(profiles: Sequence[Profile]) -> Floats:
    follows = np.zeros((len(profiles) + 1,) * 2)
    for column, later in enumerate(profiles):
        for row, earlier in enumerate(profiles):
            is_usual = any(name in later.entry.after for name in earlier.kin)
            if row != column and (is_usual or any(name in earlier.before for name in later.kin)):
                follows[row, column] = 1.0 if later.entry.per_day <= 1.5 and later.name != "dressing" else 0.3
    return follows
