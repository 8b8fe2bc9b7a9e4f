"""The two kinds of failure that are not bugs: "never" and "not now"."""

from collections.abc import Iterable, Mapping
from typing import Any


class InvalidInput(ValueError):
    """Input that will never work, however often it is tried. The message names the cause."""


class Unavailable(Exception):
    """Something that we depend on is away, and the same call may work later. The argument names it."""

    def __str__(self) -> str:
        return f"{self.args[0]} is unavailable"

    def in_full(self) -> str:
        """With its cause, which is for operators and not for API callers."""
        cause = getattr(self.__cause__, "orig", self.__cause__)
        return f"{self}: {' '.join(str(cause).split())}" if cause else str(self)


def describe_faults(faults: Iterable[Mapping[str, Any]], most: int = 5) -> str:
    """Pydantic's errors on one line: `sensors.2.kind: Input should be 'motion', ...`."""
    lines = []
    for fault in list(faults)[:most]:
        where = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
        lines.append(f"{where}: {message}" if where else message)
    return "; ".join(lines)
