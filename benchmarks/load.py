"""Sends requests over bare sockets: httpx would cost more CPU than the server that it is measuring."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import uvloop

from benchmarks.fleet import Request
from hearthlog.core.times import SECOND

_LENGTH = re.compile(rb"content-length: (\d+)")
_RETRY_AFTER = re.compile(rb"retry-after: (\d+)")
PATIENCE_SECONDS = 180

OnDue = Callable[[Request, float], None]


@dataclass
class Sender:
    """Like a hub, it sends a request again until it gets a 2xx. `statuses` counts all answers; 0 is none."""

    url: str
    key: str
    connections: int = 64
    statuses: Counter[int] = field(default_factory=Counter)

    def send(self, requests: Iterable[Request]) -> None:
        """As fast as they are answered."""
        uvloop.run(self._run(requests, None, lambda *_: None, 1))

    def play(self, requests: Iterable[Request], start_us: int, on_due: OnDue, speed: float = 1) -> None:
        """Each at its own time after `start_us`, whether or not earlier ones have been answered."""
        uvloop.run(self._run(requests, start_us, on_due, speed))

    async def _run(
        self, requests: Iterable[Request], start_us: int | None, on_due: OnDue, speed: float
    ) -> None:
        waiting: asyncio.Queue[Request | None] = asyncio.Queue(self.connections if start_us is None else 0)
        started = time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            for _ in range(self.connections):
                tasks.create_task(self._connection(waiting))
            for request in requests:
                if start_us is not None:
                    due = started + (request.time_us - start_us) / SECOND / speed
                    await asyncio.sleep(due - time.monotonic())
                    on_due(request, due)
                await waiting.put(request)
            for _ in range(self.connections):
                await waiting.put(None)

    async def _connection(self, waiting: asyncio.Queue[Request | None]) -> None:
        host, port = self.url.removeprefix("http://").split(":")
        streams = None
        while request := await waiting.get():
            deadline = time.monotonic() + PATIENCE_SECONDS
            while True:
                try:
                    streams = streams or await asyncio.open_connection(host, int(port))
                    status, head, body = await self._exchange(request, *streams)
                except (OSError, EOFError):
                    streams, status, head, body = None, 0, b"", b""
                self.statuses[status] += 1
                if 200 <= status < 300:
                    break
                if status not in (0, 429, 503) or time.monotonic() > deadline:
                    raise RuntimeError(f"{request.route} got {status}: {body!r}")
                asked = _RETRY_AFTER.search(head)
                await asyncio.sleep(int(asked[1]) if asked else 0.5)
        if streams:
            streams[1].close()

    async def _exchange(
        self, request: Request, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> tuple[int, bytes, bytes]:
        writer.write(
            f"{request.method} /v1/homes/{request.home_id}{request.route} HTTP/1.1\r\nHost: hearthlog\r\n"
            f"Authorization: Bearer {self.key}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(request.body)}\r\n\r\n".encode()
            + request.body
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return int(head[9:12]), head, await reader.readexactly(int(length[1]) if length else 0)
