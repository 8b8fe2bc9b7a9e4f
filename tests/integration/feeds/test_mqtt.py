import logging
import subprocess
import threading
from contextlib import contextmanager

import pytest

from hearthlog.core.errors import InvalidInput
from hearthlog.feeds.intake import Intake
from hearthlog.feeds.mqtt.broker import Broker
from hearthlog.feeds.mqtt.devices import fetch_devices
from hearthlog.feeds.mqtt.feed import MqttFeed
from hearthlog.feeds.spool import Spool, now_us
from hearthlog.formats.events import read_events
from hearthlog.formats.homes import read_home
from tests.hubs.bridges import (
    assert_same_timeline,
    bridged,
    caught_up,
    heard,
    key_of,
    served,
    spooled,
    stored,
)
from tests.hubs.zigbee import DEVICES, mosquitto, payload_of, publisher
from tests.samples import HOME, days, write_files
from tests.servers import eventually, free_port, running
from tests.system import COMMAND, environment

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def port(tmp_path):
    with mosquitto(tmp_path) as port:
        yield port


def feed_of(port, home=HOME, **options):
    return MqttFeed(
        Broker(f"mqtt://127.0.0.1:{port}"), home.sensors, home.zone, heartbeat_seconds=0.1, **options
    )


def publish_all(port, home, events):
    sensors = {sensor.id: sensor for sensor in home.sensors}
    with publisher(port) as publish:
        for event in events:
            publish(event.sensor, payload_of(sensors[event.sensor], event))


def test_a_real_home_gives_the_timeline_of_its_file(installation, port, tmp_path, reference, embedders):
    home = read_home(reference / "homes/uci-b/home.yaml")
    events = read_events(reference / "homes/uci-b/events.csv", home, now_us=now_us()).record.events
    installation.put(home.model_dump(mode="json"))
    with bridged(feed_of(port, home), installation, tmp_path):
        caught_up(installation)
        publish_all(port, home, events)
        caught_up(installation)
    assert [event[:2] for event in stored(installation).events] == [event[:2] for event in sorted(events)]
    assert_same_timeline(installation.timeline(), home, events, embedders)


def test_nothing_received_is_lost_to_a_stopped_server_and_a_killed_bridge(installation, port, tmp_path):
    (home_file, _), server_port = write_files(tmp_path, []), free_port()
    (tmp_path / "key").write_text(key_of(installation.http) + "\n")
    command = [*COMMAND, "bridge", "mqtt", home_file, f"mqtt://127.0.0.1:{port}", "--home", "flat"]
    env = environment(url=f"http://127.0.0.1:{server_port}", key_file=tmp_path / "key", heartbeat_seconds=0.1)

    @contextmanager
    def bridge():
        with running(command, env=env, stderr=subprocess.PIPE, text=True) as process, process.stderr:
            assert any("listening" in line for line in process.stderr)
            yield process

    with bridge() as process:
        with served(installation, server_port):
            publish_all(port, HOME, days(1))
            caught_up(installation)
        publish_all(port, HOME, days(2))
        eventually(lambda: spooled(tmp_path / "home.mqtt.spool") == len(days(2)))
        process.kill()
    killed_us = now_us()
    with bridge() as process:
        publish_all(port, HOME, days(3))
        with served(installation, server_port):
            caught_up(installation)
            process.terminate()
            assert process.wait() == 0
    assert [event[:2] for event in stored(installation).events] == [event[:2] for event in days(1, 2, 3)]
    before, after = heard(installation)
    assert before.end_us < killed_us < after.start_us


def test_no_heartbeat_covers_the_time_that_the_broker_or_zigbee2mqtt_was_away(installation, tmp_path):
    installation.put()
    port = free_port()
    with bridged(feed_of(port), installation, tmp_path):
        with mosquitto(tmp_path, port), publisher(port) as publish:
            publish("bridge/state", {"state": "online"}, retain=True)
            caught_up(installation)
            publish("bridge/state", "offline", retain=True)
            publish("bed", {"presence": True})
            eventually(lambda: stored(installation).events)
            offline_us = now_us()
            publish("bridge/state", "online", retain=True)
            caught_up(installation)
        broken_us = now_us()
        with mosquitto(tmp_path, port), publisher(port) as publish:
            publish("bridge/state", "online", retain=True)
            caught_up(installation)
    first, second, third = heard(installation)
    assert first.end_us < offline_us < second.start_us and second.end_us < broken_us < third.start_us


@pytest.mark.parametrize("unlisted", [False, True])
def test_the_rest_of_the_house_is_never_sent(installation, port, tmp_path, unlisted):
    plain = HOME.sensors[0].model_copy(update={"id": "esp/bedroom/mat"})
    home = HOME.model_copy(update={"sensors": (*HOME.sensors, plain)})
    installation.put()
    with publisher(port) as publish, bridged(feed_of(port, home, unlisted=unlisted), installation, tmp_path):
        publish("bridge/devices", DEVICES, retain=True)
        caught_up(installation)
        publish("kitchen lamp", {"state": "ON"})
        publish("bedroom climate", {"temperature": 20})
        publish("hall/motion", {"occupancy": True})
        publish("kettle/set", {"state": "ON", "power": 900})
        publish("esp/bedroom/mat", "ON", base="")
        caught_up(installation)
    assert [event.sensor for event in stored(installation).events] == ["hall/motion"] * unlisted + [plain.id]
    assert "Fridge door" in fetch_devices(Broker(f"mqtt://127.0.0.1:{port}"), "zigbee2mqtt")


def test_a_wrong_password_is_named_and_the_right_one_gets_in(database_url, tmp_path, caplog):
    subprocess.run(["mosquitto_passwd", "-b", "-c", tmp_path / "users", "hub", "secret"], check=True)
    stop, intake = threading.Event(), Intake(Spool(tmp_path / "spool"))
    stop.set()
    caplog.set_level(logging.INFO, "hearthlog")
    with mosquitto(tmp_path, settings=f"password_file {tmp_path / 'users'}") as port:
        wrong, right = (
            MqttFeed(Broker(f"mqtt://hub@127.0.0.1:{port}", password), HOME.sensors, HOME.zone)
            for password in ("guess", "secret")
        )
        with pytest.raises(InvalidInput, match="refused the user or the password"):
            wrong.listen(intake, stop)
        right.listen(intake, stop)
    assert "listening to 6 sensors" in caplog.text
