"""What each sensor is, and how it speaks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from hearthlog.core.evidence.vocabulary import Meanings, vocabulary, words_of
from hearthlog.core.homes import Kind, Sensor

WAYS_OUT = ("front door", "back door")
PASSAGES = ("hall", "entrance", "outdoors")
_RESTING_PLACES = ("bed", "sofa bed", "sofa", "chair", "dining table", "desk")
_RUN_UNATTENDED = ("washing machine", "dishwasher")
_ALWAYS_POWERED = ("fridge", "freezer", "bed", "sofa")


class Manner(Enum):
    TOUCH = "it speaks when it changes: a door may stay open all day"
    MOTION = "it speaks while someone moves, and they may stay on unseen"
    SEAT = "it speaks while someone lies or sits there, and by being empty"
    USE = "it speaks while it is on, and someone is with it"
    APPLIANCE = "it speaks while it is on, and may have been left on"
    LIGHT = "it hints at a room while it is on"
    MUTE = "it tells nothing of people"


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    """A thing or room of the vocabulary, or else the sensor's own words."""
    room: str | None
    """The vocabulary's room."""
    manner: Manner
    is_room: bool
    """It stands for its whole room, not for a thing in it."""


def assign_roles(sensors: Sequence[Sensor], meanings: Meanings) -> list[Role]:
    described = {(sensor.kind, sensor.room, sensor.object) for sensor in sensors}
    known = {words: _role(*words, meanings) for words in described}
    roles = [known[sensor.kind, sensor.room, sensor.object] for sensor in sensors]
    if not any(role.name == "sofa" for role in roles):
        # The one seat that is worth a sensor in a living room is the comfortable one.
        roles = [
            replace(r, name="sofa") if (r.name, r.room) == ("chair", "living room") else r for r in roles
        ]
    return roles


def room_of(text: str, meanings: Meanings) -> str | None:
    rooms = vocabulary().rooms
    mentions = rooms.mentions(words_of(text))
    return mentions[0].term if mentions else meanings.nearest(text, rooms)


def object_of(text: str, meanings: Meanings) -> str | None:
    """The thing or fitting that a name is about. `fridge door` is a fridge, and `bed light` a light."""
    known, words = vocabulary(), words_of(text)
    in_rooms = known.rooms.mentions(words)
    terms = [
        term
        for term, start, end in known.objects.mentions(words)
        if not any(room.start <= start and end <= room.end and room[1:] != (start, end) for room in in_rooms)
    ]
    if terms[-2:] == ["toilet", "door"]:
        return "door"
    if terms:
        return min(terms, key=lambda term: (term != "light", term in known.fittings, term == "area"))
    nearest = meanings.nearest(text, known.objects)
    return "area" if in_rooms and len(words) == in_rooms[0].end - in_rooms[0].start else nearest


def _role(kind: Kind, room_name: str, object_name: str | None, meanings: Meanings) -> Role:
    known, room = vocabulary(), room_of(room_name, meanings)
    term = object_of(object_name, meanings) if object_name else _implied(kind, room)
    if object_name and room is None:
        room = next((mention.term for mention in known.rooms.mentions(words_of(object_name))), None)
    if kind == "phone":
        term = "phone"
    elif (term, kind, room) == ("door", "contact", "hall"):
        term = "front door"
    thing = known.fittings[term].get(room or "") if term in known.fittings else term
    if thing in WAYS_OUT and kind in ("motion", "presence"):
        thing, term, room = None, "area", "entrance"
    manner = _manner(kind, thing, term)
    if thing:
        return Role(thing, room or known.usual_room.get(thing), manner, is_room=False)
    if term is None and object_name:
        return Role(object_name, room, manner, is_room=False)
    return Role(room or room_name, room, manner, is_room=True)


def _implied(kind: Kind, room: str | None) -> str:
    """What a sensor of this kind is fixed to, when the home does not say."""
    if room in ("bathroom", "toilet room") and kind in ("humidity", "water"):
        return "shower" if kind == "humidity" else "toilet" if room == "toilet room" else "area"
    if kind == "pressure":
        return "bed" if room == "bedroom" else "seat"
    usual = {"contact": "door", "water": "sink", "switch": "light", "temperature": "fixture"}
    return "fixture" if kind == "humidity" else usual.get(kind, "area")


def _manner(kind: Kind, thing: str | None, term: str | None) -> Manner:
    if thing == "fixture" or (kind in ("power", "temperature") and thing in _ALWAYS_POWERED):
        return Manner.MUTE
    if term == "light":
        return Manner.LIGHT
    if kind in ("pressure", "presence") and thing in _RESTING_PLACES:
        return Manner.SEAT
    if kind == "motion" or (kind == "presence" and thing is None):
        return Manner.MOTION
    if kind in ("contact", "button") or thing in _RUN_UNATTENDED:
        return Manner.TOUCH
    if kind in ("power", "switch", "temperature", "humidity"):
        return Manner.APPLIANCE
    return Manner.USE
