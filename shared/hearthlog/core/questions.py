"""Chooses the episodes whose true labels would teach the recogniser the most."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC

from hearthlog.core.activities import NO_DATA
from hearthlog.core.episodes import EpisodeJson
from hearthlog.core.events import Example
from hearthlog.core.times import parse_iso


def choose_questions(
    episodes: Sequence[EpisodeJson], examples: Sequence[Example], count: int
) -> list[EpisodeJson]:
    """Up to `count` settled episodes that no example covers, the most useful first."""
    asked = Counter(example.activity for example in examples)
    left = [episode for episode in episodes if _can_be_asked(episode, examples)]
    chosen: list[EpisodeJson] = []
    while left and len(chosen) < count:
        best = max(
            left, key=lambda episode: (1.05 - episode["confidence"]) / (1 + asked[episode["activity"]])
        )
        left.remove(best)
        chosen.append(best)
        asked[best["activity"]] += 1
    return chosen


def _can_be_asked(episode: EpisodeJson, examples: Sequence[Example]) -> bool:
    if episode["provisional"] or episode["activity"] == NO_DATA or episode["method"] == "example":
        return False
    start_us, end_us = parse_iso(episode["start"], UTC), parse_iso(episode["end"], UTC)
    return not any(example.start_us < end_us and example.end_us > start_us for example in examples)
