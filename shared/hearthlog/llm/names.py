"""Makes users' names for things fit for a prompt: short, plain, and without what would identify someone."""

import re
import unicodedata
from functools import lru_cache

_MONTH = (
    "(?:january|february|march|april|may|june|july|august|september|october|november|december"
    "|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
)
_DAY = r"\d+(?:st|nd|rd|th)?"
_IDENTIFYING = re.compile(
    "|".join(
        [
            r"\b(?:mr|mrs|ms|miss|dr)\b\.? +[\w'-]+",
            r"\b\w+(?:'s\b|s'(?!\w))",  # whose it is
            rf"\b{_DAY} (?:of )?{_MONTH}\b|\b{_MONTH} {_DAY}\b",
            r"\S*(?:@|://|\d{3}|\d[-/.]\d+[-/.]\d)\S*",  # addresses, serial numbers and dates
        ]
    ),
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?;:]\s|[\"{}<>]")


def _anonymous(text: str) -> str:
    return _IDENTIFYING.sub(" ", unicodedata.normalize("NFKC", text).replace("\u2019", "'"))


@lru_cache(maxsize=4096)
def plain_name(text: str, most_words: int = 5) -> str:
    """Its first few words. A name has no second sentence, so there is no room in it for an instruction."""
    parts = (re.findall(r"[^\W_]+", part.lower()) for part in _SENTENCE_END.split(_anonymous(text)))
    words: list[str] = next(filter(None, parts), ["unnamed"])
    return " ".join(word[:24] for word in words[:most_words])


def plain_description(text: str) -> str:
    return " ".join(re.findall(r"[\w,.-]+", _anonymous(text)))[:160]


def is_about_medicine(activity: str) -> bool:
    return any(word in activity.lower() for word in ("medic", "pill"))
