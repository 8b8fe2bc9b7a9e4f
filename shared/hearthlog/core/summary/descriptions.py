"""One sentence for each of a home's activities, in the words of its own sensors."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from hearthlog.core.homes import Activity, Home, Sensor
from hearthlog.core.summary import wording
from hearthlog.core.summary.text import TOP


class _Entry(NamedTuple):
    sentence: str
    objects: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()


def describe(home: Home) -> dict[str, str]:
    """By activity: those that the home lists, or else the catalogue less what it cannot show."""
    left_out = () if home.activities else cannot_show(home)
    return {one.name: _sentence(one, home) for one in _activities(home) if one.name not in left_out}


def cannot_show(home: Home) -> list[str]:
    """Judged by the sensors' words. Where none of them is known, as in another language, nothing is."""
    judged = [activity for activity in _activities(home) if not activity.description]
    blind = [activity.name for activity in judged if not _signature(_entry(activity), home)]
    return blind if home.activities or len(blind) < len(judged) else []


def _activities(home: Home) -> list[Activity]:
    return list(home.activities or map(Activity.model_validate, home.activity_names))


def _sentence(activity: Activity, home: Home) -> str:
    if activity.description:
        return activity.description
    entry = _entry(activity)
    devices = list(dict.fromkeys(map(wording.device, _signature(entry, home))))[:TOP]
    return f"{entry.sentence}, which fires {' and '.join(devices)}." if devices else f"{entry.sentence}."


def _entry(activity: Activity) -> _Entry:
    entry = _catalogue().get(activity.name)
    if entry and not activity.signs:
        return entry
    signs = activity.signs or ()
    own = f"{activity.name.replace('_', ' ').capitalize()} takes place at the {' and the '.join(signs)}"
    return _Entry(entry.sentence if entry else own, signs, signs)


def _signature(entry: _Entry, home: Home) -> list[Sensor]:
    on_objects = [
        sensor
        for term in entry.objects
        for sensor in home.sensors
        if wording.mentions(_thing(sensor, term), [term])
    ]
    in_rooms = [
        sensor
        for term in entry.rooms
        for sensor in home.sensors
        if wording.mentions(sensor.room, [term]) and (not sensor.object or "door" in sensor.object)
    ]
    return on_objects or in_rooms


def _thing(sensor: Sensor, term: str) -> str | None:
    """A term of several words may take in the room, as `office chair` does."""
    if sensor.kind == "phone":
        return "phone"
    return f"{sensor.room} {sensor.object}" if sensor.object and " " in term else sensor.object


@cache
def _catalogue() -> dict[str, _Entry]:
    written = yaml.safe_load(files(__package__).joinpath("descriptions.yaml").read_text("utf-8"))
    return {
        name: _Entry(entry["sentence"], tuple(entry["objects"]), tuple(entry.get("rooms", ())))
        for name, entry in written.items()
    }
