"""A file's bytes, its text and its tables. The form is told from the content, as an upload has no name."""

import logging
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bs4.dammit import UnicodeDammit

from hearthlog.core.errors import InvalidInput
from hearthlog.formats.delimited import read_delimited
from hearthlog.formats.documents import looks_like_json, read_document
from hearthlog.formats.headers import Shape
from hearthlog.formats.tables import Table

MEGABYTE = 2**20
MAX_BYTES = 256 * MEGABYTE

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # its one warning is our refusal

_CONTROLS = frozenset(range(32))
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook; save it as xlsx or CSV",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\xfd7zXZ": "an xz archive; unpack it first",
    b"%PDF": "a PDF, not a table",
    b"\x89PNG": "a picture, not a table",
    b"\xff\xd8\xff": "a picture, not a table",
    b"SQLite format 3": "a database; export its rows as CSV",
}


def read_bytes(source: Path | bytes, most_bytes: int) -> bytes:
    if isinstance(source, Path):
        with source.open("rb") as file:
            source = file.read(most_bytes + 1)
    if len(source) > most_bytes:
        raise InvalidInput(f"the file is over the limit of {most_bytes // MEGABYTE} MB")
    return source


def decode(data: bytes) -> str:
    """By byte-order mark, else UTF-8, else Windows-1252. Statistical detectors misread short UTF-8 files."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    if not decoded.markup:
        raise InvalidInput("the file is empty")
    # Past those the library would guess, with whatever detector happens to be installed.
    is_known = (decoded.original_encoding or "").startswith(("utf", "cp1252"))
    if decoded.unicode_markup is None or decoded.contains_replacement_characters or not is_known:
        raise InvalidInput("the file is not text in UTF-8, UTF-16 or Windows-1252")
    return decoded.unicode_markup


def read_tables(source: Path | bytes, shape: Shape) -> list[Table]:
    """One table, or one for each sheet of a workbook."""
    data = read_bytes(source, MAX_BYTES)
    if data.startswith(b"PK\x03\x04"):
        from hearthlog.formats.workbooks import read_workbook

        return read_workbook(data, shape)
    for opening, what in _OTHER_FILES.items():
        if data.startswith(opening):
            raise InvalidInput(f"this is {what}")
    if len(_CONTROLS.intersection(data[:4096])) > 8 and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InvalidInput("the file is not text or an xlsx workbook")
    text = decode(data)
    del data
    if text.isspace():
        raise InvalidInput("the file is empty")
    return [read_document(text, shape) if looks_like_json(text) else read_delimited(text, shape)]


@contextmanager
def naming(source: Path | bytes) -> Iterator[None]:
    """Puts the file's name, where it has one, before any complaint about it."""
    try:
        yield
    except InvalidInput as error:
        message = f"{source}: {error}" if isinstance(source, Path) else str(error)
        # A complaint may quote the file, which must not steer a terminal.
        raise InvalidInput("".join(c if c.isprintable() else ascii(c)[1:-1] for c in message)) from None
