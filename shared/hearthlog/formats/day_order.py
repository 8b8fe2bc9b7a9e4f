"""Whether 01/02/2026 is in January or February: settled once for a file, and never guessed."""

import re
from collections.abc import Iterable

from hearthlog.core.errors import InvalidInput
from hearthlog.formats.dates import DAY_AND_MONTH, tidy
from hearthlog.formats.headers import TIME_ROLES
from hearthlog.formats.tables import Table

_DATE_IN_TEXT = re.compile(rf"(?<![\d:./-]){DAY_AND_MONTH.pattern}")
_OPTION = "--day-first or --month-first (in an upload, day_first=true or false)"


class Unsettled(InvalidInput):
    """A fault of the whole file, met while reading one row."""


def settle_day_first(tables: Iterable[Table], told: bool | None) -> bool:
    shown = _examples(tables)
    orders = [order for order in shown if order is not None]
    if told is not None:
        if orders == [not told]:
            raise Unsettled(f"{shown[not told]} cannot have its {'day' if told else 'month'} first")
        return told
    if len(orders) == 2:
        raise Unsettled(
            f"{shown[True]} has its day first, and {shown[False]} its month; correct one, or give {_OPTION}"
        )
    if not orders and shown:
        raise Unsettled(f"{shown[None]} could have its day or its month first; give {_OPTION}")
    return orders != [False]


def _examples(tables: Iterable[Table]) -> dict[bool | None, str]:
    """The first date that has its day first (True), its month first (False), and either (None)."""
    shown: dict[bool | None, str] = {}
    for table in tables:
        for role in (role for role in TIME_ROLES if role in table.columns):
            for line, text in zip(table.lines, table.columns[role], strict=True):
                if not (parts := _DATE_IN_TEXT.search(text[:100] if text.isascii() else tidy(text))):
                    continue
                first, second = int(parts[1]), int(parts[2])
                low, high = (first, second) if first < second else (second, first)
                order = first > 12 if high > 12 else None
                if order not in shown and 0 < low <= 12 and low < high <= 31:
                    shown[order] = f"{text.strip()[:40]!r} ({table.where(line)})"
    return shown
