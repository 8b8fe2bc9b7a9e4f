"""The bridge against a real Home Assistant. Only `make test-home-assistant` runs these."""

import json
import os
import subprocess
from collections import defaultdict
from contextlib import contextmanager, suppress
from urllib.parse import unquote

import httpx
import pytest

from hearthlog.core.errors import InvalidInput
from hearthlog.core.events import Event
from hearthlog.core.times import DAY, HOUR, SECOND, iso
from hearthlog.feeds.home_assistant import entities, history
from hearthlog.feeds.home_assistant.connection import Connection, Instance
from hearthlog.feeds.home_assistant.feed import HomeAssistantFeed
from hearthlog.feeds.spool import now_us
from hearthlog.formats.events import read_events
from hearthlog.formats.homes import read_home, write_home
from tests.hubs.bridges import assert_same_timeline, bridged, caught_up, spooled
from tests.hubs.checks import assert_the_flat_came_through, live
from tests.hubs.home_assistant import ENTITIES, HOME, REPLIES, past, real_home_assistant
from tests.samples import as_json
from tests.servers import eventually, free_port, running
from tests.system import COMMAND, environment, hearthlog, settled_timeline, up


@pytest.fixture
def replies(monkeypatch):
    """Notes all that Home Assistant says."""
    noted, kinds = {"commands": {}, "events": [], "history": {}}, defaultdict(dict)
    send, read, get, fill = Connection.send, Connection._read, httpx.Client.get, history.fill

    def sending(self, kind, **fields):
        kinds[id(self)][number := send(self, kind, **fields)] = kind
        return number

    def reading(self, seconds):
        message = read(self, seconds)
        if message["type"] == "event":
            noted["events"].append(message)
        elif "id" in message:
            noted["commands"].setdefault(kinds[id(self)][message["id"]], message)
        else:
            noted[message["type"].replace("auth_required", "greeting")] = message
        return message

    def getting(self, url, **options):
        response = get(self, url, **options)
        if url.startswith("/api/history"):
            noted["history"][unquote(response.url.raw_path.decode())] = response.json()
        return response

    def filling(*arguments):
        noted["connected_us"] = arguments[4].end_us
        return fill(*arguments)

    monkeypatch.setattr(Connection, "send", sending)
    monkeypatch.setattr(Connection, "_read", reading)
    monkeypatch.setattr(httpx.Client, "get", getting)
    monkeypatch.setattr(history, "fill", filling)
    return noted


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_made_up_flat_comes_through(installation, replies, tmp_path):
    port, made_us = free_port(), now_us() // SECOND * SECOND
    with real_home_assistant(tmp_path, port) as hub:
        idle = [(made_us - 11 * DAY, entity, state) for entity, (_, state, _) in ENTITIES.items()]
        hub.order(register=[(entity, area, "battery" in entity) for entity, (area, *_) in ENTITIES.items()])
        hub.set([*idle, *past(made_us)], commit=True)
    installation.put(HOME.model_dump(mode="json"))
    with real_home_assistant(tmp_path, port) as hub:
        hub.set([(None, entity, state) for _, entity, state in idle], commit=True)
        hearthlog(
            "init",
            hub.instance.url,
            "-o",
            tmp_path / "home.yaml",
            env=environment(ha_token=hub.instance.token),
        )
        assert read_home(tmp_path / "home.yaml") == HOME
        with hub.instance.connected() as connection:
            entities.candidates(connection)
            zone = connection.ask("get_config")["time_zone"]
        with suppress(InvalidInput), Instance(hub.instance.url, "guess").connected():
            pytest.fail("a wrong token got in")
        with bridged(
            HomeAssistantFeed(hub.instance, HOME.sensors, heartbeat_seconds=0.2), installation, tmp_path
        ):
            caught_up(installation)
            hub.set(live(made_us))
            caught_up(installation)
    assert_the_flat_came_through(installation, made_us)
    if os.environ.get("RECORD"):
        replies["commands"]["get_config"]["result"] = {"time_zone": zone}  # the rest tells of this computer
        lines = (
            f"{json.dumps(key)}: {json.dumps(value)}"
            for key, value in (replies | {"made_us": made_us}).items()
        )
        REPLIES.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def test_a_real_home_gives_the_timeline_of_its_file_through_kills_and_outages(tmp_path, reference, embedders):
    """Half is history, half comes live with the server stopped, and one firing with the bridge dead."""
    home = read_home(reference / "homes/uci-b/home.yaml")
    events = read_events(reference / "homes/uci-b/events.csv", home, now_us=now_us()).record.events
    shift_us = (now_us() - HOUR - max(events).time_us) // DAY * DAY
    events = [Event(time_us + shift_us, f"binary_sensor.{name}", state) for time_us, name, state in events]
    sensors = tuple(sensor.model_copy(update={"id": f"binary_sensor.{sensor.id}"}) for sensor in home.sensors)
    home = home.model_copy(update={"sensors": sensors, "timezone": "Etc/GMT-1"})
    (tmp_path / "home.yaml").write_text(write_home(home))
    first, second = events[: len(events) // 2], events[len(events) // 2 :]
    last = [Event(None, sensors[0].id, "on"), Event(None, sensors[0].id, "off")]

    @contextmanager
    def bridge(system):
        command = [*COMMAND, "bridge", "home-assistant", tmp_path / "home.yaml", hub.instance.url]
        settings = {"url": system.url, "key": system.key, "home_id": "flat", "ha_token": hub.instance.token}
        env = environment(history_days=30, heartbeat_seconds=0.5, **settings)
        with running(command, env=env, stderr=subprocess.PIPE, text=True) as process, process.stderr:
            assert any("listening" in line for line in process.stderr)
            yield process

    def last_event(system):
        found = system.http.get("/v1/homes/flat/sensors").json().get("sensors")
        return found and found[0]["last_event"]

    with real_home_assistant(tmp_path, free_port()) as hub:
        # The first of each is made, not changed, so these must be there before the bridge listens.
        assert {event.sensor for event in first} == {sensor.id for sensor in sensors}
        hub.set(first, commit=True)
        with up(tmp_path / "data") as system, bridge(system) as process:
            eventually(lambda: last_event(system))
            system.process.terminate()
            system.process.wait()
            for start in range(0, len(second), 100):
                hub.set(second[start : start + 100])
            eventually(lambda: spooled(tmp_path / "home.home-assistant.spool") >= len(second))
            process.kill()
        missed_us = now_us()
        hub.set(last)
        with up(tmp_path / "data") as system, bridge(system):
            eventually(lambda: last_event(system)["time"] > iso(missed_us, home.zone))
            again = system.http.post("/v1/homes/flat/events", json=as_json(events)).json()
            assert (again["accepted"], again["duplicates"]) == (0, len(events))
        with up(tmp_path / "data") as system:
            assert_same_timeline(settled_timeline(system.http, "flat"), home, events, embedders)
