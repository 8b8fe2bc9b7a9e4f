"""WSU CASAS: a line for each event, labelled on every line or with `begin` and `end` marks."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from sys import intern
from typing import NamedTuple

from hearthlog.core.activities import AWAY
from hearthlog.core.errors import InvalidInput
from hearthlog.core.events import OFF, ON, Event, Example, parse_state
from hearthlog.datasets.logs import Log, Place, numbered_lines, plain_label

# An item's sensor says ABSENT while the item is off its shelf, which is when it is in use.
_STATES = {
    **dict.fromkeys(("ON", "OPEN", "ABSENT", "START", "START_INSTRUCT"), ON),
    **dict.fromkeys(("OFF", "CLOSE", "PRESENT", "END", "STOP_INSTRUCT"), OFF),
}
_MARK = re.compile(r'(.+?)[ _=]"?(begin|end)\b"?', re.IGNORECASE)
_NUMBERED_ID = re.compile(r"[A-Za-z]+\d+(-\w+)?")


class _Line(NamedTuple):
    place: Place
    time_us: int
    label: str


def read_casas(path: Path, log: Log) -> None:
    rows = []
    for number, text in numbered_lines(path):
        fields = text.replace(",", " ").split()
        rows.append((number, [" ".join(fields[:2]), *map(intern, fields[2:])]))
    # Newer homes name a sensor in two fields, by room and by place.
    state_at = max((2, 3), key=lambda at: sum("".join(cells[at : at + 1]) in _STATES for _, cells in rows))
    listed = {sensor.id for sensor in log.home.sensors}
    lines: list[_Line] = []
    for place, (time_us,), cells in log.timed_rows(path.name, rows, state_at + 1, [0]):
        if lines and time_us < lines[-1].time_us:
            log.repair(place, "sorted a line that is earlier than the one above it")
        lines.append(_Line(place, time_us, " ".join(cells[state_at + 1 :])))
        sensor = cells[1] if state_at == 2 else f"{cells[1]}_{cells[2]}".lower()
        state, is_repaired = _read_state(cells[state_at])
        if state_at == 2 and sensor not in listed and not _NUMBERED_ID.fullmatch(sensor):
            log.repair(place, "skipped an event whose sensor has no proper id")
        elif state is None:
            log.repair(place, "skipped an event whose state cannot be read")
        elif log.accepts(place, sensor):
            log.events.append(Event(time_us, sensor, state))
            if is_repaired:
                log.repair(place, "read a state without its stray characters")
    labelled = [line for line in lines if line.label]
    if sum(bool(_MARK.match(line.label[:200])) for line in labelled) * 2 > len(labelled):
        _pair_marks(labelled, log)
    else:
        _join_runs(lines, log)


@lru_cache(maxsize=4096)
def _read_state(text: str) -> tuple[str | None, bool]:
    """The state, and whether it took a repair. `ONc`, `OcFF` and `OFF5` are clear; `O` and `OF` are not."""
    if text.upper() in _STATES:
        return _STATES[text.upper()], False
    try:
        return parse_state(text), False
    except InvalidInput:
        capitals = re.sub("[^A-Z]", "", text)
    states = {state for word, state in _STATES.items() if word in capitals}
    return (states.pop(), True) if len(states) == 1 else (None, False)


def _pair_marks(lines: Iterable[_Line], log: Log) -> None:
    """An `end` closes the latest `begin` of its own label, so activities may nest and overlap."""
    begun: dict[str, _Line] = {}
    for line in lines:
        if not (marks := _MARK.findall(line.label[:200])):
            log.repair(line.place, "skipped a label with neither begin nor end")
        for name, mark in marks:
            label = plain_label(name)
            start = begun.pop(label, None)
            if mark.lower() == "begin":
                if start:
                    log.repair(start.place, "skipped a begin that has no end")
                if begun:
                    log.repair(line.place, "kept an activity that begins inside another")
                begun[label] = line
            elif start:
                log.add_episode(start.place, start.time_us, line.time_us, label)
            else:
                log.repair(line.place, "skipped an end that has no begin")
    for start in begun.values():
        log.repair(start.place, "skipped a begin that has no end")


def _join_runs(lines: Iterable[_Line], log: Log) -> None:
    """Lines in a row with one label are an episode. Silence between leaving and entering is `away`."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.label)]
    for run in runs:
        if run[0].label:
            log.add_episode(run[0].place, run[0].time_us, run[-1].time_us, run[0].label)
    if AWAY not in log.home.activity_names:
        return
    for before, after in pairwise(runs):
        left, entered = before[-1], after[0]
        activities = [log.labels.get(plain_label(line.label)) for line in (left, entered)]
        if activities == ["leaving_home", "entering_home"] and left.time_us < entered.time_us:
            log.truth.append(Example(left.time_us, entered.time_us, AWAY))
