"""What each of a home's activities would look like to that home's sensors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hearthlog.core.catalogue import ALWAYS, OFTEN, SOMETIMES, Entry, catalogue
from hearthlog.core.evidence.roles import WAYS_OUT, Manner, Role, object_of
from hearthlog.core.evidence.sentences import Reading, read_sentence
from hearthlog.core.evidence.vocabulary import LEAST_COSINE, Floats, Meanings, vocabulary, words_of
from hearthlog.core.homes import Activity, Home, Sensor

KIN_COSINE = 0.5  # a sentence this near a catalogue entry describes much the same activity
KIN_MARGIN = 0.08  # entries this close to the nearest are as good: the three meals, say
OWN_THING_COSINE = 0.4  # a sentence is never as near to one word as a synonym is
NAMESAKE_ROOM = 0.25  # what is left of a sign in the master bathroom when the guest bathroom is named


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    entry: Entry
    kin: tuple[str, ...]
    """The catalogue's activities whose place in the order of a day it takes."""
    signs: Floats
    """By sensor, the chance that it is used in an episode. 0 where it is no sign."""
    rooms: Floats
    """By sensor, the chance that the activity takes place in its room."""
    before: tuple[str, ...] = ()

    @property
    def is_shown(self) -> bool:
        return bool(self.signs.max() >= SOMETIMES)


def activities_of(home: Home) -> Sequence[Activity]:
    return home.activities or [Activity(name=name) for name in catalogue()]


def phrases_of(home: Home) -> list[str]:
    """Every text whose vector may be needed for this home."""
    known = vocabulary()
    phrases = [*known.rooms.phrases, *known.objects.phrases]
    phrases += [text for sensor in home.sensors for text in (sensor.room, sensor.object) if text]
    for activity in home.activities or ():
        phrases += activity.signs or ()
        if activity.name not in catalogue() or activity.description:
            phrases += [_gist(activity), *(entry.description for entry in catalogue().values())]
    return list(dict.fromkeys(phrases))


