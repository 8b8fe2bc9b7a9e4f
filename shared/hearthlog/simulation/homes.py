"""Simulated homes: a zone, a kit of sensors, and the words that an installer chose for them."""

from random import Random
from typing import NamedTuple

from hearthlog.core.homes import Home, Kind, Sensor

ZONES = (
    "Europe/London", "Europe/Berlin", "Europe/Helsinki", "America/New_York", "America/Denver",
    "America/Sao_Paulo", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
)  # fmt: skip

ROOMS = {
    "bedroom": ("bedroom", "main bedroom"),
    "bathroom": ("bathroom", "shower room"),
    "kitchen": ("kitchen", "kitchenette"),
    "living room": ("living room", "lounge", "sitting room"),
    "hall": ("hall", "entrance", "hallway"),
}


class Fixture(NamedTuple):
    room: str
    kind: Kind
    other_names: tuple[str, ...] = ()


FIXTURES = {
    "bed": Fixture("bedroom", "pressure", ("mattress",)),
    "wardrobe": Fixture("bedroom", "contact", ("closet", "chest of drawers")),
    "toilet": Fixture("bathroom", "water", ("toilet flush", "cistern")),
    "basin": Fixture("bathroom", "water", ("washbasin", "basin tap")),
    "shower": Fixture("bathroom", "water", ("shower tap",)),
    "fridge": Fixture("kitchen", "contact", ("refrigerator", "fridge door")),
    "cupboard": Fixture("kitchen", "contact", ("pantry", "food cupboard")),
    "kettle": Fixture("kitchen", "power", ("coffee maker",)),
    "toaster": Fixture("kitchen", "power"),
    "microwave": Fixture("kitchen", "power"),
    "stove": Fixture("kitchen", "power", ("cooker", "hob")),
    "sink": Fixture("kitchen", "water", ("sink tap",)),
    "dining chair": Fixture("kitchen", "pressure", ("chair at the table",)),
    "pill box": Fixture("kitchen", "contact", ("medicine cabinet", "pill dispenser")),
    "washing machine": Fixture("kitchen", "contact", ("washer door",)),
    "armchair": Fixture("living room", "pressure", ("sofa", "recliner")),
    "television": Fixture("living room", "power", ("TV",)),
    "front door": Fixture("hall", "contact", ("main door", "flat door")),
}


class Kit(NamedTuple):
    kinds: tuple[Kind, ...]
    """The kinds of sensor that it fits to fixtures."""
    coverage: float
    """The chance that such a fixture has one."""
    room_motion: bool


KITS = (
    Kit(("contact", "pressure", "power", "water"), 0.8, room_motion=False),
    Kit(("contact", "pressure"), 0.9, room_motion=False),
    Kit((), 0.0, room_motion=True),
    Kit(("contact", "pressure", "power"), 0.5, room_motion=True),
)
ON_ABOVE_WATTS = 20.0


def simulated_home(seed: int) -> Home:
    """Seeds take the kits in turn. Seed 0 has a sensor on every fixture, and the plainest names."""
    rng, kit, is_demo = Random(f"home {seed}"), KITS[seed % len(KITS)], seed == 0

    def named(*names: str) -> str:
        return names[0] if is_demo else rng.choice(names)

    rooms = {room: named(*names) for room, names in ROOMS.items()}
    sensors = [
        _sensor(fixture.kind, rooms[fixture.room], named(name, *fixture.other_names))
        for name, fixture in FIXTURES.items()
        if is_demo or name == "front door" or (fixture.kind in kit.kinds and rng.random() < kit.coverage)
    ]
    if kit.room_motion:
        sensors += [_sensor("motion", room, None) for room in rooms.values()]
    return Home(timezone=named(*ZONES), sensors=tuple(sensors))


def watched(sensor: Sensor) -> str | None:
    """The fixture or room that a sensor reports on. None if the simulator does not know its words."""
    if sensor.object is None:
        return next((room for room, names in ROOMS.items() if sensor.room in names), None)
    known = (name for name, fixture in FIXTURES.items() if sensor.object in (name, *fixture.other_names))
    return next(known, None)


def _sensor(kind: Kind, room: str, thing: str | None) -> Sensor:
    return Sensor(
        id=(thing or f"{room} motion").lower().replace(" ", "_"),
        kind=kind,
        room=room,
        object=thing,
        on_above=ON_ABOVE_WATTS if kind == "power" else None,
        invert=False,
    )
