"""Data sets as they are downloaded: compressed files, tar archives and zip archives."""

import gzip
import lzma
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from hearthlog.core.errors import InvalidInput
from hearthlog.formats.sources import MAX_BYTES, MEGABYTE, decode, naming, read_bytes

MAX_UNPACKED_BYTES = 4096 * MEGABYTE
MAX_MEMBERS = 100_000

_OPENERS: dict[str, Callable[[Path, str], Any]] = {".xz": lzma.open, ".gz": gzip.open}


def is_archive(path: Path) -> bool:
    return path.is_file() and bool(re.search(r"\.(zip|tgz|tar(\.[gx]z)?)$", path.name, re.IGNORECASE))


def read_text(path: Path) -> str:
    with naming(path), _refusing_damage(), _OPENERS.get(path.suffix, open)(path, "rb") as file:
        return decode(read_bytes(file.read(MAX_BYTES + 1), MAX_BYTES))


def unpack(archive: Path, folder: Path) -> None:
    with naming(archive), _refusing_damage():
        if archive.suffix.lower() == ".zip":
            with ZipFile(archive) as zipped:
                parts = zipped.infolist()
                _refuse_too_much(len(parts), sum(part.file_size for part in parts))
                zipped.extractall(folder)
            return
        with tarfile.open(archive) as tar:
            total_bytes = 0
            for count, member in enumerate(tar, 1):
                _refuse_too_much(count, total_bytes := total_bytes + member.size)
                if member.isfile():
                    tar.extract(member, folder, filter="data")


def _refuse_too_much(members: int, total_bytes: int) -> None:
    if members > MAX_MEMBERS or total_bytes > MAX_UNPACKED_BYTES:
        raise InvalidInput(f"it unpacks to over {MAX_UNPACKED_BYTES // MEGABYTE} MB or {MAX_MEMBERS:,} files")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        gzip.BadGzipFile,
        tarfile.TarError,
        lzma.LZMAError,
        zlib.error,
        EOFError,
        RuntimeError,
    ) as error:
        raise InvalidInput(f"it cannot be unpacked: {str(error).splitlines()[0]}") from None
