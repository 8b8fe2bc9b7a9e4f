"""Where a person was during a silence: by the sensor that fell silent last, or the one that spoke next."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from hearthlog.core.evidence.roles import Manner, Role
from hearthlog.core.evidence.runs import Run
from hearthlog.core.times import HOUR, MINUTE

# Some bed mats feel a sleeper only as they turn. Between two such turns, the bed is not empty.
TURN_US, LULL_US = 30 * MINUTE, 3 * HOUR


class Anchors:
    def __init__(self, runs: Sequence[Run]) -> None:
        """`runs` are in order of start."""
        self._by_start, self._by_end = runs, sorted(runs, key=attrgetter("end_us"))
        self._starts_us = [run.start_us for run in self._by_start]
        self._ends_us = [run.end_us for run in self._by_end]

    def around(self, start_us: int, end_us: int) -> tuple[Run | None, Run | None]:
        """The runs before and after the silence in this span."""
        ended, next_up = bisect_left(self._ends_us, end_us), bisect_right(self._starts_us, start_us)
        before = self._by_end[ended - 1] if ended else None
        return before, self._by_start[next_up] if next_up < len(self._by_start) else None


def is_lull_in_bed(before: Run, after: Run, roles: Sequence[Role]) -> bool:
    return after.start_us - before.end_us <= LULL_US and all(
        roles[sensor].manner is Manner.SEAT and roles[sensor].name == "bed" and end_us - start_us <= TURN_US
        for start_us, end_us, sensor in (before, after)
    )
