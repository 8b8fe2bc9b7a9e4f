"""Finds where episodes begin and end: the best way to group atoms, by semi-Markov decoding."""

import numpy as np

from hearthlog.core.evidence.constants import Constants
from hearthlog.core.evidence.fits import Fits
from hearthlog.core.evidence.priors import Priors, length_rows, slots
from hearthlog.core.evidence.spans import Flags, Spans, fixed
from hearthlog.core.evidence.vocabulary import Floats

BARRED = -(2.0**20)
NO_RETURN = 3.0  # the cost of an absence that ends with no one coming in
LASTING_HOUR = 0.15  # by mass: the longer something goes on at an odd hour, the odder it is


class Segmenter:
    def __init__(self, fits: Fits, priors: Priors, constants: Constants) -> None:
        self._fits, self._priors = fits, priors
        self._opening = (
            fixed(priors.rates - constants.change + fits.unused.sum(axis=0)) + BARRED * fits.is_hidden
        )
        self._order = priors.order + BARRED * np.eye(len(fits.names))

    def edges(
        self, atoms: Spans, offset_us: int, unheard: Flags, first: int | None
    ) -> tuple[list[int], list[int]]:
        """The atoms at which episodes begin, then the number of atoms; and each episode's activity.

        The first episode is of the activity `first`, if that is given. The last may go on.
        """
        count = len(atoms.start_us)
        scores = self._scores(atoms, offset_us, unheard)
        entering, ending = np.zeros((2, count + 1, len(self._opening)))
        if first is not None:
            entering[0] = 64 * BARRED
            entering[0, first] = 0
        order, best = self._order, np.maximum.reduce
        for end in range(1, count + 1):
            row = end * (end - 1) // 2
            best(scores[row : row + end] + entering[:end], out=ending[end])
            best(ending[end, :, None] + order, out=entering[end])
        edges, activities = [count], [int(ending[count].argmax())]
        while True:
            end, activity = edges[-1], activities[-1]
            row = end * (end - 1) // 2
            edges.append(int((scores[row : row + end, activity] + entering[:end, activity]).argmax()))
            if edges[-1] == 0:
                return edges[::-1], activities[::-1]
            activities.append(int((ending[edges[-1]] + order[:, activity]).argmax()))

    def _scores(self, atoms: Spans, offset_us: int, unheard: Flags) -> Floats:
        """A row for every stretch of atoms, in order of its last atom and then of its first."""
        fits, priors, count = self._fits, self._priors, len(atoms.start_us)
        last, first = np.tril_indices(count)
        each = atoms.use @ fits.use + atoms.stay @ fits.stay + atoms.quiet[:, None] * fits.quiet
        each += atoms.silence[:, None] * fits.empty.sum(axis=0)
        middle_us = (atoms.start_us + atoms.end_us) // 2 + offset_us
        each += LASTING_HOUR * atoms.mass[:, None] * priors.off_hours[slots(middle_us)]
        each[unheard] = BARRED * ~fits.is_away
        each[unheard, -1] = -1
        each = fixed(each)
        total = each.cumsum(axis=0)
        opening = each - total + self._opening + BARRED * np.outer(~atoms.from_exit, fits.is_away)
        total[:-1] -= NO_RETURN * np.outer(~atoms.to_exit[:-1], fits.is_away)
        scores: Floats = total[last] + opening[first]

        start_us, end_us = atoms.start_us[first], atoms.end_us[last]
        scores += priors.hours[slots((start_us + end_us) // 2 + offset_us)]
        rows = length_rows(end_us - start_us)
        scores[:-count] += priors.lengths[rows[:-count]]
        scores[-count:] += priors.open_lengths[rows[-count:]]

        spoke = np.maximum.accumulate(np.where(atoms.use @ fits.members > 0, np.arange(count)[:, None], -1))
        scores += (spoke[last] >= first[:, None]) @ (fits.used - fits.unused)
        signed = np.maximum.accumulate(np.where(atoms.use @ fits.is_sign > 0, np.arange(count)[:, None], -1))
        signed[:, ~fits.needs_sign] = count
        scores += BARRED * (signed[last] < first[:, None])
        return scores
