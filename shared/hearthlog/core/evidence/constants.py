"""The numbers that weigh one kind of evidence against another. benchmarks/tuning.py chooses them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Constants:
    """Scores are natural logarithms of odds."""

    elsewhere: float = 0.02
    """The chance that a sensor in another room is used during an activity."""
    same_room: float = 0.1
    """The same for a thing in the activity's own room that is no sign of it."""
    pace: float = 0.4
    """How much it counts that a room is as busy, or as still, as the activity would leave it."""
    empty_seat: float = 1.5
    """The cost of silence to an activity whose bed or seat is empty."""
    unknown_silence: float = 1.0
    """The cost of calling silence `unknown`, which an activity must beat."""
    signs: float = 0.6
    """The weight of which signs were used, and which were not."""
    time_of_day: float = 1.0
    duration: float = 1.0
    order: float = 2.0
    """The gain of an activity that follows what it usually follows."""
    change: float = 1.5
    """The cost of starting an episode."""
    most_evidence: float = 2.5
    """The mass at which an episode's sensors have said all that they can: they repeat themselves."""
    repeat: float = 1.0
    """The cost of a second breakfast, lunch, dinner or shower."""
    timeline: float = 1.5
    """What a given span gains by agreeing with the timeline around it."""
    temperature: float = 1.3
    """Divides scores before they become chances."""
