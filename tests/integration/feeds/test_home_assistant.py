"""Against the replies of a real Home Assistant, which `make record-home-assistant` records."""

import json
import threading
from types import SimpleNamespace

import pytest

from hearthlog.core.errors import InvalidInput
from hearthlog.core.times import SECOND
from hearthlog.feeds import spool
from hearthlog.feeds.home_assistant.connection import Instance
from hearthlog.feeds.home_assistant.feed import HomeAssistantFeed
from hearthlog.formats.homes import read_home
from tests.hubs.bridges import bridged, stored
from tests.hubs.checks import assert_the_flat_came_through
from tests.hubs.home_assistant import HOME, REPLIES, replaying
from tests.servers import eventually
from tests.system import environment, hearthlog


@pytest.fixture
def replies():
    return json.loads(REPLIES.read_text())


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_history_and_then_live_changes_come_through(installation, replies, tmp_path, monkeypatch):
    pinged, connected_us = threading.Event(), replies["connected_us"]
    clock = SimpleNamespace(time_ns=lambda: (connected_us + pinged.is_set() * SECOND) * 1000)
    monkeypatch.setattr(spool, "time", clock)
    installation.clock_us = connected_us + 60 * SECOND
    installation.put(HOME.model_dump(mode="json"))
    with replaying(replies, pinged) as url:
        feed = HomeAssistantFeed(Instance(url, "token"), HOME.sensors, heartbeat_seconds=0.1)
        with bridged(feed, installation, tmp_path):
            eventually(lambda: any(beat[0] > connected_us for beat in stored(installation).heartbeats))
    assert_the_flat_came_through(installation, replies["made_us"])


def test_init_takes_classes_areas_and_the_zone_from_home_assistant(replies, tmp_path):
    with replaying(replies, threading.Event()) as url:
        said = hearthlog("init", url, "-o", tmp_path / "home.yaml", env=environment(ha_token="token")).stderr
    assert read_home(tmp_path / "home.yaml") == HOME
    assert "Home Assistant's own" in said and "sensor.fridge_battery" in said


def test_a_wrong_token_is_named(replies):
    with (
        replaying(replies, threading.Event()) as url,
        pytest.raises(InvalidInput, match="refused the token"),
        Instance(url, "guess").connected(),
    ):
        pass
