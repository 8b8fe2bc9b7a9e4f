"""Finds where episodes begin and end: the best way to group atoms, by semi-Markov decoding."""

from functools import cache
from typing import NamedTuple

import numpy as np

from hearthlog.core.activities import group_of
from hearthlog.core.evidence.model import BARRED, Model, Setting
from hearthlog.core.evidence.spans import Flags, Floats, Ints, Spans, fixed

UNSEEN_WAKING = 4.0  # the cost of sleep that ends with no sign of getting up: it ended at the last one
UNHEARD_AT_HOME = -1.0  # a gap in hearing does not end an absence, and is otherwise `unknown`


class Path(NamedTuple):
    edges: list[int]
    """The atoms at which episodes begin, and then the number of atoms."""
    activities: list[int]


class Segmenter:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._opening = fixed(model.priors.rates - model.change) + BARRED * model.fits.is_hidden
        self._order = model.priors.order + BARRED * np.eye(len(self._opening))
        self._is_sleep = np.array([group_of(name) == "sleep" for name in model.fits.names])
        self._unheard = BARRED * ~model.fits.is_away
        self._unheard[-1] = UNHEARD_AT_HOME

    def best_path(self, atoms: Spans, setting: Setting, unheard: Flags, first: int | None) -> Path:
        """The first episode is of the activity `first`, if that is given. The last may go on."""
        count, order, best = len(atoms.start_us), self._order, np.maximum.reduce
        scores = self._scores(atoms, setting, unheard)
        # By cut and activity, the best score with an episode of it beginning there, and ending there.
        entering, ending = np.zeros((2, count + 1, len(order)))
        if first is not None:
            entering[0] = np.where(np.arange(len(order)) == first, 0, -np.inf)
        for end in range(1, count + 1):
            best(scores[_stretches_to(end)] + entering[:end], out=ending[end])
            best(ending[end, :, None] + order, out=entering[end])
        edges, activities = [count], [int(ending[count].argmax())]
        while True:
            end, activity = edges[-1], activities[-1]
            edges.append(int((scores[_stretches_to(end), activity] + entering[:end, activity]).argmax()))
            if edges[-1] == 0:
                return Path(edges[::-1], activities[::-1])
            activities.append(int((ending[edges[-1]] + order[:, activity]).argmax()))

    def _scores(self, atoms: Spans, setting: Setting, unheard: Flags) -> Floats:
        """A row for every stretch of atoms as one episode, in order of its last atom, then of its first."""
        model, count = self._model, len(atoms.start_us)
        fits, signs, clock = model.fits, model.signs, model.priors.clock(setting.lateness_us)
        last, first = _stretches(count)
        start_us, end_us = atoms.start_us + setting.offset_us, atoms.end_us + setting.offset_us

        each = fixed(model.fit(atoms, setting.working) + atoms.quiet[:, None] * fits.quiet)
        each += clock.oddness(start_us, end_us)
        each[unheard] = self._unheard
        unused = setting.working[:, None] * signs.unused
        closing = each.cumsum(axis=0)
        opening = each - closing + self._opening + unused.sum(axis=0)
        opening += BARRED * (~atoms.from_exit[:, None] & fits.is_away)
        is_signed = atoms.use @ signs.is_sign > 0
        is_unseen = ~(is_signed[:-1] | is_signed[1:]) & self._is_sleep
        closing[:-1] -= model.no_return(atoms)[:-1] + UNSEEN_WAKING * is_unseen

        # These have a row for every pair of atoms, and so are added in place.
        scores: Floats = closing.take(last, axis=0)
        scores += opening.take(first, axis=0)
        scores += clock.at_middle(start_us[first], end_us[last])
        scores += model.priors.duration(end_us[last] - start_us[first], still_open=count)
        spoke = atoms.use @ signs.members > 0
        heard = spoke.any(axis=0)
        scores += _within(spoke[:, heard], last, first).astype(float) @ (signs.used - unused)[heard]
        scores += BARRED * ~_within(is_signed | ~signs.needs_sign, last, first)
        return scores


def _stretches_to(end: int) -> slice:
    return slice(end * (end - 1) // 2, end * (end + 1) // 2)


@cache
def _stretches(count: int) -> tuple[Ints, Ints]:
    return np.tril_indices(count)


def _within(flags: Flags, last: Ints, first: Ints) -> Flags:
    """For each stretch of rows, and each column, whether the column's flag is set anywhere in it."""
    # Bytes are enough for a block's atoms, and several times quicker.
    latest = np.maximum.accumulate(flags * np.arange(1, len(flags) + 1, dtype=np.uint8)[:, None])
    within: Flags = latest.take(last, axis=0) > first.astype(np.uint8)[:, None]
    return within
