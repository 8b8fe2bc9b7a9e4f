"""Cuts time where runs begin and end, and weighs what each sensor said in every atom."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log1p
from typing import NamedTuple

import numpy as np

from hearthlog.core.evidence.roles import PASSAGES, WAYS_OUT, Manner, Role
from hearthlog.core.evidence.runs import Run
from hearthlog.core.evidence.spans import Spans, fixed
from hearthlog.core.times import MINUTE, SECOND

GRAIN_US = 20 * SECOND  # a walk through several rooms is one atom
MASS_SCALE_US = 40 * SECOND  # mass grows in step with time up to about here, then as its logarithm
OVERTAKEN = 0.35  # what is left of a run's voice while a later one is speaking
EXIT_BEFORE_US = 150 * SECOND  # slow motion sensors are still on for a while after the door has shut
EXIT_AFTER_US = MINUTE
DOORSTEP_US = 10 * SECOND  # a sensor indoors may still report this long after the door has shut


class Voice(NamedTuple):
    onset: float
    """The mass of starting to speak."""
    held: float
    """The part of the time that it accounts for while it speaks."""
    before: float
    """The part of a silence that it accounts for by being the last to speak."""
    after: float
    """The same, by being the first to speak again."""


_VOICES = {
    Manner.TOUCH: Voice(1.0, 1.0, 0.35, 0.3),
    Manner.MOTION: Voice(0.2, 1.0, 0.6, 0.4),
    Manner.SEAT: Voice(0.5, 1.0, 0.2, 0.2),
    Manner.USE: Voice(1.0, 1.0, 0.35, 0.3),
    Manner.APPLIANCE: Voice(1.0, 0.6, 0.3, 0.3),
    Manner.LIGHT: Voice(0.2, 0.2, 0.0, 0.0),
    Manner.MUTE: Voice(0.0, 0.0, 0.0, 0.0),
}


class Atomiser:
    def __init__(self, roles: Sequence[Role]) -> None:
        self._voices = [_VOICES[role.manner] for role in roles]
        self._is_vague = [role.manner in (Manner.MOTION, Manner.LIGHT) for role in roles]
        exits = WAYS_OUT if any(role.name in WAYS_OUT for role in roles) else ("entrance",)
        self._is_exit = [role.name in exits for role in roles]
        self._is_indoors = [
            role.room not in PASSAGES and role.name not in exits and role.manner is not Manner.LIGHT
            for role in roles
        ]

    def cuts(self, runs: Sequence[Run], start_us: int, end_us: int, also: Iterable[int] = ()) -> list[int]:
        """Every edge of a run, less those of motion in the middle of a quick succession."""
        sharp = {start_us, end_us, *also, *(t for run in runs if not self._is_vague[run[2]] for t in run[:2])}
        edges = sorted(t for t in sharp.union(t for run in runs for t in run[:2]) if start_us <= t <= end_us)
        cuts: list[int] = []
        for time_us, next_us in pairwise(edges):
            if time_us in sharp or time_us - cuts[-1] >= GRAIN_US or next_us - time_us >= GRAIN_US:
                cuts.append(time_us)
        return [*cuts, end_us]

    def atoms(self, runs: Sequence[Run], cuts: Sequence[int]) -> Spans:
        voices, count = self._voices, len(cuts) - 1
        use, stay = np.zeros((2, count, len(voices)))
        speaking: list[list[Run]] = [[] for _ in range(count)]
        for run in runs:
            if run.end_us > cuts[0] and run.start_us < cuts[-1]:
                first = bisect_right(cuts, run.start_us) - 1
                if first >= 0:
                    use[first, run.sensor] += voices[run.sensor].onset
                for atom in range(max(first, 0), min(bisect_left(cuts, run.end_us), count)):
                    speaking[atom].append(run)
        anchors = [run for run in runs if voices[run.sensor].before]
        starts, ends = [run.start_us for run in anchors], sorted((run.end_us, run.sensor) for run in anchors)
        quiet = []
        for atom, (start_us, end_us) in enumerate(pairwise(cuts)):
            mass = log1p((end_us - start_us) / MASS_SCALE_US)
            parts, voice = [], 1.0
            for run in reversed(speaking[atom]):
                covered = (min(run.end_us, end_us) - max(run.start_us, start_us)) / (end_us - start_us)
                held = covered * voices[run.sensor].held
                parts.append((run.sensor, held * voice))
                voice *= 1 - held * (1 - OVERTAKEN)
            spoken = sum(part for _, part in parts)
            for sensor, part in parts:
                use[atom, sensor] += mass * part / max(spoken, 1)
            left = silence = mass * max(1 - spoken, 0)
            if silence and (last := bisect_right(ends, (end_us - 1, len(voices)))):
                sensor = ends[last - 1][1]
                stay[atom, sensor] += silence * voices[sensor].before
                left -= silence * voices[sensor].before
            if silence and (following := bisect_right(starts, start_us)) < len(starts):
                sensor = anchors[following].sensor
                stay[atom, sensor] += silence * voices[sensor].after
                left -= silence * voices[sensor].after
            quiet.append(left)
        times_us = np.array(cuts)
        from_exit, to_exit = self._at_exits(runs, cuts)
        return Spans(
            times_us[:-1],
            times_us[1:],
            fixed(use),
            fixed(stay),
            fixed(np.array(quiet)),
            from_exit[:-1],
            to_exit[1:],
        )

    def _at_exits(self, runs: Sequence[Run], cuts: Sequence[int]) -> np.ndarray:
        """For each cut: could an absence begin there, and could one end there?"""
        flags = np.zeros((2, len(cuts)), bool)
        exits = [run for run in runs if self._is_exit[run.sensor]]
        indoors = [run.start_us for run in runs if self._is_indoors[run.sensor]] if exits else []
        for start_us, end_us, _, _ in exits:
            later = indoors[bisect_right(indoors, end_us + DOORSTEP_US) :][:1]
            until_us = min([end_us + EXIT_BEFORE_US, *later])
            first = bisect_left(cuts, start_us - EXIT_AFTER_US)
            flags[0, first : bisect_right(cuts, until_us)] = True
            flags[1, first : bisect_right(cuts, end_us + EXIT_AFTER_US)] = True
        return flags
