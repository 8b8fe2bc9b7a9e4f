"""Scores every activity for spans whose edges are known. A score is a plain sum of named parts."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from hearthlog.core.evidence.model import BARRED, Model, Setting
from hearthlog.core.evidence.spans import Floats, Spans, fixed
from hearthlog.core.times import HOUR, MINUTE

FAINT_MASS = 0.5  # a span with less evidence than this has less than half of the usual say
ORDER_FADES_US, FADES = 20 * MINUTE, 16  # across so long a pause, in so many steps, order ceases to count
REPEAT_US = (30 * MINUTE, 6 * HOUR)  # any sooner it is a second helping, and any later another day's


class Scores:
    """Each part has a row for each span, and a column for each activity."""

    def __init__(
        self, model: Model, spans: Spans, settings: Sequence[Setting], *, is_open: bool = False
    ) -> None:
        """There is a setting for each span. With `is_open`, the last span may still be going on."""
        fits, signs, priors = model.fits, model.signs, model.priors
        self.model, self.spans = model, spans
        self.offsets_us, self.lateness_us, self.working = map(np.array, zip(*settings, strict=True))
        self.scale = (model.constants.sensors / (spans.mass + FAINT_MASS))[:, None]
        """Sensors repeat themselves, so a long span's have no more say than a short one's."""
        used = spans.use @ signs.members > 0
        self.sensors = fixed(model.fit(spans, self.working) * self.scale)
        self.sensors += used @ signs.used + (self.working & ~used) @ signs.unused
        no_return = model.no_return(spans)
        no_return[-1] *= not is_open
        self.context = {
            "silence": fixed(spans.quiet[:, None] * self.scale * fits.quiet) - no_return,
            "time_of_day": self._time_of_day(),
            "duration": priors.duration(spans.end_us - spans.start_us, still_open=is_open),
            "frequency": priors.rates + np.zeros_like(self.sensors),
        }
        is_unsigned = (spans.use @ signs.is_sign == 0) & signs.needs_sign
        self.barred = is_unsigned | (~spans.from_exit[:, None] & fits.is_away)

    @property
    def total(self) -> Floats:
        total: Floats = sum(self.context.values(), self.sensors + BARRED * self.barred)
        return total

    def add_repeats(self, ended: Iterable[tuple[str, int]]) -> None:
        """`ended` has the activity and end of episodes that may have come before. Spans are in order."""
        once, start_us = self.model.priors.once, self.spans.start_us
        is_repeat = np.zeros_like(self.barred)
        for activity, end_us in ended:
            if activity in once:
                first, past = start_us.searchsorted([end_us + pause_us for pause_us in REPEAT_US])
                is_repeat[first:past, once[activity]] = True
        self.context["frequency"] -= fixed(self.model.constants.repeat * is_repeat)

    def add_order(self, rows: Iterable[int]) -> None:
        """What the best reading of the spans before and after says of each. `rows` are in order of time."""
        own, order = self.total, self.model.priors.order
        forward, backward = np.zeros((2, *own.shape))
        start_us, end_us = self.spans.start_us.tolist(), self.spans.end_us.tolist()
        links = [
            (earlier, later, 1 - FADES * pause_us // ORDER_FADES_US / FADES)
            for earlier, later in pairwise(rows)
            if (pause_us := abs(start_us[later] - end_us[earlier])) < ORDER_FADES_US
        ]
        for earlier, later, strength in links:
            best = own[earlier] + forward[earlier]
            forward[later] = (best[:, None] + strength * order).max(axis=0) - best.max()
        for earlier, later, strength in reversed(links):
            best = own[later] + backward[later]
            backward[earlier] = (best + strength * order).max(axis=1) - best.max()
        self.context["order"] = forward + backward

    def _time_of_day(self) -> Floats:
        scores = np.zeros_like(self.sensors)
        start_us, end_us = self.spans.start_us + self.offsets_us, self.spans.end_us + self.offsets_us
        for lateness_us in set(self.lateness_us.tolist()):
            rows, clock = self.lateness_us == lateness_us, self.model.priors.clock(lateness_us)
            local_us = start_us[rows], end_us[rows]
            scores[rows] = clock.at_middle(*local_us) + clock.oddness(*local_us)
        return scores
