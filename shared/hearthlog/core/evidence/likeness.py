"""How alike two spans are: by their sensors above all, then by length, hour and what came just before."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearthlog.core.evidence.runs import Run
from hearthlog.core.evidence.spans import Floats, Ints, Spans, fixed
from hearthlog.core.times import DAY, MINUTE

LATELY_US = 3 * MINUTE  # a sensor that last spoke this long before a span counts half
STAY_WEIGHT = 0.3  # silence beside a sensor says less than its speaking


class Trait(NamedTuple):
    width: float
    """Spans that differ by this much are no longer alike in it."""
    weight: float
    """The part of their likeness that they lose by differing."""


SENSORS = Trait(0.7, 1.0)
BEFORE = Trait(0.6, 0.4)
LOG_LENGTH = Trait(1.2, 0.6)
HOUR = Trait(3.0, 0.4)

Traits = Sequence[tuple[Trait, Floats]]
"""Each with a row for each span."""


def lately(runs: Sequence[Run], times_us: Sequence[int], sensor_count: int) -> Floats:
    """By time and sensor, how lately the sensor had spoken before: 1 for just now, 0 for long ago."""
    recency = np.zeros((len(times_us), sensor_count))
    for row, time_us in enumerate(times_us):
        for start_us, end_us, sensor in runs:
            if start_us >= time_us:
                break
            recency[row, sensor] = 1 / (1 + max(time_us - end_us, 0) / LATELY_US)
    return fixed(recency)


def traits_of(spans: Spans, recency: Floats, offsets_us: Ints) -> Traits:
    heard = spans.use + STAY_WEIGHT * spans.stay
    return [
        (SENSORS, as_blend(heard)),
        (BEFORE, recency),
        (LOG_LENGTH, np.log(spans.end_us - spans.start_us)[:, None]),
        (HOUR, on_the_dial((spans.start_us + spans.end_us) // 2 + offsets_us)),
    ]


def as_blend(heard: Floats) -> Floats:
    """Each sensor's part of a span. The root lets a quiet sensor count beside a loud one."""
    blend: Floats = np.sqrt(heard / np.maximum(heard.sum(axis=1, keepdims=True), 1e-9))
    return blend


def on_the_dial(local_us: Ints) -> Floats:
    """Points on a circle of 24 hours, so that 23:30 is an hour from 00:30."""
    angle = 2 * np.pi * (local_us % DAY) / DAY
    points: Floats = np.stack([np.sin(angle), np.cos(angle)], axis=1) * 24 / (2 * np.pi)
    return points


def likeness(ones: Traits, others: Traits) -> Floats:
    """From 0 to 1, with a row for each of `ones` and a column for each of `others`."""
    alike = np.ones(1)
    for (trait, own), (_, theirs) in zip(ones, others, strict=True):
        one, other = fixed(own), fixed(theirs)
        apart = (one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T
        alike = alike * (1 - trait.weight + trait.weight * np.exp(-apart / (2 * trait.width**2)))
    return fixed(alike)
