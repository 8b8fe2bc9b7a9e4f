import threading
from contextlib import contextmanager

import pytest
import redis

from hearthlog.runtime.context import Context, wall_clock_us
from hearthlog.runtime.loops import running
from hearthlog.runtime.settings import Settings
from hearthlog.runtime.tasks import Tasks
from tests.servers import eventually, free_port, redis_server


class Jobs:
    """Due times, as a table would hold them."""

    def __init__(self, ids=()):
        self.due_us = dict.fromkeys(ids, 0)
        self.done = []
        self.may_finish = threading.Event()
        self.may_finish.set()
        self.failing = set()

    def claim(self, most, until_us):
        ids = [job for job, due_us in list(self.due_us.items()) if due_us <= wall_clock_us()][:most]
        self.due_us.update(dict.fromkeys(ids, until_us))
        return ids

    def run(self, job):
        self.may_finish.wait()
        if job in self.failing:
            self.failing.remove(job)
            raise ValueError
        self.done.append(job)
        self.due_us.pop(job, None)


@contextmanager
def working(jobs, url, longest_seconds=0.3):
    context = Context(Settings(redis=url), None, None)
    tasks = Tasks(context, "jobs", jobs.claim, jobs.run, longest_seconds=longest_seconds, concurrency=2)
    with running([tasks], threading.Event()) as (loop,):
        yield loop
    assert not loop.failed
    assert not loop.thread.is_alive()


@pytest.mark.parametrize("celery", [False, True])
def test_every_job_is_done_and_one_that_failed_comes_back_after_its_lease(celery, request):
    jobs = Jobs(range(12))
    jobs.failing = {3}
    with working(jobs, request.getfixturevalue("redis_url") if celery else None):
        eventually(lambda: set(jobs.done) == set(range(12)), 20)


def test_the_queue_stays_short_and_a_flush_loses_no_job(redis_url):
    jobs, server = Jobs(range(10)), redis.Redis.from_url(redis_url)
    jobs.may_finish.clear()
    with working(jobs, redis_url):
        eventually(lambda: server.hlen("hearthlog:tasks:jobs:unacked") == 2, 20)
        eventually(lambda: server.llen("hearthlog:tasks:jobs") == 2, 20)
        assert sum(due_us == 0 for due_us in jobs.due_us.values()) >= 4
        server.flushall()
        jobs.may_finish.set()
        eventually(lambda: set(jobs.done) == set(range(10)), 20)


def test_work_goes_on_after_redis_restarts():
    jobs, port = Jobs([1]), free_port()
    with working(jobs, f"redis://127.0.0.1:{port}/0") as loop:
        with redis_server(port):
            eventually(lambda: 1 in jobs.done, 20)
        eventually(lambda: not loop.ready, 20)
        jobs.due_us[2] = 0
        with redis_server(port):
            eventually(lambda: 2 in jobs.done, 30)
