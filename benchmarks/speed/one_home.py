"""Live events in an idle system: how soon each shows, and whether a long history makes it dearer."""

import time
from datetime import UTC, datetime

import numpy as np

from benchmarks import fleet, pages
from benchmarks.delays import wait_until_settled
from benchmarks.load import Sender
from benchmarks.stack import stack
from hearthlog.core.times import DAY, HOUR, to_us
from hearthlog.runtime.context import wall_clock_us

EVENTS = 400


def measure():
    live_us, rows = wall_clock_us() - 12 * HOUR, []
    with stack() as running:
        sender = Sender(running.system.url, running.system.key, connections=1)
        for name, history_us in ("12 hours", 12 * HOUR), ("a year", 365 * DAY):
            # The same home and the same live events, each time.
            one = fleet.member(0, live_us - history_us, live_us + 12 * HOUR)._replace(id=f"home-{history_us}")
            sender.send([fleet.creation(one), *fleet.backfill(one, live_us)])
            wait_until_settled(running.database)
            requests = [
                request for request in fleet.live(one, live_us, wall_clock_us()) if request.route == "/events"
            ]
            before = running.cpu_seconds()
            delays_ms = [_shown_after(running.system.http, request) * 1000 for request in requests[:EVENTS]]
            used = running.cpu_seconds() - before
            cost_ms = 1000 * (used["windowing"] + used["classifier"]) / len(delays_ms)
            rows.append((name, *(f"{np.percentile(delays_ms, p):.0f}" for p in (50, 95)), f"{cost_ms:.1f}"))
    header = [
        "history",
        "until it shows in `/now`, median ms",
        "95th percentile",
        "windowing and classifier, CPU ms",
    ]
    yield "performance.md", "one-home", pages.table(header, rows)


def _shown_after(http, request):
    started = time.perf_counter()
    http.post(f"/v1/homes/{request.home_id}/events", content=request.body).raise_for_status()
    while True:
        episode = http.get(f"/v1/homes/{request.home_id}/now").json()["episode"]
        if to_us(datetime.fromisoformat(episode["end"]), UTC) >= request.time_us:
            return time.perf_counter() - started
        assert time.perf_counter() - started < 60
        time.sleep(0.005)