@dataclass(frozen=True, slots=True)
class Profiler:
    sensors: Sequence[Sensor]
    roles: Sequence[Role]
    meanings: Meanings

    def profile(self, activity: Activity) -> Profile:
        kin = (activity.name,) if activity.name in catalogue() else self._kin(activity)
        entry = _blend([catalogue()[name] for name in kin])
        signs, before = self._by_role(entry.signs), ()
        if activity.name not in catalogue() or activity.description:
            reading = read_sentence(_gist(activity), self.sensors)
            entry, signs = self._as_described(activity, reading, entry)
            before = reading.before
        if activity.signs:
            entry = replace(entry, signs={})
            signs = np.max([self._named_by(sign) for sign in activity.signs], axis=0)
        entry = replace(entry, hours=activity.hours or entry.hours, minutes=activity.minutes or entry.minutes)
        signs *= [role.manner is not Manner.MUTE for role in self.roles]
        return Profile(activity.name, entry, kin, signs, self._rooms(entry, signs), before)

    def _by_role(self, signs: dict[str, float]) -> Floats:
        chances = np.array([signs.get(role.name, 0.0) for role in self.roles])
        if "front door" in signs and not any(role.name in WAYS_OUT for role in self.roles):
            chances[[role.name == "entrance" for role in self.roles]] = ALWAYS
        return chances

    def _rooms(self, entry: Entry, signs: Floats) -> Floats:
        """A room is the activity's if the catalogue says so, or if one of its chief signs is there."""
        holds: dict[str, float] = {}
        for sensor, role, chance in zip(self.sensors, self.roles, signs.tolist(), strict=True):
            if role.is_room or chance >= OFTEN:
                holds[sensor.room] = max(holds.get(sensor.room, 0.0), chance)
        usual = [entry.signs.get(role.room or "", 0.0) for role in self.roles]
        return np.array([max(holds.get(s.room, 0.0), u) for s, u in zip(self.sensors, usual, strict=True)])

    def _kin(self, activity: Activity) -> tuple[str, ...]:
        entries = catalogue()
        cosines = self.meanings.cosines(_gist(activity), [entry.description for entry in entries.values()])
        least = max(KIN_COSINE, cosines.max() - KIN_MARGIN)
        return tuple(name for name, cosine in zip(entries, cosines, strict=True) if cosine >= least)

    def _as_described(self, activity: Activity, reading: Reading, like: Entry) -> tuple[Entry, Floats]:
        """What the sentence says comes first, and the nearest catalogue entries fill in the rest."""
        said = dict.fromkeys(reading.rooms, ALWAYS) | dict.fromkeys(reading.things, ALWAYS)
        if len(reading.things) > 1:
            said |= dict.fromkeys(reading.things, OFTEN)
        is_builtin = activity.name in catalogue()
        lent = {
            role: min(chance, SOMETIMES) if said and not is_builtin else chance
            for role, chance in like.signs.items()
        }
        by_role = lent | said | dict.fromkeys(reading.unused, 0.0)
        signs = self._by_role(by_role)
        for index, (sensor, role) in enumerate(zip(self.sensors, self.roles, strict=True)):
            if sensor.object and role.name == sensor.object and role.name not in by_role:
                is_near = self.meanings.cosines(_gist(activity), [sensor.object])[0] >= OWN_THING_COSINE
                signs[index] = ALWAYS if is_near or sensor.object in reading.own_words else 0.0
            elif role.is_room and sensor.room in reading.own_words:
                signs[index] = ALWAYS
        named = {r.room for s, r in zip(self.sensors, self.roles, strict=True) if s.room in reading.own_words}
        for index, (sensor, role) in enumerate(zip(self.sensors, self.roles, strict=True)):
            if role.room and role.room in named and sensor.room not in reading.own_words:
                signs[index] *= NAMESAKE_ROOM
        entry = replace(
            like,
            signs={role: chance for role, chance in by_role.items() if role not in named},
            hours=reading.hours or like.hours,
            minutes=reading.minutes or like.minutes,
            per_day=reading.per_day or like.per_day,
            still=reading.still or like.still,
            after=reading.after or like.after,
        )
        return entry, signs

    def _named_by(self, sign: str) -> Floats:
        """The sensors that one of the home's own signs stands for."""
        words, term = words_of(sign), object_of(sign, self.meanings)
        rooms = [mention.term for mention in vocabulary().rooms.mentions(words)]
        fitting = vocabulary().fittings.get(term or "")
        roles = {term} if fitting is None else {fitting.get(room, room) for room in rooms or fitting}
        exact, alike = [], []
        for sensor, role in zip(self.sensors, self.roles, strict=True):
            names = (sensor.id, sensor.object or sensor.room, f"{sensor.room} {sensor.object}")
            exact.append(sign == sensor.id or words in map(words_of, names[1:]))
            is_near = self.meanings.cosines(sign, [names[1]])[0] >= LEAST_COSINE
            alike.append(role.name in roles or (term is None and is_near))
        in_room = [words == words_of(sensor.room) for sensor in self.sensors]
        chosen = ALWAYS * np.array(exact if any(exact) else alike)
        return np.maximum(chosen, SOMETIMES * np.array(in_room))


def _gist(activity: Activity) -> str:
    name = activity.name.replace("_", " ")
    return f"{name}. {activity.description}" if activity.description else name


def _blend(entries: Sequence[Entry]) -> Entry:
    """One entry that covers them all."""
    if len(entries) <= 1:
        return entries[0] if entries else Entry("", {})
    roles = dict.fromkeys(role for entry in entries for role in entry.signs)
    return Entry(
        "",
        {role: max(entry.signs.get(role, 0.0) for entry in entries) for role in roles},
        tuple(span for entry in entries for span in entry.hours or [(0.0, 24.0)]),
        (min(entry.minutes[0] for entry in entries), max(entry.minutes[1] for entry in entries)),
        sum(entry.per_day for entry in entries),
        sum(entry.still for entry in entries) / len(entries),
        tuple(name for entry in entries for name in entry.after),
    )
