"""Prints what reading a million events costs: `python -m tests.integration.formats.million_rows FORM...`."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hearthlog.core.events import Event
from tests.file_forms import FORMS

READ = """
import sys, pathlib, re
from hearthlog.core.homes import Home
from hearthlog.formats.events import read_events
home = Home(timezone="Europe/Madrid", sensors=[{"id": "any", "kind": "other", "room": "any"}])
assert read_events(pathlib.Path(sys.argv[1]), home, now_us=2 * 10**15).rows >= 500_000
print(int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]) // 1024)
"""


def main(forms):
    events = [
        Event((1_600_000_000 + n * 31) * 10**6, f"binary_sensor.kitchen_{n // 2 % 20}", ("on", "off")[n % 2])
        for n in range(10**6)
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "events")
        for form in forms:
            path.write_bytes(FORMS[form](events))
            before = os.times()
            peak_mb = int(subprocess.check_output([sys.executable, "-c", READ, path]))
            seconds = sum(os.times()[2:4]) - sum(before[2:4])
            print(f"{form}: {seconds:.1f} s of CPU, {peak_mb} MB")


if __name__ == "__main__":
    main(sys.argv[1:] or FORMS)
