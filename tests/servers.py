"""Real servers on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

REFERENCE = Path(os.environ.get("HEARTHLOG_REFERENCE", Path(__file__).parents[2] / "shared"))
"""The folder that holds the labelled homes and the data sets as published."""


def missing(what):
    """CI must have everything. Elsewhere the summary says what was skipped."""
    if os.environ.get("CI"):
        pytest.fail(f"CI lacks {what}")
    pytest.skip(f"needs {what}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(check, seconds=60, every=0.05):
    """The first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"not true within {seconds} s"
        time.sleep(every)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, **options):
    process = subprocess.Popen([str(part) for part in command], **options)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def redis_server(port=None):
    if not shutil.which("redis-server"):
        missing("redis-server")
    port = port or free_port()
    command = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""]
    with running(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir()):
        eventually(lambda: listening(port))
        yield f"redis://127.0.0.1:{port}/0"


def postgres_program(name):
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")) or [shutil.which(name)]
    return found[-1] or missing("PostgreSQL")


@contextmanager
def postgres_server(*settings):
    """Gives the URL of the `postgres` database."""
    port = free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    initdb, pg_ctl = postgres_program("initdb"), postgres_program("pg_ctl")
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        options = " ".join([f"-p {port} -h 127.0.0.1 -k {folder}", *(f"-c {s}" for s in settings)])
        run(initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        run(pg_ctl, "-D", "data", "-o", options, "-l", "log", "-w", "start")
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "-D", "data", "-m", "immediate", "stop")


def new_database(server_url):
    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"
