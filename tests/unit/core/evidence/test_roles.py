import pytest

from hearthlog.core.activities import GROUPS
from hearthlog.core.catalogue import catalogue
from hearthlog.core.evidence.profiles import phrases_of
from hearthlog.core.evidence.roles import Manner, assign_roles
from hearthlog.core.evidence.vocabulary import Meanings, vocabulary
from hearthlog.core.homes import Home
from tests.unit.core.evidence.tiny import Meaningless, episodes_of, held, home_of, recogniser_of


@pytest.mark.parametrize(
    ("kind", "room", "thing", "name", "manner"),
    [
        ("contact", "Kitchen", "FridgeDoor contact 2", "fridge", Manner.TOUCH),
        ("power", "kitchen", "fridge", "fridge", Manner.MUTE),
        ("contact", "bedroom", "window", "fixture", Manner.MUTE),
        ("temperature", "lounge", None, "fixture", Manner.MUTE),
        ("switch", "bedroom", "bed light", "bedroom", Manner.LIGHT),
        ("pressure", "master bedroom", None, "bed", Manner.SEAT),
        ("pressure", "kitchen", "chair", "dining table", Manner.SEAT),
        ("pressure", "living room", "chair", "sofa", Manner.SEAT),
        ("water", "en suite", "tap", "basin", Manner.USE),
        ("water", "kitchen", "tap", "kitchen sink", Manner.USE),
        ("contact", "hallway", "door", "front door", Manner.TOUCH),
        ("contact", "hallway", "bathroom door", "bathroom door", Manner.TOUCH),
        ("contact", "bathroom", "toilet door", "toilet door", Manner.TOUCH),
        ("contact", "bathroom", "medicine cabinet", "medicine", Manner.TOUCH),
        ("motion", "TV room", "TV room motion", "living room", Manner.MOTION),
        ("motion", "porch", "front door", "entrance", Manner.MOTION),
        ("power", "utility", "washing machine", "washing machine", Manner.TOUCH),
        ("contact", "study", "piano", "piano", Manner.TOUCH),
    ],
)
def test_a_sensors_role_follows_from_its_words_and_kind(kind, room, thing, name, manner):
    home = Home(timezone="UTC", sensors=[{"id": "s", "kind": kind, "room": room, "object": thing}])
    (role,) = assign_roles(home.sensors, Meanings(phrases_of(home), Meaningless()))
    assert (role.name, role.manner) == (name, manner)


def test_the_catalogue_has_every_activity_and_speaks_the_vocabulary():
    known = vocabulary()
    fitted = {thing for by_room in known.fittings.values() for thing in by_room.values()}
    roles = {*known.rooms.phrases.values(), *known.usual_room, *fitted}
    assert list(catalogue()) == list(GROUPS)
    assert {role for entry in catalogue().values() for role in entry.signs} <= roles
    assert {name for entry in catalogue().values() for name in entry.after} <= set(GROUPS)


def test_what_no_sensor_shows_is_reported_whether_or_not_it_is_listed():
    assert {"sleeping", "away", "toileting", "taking_medicine"} <= set(
        recogniser_of(home_of("fridge")).cannot_show()
    )
    assert "snacking" not in recogniser_of(home_of("fridge")).cannot_show()
    assert recogniser_of(home_of("fridge", activities=["snacking", "showering"])).cannot_show() == [
        "showering"
    ]


def test_only_the_listed_texts_are_embedded_and_none_while_building():
    embedder = Meaningless()
    activities = [
        {"name": "piano", "description": "Playing."},
        {"name": "tea", "signs": ["samovar"]},
        "sleeping",
    ]
    home = home_of("piano bed", activities=activities)
    listed = recogniser_of(home, embedders=lambda _: embedder).texts(None).phrases
    assert not embedder.asked
    episodes_of(home, held("bed", "00:00", "07:00"), embedders=lambda _: embedder)
    assert embedder.asked == set(listed)
