"""One spelling of a time, taken apart. What only the whole file can settle is left to `clocks`."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from hearthlog.core.times import HOUR, MINUTE, SECOND

NUMBER = re.compile(r"(\d{1,19})(?:[.,](\d+))?")
DAY_AND_MONTH = re.compile(r"(?:[^\W\d]+,? )?(\d\d?)[./ -] ?(\d\d?)[./ -] ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"(\d{4})[./年 -] ?(\d\d?)[./月 -] ?(\d\d?)[.日]?")
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d)(?:[.,:](\d+))?)?(?: ?([AaPp])\.? ?[Mm]\b\.?)?")
_DOTTED_CLOCK = re.compile(r"(?<= )(\d\d?)\.(\d\d)\.(\d\d)(?=$|[.,]\d+$)")
_OFFSET = re.compile(r"(?:UTC|GMT|Z)?(?: ?([+-])(\d\d?)(?::?(\d\d))?)?(?: ?(?:[(\[].*|[A-Z]{3,4}))?")


def tidy(text: str) -> str:
    text = text[:100] if text.isascii() else unicodedata.normalize("NFKC", text[:100]).replace("\u2212", "-")
    return " ".join(text.split()).lstrip("'")


def epoch_us(whole: str, fraction: str | None) -> int:
    """Seconds, milliseconds, microseconds or nanoseconds: in this century their lengths tell them apart."""
    places = 6 - 3 * max(0, (len(whole) - 9) // 3)
    return int(whole + (fraction or "")[:6].ljust(6, "0")) * 1000 // int(10 ** (9 - places))


def split_clock(text: str) -> tuple[str, int, str]:
    """What stands before the time of day, that time in microseconds, and what stands after it."""
    if ":" not in text:
        text = _DOTTED_CLOCK.sub(r"\1:\2:\3", text)
    clock = _CLOCK.search(text)
    if not clock:
        return text, 0, ""
    hours, minutes, seconds, fraction, half = clock.groups()
    hour, minute, second = int(hours), int(minutes), int(seconds or 0)
    if half and hour <= 12:
        hour = hour % 12 + (12 if half in "Pp" else 0)
    clock_us = hour * HOUR + minute * MINUTE + second * SECOND
    if fraction:
        clock_us += int(fraction[:6].ljust(6, "0"))
    if minute > 59 or second > 59 or clock_us > 24 * HOUR:
        raise ValueError(text)
    return text[: clock.start()], clock_us, text[clock.end() :]


def read_day(before: str, after: str, day_first: bool) -> tuple[date, tzinfo | str | None]:
    """The date and the zone that stand around a time of day. A zone's abbreviation is given as text."""
    before, after = before.removesuffix(" at ").rstrip(" ,T_-@"), after.strip(" ,")
    if not before:
        before, after = after, ""
    elif year := re.search(r"(?:^| )(20\d\d)$", after):  # as in Sun Nov 11 21:14:21 CET 2012
        before, after = f"{before} {year[1]}", after[: year.start()]
    return _read_date(before, day_first), read_zone(after)


def _read_date(text: str, day_first: bool) -> date:
    if parts := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, parts.groups()))
    if parts := DAY_AND_MONTH.fullmatch(text):
        first, second, year = map(int, parts.groups())
        day, month = (first, second) if day_first else (second, first)
        return date(year + 2000 if year < 100 else year, month, day)
    if not re.search(r"(?i)jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text):
        return date.fromisoformat(text)
    from dateutil.parser import parse

    # The parser fills in whatever is missing; two different defaults show when it has.
    one, other = (parse(text, default=datetime(n + 2003, n, n), dayfirst=True, ignoretz=True) for n in (1, 5))
    if one != other or one.time() != datetime.min.time():
        raise ValueError(text)
    return one.date()


@lru_cache(maxsize=256)
def read_zone(text: str) -> tzinfo | str | None:
    if not text:
        return None
    if text.isalpha() and text.upper() not in ("Z", "UTC", "GMT"):
        return text.upper()
    if offset := _OFFSET.fullmatch(text.upper()):
        sign, hours, minutes = offset.groups()
        if sign:
            return timezone(int(f"{sign}1") * timedelta(hours=int(hours), minutes=int(minutes or 0)))
        if text[0].isalpha():
            return UTC
    try:
        return ZoneInfo(text.strip("[]()"))
    except (KeyError, OSError):
        raise ValueError(text) from None
