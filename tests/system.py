"""hearthlog as its users run it: real commands, in their own processes."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from tests.servers import eventually, free_port, listening, running

COMMAND = [sys.executable, "-m", "hearthlog.cli"]


def environment(**settings):
    """Ours, with no setting but those given."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HEARTHLOG_")}
    return kept | {f"HEARTHLOG_{name.upper()}": str(value) for name, value in settings.items()}


def hearthlog(*arguments, status=0, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, env=env or environment()
    )
    assert done.returncode == status, done.stderr
    return done


def recognized(home_file, events_file, *options):
    return json.loads(hearthlog("recognize", home_file, events_file, "--format", "json", *options).stdout)[
        "episodes"
    ]


@dataclass
class System:
    url: str
    key: str
    http: httpx.Client
    process: subprocess.Popen
    env: dict


@contextmanager
def up(data, **settings):
    port = free_port()
    env = environment(data=data, port=port, **{"log_level": "warning"} | settings)
    key = hearthlog("keys", "create", "--tenant", "care", env=env).stdout.strip()
    url = f"http://127.0.0.1:{port}"
    with (
        running([*COMMAND, "up"], env=env, stdout=subprocess.DEVNULL) as process,
        httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=60) as http,
    ):
        eventually(lambda: process.poll() is not None or listening(port), 240)
        assert process.poll() is None
        yield System(url, key, http, process, env)


def settled_timeline(http, home_id, seconds=180):
    eventually(lambda: not http.get(f"/v1/homes/{home_id}/now").json()["pending"], seconds)
    episodes, query = [], {}
    while True:
        page = http.get(f"/v1/homes/{home_id}/timeline", params=query).raise_for_status().json()
        episodes += page["episodes"]
        if not page["next"]:
            return episodes
        query = {"cursor": page["next"]}
