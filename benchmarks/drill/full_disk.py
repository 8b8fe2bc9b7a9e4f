"""SQLite on a small file system of its own, which is filled to the last byte. Mounting one needs root."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.drill.ground import Ground
from benchmarks.stack import stack


@contextmanager
def _small_disk():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def full_disk():
    if os.geteuid():
        return "full-disk", "", "", "", "not run: it needs root"
    with _small_disk() as disk, stack(postgresql=False, sqlite_folder=disk) as running:
        return Ground(running, homes=40).endure("full-disk", lambda ground: _fill(ground, disk))


def _fill(ground, disk):
    with ground.running.database.read() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")  # or it would go on in its old pages
    event = {"time": "2026-02-01T07:00:00Z", "sensor": "spare", "state": "on"}
    with ground.running.client() as client:
        client.put_home("spare", ground.members[0].home)
    with ground.loaded():
        with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            for _ in range(64 * 256):
                filler.write(bytes(4096))
        time.sleep(3)
        refused = ground.running.system.http.post("/v1/homes/spare/events", json={"events": [event]})
        (disk / "filler").unlink()
    assert refused.status_code == 503 and "Retry-After" in refused.headers
    with ground.running.database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
    return f"503, {refused.json()['detail']!r}; the file passes SQLite's integrity check"
