"""`hearthlog recognize` with a warm cache, from start-up to the last row."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks import fleet, pages
from hearthlog.core.times import DAY
from hearthlog.runtime.context import wall_clock_us
from tests.samples import write_files
from tests.servers import REFERENCE
from tests.system import COMMAND


def measure():
    rows = []
    for name, days in ("a day", 1), ("a month", 30), ("a year", 365):
        one = fleet.member(1, wall_clock_us() - days * DAY, wall_clock_us())
        with tempfile.TemporaryDirectory() as folder:
            rows.append(_row(f"simulated, {name}", *write_files(Path(folder), one.events, one.home)))
    if (real := REFERENCE / "homes/casas-hh").is_dir():
        rows.append(_row("casas-hh, a month", real / "home.yaml", real / "events.csv"))
    yield "performance.md", "files", pages.table(["home", "events", "seconds", "memory, MB"], rows)


def _row(name, home_file, events_file):
    _, *runs = (_run(home_file, events_file) for _ in range(4))
    events = len(events_file.read_text().splitlines()) - 1
    return name, f"{events:,}", f"{median(seconds for seconds, _ in runs):.2f}", f"{runs[-1][1]:.0f}"


def _run(*files):
    started = time.perf_counter()
    process = subprocess.Popen([*COMMAND, "recognize", *files, "--format", "csv"], stdout=subprocess.DEVNULL)
    peak_kib = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()
        peak_kib = int(status[0]) if status else peak_kib
        time.sleep(0.01)
    assert process.returncode == os.EX_OK
    return time.perf_counter() - started, peak_kib * 1024 / 1e6
