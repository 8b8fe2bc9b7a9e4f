"""The error that is shown to users as it stands."""

from collections.abc import Iterable, Mapping
from typing import Any


class InvalidInput(ValueError):
    """Input that will never work, however often it is tried. The message names the cause."""


def describe_faults(faults: Iterable[Mapping[str, Any]], most: int = 5) -> str:
    """Pydantic's errors on one line: `sensors.2.kind: Input should be 'motion', ...`."""
    lines = []
    for fault in list(faults)[:most]:
        where = ".".join(str(part) for part in fault["loc"])
        message = fault["msg"].removeprefix("Value error, ")
        lines.append(f"{where}: {message}" if where else message)
    return "; ".join(lines)
