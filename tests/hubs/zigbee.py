"""A real Mosquitto, and what Zigbee2MQTT would publish on it."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from datetime import UTC

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from hearthlog.core.times import iso
from tests.servers import eventually, free_port, listening, missing, running

_PROPERTIES = {"motion": "occupancy", "pressure": "presence", "water": "water_leak"}


def _device(name, *exposes):
    plain = [{"type": "numeric", "name": one, "property": one} for one in (*exposes, "linkquality")]
    if {"light", "switch"} & set(exposes):
        plain[0] = {
            "type": exposes[0],
            "features": [{"type": "binary", "name": "state", "property": "state"}],
        }
    return {"friendly_name": name, "type": "EndDevice", "definition": {"exposes": plain}}


DEVICES = [
    {"friendly_name": "Coordinator", "type": "Coordinator", "definition": None},
    {"friendly_name": "0x00124b0001", "type": "EndDevice", "definition": None},
    _device("Fridge door", "contact", "battery", "temperature"),
    _device("hall/motion", "battery", "occupancy", "illuminance"),
    _device("kettle", "switch", "power", "energy"),
    _device("kitchen lamp", "light"),
    _device("bedroom climate", "temperature", "humidity"),
]


def payload_of(sensor, event):
    is_on = event.state == "on"
    own = {"contact": {"contact": not is_on}, "power": {"state": "ON", "power": 900 * is_on}}
    reading = own.get(sensor.kind) or {_PROPERTIES[sensor.kind]: is_on}
    return reading | {"battery": 87, "linkquality": 120, "last_seen": iso(event.time_us, UTC)}


@contextmanager
def mosquitto(folder, port=None, settings="allow_anonymous true"):
    program = shutil.which("mosquitto") or shutil.which("/usr/sbin/mosquitto") or missing("mosquitto")
    port = port or free_port()
    lines = [f"listener {port} 127.0.0.1", "max_queued_messages 0", "user root", settings]
    (folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")
    with running([program, "-c", folder / "mosquitto.conf"], stderr=subprocess.DEVNULL):
        eventually(lambda: listening(port))
        yield port


@contextmanager
def publisher(port):
    """Gives a function that publishes under `zigbee2mqtt/`, and returns once the broker has the message."""
    client = Client(CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", port)

    def publish(name, payload, retain=False, base="zigbee2mqtt/"):
        text = payload if isinstance(payload, str) else json.dumps(payload)
        sent = client.publish(base + name, text, qos=1, retain=retain)
        while not sent.is_published():
            assert not client.loop(1)

    yield publish
    client.disconnect()
