"""Stored episodes as every route gives them."""

from collections.abc import Sequence

from sqlalchemy import Connection

from hearthlog.core.episodes import EpisodeJson
from hearthlog.store.episodes import StoredEpisode
from hearthlog.store.homes import StoredHome


def published(connection: Connection, home: StoredHome, stored: Sequence[StoredEpisode]) -> list[EpisodeJson]:
    return [episode.published for episode in stored]
