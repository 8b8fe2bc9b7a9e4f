"""Zigbee2MQTT's list of devices."""

import time
from typing import Any

import orjson

from hearthlog.core.errors import InvalidInput
from hearthlog.feeds.candidates import Candidate
from hearthlog.feeds.mqtt.broker import Broker

BASE_TOPIC = "zigbee2mqtt"
LIST_SECONDS = 5

# What a device is for, by the first of these that it has: its class and domain in Home Assistant's words.
_PURPOSES = {
    "contact": ("opening", "binary_sensor"),
    "presence": ("presence", "binary_sensor"),
    "occupancy": ("occupancy", "binary_sensor"),
    "vibration": ("vibration", "binary_sensor"),
    "water_leak": ("moisture", "binary_sensor"),
    "power": ("power", "sensor"),
    "state": ("", "switch"),
    "action": ("button", "event"),
    "humidity": ("humidity", "sensor"),
    "temperature": ("temperature", "sensor"),
}
_OTHER_TYPES = ("light", "cover", "lock", "climate", "fan")

Devices = dict[str, list[dict[str, Any]]]
"""By friendly name, what each publishes. A feature has its parent's type as `of`."""


def fetch_devices(broker: Broker, base_topic: str) -> Devices:
    topic = f"{base_topic}/bridge/devices"
    with broker.subscribed([topic]) as subscription:
        deadline = time.monotonic() + LIST_SECONDS
        while not subscription.messages and time.monotonic() < deadline:
            subscription.read(0.5)
        if message := next(iter(subscription.messages), None):
            return read_devices(message.payload)
    raise InvalidInput(f"the broker has no {topic!r}; is Zigbee2MQTT running, and with that base topic?")


def read_devices(data: bytes | str) -> Devices:
    try:
        return {
            str(device["friendly_name"]): [
                {"of": str(expose.get("type")), "unit": str(feature.get("unit", ""))}
                | {
                    "name": str(feature.get("name", feature["property"])),
                    "property": str(feature["property"]),
                }
                for expose in (device.get("definition") or {}).get("exposes", ())
                for feature in expose.get("features", [expose])
                if "property" in feature and feature.get("category") not in ("config", "diagnostic")
            ]
            for device in orjson.loads(data)
            if device.get("type") != "Coordinator" and not device.get("disabled")
        }
    except (orjson.JSONDecodeError, AttributeError, KeyError, TypeError):
        raise InvalidInput("this is not Zigbee2MQTT's list of devices, from bridge/devices") from None


def candidates(devices: Devices) -> list[Candidate]:
    """One for each device, or for each socket of a strip. A device with nothing of use is there too."""
    found = []
    for name, features in devices.items():
        other = next((feature["of"] for feature in features if feature["of"] in _OTHER_TYPES), None)
        own = [feature for feature in features if feature["of"] not in _OTHER_TYPES]
        purpose = next((word for word in _PURPOSES if any(one["name"] == word for one in own)), None)
        if purpose is None or (other and _PURPOSES[purpose][1] != "binary_sensor"):
            found.append(Candidate(name, domain=other or "device"))
            continue
        device_class, domain = _PURPOSES[purpose]
        for feature in (feature for feature in own if feature["name"] == purpose):
            sensor = name if feature["property"] == purpose else f"{name}:{feature['property']}"
            found.append(Candidate(sensor, name, domain, device_class, feature["unit"]))
    return found
