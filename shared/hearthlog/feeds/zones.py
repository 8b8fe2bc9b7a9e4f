"""Chooses a first home's time zone, and says how."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone_name

_WITH_OFFSET = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)[:.\d]{0,13} ?([+-]\d\d:?\d\d)")
# Offsets cannot tell neighbours apart, so a large zone stands for those that share its clock.
_FIRST = """Europe/Paris Europe/London Europe/Athens America/New_York America/Chicago America/Denver
America/Los_Angeles Asia/Kolkata Asia/Shanghai Asia/Tokyo Australia/Sydney Pacific/Auckland"""


class Choice(NamedTuple):
    timezone: str
    how: str
    is_weak: bool = False


def choose_zone(text: str = "") -> Choice:
    """This computer's, unless the times in `text` carry offsets that it does not have."""
    try:
        own = get_localzone_name() or "UTC"
    except (KeyError, ValueError, OSError):
        own = "UTC"
    moments = _moments(text)
    if not any(moment.utcoffset() for moment in moments):  # hubs write UTC wherever they are
        return Choice(own, "this computer's, as nothing else tells it", is_weak=True)
    if _fits(own, moments):
        return Choice(own, "this computer's, which agrees with the file's offsets")
    for name in (*_FIRST.split(), *sorted(available_timezones())):
        if _fits(name, moments):
            return Choice(name, "one of the zones that agree with the file's offsets", is_weak=True)
    return Choice(own, "this computer's, as no zone agrees with the file's offsets", is_weak=True)


def _moments(text: str) -> list[datetime]:
    """One for each date and offset."""
    moments = []
    for (date, offset), clock in {(m[1], m[3]): m[2] for m in _WITH_OFFSET.finditer(text)}.items():
        with suppress(ValueError):
            moments.append(datetime.fromisoformat(f"{date}T{clock}{offset}"))
    earliest = datetime(2000, 1, 1, tzinfo=UTC)
    return [moment for moment in moments if timedelta(0) < moment - earliest < timedelta(days=36_500)]


def _fits(name: str, moments: Sequence[datetime]) -> bool:
    zone = ZoneInfo(name)
    return all(moment.astimezone(zone).utcoffset() == moment.utcoffset() for moment in moments)
