"""Embedders for commands that run with no server: a cache file, and a model that loads on a miss."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from platformdirs import user_cache_path

from hearthlog.encoders.cache import CachedEmbedder, cached_embedders
from hearthlog.encoders.models import SentenceEncoder


class FileCache:
    """On plain sqlite3: importing the store would double the start-up time of `recognize`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(folder / "vectors.db", timeout=60, check_same_thread=False)
        self._db.execute("CREATE TABLE IF NOT EXISTS cache (key BLOB PRIMARY KEY, value BLOB NOT NULL)")

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        query = "SELECT key, value FROM cache WHERE key = ?"
        return dict(row for key in keys for row in self._db.execute(query, (key,)))

    def put(self, vectors: Mapping[bytes, bytes]) -> None:
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO cache VALUES (?, ?)", vectors.items())


def local_embedders(folder: Path | None = None) -> Callable[[str], CachedEmbedder]:
    return cached_embedders(FileCache(folder or user_cache_path("hearthlog")), SentenceEncoder)
