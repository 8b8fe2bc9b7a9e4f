"""Runs jobs whose due times live in the database: through Celery with Redis, and on threads without."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from hearthlog.core.errors import Unavailable
from hearthlog.core.times import SECOND
from hearthlog.runtime import metrics
from hearthlog.runtime.context import Context
from hearthlog.runtime.logs import where
from hearthlog.runtime.loops import Loop

log = logging.getLogger(__name__)

Claim = Callable[[int, int], Sequence[int]]
"""Given a count and a time, gives at most that many due jobs' ids, and makes them due again at that time."""

IDLE_SECONDS = 0.5
STALLED_AFTER_SECONDS = 15
REDIS_TIMEOUT_SECONDS = 5


class Tasks(Loop):
    """`run` does one job within `longest_seconds`, and is safe to run twice, also at the same time.

    A job is over when `run` has removed it or given it a new due time. One that raised, or whose message or
    worker was lost, comes due again when its lease ends: three times `longest_seconds` after its claim.
    """

    def __init__(
        self,
        context: Context,
        queue: str,
        claim: Claim,
        run: Callable[[int], None],
        *,
        longest_seconds: float,
        concurrency: int = 4,
    ) -> None:
        self.name = queue
        self._context, self._claim, self._run = context, claim, run
        self._concurrency = concurrency
        self._lease_seconds = 3 * longest_seconds
        self._began_at: dict[int, float] = {}
        """By thread, for the jobs that are running here."""
        self._progress_at = time.monotonic()
        self._progressed = threading.Event()
        self._workers: _Threads | _Celery | None = None

    def turn(self) -> None:
        try:
            self._feed(self._working())
        except Unavailable:
            self._progress_at = time.monotonic()
            raise

    def close(self) -> None:
        """Waits for the jobs that are running."""
        if self._workers:
            self._workers.stop()
            self._workers = None

    def _feed(self, workers: "_Threads | _Celery") -> None:
        self._progressed.clear()
        waiting, running = workers.waiting(), list(self._began_at.values())
        now = time.monotonic()
        if running and now - min(running) > self._lease_seconds + STALLED_AFTER_SECONDS:
            workers.abandon()
            self._workers = None
            raise RuntimeError("a job has outlasted its lease, and only a restart frees its thread")
        if not waiting or len(running) == self._concurrency:
            self._progress_at = now
        elif now - self._progress_at > STALLED_AFTER_SECONDS:
            log.warning("replacing a worker that takes no jobs", extra={"loop": self.name})
            workers.abandon()
            self._workers = None
            return
        if (room := self._concurrency - waiting) > 0:
            for job_id in self._claim(room, self._context.now_us() + round(self._lease_seconds * SECOND)):
                workers.send(job_id)
        self._progressed.wait(IDLE_SECONDS)

    def _working(self) -> "_Threads | _Celery":
        if self._workers and not self._workers.alive:
            self.close()
        if not self._workers:
            url = self._context.settings.redis
            self._progress_at = time.monotonic()
            self._workers = (
                _Celery(url.get_secret_value(), self.name, self._do, self._concurrency, self._lease_seconds)
                if url
                else _Threads(self.name, self._do, self._concurrency)
            )
        return self._workers

    def _do(self, job_id: int) -> None:
        self._began_at[threading.get_ident()] = self._progress_at = time.monotonic()
        self._progressed.set()
        try:
            self._run(job_id)
        except Unavailable:
            metrics.outages.labels(self.name).inc()
        except Exception as error:
            log.exception("a job failed in %s", where(error), extra={"loop": self.name, "job": job_id})
        finally:
            self._progress_at = time.monotonic()
            del self._began_at[threading.get_ident()]
            self._progressed.set()


class _Threads:
    alive = True

    def __init__(self, queue: str, do: Callable[[int], None], concurrency: int) -> None:
        self._do = do
        self._pool = ThreadPoolExecutor(concurrency, thread_name_prefix=queue)
        self._waiting: list[int] = []

    def waiting(self) -> int:
        return len(self._waiting)

    def send(self, job_id: int) -> None:
        self._waiting.append(job_id)
        self._pool.submit(lambda: self._do(self._waiting.pop(0)))

    def abandon(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def stop(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class _Celery:
    """Workers are known to stall after a reconnect, so these never do. They end, and new ones are made."""

    def __init__(
        self, url: str, queue: str, do: Callable[[int], None], concurrency: int, lease_seconds: float
    ) -> None:
        import redis
        from celery import Celery

        self._queue = f"hearthlog:tasks:{queue}"
        timeouts: dict[str, Any] = dict.fromkeys(
            ("socket_timeout", "socket_connect_timeout"), REDIS_TIMEOUT_SECONDS
        )
        self._redis = redis.Redis.from_url(url, **timeouts)
        self.waiting()
        self._app = Celery(queue, broker=url, set_as_current=False)
        self._app.conf.update(
            task_default_queue=self._queue,
            task_acks_late=True,
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            broker_connection_retry=False,
            broker_connection_retry_on_startup=False,
            broker_transport_options={
                **timeouts,
                "visibility_timeout": lease_seconds,
                # Celery's own names are shared by all queues, and with them the shortest timeout.
                **{f"unacked{part}_key": f"{self._queue}:unacked{part}" for part in ("", "_index", "_mutex")},
            },
        )

        def job(job_id: int) -> None:
            do(job_id)

        self._task = self._app.task(job, name=queue, shared=False)
        # One for each thread: with Celery's pool of threads, a full worker sees a free one seconds late.
        self._workers = [
            self._app.WorkController(
                hostname=f"{queue}@{secrets.token_hex(4)}",
                pool_cls="solo",
                concurrency=1,
                use_eventloop=False,  # there is only one of those in a process
                without_heartbeat=True,
                without_mingle=True,
                without_gossip=True,
            )
            for _ in range(concurrency)
        ]
        self._threads = [
            threading.Thread(target=self._work, args=[one], name=queue, daemon=True) for one in self._workers
        ]
        for thread in self._threads:
            thread.start()

    def _work(self, worker: Any) -> None:
        from celery.exceptions import WorkerShutdown

        self._app.set_current()  # for this thread
        with suppress(WorkerShutdown):  # ours, reaching a worker that had already lost its connection
            worker.start()

    @property
    def alive(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def waiting(self) -> int:
        import redis

        try:
            return int(self._redis.llen(self._queue))
        except redis.RedisError as error:
            raise Unavailable("Redis") from error

    def send(self, job_id: int) -> None:
        import redis
        from kombu.exceptions import OperationalError

        try:
            self._task.delay(job_id)
        except (OperationalError, redis.RedisError) as error:
            raise Unavailable("Redis") from error

    def abandon(self) -> None:
        from celery.exceptions import WorkerShutdown

        def shut_down() -> None:
            raise WorkerShutdown(0)

        # On the worker's own thread, which is the only one that may close its connection.
        for worker in self._workers:
            worker.consumer.call_soon(shut_down)

    def stop(self) -> None:
        self.abandon()
        for thread in self._threads:
            thread.join()
        self._app.close()
        self._redis.close()
