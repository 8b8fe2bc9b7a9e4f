"""Reads clock times, lengths, counts and percentages, in digits or in words."""

import re
from typing import Literal, NamedTuple

from hearthlog.llm.check.vocabulary import Phrase

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_REPEATS = {"once": 1, "twice": 2, "thrice": 3}
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

_NUMBER = rf"(?:\d+(?:\.\d+)?|(?:{'|'.join(_TENS.split())})(?: (?:{'|'.join(_SMALL.split()[1:10])}))?"
_NUMBER += rf"|{'|'.join(_SMALL.split())}|a couple of)(?= )"
_UNIT = r"(?:seconds?|secs?|s|minutes?|mins?|hours?|hrs?|h|days?)(?= )"
_PART = rf"(?:{_NUMBER}|an?)(?: and a half)? (?:more |further )?{_UNIT}(?: and a half)?"
_HALF = r"(?: (?P<half>am|pm|o'clock))"
_LOOSELY = {
    "about": "about|around|roughly|approximately|nearly|almost|close to|some|just|only|shortly",
    "over": "(?:just |a little |slightly |well )?(?:over|more than|at least|after)",
    "under": "(?:just |a little |slightly |well )?(?:under|less than|within|up to|before)",
}
_LEAD = "(?:(?P<edge>at|for|from|between|and|to|until|till|by|since|through) )?"
_LEAD += "(?:(?:shortly|soon) (?=after|before))?"
_LEAD += "(?:(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LOOSELY.items()) + ") )?"
_FORMS = {
    "clock": rf"(?P<clock>\d+:\d\d(?::\d\d)?){_HALF}?",
    "hour": rf"(?P<hour>{_NUMBER}){_HALF}",
    "spoken": rf"(?P<minutes>half|(?:a )?quarter|{_NUMBER}) (?P<way>past) (?P<hour>{_NUMBER}){_HALF}?",
    "hour of": rf"(?P<hour>{_NUMBER})(?= in the (?:morning|afternoon|evening) | at night )",
    "midnight": "midnight",
    "fraction": r"(?P<part>half|a quarter of) an? (?P<unit>hour|minute)",
    "length": rf"(?P<parts>{_PART}(?: (?:, |and )?{_PART})*)",
    "some": r"(?P<how>(?:a few|several|many|a number of) )?(?P<unit>seconds|minutes|hours)",
    "percent": rf"(?P<number>{_NUMBER}) (?:%|percent|per cent)|(?P<ratio>0\.\d+)",
    "count": rf"(?P<repeat>once|twice|thrice|a single time)"
    rf"|(?P<number>{_NUMBER})(?: separate)?(?: (?:times?|occasions?))?",
}
_PATTERNS = {form: re.compile(rf"{_LEAD}(?:{pattern})(?= )") for form, pattern in _FORMS.items()}


class Quantity(NamedTuple):
    """It is true of anything from `least` to `most`. A clock is in seconds of the day."""

    what: Literal["clock", "length", "count", "percent"]
    least: float
    most: float
    either_half: bool = False
    """A clock that does not say whether it is before or after noon."""
    edge: str = ""
    """The word before it, such as `from`."""


def read_quantity(words: Phrase) -> tuple[Quantity, int] | None:
    """The quantity that `words` begin with, and how many of them it takes."""
    text = " ".join(words[:16]) + " "
    for form, pattern in _PATTERNS.items():
        if match := pattern.match(text):
            found = {name: value for name, value in match.groupdict().items() if value}
            is_clock = form in ("clock", "hour", "spoken", "hour of", "midnight")
            if is_clock or found.get("edge") != "and":
                quantity = _clock(found) if is_clock else _amount(form, found)
                return quantity._replace(edge=found.get("edge", "")), len(match[0].split())
    return None


def _number(text: str) -> float:
    if text[0].isdigit():
        return float(text)
    return {"a": 1, "an": 1, "a couple of": 2}.get(text) or sum(_NUMBERS[word] for word in text.split())


def _clock(found: dict[str, str]) -> Quantity:
    hour, minute, second = [*map(float, found.get("clock", "0").split(":")), 0, 0][:3]
    if "hour" in found:
        spoken = found.get("minutes", "0")
        hour = _number(found["hour"])
        minute = 30 if spoken == "half" else 15 if "quarter" in spoken else _number(spoken)
    if hour > 24 or minute > 59:
        return Quantity("clock", 0, -1)
    half = found.get("half")
    either_half = half not in ("am", "pm") and 1 <= hour <= 12 and not found.get("clock", "").startswith("0")
    if half in ("am", "pm") and hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    value = hour * 3600 + minute * 60 + second
    slack = 1800 if minute == 0 else 300
    early, late = (1, 1) if found.get("clock", "").count(":") == 2 else (30, 59)
    if "about" in found or "under" in found:
        early = slack
    if "about" in found or "over" in found:
        late = slack
    return Quantity("clock", value - early, value + late, either_half)


def _amount(form: str, found: dict[str, str]) -> Quantity:
    if form == "some":
        unit = _UNIT_SECONDS[found["unit"][0]]
        return Quantity("length", unit * (unit > 1) * 1.5, unit * (15 if unit > 1 and "how" in found else 90))
    if form == "percent":
        value = float(found["ratio"]) * 100 if "ratio" in found else _number(found["number"])
        return _loosely("percent", value, 1, 1, found)
    if form == "count":
        value = _REPEATS.get(found["repeat"], 1) if "repeat" in found else _number(found["number"])
        return _loosely("count", value, 0, 0, found)
    if form == "fraction":
        value = _UNIT_SECONDS[found["unit"][0]] / (2 if found["part"] == "half" else 4)
        return _loosely("length", value, value / 8, value / 8, found)
    value, unit = 0.0, 1
    for part in re.finditer(_PART, found["parts"] + " "):
        amount = re.match(rf"({_NUMBER}|an?)", part[0])
        name = re.search(rf" ({_UNIT})", part[0] + " ")
        assert amount and name
        unit = _UNIT_SECONDS[name[1][0]]
        value += unit * (_number(amount[1]) + ("and a half" in part[0]) / 2)
    # Rounded or cut down to its last unit, unless that would be far out.
    return _loosely("length", value, min(unit / 2, value / 3), min(unit, value / 2), found)


def _loosely(
    what: Literal["length", "count", "percent"],
    value: float,
    below: float,
    above: float,
    found: dict[str, str],
) -> Quantity:
    if "about" in found:
        below, above = max(below, value * 0.15), max(above, value * 0.15)
    elif "over" in found:
        below, above = min(below, value * 0.05), float("inf") if what == "count" else value
    elif "under" in found:
        below, above = value, 0
    return Quantity(what, value - below, value + above)
