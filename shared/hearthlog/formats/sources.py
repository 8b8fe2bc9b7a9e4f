"""A file's bytes, within a limit, and its text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from hearthlog.core.errors import InvalidInput

MEGABYTE = 2**20


def read_bytes(source: Path | bytes, most_bytes: int) -> bytes:
    if isinstance(source, Path):
        with source.open("rb") as file:
            source = file.read(most_bytes + 1)
    if len(source) > most_bytes:
        raise InvalidInput(f"the file is over the limit of {most_bytes // MEGABYTE} MB")
    return source


def decode(data: bytes) -> str:
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False).best()
    if text is None:
        raise InvalidInput("the file is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


@contextmanager
def naming(source: Path | bytes) -> Iterator[None]:
    """Puts the file's name, where it has one, before any complaint about it."""
    try:
        yield
    except InvalidInput as error:
        if isinstance(source, Path):
            raise InvalidInput(f"{source}: {error}") from None
        raise
