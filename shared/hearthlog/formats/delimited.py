"""CSV, TSV and their kin. The separator is the one that splits a line into a header."""

import csv
from collections.abc import Iterable, Iterator
from io import BytesIO, TextIOWrapper
from itertools import islice

from hearthlog.core.errors import InvalidInput
from hearthlog.formats.headers import Shape
from hearthlog.formats.tables import (
    MAX_TITLE_ROWS,
    NoHeader,
    Row,
    Table,
    fill_table,
    find_header,
    refuse_too_many,
)

SEPARATORS = ",;\t|"
MAX_LINE_LENGTH = 100_000


def read_delimited(text: str, shape: Shape) -> Table:
    refuse_too_many(max(text.count("\n"), text.count("\r")) - MAX_TITLE_ROWS)
    data = text.encode()
    top = list(islice(_lines(data), MAX_TITLE_ROWS))
    misses = []
    for separator in SEPARATORS:
        # A line at a time, so that a lone quotation mark in a title does not swallow the header.
        titles = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in top)
        try:
            (line, names), header = find_header(enumerate(titles, 1), shape)
        except NoHeader as miss:
            misses.append(miss)
        else:
            return fill_table(names, header, _rows(islice(_lines(data), line, None), separator, line))
    raise min(misses, key=lambda miss: miss.lacking)


def _lines(data: bytes) -> Iterator[str]:
    for number, line in enumerate(TextIOWrapper(BytesIO(data), "utf-8"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InvalidInput(f"line {number} is over {MAX_LINE_LENGTH:,} characters long")
        yield line.rstrip(" \n") + "\n" if line.endswith(" \n") else line


def _rows(lines: Iterable[str], separator: str, above: int) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(f"line {line}: a quoted cell does not close properly ({error})") from None
