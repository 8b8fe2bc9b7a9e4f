"""Explains an episode in a sentence or two that say only what its evidence shows."""

from collections.abc import Sequence
from datetime import tzinfo

from hearthlog.core.activities import AWAY, NO_DATA, UNKNOWN
from hearthlog.core.episodes import Episode, Evidence
from hearthlog.core.homes import Sensor
from hearthlog.core.times import DAY, HOUR, MINUTE, SECOND, local

SURE = 0.7  # below this confidence the explanation says that it is in doubt
MOST_NAMED = 3  # sensors; more would not read as a sentence
THROUGHOUT = 0.98  # of the episode: a mat flickers as a sleeper turns over

_CAUSES = {
    "hub": "The hub was not heard {when}, so nothing is known of this time.",
    "sensors": "Every sensor was unavailable {when}, so nothing is known of this time.",
    "silence": "No sensor reported {when} and no exit explains it, so the home may not have been heard.",
    None: "The home was not heard {when}.",
}
_WHILE_ON = {
    "pressure": "was occupied",
    "power": "was on",
    "switch": "was on",
    "water": "ran",
    "temperature": "was hot",
    "humidity": "was damp",
}
_PLAIN_OBJECTS = frozenset(
    [
        "door",
        "doorway",
        "light",
        "lamp",
        "chair",
        "seat",
        "table",
        "cabinet",
        "cupboard",
        "drawer",
        "sink",
        "tap",
    ]
)


def explain(episode: Episode, zone: tzinfo) -> str:
    when = _when(episode, zone)
    if episode.activity == NO_DATA:
        return _CAUSES[episode.cause].format(when=when)
    active = [item for item in episode.evidence if _was_active(item)]
    name = _spoken(episode.activity)
    if episode.method == "example":
        return f"Marked as {name} {when} by a correction. {_capital(_facts(episode, active))}."
    if episode.activity == UNKNOWN:
        if not active:
            return f"No sensor was set off {when}, so what was going on is not known."
        return f"{_capital(when)} {_facts(episode, active)}. That fits no activity well."
    if episode.activity == AWAY:
        seen = f"Out {when}: {_facts(episode, active)}{_last_before(episode, active, zone)}."
    elif active and _is_in_bed(active[0], episode):
        seen = f"In bed {when}{_besides_bed(episode, active[1:])}."
    else:
        seen = f"{_capital(when)} {_facts(episode, active)}{_last_before(episode, active, zone)}."
    return seen + _verdict(episode)


def _verdict(episode: Episode) -> str:
    name = _spoken(episode.activity)
    if episode.confidence >= SURE:
        if episode.activity == "taking_medicine":
            return " The sensors cannot tell whether any medicine was swallowed."
        return "" if episode.activity in ("sleeping", AWAY) else f" That points to {name}."
    rival = next((activity for activity, _ in episode.alternatives if activity != UNKNOWN), None)
    return f" This may be {name}, " + (
        f"but it could also be {_spoken(rival)}." if rival else "but it is uncertain."
    )


def _was_active(item: Evidence) -> bool:
    """A door that merely stood open, or a sensor that only went off, shows nobody doing anything."""
    return item.firings > 0 or (item.on_us > 0 and item.sensor.kind not in ("contact", "button"))


def _is_in_bed(item: Evidence, episode: Episode) -> bool:
    is_mat = item.sensor.kind in ("pressure", "presence") and (item.sensor.object or "").lower() == "bed"
    return is_mat and item.on_us >= THROUGHOUT * (episode.end_us - episode.start_us)


def _besides_bed(episode: Episode, others: Sequence[Evidence]) -> str:
    if others:
        return f"; also, {_facts(episode, others)}"
    return "" if _closed(episode) else ", and nothing else moved"


def _closed(episode: Episode) -> list[Evidence]:
    """The contacts that did nothing in the episode but close."""
    return [
        item
        for item in episode.evidence
        if item.sensor.kind == "contact"
        and not item.firings
        and 0 < item.on_us < episode.end_us - episode.start_us
    ]


def _facts(episode: Episode, active: Sequence[Evidence]) -> str:
    clauses = [_fact(item, episode) for item in active]
    clauses = list(
        dict.fromkeys([*clauses, *(f"{_thing(item.sensor)} was closed" for item in _closed(episode))])
    )
    if len(clauses) > MOST_NAMED:
        clauses[MOST_NAMED:] = ["other sensors were active too"]
    if len(clauses) <= 1:
        return clauses[0] if clauses else "no sensor was set off"
    return f"{', '.join(clauses[:-1])} and {clauses[-1]}"


def _fact(item: Evidence, episode: Episode) -> str:
    sensor, thing = item.sensor, _thing(item.sensor)
    place = f"at {thing}" if sensor.object else f"in the {sensor.room}"
    is_throughout = item.on_us == episode.end_us - episode.start_us
    lasting = (
        " throughout"
        if is_throughout
        else f" for {_length(item.on_us)}"
        if item.on_us >= SECOND
        else " briefly"
    )
    times = {1: "", 2: " twice"}.get(item.firings, f" {item.firings} times")
    match sensor.kind:
        case "motion":
            return f"there was movement {place}"
        case "presence":
            return f"someone was sensed {place}{lasting}"
        case "contact":
            return f"{thing} was opened{times}"
        case "button":
            return f"{thing} was pressed{times}"
        case kind:
            return f"{thing} {_WHILE_ON.get(kind, 'was active') if sensor.object else 'was on'}{lasting}"


def _last_before(episode: Episode, active: Sequence[Evidence], zone: tzinfo) -> str:
    """For an episode of silence, the earlier change that it rests on."""
    earlier = [
        (item.before_us, item.sensor) for item in episode.evidence if item.share > 0 and item.before_us
    ]
    if active or not earlier:
        return ""
    time_us, sensor = max(earlier, key=lambda pair: pair[0])
    if episode.start_us - time_us > HOUR:
        return ""
    name = f"the sensor on {_thing(sensor)}" if sensor.object else _thing(sensor)
    return f", after {name} last changed at {local(time_us, zone):%H:%M}"


def _thing(sensor: Sensor) -> str:
    if sensor.object is None:
        return f"the {sensor.room} {'' if sensor.kind == 'other' else sensor.kind + ' '}sensor"
    return f"the {sensor.room} {sensor.object}" if sensor.object in _PLAIN_OBJECTS else f"the {sensor.object}"


def _when(episode: Episode, zone: tzinfo) -> str:
    start, end = local(episode.start_us, zone), local(episode.end_us, zone)
    if episode.end_us - episode.start_us >= DAY - HOUR:
        return f"from {start:%H:%M} on {start.day} {start:%b} to {end:%H:%M} on {end.day} {end:%b}"
    clocks = [f"{moment.hour:02}:{moment.minute:02}" for moment in (start, end)]
    is_moment = clocks[0] == clocks[1] and episode.end_us - episode.start_us < MINUTE
    return f"at {clocks[0]}" if is_moment else f"from {clocks[0]} to {clocks[1]}"


def _length(length_us: int) -> str:
    if length_us < MINUTE:
        return f"{length_us // SECOND} s"
    hours, minutes = divmod(round(length_us / MINUTE), 60)
    return " ".join(f"{number} {unit}" for number, unit in ((hours, "h"), (minutes, "min")) if number)


def _spoken(activity: str) -> str:
    return {AWAY: "time away from home", "phone_call": "a phone call"}.get(
        activity, activity.replace("_", " ")
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
