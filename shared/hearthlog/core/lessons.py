"""Examples, with what the sensors did in them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from hearthlog.core.events import Event, Example, Record, Span
from hearthlog.core.homes import Home
from hearthlog.core.times import HOUR
from hearthlog.core.windows import Window, build_window

MAX_EXAMPLES = 1000
LEAD_IN_US = 12 * HOUR


class Lesson(NamedTuple):
    """`window` runs from the first event of the example's lead-in to the example's end."""

    example: Example
    window: Window


def reach(example: Example) -> Span:
    """The events that a lesson is drawn from, ends included. No others can change it."""
    return Span(example.start_us - LEAD_IN_US, example.end_us)


def draw_lessons(home: Home, examples: Iterable[Example], events: Sequence[Event]) -> list[Lesson]:
    """A lesson for each example of one of the home's activities. `events` are in order of time."""
    names, lessons = set(home.activity_names), []
    for example in sorted(example for example in set(examples) if example.activity in names):
        start_us, end_us = reach(example)
        first = bisect_left(events, start_us, key=itemgetter(0))
        past = bisect_right(events, end_us, key=itemgetter(0))
        if window := build_window(home, Record(list(events[first:past])), until_us=end_us):
            lessons.append(Lesson(example, window))
    return lessons
