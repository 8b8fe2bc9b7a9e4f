"""The `evidence` recogniser: it decodes a stream block by block, and labels given spans."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import itemgetter

import numpy as np

from hearthlog.core.activities import UNKNOWN
from hearthlog.core.events import Span
from hearthlog.core.evidence.atoms import Atomiser
from hearthlog.core.evidence.constants import Constants
from hearthlog.core.evidence.fits import Fits
from hearthlog.core.evidence.labeller import Labeller
from hearthlog.core.evidence.priors import Priors
from hearthlog.core.evidence.profiles import Profiler, activities_of, phrases_of
from hearthlog.core.evidence.roles import assign_roles
from hearthlog.core.evidence.runs import RunFinder
from hearthlog.core.evidence.segmenter import BARRED, Segmenter
from hearthlog.core.evidence.spans import Spans, stacked
from hearthlog.core.evidence.vocabulary import Meanings
from hearthlog.core.homes import Home
from hearthlog.core.lessons import Lesson
from hearthlog.core.recognisers import Embedders, Memory, Piece, Step, Texts
from hearthlog.core.times import HOUR, MINUTE, SECOND, local
from hearthlog.core.windows import Cutter, Window

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
VERSION = 1
_time = itemgetter(0)


class EvidenceRecogniser:
    method = "evidence"

    def __init__(
        self, home: Home, lessons: Sequence[Lesson], embedders: Embedders, constants=Constants()
    ) -> None:
        self._home, self._lessons, self._embedder, self._constants = (
            home,
            lessons,
            embedders(ENCODER),
            constants,
        )

    @property
    def model(self) -> str:
        return f"{self._embedder.model}+evidence.{VERSION}"

    def texts(self, window: Window | None) -> Texts:
        return Texts(ENCODER, phrases_of(self._home))

    @cached_property
    def _profiles(self):
        meanings = Meanings(phrases_of(self._home), self._embedder)
        self._roles = assign_roles(self._home.sensors, meanings)
        profiler = Profiler(self._home.sensors, self._roles, meanings)
        return [profiler.profile(activity) for activity in activities_of(self._home)]

    @cached_property
    def _parts(self):
        home, constants = self._home, self._constants
        profiles = [p for p in self._profiles if home.activities or p.is_shown]
        fits, priors = Fits(home, self._roles, profiles, constants), Priors(profiles, constants)
        labeller = Labeller([s.id for s in home.sensors], fits, priors, constants)
        return (
            fits,
            RunFinder(home, self._roles),
            Atomiser(self._roles),
            Segmenter(fits, priors, constants),
            labeller,
        )

    def cannot_show(self) -> list[str]:
        return [profile.name for profile in self._profiles if not profile.is_shown]

    def _offset(self, time_us):
        return int(local(time_us, self._home.zone).utcoffset().total_seconds()) * SECOND

    def decode(self, window: Window, memory: Memory | None) -> Iterator[Step]:
        cutter, changes, start_us = Cutter(window), window.changes, window.start_us
        while True:
            first = bisect_right(changes, start_us, key=_time)
            full = len(changes)
            if first < full:
                full = min(first + 260, bisect_left(changes, changes[first][0] + 2 * HOUR, key=_time))
            seen_us = window.end_us + 1
            if full < len(changes):
                seen_us = min(
                    [changes[full][0] + 2 * MINUTE, *(c[0] + 1 for c in changes[full + 40 : full + 41])]
                )
            if seen_us > window.end_us:
                yield self._step(cutter.cut(start_us, window.end_us, with_end=True), memory, None)
                return
            block = cutter.cut(start_us, seen_us)
            due_us = max([seen_us - 30 * MINUTE, *(c[0] for c in block.changes[-90:-89])])
            step = self._step(block, memory, max(due_us, changes[first][0]))
            yield step
            start_us, memory = step.pieces[-1].end_us, step.memory

    def _step(self, block, memory, due_us):
        fits, finder, atomiser, segmenter, labeller = self._parts
        runs = finder.runs(block)
        gaps = [gap for gap in block.gaps if gap.end_us - gap.start_us > 30 * MINUTE]
        also = [t for gap in gaps for t in gap[:2]]
        cuts = atomiser.cuts(runs, block.start_us, block.end_us, also)
        if due_us and cuts[1] > due_us:
            cuts.insert(1, due_us)
        atoms, first = atomiser.atoms(runs, cuts), None
        if memory:
            use, stay = np.zeros((2, 1, len(block.levels)))
            for sensor, used, stayed in memory["sensors"]:
                use[0, sensor], stay[0, sensor] = used, stayed
            past = Spans(
                np.array([memory["start_us"]]),
                atoms.start_us[:1],
                use,
                stay,
                np.array([memory["quiet"]]),
                np.array([memory["from_exit"]]),
                np.array([memory["to_exit"]]),
            )
            atoms, first, cuts = (
                stacked([past, atoms]),
                fits.names.index(memory["activity"]),
                [memory["start_us"], *cuts],
            )
        unheard = np.zeros(len(cuts) - 1, bool)
        for gap in gaps:
            unheard |= (atoms.start_us >= gap.start_us) & (atoms.end_us <= gap.end_us)
        offset_us = self._offset(block.end_us)
        edges, activities = segmenter.edges(atoms, offset_us, unheard, first)
        spans = atoms.joined(edges)
        scores = labeller.score(spans, offset_us, is_open=True)
        unknown = len(fits.names) - 1
        is_unknown = np.array(activities) == unknown
        scores.barred[:, :-1] += BARRED * fits.is_hidden[:-1]
        scores.barred[is_unknown, :-1] = BARRED
        scores.context["x"] = np.zeros_like(scores.barred)
        scores.context["x"][:, -1] = -4
        labeller.add_order(scores, np.flatnonzero(~is_unknown).tolist())
        pieces = labeller.pieces(scores, self._constants.temperature)
        end = len(cuts) - 1
        if due_us:
            end = bisect_right(cuts, due_us) - 1
            edge = edges[bisect_right(edges, end) - 1]
            if 2 * (cuts[edge] - block.start_us) > cuts[end] - block.start_us and 2 * edge > end:
                end = edge
        kept = [
            replace(piece, start_us=max(piece.start_us, block.start_us), end_us=min(piece.end_us, cuts[end]))
            for piece in pieces
            if piece.end_us > block.start_us and piece.start_us < cuts[end]
        ]
        if not due_us:
            return Step(kept)
        last = atoms.joined([edges[bisect_left(edges, end) - 1], end])
        memory = {
            "activity": kept[-1].activity,
            "start_us": int(last.start_us[0]),
            "quiet": float(last.quiet[0]),
            "from_exit": bool(last.from_exit[0]),
            "to_exit": bool(last.to_exit[0]),
            "sensors": [
                [i, u, s]
                for i, (u, s) in enumerate(zip(last.use[0].tolist(), last.stay[0].tolist()))
                if u or s
            ],
        }
        return Step(kept, block.end_us, memory)

    def classify(self, window: Window, spans: Sequence[Span]) -> list[Piece]:
        fits, finder, atomiser, _, labeller = self._parts
        inside = sorted(
            (i for i, s in enumerate(spans) if s[1] >= window.start_us and s[0] <= window.end_us),
            key=spans.__getitem__,
        )
        out = [Piece(s[0], s[1], UNKNOWN, {UNKNOWN: 1.0}) for s in spans]
        if not inside:
            return out
        cutter, rows = Cutter(window), []
        live = (
            [p for step in self.decode(window, None) for p in step.pieces]
            if window.start_us < window.end_us
            else []
        )
        ends = [p.end_us for p in live]
        votes = np.zeros((len(inside), len(fits.names)))
        for row, index in enumerate(inside):
            start_us, end_us = spans[index][:2]
            end_us = max(end_us, start_us + SECOND)
            runs = finder.runs(cutter.cut(start_us - 5 * MINUTE, end_us + 5 * MINUTE))
            cuts = atomiser.cuts(runs, start_us, end_us)
            rows.append(atomiser.atoms(runs, cuts).joined([0, len(cuts) - 1]))
            for p in live[bisect_right(ends, start_us) : bisect_left(ends, end_us) + 1]:
                votes[row, fits.names.index(p.activity)] += (
                    min(p.end_us, end_us) - max(p.start_us, start_us)
                ) / (end_us - start_us)
        given = stacked(rows)
        scores = labeller.score(given, np.array([self._offset(t) for t in given.start_us.tolist()]))
        votes[:, -1] = 0
        scores.barred[votes > 0.5] = 0
        scores.context["timeline"] = self._constants.timeline * votes
        scores.context["timeline"][:, -1] = -6
        labeller.add_order(scores, range(len(inside)))
        for index, piece in zip(inside, labeller.pieces(scores, self._constants.temperature)):
            out[index] = replace(piece, start_us=spans[index][0], end_us=spans[index][1])
        return out
