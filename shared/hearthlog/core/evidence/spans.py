"""Spans of time with what the sensors said in them: the atoms of a stream, or whole episodes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

UNIT = 1024


def fixed(scores: Floats) -> Floats:
    """To a multiple of 1/UNIT. Sums of these, and of their products, are exact on any machine."""
    return np.rint(scores * UNIT) / UNIT


class Spans(NamedTuple):
    """A row for each span. Evidence is measured in mass, which grows ever more slowly with time."""

    start_us: Ints
    end_us: Ints
    use: Floats
    """By sensor, the mass of its speaking."""
    stay: Floats
    """By sensor, the mass of silence that it began or ended: the person may have stayed by it."""
    quiet: Floats
    """The mass of silence that points to no sensor."""
    from_exit: Flags
    """It begins as the way out is used."""
    to_exit: Flags

    @property
    def silence(self) -> Floats:
        silence: Floats = self.stay.sum(axis=1) + self.quiet
        return silence

    @property
    def mass(self) -> Floats:
        mass: Floats = self.use.sum(axis=1) + self.silence
        return mass

    def joined(self, edges: Sequence[int]) -> "Spans":
        """The rows from each edge up to the next, as one."""
        first, last = np.array(edges[:-1]), np.array(edges[1:]) - 1
        use, stay, quiet = (np.add.reduceat(rows[: edges[-1]], first) for rows in self[2:5])
        return Spans(
            self.start_us[first],
            self.end_us[last],
            use,
            stay,
            quiet,
            self.from_exit[first],
            self.to_exit[last],
        )


def stacked(parts: Sequence[Spans]) -> Spans:
    return Spans(*map(np.concatenate, zip(*parts, strict=True)))
