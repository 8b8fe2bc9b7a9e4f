"""A made-up flat in Home Assistant, a real Home Assistant to hold it, and a player of that one's replies."""

import json
import os
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from websockets.sync.server import serve

from hearthlog.core.events import Event
from hearthlog.core.homes import Home
from hearthlog.core.times import DAY, HOUR, MINUTE, SECOND
from hearthlog.feeds.home_assistant.connection import Instance
from tests.servers import eventually, listening

REPLIES = Path(__file__).with_name("home_assistant_replies.json")

BED, FRIDGE, CABINET, KETTLE = (
    "binary_sensor.bed_occupancy",
    "binary_sensor.lumi_magnet_4",
    "binary_sensor.cabinet_contact",
    "sensor.kettle_power",
)
# Each with its area, its state when idle, and its attributes.
ENTITIES = {
    BED: ("Bedroom", "off", {"device_class": "occupancy"}),
    FRIDGE: ("Kitchen", "off", {"device_class": "door", "friendly_name": "Fridge"}),
    CABINET: ("Bathroom", "off", {"device_class": "opening"}),
    KETTLE: ("Kitchen", "0", {"device_class": "power", "unit_of_measurement": "W"}),
    "sensor.fridge_battery": ("Kitchen", "87", {"device_class": "battery"}),
    "switch.kettle": ("Kitchen", "on", {}),
    "light.kitchen": ("Kitchen", "off", {}),
}
HOME = Home(
    timezone="Europe/London",
    sensors=[
        {"id": CABINET, "kind": "contact", "room": "bathroom", "object": "cabinet"},
        {"id": BED, "kind": "pressure", "room": "bedroom", "object": "bed"},
        {"id": FRIDGE, "kind": "contact", "room": "kitchen", "object": "fridge"},
        {"id": KETTLE, "kind": "power", "room": "kitchen", "object": "kettle", "on_above": 50},
    ],
)


def past(now_us):
    """Ten days, of which the third is empty, ending six hours ago."""
    uses = [(BED, "on", HOUR), (BED, "off", 9 * HOUR), (FRIDGE, "on", 17 * HOUR)]
    uses += [(FRIDGE, "off", 17 * HOUR + 20 * SECOND), (KETTLE, "1850.0", 18 * HOUR - 3 * MINUTE)]
    uses += [(KETTLE, "0.0", 18 * HOUR)]
    days = [now_us // SECOND * SECOND - (10 - day) * DAY for day in range(10) if day != 2]
    return [Event(day_us + at_us, entity, state) for day_us in days for entity, state, at_us in uses]


class Real:
    def __init__(self, process, port):
        self._process = process
        self.instance = Instance(f"http://127.0.0.1:{port}", process.stdout.readline().strip())

    def order(self, **order):
        print(json.dumps(order), file=self._process.stdin, flush=True)
        assert self._process.stdout.readline() == "done\n"

    def set(self, events, commit=False):
        """An event with no time happens now."""
        states = [
            (entity, state, ENTITIES.get(entity, [{}])[-1], time_us and time_us / SECOND)
            for time_us, entity, state in events
        ]
        self.order(states=states, commit=commit)


@contextmanager
def real_home_assistant(folder, port):
    script = Path(__file__).with_name("real_home_assistant.py")
    command = ["nice", "-n", "19", os.environ["HOME_ASSISTANT_PYTHON"], "-P", script, folder, str(port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        real = Real(process, port)
        eventually(lambda: listening(port))
        yield real


@contextmanager
def replaying(replies, asked):
    """Answers as the real one did, and no request that it was not asked. `asked` is set by the first ping."""

    def history(connection, request):
        if request.path == "/api/websocket":
            return None
        assert request.headers["Authorization"] == "Bearer token"
        return connection.respond(200, json.dumps(replies["history"][unquote(request.path)]))

    def talk(socket):
        socket.send(json.dumps(replies["greeting"]))
        is_known = json.loads(socket.recv())["access_token"] == "token"
        socket.send(json.dumps(replies["auth_ok" if is_known else "auth_invalid"]))
        for command in map(json.loads, socket if is_known else ()):
            if command["type"] == "ping" and not asked.is_set():
                asked.set()
                for event in replies["events"]:
                    socket.send(json.dumps(event))
            socket.send(json.dumps(replies["commands"][command["type"]] | {"id": command["id"]}))

    with serve(talk, "127.0.0.1", 0, process_request=history) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}"
