"""Lets requests that come together share one trip to the database."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Generic, TypeVar

from starlette.concurrency import run_in_threadpool

Item = TypeVar("Item")
Result = TypeVar("Result")

LULL_SECONDS = 0.012
OVERLAP_LASTS_SECONDS = 0.25
FULL_ENOUGH = 24
MOST = 256


class Batcher(Generic[Item, Result]):
    """Runs `work` on a thread, one batch at a time, with whatever has come meanwhile.

    Once requests overlap, it waits up to `gather_seconds` while more keep coming. One alone never waits.
    """

    def __init__(
        self, work: Callable[[Sequence[Item]], Sequence[Result | Exception]], gather_seconds: float = 0
    ) -> None:
        self._work = work
        self._gather_seconds = gather_seconds
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None
        self._overlap_until = 0.0

    async def __call__(self, item: Item) -> Result:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), context=Context())
        return await future

    async def _drain(self) -> None:
        while self._waiting:
            await self._gather()
            batch, self._waiting = self._waiting[:MOST], self._waiting[MOST:]
            try:
                results = await run_in_threadpool(self._work, [item for item, _ in batch])
            except Exception as error:
                results = [error] * len(batch)
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)
            if len(batch) > 1 or self._waiting:
                self._overlap_until = time.monotonic() + OVERLAP_LASTS_SECONDS

    async def _gather(self) -> None:
        now, seen = time.monotonic(), 0
        deadline = now + self._gather_seconds * (now < self._overlap_until)
        while seen < len(self._waiting) < FULL_ENOUGH and time.monotonic() < deadline:
            seen = len(self._waiting)
            await asyncio.sleep(LULL_SECONDS)
