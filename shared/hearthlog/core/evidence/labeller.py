"""Names spans whose edges are known, and says how much each sensor and prior counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hearthlog.core.evidence.constants import Constants
from hearthlog.core.evidence.fits import Fits
from hearthlog.core.evidence.priors import Priors, length_rows, slots
from hearthlog.core.evidence.segmenter import BARRED, NO_RETURN
from hearthlog.core.evidence.spans import Ints, Spans, fixed
from hearthlog.core.evidence.vocabulary import Floats
from hearthlog.core.recognisers import Piece
from hearthlog.core.times import MINUTE

ORDER_FADES_US = 20 * MINUTE
RIVALS = 4


@dataclass(slots=True)
class Scores:
    """A row for each span, and a column for each activity."""

    spans: Spans
    sensors: Floats
    context: dict[str, Floats]
    barred: Floats

    @property
    def total(self) -> Floats:
        return sum(self.context.values(), self.sensors + self.barred)


class Labeller:
    def __init__(self, sensors: Sequence[str], fits: Fits, priors: Priors, constants: Constants) -> None:
        self._sensors, self._fits, self._priors, self._constants = sensors, fits, priors, constants
        self._speaker = fits.members * (fits.members.cumsum(axis=0) == 1)

    def _scale(self, spans: Spans) -> Floats:
        mass = spans.mass
        return (self._constants.most_evidence / (mass + 0.3))[:, None]

    def score(self, spans: Spans, offset_us: Ints | int, *, is_open: bool = False) -> Scores:
        """With `is_open`, the last span may still be going on."""
        fits, priors, scale = self._fits, self._priors, self._scale(spans)
        used = spans.use @ fits.members > 0
        sensors = (
            spans.use @ fits.use + spans.stay @ fits.stay + spans.silence[:, None] * fits.empty.sum(axis=0)
        )
        sensors = sensors * scale + used @ fits.used + ~used @ fits.unused
        rows = length_rows(spans.end_us - spans.start_us)
        lengths, no_return = priors.lengths[rows], ~spans.to_exit
        if is_open:
            lengths[-1], no_return[-1] = priors.open_lengths[rows[-1]], False
        context = {
            "silence": fixed(
                spans.quiet[:, None] * scale * fits.quiet - NO_RETURN * np.outer(no_return, fits.is_away)
            ),
            "time_of_day": priors.hours[slots((spans.start_us + spans.end_us) // 2 + offset_us)],
            "duration": lengths,
            "frequency": np.broadcast_to(priors.rates, lengths.shape),
        }
        barred = (spans.use @ fits.is_sign == 0) & fits.needs_sign | np.outer(~spans.from_exit, fits.is_away)
        return Scores(spans, fixed(sensors), context, BARRED * barred)

    def add_order(self, scores: Scores, rows: Sequence[int]) -> None:
        """What the best reading of the spans before and after says of each. `rows` are in order of time."""
        own, order = scores.total, self._priors.order
        forward, backward = np.zeros((2, *own.shape))
        start_us, end_us = scores.spans.start_us.tolist(), scores.spans.end_us.tolist()
        links = [
            (earlier, later, order * round(16 * (1 - pause_us / ORDER_FADES_US)) / 16)
            for earlier, later in zip(rows, rows[1:])
            if (pause_us := abs(start_us[later] - end_us[earlier])) < ORDER_FADES_US
        ]
        for earlier, later, gains in links:
            best = own[earlier] + forward[earlier]
            forward[later] = (best[:, None] + gains).max(axis=0) - best.max()
        for earlier, later, gains in reversed(links):
            best = own[later] + backward[later]
            backward[earlier] = (best + gains).max(axis=1) - best.max()
        scores.context["order"] = forward + backward

    def pieces(self, scores: Scores, temperature: float) -> list[Piece]:
        fits, spans, total = self._fits, scores.spans, scores.total
        ranked = np.argsort(-total, axis=1, kind="stable")[:, :RIVALS]
        rows, best = np.arange(len(total)), ranked[:, 0]
        second = ranked[:, min(1, ranked.shape[1] - 1)]
        second = np.where(scores.barred[rows, second] < 0, len(fits.names) - 1, second)
        odds = np.exp((total - total[rows, best, None]) / temperature)
        chances = np.round(odds[rows[:, None], ranked] / odds.sum(axis=1, keepdims=True), 4)

        def lead(table: Floats) -> Floats:
            return table.T[best] - table.T[second]

        scale, spoke = self._scale(spans), spans.use > 0
        speakers = spoke @ fits.members
        shares = (spans.use * lead(fits.use) + spans.stay * lead(fits.stay)) * scale
        shares += spoke * ((lead(fits.used) / np.maximum(speakers, 1)) @ fits.members.T)
        silent = (speakers == 0) * lead(fits.unused) + spans.silence[:, None] * scale * lead(fits.empty)
        shares = fixed(shares + silent @ self._speaker.T)
        context = np.array([part[rows, best] - part[rows, second] for part in scores.context.values()]).T
        names = fits.names
        return [
            Piece(
                start_us,
                end_us,
                names[rivals[0]],
                {names[rival]: chance for rival, chance in zip(rivals, odds_, strict=True) if chance},
                {sensor: share for sensor, share in zip(self._sensors, by_sensor, strict=True) if share},
                {source: share for source, share in zip(scores.context, by_source, strict=True) if share},
            )
            for start_us, end_us, rivals, odds_, by_sensor, by_source in zip(
                *(part.tolist() for part in (spans.start_us, spans.end_us, ranked, chances, shares, context)),
                strict=True,
            )
        ]
