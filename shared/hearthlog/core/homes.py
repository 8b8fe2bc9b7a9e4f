"""A home: its zone, its sensors and the activities to look for."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_serializer,
    model_validator,
)

from hearthlog.core.activities import GROUPS, NO_DATA, UNKNOWN

Kind = Literal[
    "motion", "presence", "contact", "pressure", "power", "water",
    "switch", "button", "temperature", "humidity", "phone", "other",
]  # fmt: skip
Method = Literal["evidence", "summary", "llm"]

MAX_SENSORS = 500
MAX_ACTIVITIES = 100
MAX_NAME_LENGTH = 255


# Not printable to Python, but part of writing: a no-break space, and the joiners of Persian and emoji.
_ALSO_PLAIN = dict.fromkeys((0xA0, 0x200C, 0x200D))


def is_plain(text: str) -> bool:
    """Whether it holds nothing that could steer a terminal or hide other text."""
    return text.isprintable() or text.translate(_ALSO_PLAIN).isprintable()


def _printable(text: str) -> str:
    if not is_plain(text):
        raise ValueError("must not hold control characters")
    return text


def _one_line(text: Any) -> Any:
    return " ".join(text.split()) if isinstance(text, str) else text


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME_LENGTH),
    AfterValidator(_printable),
]
Sentence = Annotated[
    str,
    StringConstraints(min_length=1, max_length=1000),
    AfterValidator(_printable),
    BeforeValidator(_one_line),
]
_Hour = Annotated[float, Field(ge=0, le=24)]
_Minutes = Annotated[float, Field(gt=0, le=7 * 24 * 60)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)


class Sensor(_Part):
    id: Name
    kind: Kind
    room: Name
    object: Name | None = None
    on_above: float | None = Field(None, description="A reading above this is on.")
    invert: bool = Field(False, description="Swaps on and off.")


class Activity(_Part):
    """A catalogue activity by name, or the home's own. A field that is given replaces the catalogue's."""

    name: Name
    description: Sentence | None = None
    signs: Annotated[tuple[Name, ...], Field(max_length=20)] | None = Field(
        None, description="Objects and rooms that show it."
    )
    hours: Annotated[tuple[tuple[_Hour, _Hour], ...], Field(max_length=6)] | None = Field(
        None, description="Usual local hours, each range as from and to."
    )
    minutes: tuple[_Minutes, _Minutes] | None = Field(None, description="Usual shortest and longest.")

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @field_validator("hours", mode="before")
    @classmethod
    def _from_one_range(cls, hours: Any) -> Any:
        is_one_range = isinstance(hours, list | tuple) and hours and isinstance(hours[0], int | float)
        return [hours] if is_one_range else hours

    @model_validator(mode="after")
    def _can_be_looked_for(self) -> Self:
        if self.name in (UNKNOWN, NO_DATA):
            raise ValueError(f"{self.name!r} can always appear, and is not listed")
        if self.name not in GROUPS and not (self.description or self.signs):
            guess = "".join(f"did you mean {name!r}? " for name in get_close_matches(self.name, GROUPS, n=1))
            raise ValueError(f"{self.name!r} is not in the catalogue: {guess}your own needs a description")
        if self.minutes and self.minutes[0] > self.minutes[1]:
            raise ValueError("minutes are the shortest, then the longest")
        return self

    @model_serializer
    def _as_written(self) -> str | dict[str, Any]:
        given = {name: value for name, value in self if value is not None}
        return given if len(given) > 1 else self.name


class Home(_Part):
    timezone: str = Field(description="An IANA name.", max_length=64)
    residents: int = Field(1, ge=1, le=20)
    sensors: tuple[Sensor, ...] = Field(min_length=1, max_length=MAX_SENSORS)
    activities: Annotated[tuple[Activity, ...], Field(min_length=1, max_length=MAX_ACTIVITIES)] | None = (
        Field(None, description="Left out: the whole catalogue, less what the sensors cannot show.")
    )
    method: Method = "evidence"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def activity_names(self) -> list[str]:
        """The activities that an episode or an example of this home may have."""
        return [activity.name for activity in self.activities] if self.activities else list(GROUPS)

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is not an IANA time zone such as Europe/Madrid") from None
        return name

    @model_validator(mode="after")
    def _names_nothing_twice(self) -> Self:
        _refuse_repeats("sensor", (sensor.id for sensor in self.sensors))
        _refuse_repeats("activity", self.activity_names)
        return self


def _refuse_repeats(what: str, names: Iterable[str]) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{what} {name!r} is listed {count} times")
