"""From the first HTTP request to the last stored episode, for one tenant under default limits."""

import time

from benchmarks import fleet, pages
from benchmarks.delays import wait_until_settled
from benchmarks.load import Sender
from benchmarks.speed import baseline
from benchmarks.stack import stack
from hearthlog.core.times import DAY
from hearthlog.runtime.context import wall_clock_us

HOMES, DAYS = 16, 30


def measure():
    now_us, stock = wall_clock_us(), baseline.home_days_a_second()
    members = [fleet.member(number, now_us - DAYS * DAY, now_us) for number in range(HOMES)]
    requests = [request for one in members for request in fleet.backfill(one, now_us)]
    events = sum(len(one.events) for one in members)
    rows = [(f"baseline, {stock * baseline.WINDOWS_A_DAY:.0f} windows a second", "", f"{stock:.3f}", 1)]
    for name in "PostgreSQL", "SQLite":
        with stack(postgresql=name == "PostgreSQL") as running:
            sender = Sender(running.system.url, running.system.key, connections=2)
            sender.send(map(fleet.creation, members))
            started = time.perf_counter()
            sender.send(requests)
            wait_until_settled(running.database)
            seconds = time.perf_counter() - started
        rate = HOMES * DAYS / seconds
        rows.append(
            (f"hearthlog on {name}", f"{events / seconds:,.0f}", f"{rate:.1f}", f"{rate / stock:.0f}")
        )
    header = ["pipeline", "events a second", "home-days a second", "times the baseline"]
    yield "performance.md", "backfill", pages.table(header, rows)
