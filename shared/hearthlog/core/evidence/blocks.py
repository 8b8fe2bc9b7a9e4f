"""Cuts a window into blocks: how far to look before settling, and how much to settle."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from hearthlog.core.times import HOUR, MINUTE
from hearthlog.core.windows import Window

# A block is full after this long or this many changes, which bounds the cost of a live pass.
FULL_US, FULL_CHANGES = 2 * HOUR, 260
# It goes on a little past the change that fills it, to see what that change was the start of.
GLIMPSE_US, GLIMPSE_CHANGES = 2 * MINUTE, 40
# Its end is left to the next block, as what follows can still change how it reads.
HELD_BACK_US, HELD_BACK_CHANGES = 30 * MINUTE, 90

_time = itemgetter(0)


class Reach(NamedTuple):
    seen_us: int
    """The block ends here."""
    due_us: int
    """No more than this may be settled."""


def reach(window: Window, start_us: int) -> Reach | None:
    """Of the block that begins at `start_us`. None while the window is too short to fill it."""
    changes = window.changes
    first = bisect_right(changes, start_us, key=_time)
    if first == len(changes):
        return None
    full = min(first + FULL_CHANGES, bisect_left(changes, changes[first].time_us + FULL_US, key=_time))
    if full >= len(changes):
        return None
    seen_us = changes[full].time_us + GLIMPSE_US
    if full + GLIMPSE_CHANGES < len(changes):
        seen_us = min(seen_us, changes[full + GLIMPSE_CHANGES].time_us + 1)
    if seen_us > window.end_us:
        return None
    held_back = max(bisect_left(changes, seen_us, key=_time) - HELD_BACK_CHANGES, first)
    return Reach(seen_us, max(seen_us - HELD_BACK_US, changes[held_back].time_us))


def settled_cut(cuts: Sequence[int], edges: Sequence[int], start_us: int, due_us: int) -> int:
    """The cut at which a step ends: between two episodes, unless that would settle too little."""
    cut = bisect_right(cuts, due_us) - 1
    edge = edges[bisect_right(edges, cut) - 1]
    return edge if 2 * edge > cut and 2 * (cuts[edge] - start_us) > cuts[cut] - start_us else cut
