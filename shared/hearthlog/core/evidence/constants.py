"""The numbers that weigh one kind of evidence against another. benchmarks/tuning.py tests their choice."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Constants:
    """Scores are natural logarithms of odds. The clock, durations and frequencies count as they are."""

    sensors: float = 2.5
    """The weight of how well the sensors that spoke fit the activity."""
    signs: float = 0.8
    """The weight of which of its signs were used, and which were not."""
    pace: float = 0.5
    """The weight of a room being as busy, or as still, as the activity would leave it."""
    order: float = 3.0
    """The gain of an activity that follows what it always follows."""
    repeat: float = 1.5
    """The cost of a second breakfast, lunch, dinner or shower."""
    change: float = 1.8
    """The cost of starting an episode."""
    unknown: float = 1.3
    """The cost of calling silence `unknown`, which an activity must beat."""
    timeline: float = 1.0
    """What a given span gains by agreeing with the timeline around it."""
    temperature: float = 1.3
    """Divides scores before they become chances. It changes no label."""


CHOSEN = Constants()
