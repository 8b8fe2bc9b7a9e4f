"""Uploads a million rows to `hearthlog up`, while another home sends live events."""

import os
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC
from pathlib import Path

from benchmarks.pages import rewrite, table
from hearthlog.core.events import Event
from hearthlog.core.times import MINUTE, iso
from tests.samples import HOME_JSON, as_json, at
from tests.servers import postgres_server
from tests.system import settled_timeline, up

ROWS = 1_000_000
HEADER = [
    "database",
    "import",
    "server's CPU",
    "server's peak memory",
    "another home's live event: median, worst",
    "`/sensors`: first, next",
]


def million_rows() -> bytes:
    """Two years, with a row a minute."""
    sensors = [sensor["id"] for sensor in HOME_JSON["sensors"]]
    first_us = at("00:00") - ROWS * MINUTE
    rows = (
        f"{iso(first_us + row * MINUTE, UTC)},{sensors[row // 2 % len(sensors)]},{('on', 'off')[row % 2]}\n"
        for row in range(ROWS)
    )
    return "".join(["time,sensor,state\n", *rows]).encode()


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / 100


def megabytes(pid: int, field: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")[2].split()[0]) // 1024


def timed(call, *arguments, **options) -> float:
    began = time.perf_counter()
    call(*arguments, **options).raise_for_status()
    return time.perf_counter() - began


def measure(name: str, data: bytes, **settings: str) -> list[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        up(folder, **settings) as system,
        ThreadPoolExecutor() as pool,
    ):
        http, pid, done = system.http, system.process.pid, threading.Event()
        for home in "flat", "live":
            http.put(f"/v1/homes/{home}", json=HOME_JSON).raise_for_status()
            settled_timeline(http, home)

        def send_live() -> list[float]:
            waits: list[float] = []
            while not done.wait(0.25):
                event = Event(time.time_ns() // 1000, "door", ("on", "off")[len(waits) % 2])
                waits.append(timed(http.post, "/v1/homes/live/events", json=as_json([event])))
            return sorted(waits)

        live, idle, cpu = pool.submit(send_live), megabytes(pid, "VmRSS"), cpu_seconds(pid)
        try:
            seconds = timed(http.post, "/v1/homes/flat/imports", content=data)
        finally:
            done.set()
        cpu, waits = cpu_seconds(pid) - cpu, live.result()
        peak = megabytes(pid, "VmHWM")
        first, again = (timed(http.get, "/v1/homes/flat/sensors") for _ in range(2))
    return [
        name,
        f"{seconds:.1f} s",
        f"{cpu:.1f} s",
        f"{peak} MB, from {idle} MB",
        f"{waits[len(waits) // 2]:.2f} s, {waits[-1]:.2f} s",
        f"{first:.2f} s, {again:.2f} s",
    ]


if __name__ == "__main__":
    file, load = million_rows(), os.getloadavg()[0]
    with postgres_server() as url:
        rows = [measure("SQLite", file), measure("PostgreSQL", file, database=url)]
    text = f"{table(HEADER, rows)}\n\nThe machine's load average was {load:.1f} at the start."
    print(text)
    rewrite("feeds.md", "imports", text)
