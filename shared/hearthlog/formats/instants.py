"""A column of times once it is read, and the hour that comes twice when the clocks go back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from hearthlog.core.errors import InvalidInput
from hearthlog.core.times import DAY


@dataclass(slots=True)
class Times:
    """By row: the time, None where there is none, and a time's second chance where the clocks went back."""

    texts: list[str]
    us: list[int | None] = field(default_factory=list)
    later_us: dict[int, int] = field(default_factory=dict)

    def at(self, row: int, what: str = "time") -> int:
        if (time_us := self.us[row]) is not None:
            return time_us
        if text := self.texts[row].strip():
            raise InvalidInput(f"{what} {text[:40]!r} is not a date and time such as 2026-03-01 07:30:00")
        raise InvalidInput(f"the {what} is missing")


def follow_order(times: Times, sensors: Sequence[str]) -> None:
    """Tells a repeated hour's two passes apart, where the rows around it are in order, or so by sensor."""
    days = {time_us // DAY for time_us in times.later_us.values()}
    change_near = {day + step: day for day in sorted(days) for step in (-1, 0, 1)}
    nearby: defaultdict[int, list[int]] = defaultdict(list)
    for row, time_us in enumerate(times.us if days else ()):
        if time_us is not None and time_us // DAY in change_near:
            nearby[change_near[time_us // DAY]].append(row)
    for rows in nearby.values():
        if _ascend(times, rows) or _ascend(times, reversed(rows)):
            continue
        runs = [list(run) for _, run in groupby(rows, key=sensors.__getitem__)]
        if len(runs) == len({sensors[row] for row in rows}):
            for run in runs:
                if not _ascend(times, run):
                    _ascend(times, reversed(run))


def _ascend(times: Times, rows: Iterable[int]) -> bool:
    """Moves as few rows as it must to the second pass, if that puts them all in order."""
    moved: dict[int, int] = {}
    last_us = None
    for row in rows:
        time_us = times.at(row)
        if last_us is not None and time_us < last_us:
            time_us = moved[row] = times.later_us.get(row, time_us)
            if time_us < last_us:
                return False
        last_us = time_us
    for row, time_us in moved.items():
        times.us[row] = time_us
    return True
