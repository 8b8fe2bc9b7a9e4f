"""One sentence for each of a home's activities, in the words of its own sensors."""

from functools import cache
from typing import NamedTuple

from hearthlog.core.activities import AWAY
from hearthlog.core.catalogue import read_data
from hearthlog.core.homes import Activity, Home, Sensor
from hearthlog.core.summary import wording
from hearthlog.core.summary.text import TOP


class _Entry(NamedTuple):
    takes_place: str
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


def exits(home: Home) -> list[int]:
    """The sensors at the way out, by their place. None if the home does not look for `away`."""
    at_exit = [
        one
        for activity in _activities(home)
        if activity.name == AWAY
        for one in _signature(_entry(activity), home)
    ]
    return [home.sensors.index(sensor) for sensor in at_exit]


def _activities(home: Home) -> list[Activity]:
    return list(home.activities or map(Activity.model_validate, home.activity_names))


def _sentence(activity: Activity, home: Home) -> str:
    """Every sentence has one frame. Were one more like a summary than the rest, it would win every span."""
    entry = _entry(activity)
    opening, sensors = f"The activity takes place {entry.takes_place}", _signature(entry, home)
    if own := activity.description:
        opening = f"The activity is {own[0].lower()}{own[1:].rstrip('.')}"
        sensors = sensors or _mentioned(own, home)
    if devices := list(dict.fromkeys(map(wording.device, sensors)))[:TOP]:
        return f"{opening}, and the sensor that fires most is {' and '.join(devices)}."
    return f"{opening}." if own else f"{opening}, and no sensor fires."


def _entry(activity: Activity) -> _Entry:
    entry = _catalogue().get(activity.name) or _Entry(f"when a person is {activity.name.replace('_', ' ')}")
    return entry._replace(objects=activity.signs, rooms=activity.signs) if activity.signs else entry


def _mentioned(description: str, home: Home) -> list[Sensor]:
    """Sensors whose object the description names, those in a room that it names first; or else by room."""
    in_rooms = [sensor for sensor in home.sensors if wording.mentions(description, [sensor.room])]
    on_objects = [
        sensor
        for sensor in (*in_rooms, *home.sensors)
        if sensor.object and wording.mentions(description, [sensor.object])
    ]
    return on_objects or in_rooms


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
    written = read_data("hearthlog.core.summary", "descriptions.yaml")
    return {
        name: _Entry(entry["takes_place"], tuple(entry["objects"]), tuple(entry.get("rooms", ())))
        for name, entry in written.items()
    }
