"""How sensors, hours and durations are put into words. Encoders read words better than digits."""

import re
from collections.abc import Iterable

from hearthlog.core.homes import Sensor
from hearthlog.core.times import DAY, HOUR, MINUTE, SECOND

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty"}
_UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
_PERIODS = {
    20: "at night",
    17: "in the evening",
    12: "in the afternoon",
    7: "in the morning",
    5: "in the early morning",
    0: "after midnight",
}
_FROM_A_DISTANCE = ("motion", "presence", "temperature", "humidity")


def number(count: int) -> str:
    tens, ones = divmod(count, 10)
    if count < len(_SMALL):
        return _SMALL[count]
    if tens not in _TENS:
        return "many"
    return f"{_TENS[tens]}-{_SMALL[ones]}" if ones else _TENS[tens]


def clock(hour: int) -> str:
    period = next(words for first, words in _PERIODS.items() if hour >= first)
    return f"{number(hour)} hours {'AM' if hour < 12 else 'PM'} {period}"


def duration(length_us: int) -> str:
    """Rounded down to its largest unit."""
    unit = next((unit for unit, unit_us in _UNITS.items() if length_us >= unit_us), "second")
    count = length_us // _UNITS[unit]
    return f"{number(count)} {unit}{'' if count == 1 else 's'}"


def place(sensor: Sensor) -> str:
    if sensor.kind == "phone":
        return "on the phone"
    return f"in the {sensor.room} near the {sensor.object}" if sensor.object else f"in the {sensor.room}"


def device(sensor: Sensor) -> str:
    if sensor.kind == "phone":
        return f"the phone sensor for {sensor.object or 'a call'}"
    at = "near" if sensor.kind in _FROM_A_DISTANCE else "on"
    kind = "" if sensor.kind == "other" else f"{sensor.kind} "
    return f"the {kind}sensor {f'{at} the {sensor.object} ' if sensor.object else ''}in the {sensor.room}"


def mentions(text: str | None, terms: Iterable[str]) -> bool:
    """Whether one of the terms, or its plural, stands in the text as whole words."""
    words = _words(text or "")
    return any(f" {_words(term).strip()}{ending} " in words for term in terms for ending in ("", "s"))


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", f" {text} ".casefold())
