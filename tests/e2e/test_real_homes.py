"""Real homes, sent badly to the running system, give exactly the timeline of `recognize`."""

import csv
import random

import pytest
import redis
import yaml

from tests.samples import HOME_JSON, as_json, days
from tests.servers import eventually
from tests.system import hearthlog, recognized, settled_timeline, up

HOMES = ["uci-b", "kasteren-a", "casas-hh"]


def send_badly(http, folder, midway=lambda: None):
    """Shuffled, in uneven batches, and partly twice."""
    http.put(
        f"/v1/homes/{folder.name}", json=yaml.safe_load((folder / "home.yaml").read_text())
    ).raise_for_status()
    with (folder / "events.csv").open() as file:
        events = list(csv.DictReader(file))
    rng = random.Random(folder.name)
    events += rng.sample(events, len(events) // 5)
    rng.shuffle(events)
    half = len(events) // 2
    while events:
        size = rng.choice([1, 7, 300, min(half // 2, 10_000)])
        answer = http.post(f"/v1/homes/{folder.name}/events", json={"events": events[:size]})
        assert (answer.status_code, answer.json()["rejected"]) == (202, [])
        if len(events) >= half > len(events) - size:
            midway()
        del events[:size]


@pytest.fixture(scope="module")
def expected(reference):
    folders = [reference / "homes" / name for name in HOMES]
    return {folder: recognized(folder / "home.yaml", folder / "events.csv") for folder in folders}


def test_embedded_and_across_a_restart(tmp_path, expected):
    with up(tmp_path) as system:
        for folder in expected:
            send_badly(system.http, folder)
        system.process.kill()  # straight after the last 202
    with up(tmp_path) as system:
        for folder, timeline in expected.items():
            assert settled_timeline(system.http, folder.name) == timeline
        uci = next(iter(expected))
        files = uci / "home.yaml", uci / "events.csv"
        replayed = hearthlog("replay", *files, "--url", system.url, "--key", system.key)
        assert replayed.stdout.startswith("uci-b: 0 events accepted")
    assert system.process.returncode == 0


def test_as_processes_with_two_replicas_while_redis_is_flushed(tmp_path, expected, redis_url, postgres_url):
    flush = redis.from_url(redis_url).flushall
    with up(tmp_path, redis=redis_url, database=postgres_url, replicas=2) as system:
        for folder in expected:
            send_badly(system.http, folder, midway=flush)
        flush()
        for folder, timeline in expected.items():
            assert settled_timeline(system.http, folder.name) == timeline

        assert system.http.put("/v1/homes/flat", json=HOME_JSON).json()["cannot_show"]
        system.http.post("/v1/homes/flat/events", json=as_json(days(1)))
        assert settled_timeline(system.http, "flat")[0]["activity"] == "sleeping"
        assert "/v1/homes/{home_id}/events" in system.http.get("/openapi.json").json()["paths"]
        assert system.http.put("/v1/homes/flat", content=b" " * 2_000_000).status_code == 413
        eventually(lambda: 'hearthlog_homes{state="silent"} 4' in system.http.get("/metrics").text)
        assert hearthlog("parked", "list", env=system.env).stdout == ""
    assert system.process.returncode == 0
