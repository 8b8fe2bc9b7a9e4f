"""An episode in the making: pieces joined, with a tally of what each sensor did in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hearthlog.core.episodes import Episode, Evidence
from hearthlog.core.hearing import Cause
from hearthlog.core.homes import Sensor
from hearthlog.core.recognisers import Piece
from hearthlog.core.windows import Window

MOST_ALTERNATIVES = 3
LEAST_CHANCE = 0.01


class Tally(NamedTuple):
    firings: int = 0
    on_us: int = 0
    first_us: int | None = None
    last_us: int | None = None

    def then(self, later: "Tally") -> "Tally":
        return Tally(
            self.firings + later.firings,
            self.on_us + later.on_us,
            self.first_us or later.first_us,
            later.last_us or self.last_us,
        )


@dataclass(frozen=True, slots=True)
class Draft:
    piece: Piece
    method: str
    cause: Cause | None
    tallies: list[Tally]
    before_us: list[int | None]

    @classmethod
    def of(cls, piece: Piece, window: Window, method: str, cause: Cause | None = None) -> "Draft":
        """`window` is the piece's own."""
        before_us = [level.changed_us for level in window.levels]
        # What a sensor last said is no evidence of a time when nothing was heard.
        tallies = [Tally()] * len(before_us) if cause else _tally(window)
        return cls(piece, method, cause, tallies, before_us)

    def goes_on_in(self, later: "Draft") -> bool:
        return (self.piece.activity, self.method) == (later.piece.activity, later.method)

    def joined(self, later: "Draft") -> "Draft":
        one, two = self.piece, later.piece
        weight = (two.end_us - two.start_us) / (two.end_us - one.start_us)
        piece = Piece(
            one.start_us,
            two.end_us,
            one.activity,
            _summed(one.chances, two.chances, 1 - weight, weight),
            _summed(one.shares, two.shares),
            _summed(one.context, two.context),
        )
        tallies = [old.then(new) for old, new in zip(self.tallies, later.tallies, strict=True)]
        return replace(self, piece=piece, tallies=tallies)

    def episode(self, sensors: Sequence[Sensor], model: str, *, provisional: bool) -> Episode:
        piece = self.piece
        evidence = [
            Evidence(sensor, share, *tally, before_us)
            for sensor, tally, before_us in zip(sensors, self.tallies, self.before_us, strict=True)
            if (share := _rounded(piece.shares.get(sensor.id, 0.0))) or tally.first_us
        ]
        rivals = sorted(piece.chances.items(), key=lambda rival: (-rival[1], rival[0]))
        alternatives = [
            (name, _rounded(chance))
            for name, chance in rivals
            if name != piece.activity and chance >= LEAST_CHANCE
        ]
        return Episode(
            piece.start_us,
            piece.end_us,
            piece.activity,
            _rounded(piece.chances.get(piece.activity, 0.0)),
            alternatives[:MOST_ALTERNATIVES],
            sorted(evidence, key=lambda item: -item.share),
            {source: _rounded(share) for source, share in sorted(piece.context.items())},
            provisional,
            self.method,
            model,
            self.cause,
        )


def _tally(window: Window) -> list[Tally]:
    rows: dict[int, list[int]] = {}  # firings, time on, first, last
    since = {sensor: window.start_us for sensor, level in enumerate(window.levels) if level.on}
    for time_us, sensor, on in window.changes:
        row = rows.get(sensor) or rows.setdefault(sensor, [0, 0, since.get(sensor, time_us), 0])
        if on:
            row[0] += 1
            since[sensor] = time_us
        else:
            row[1] += time_us - since.pop(sensor)
        row[3] = time_us
    for sensor, since_us in since.items():
        row = rows.setdefault(sensor, [0, 0, since_us, 0])
        row[1] += window.end_us - since_us
        row[3] = window.end_us
    tallies = [Tally()] * len(window.levels)
    for sensor, row in rows.items():
        tallies[sensor] = Tally(*row)
    return tallies


def _summed(
    one: dict[str, float], two: dict[str, float], weight_one: float = 1.0, weight_two: float = 1.0
) -> dict[str, float]:
    return {key: weight_one * one.get(key, 0.0) + weight_two * two.get(key, 0.0) for key in one | two}


def _rounded(value: float) -> float:
    return round(value, 3) + 0.0
