"""The calls. Each is safe to repeat, so each is repeated while the server says "not now"."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Self
from urllib.parse import quote

import httpx
import orjson

from hearthlog.core.episodes import EpisodeJson
from hearthlog.core.errors import InvalidInput, Unavailable
from hearthlog.core.events import Event, Record
from hearthlog.core.homes import Home
from hearthlog.core.reports import ImportReport, SensorJson
from hearthlog.core.times import iso

BATCH = 5000
MAX_WAIT_SECONDS = 3600
_NOT_NOW = (429, 502, 503, 504)


class Refused(InvalidInput):
    """The server turned a request down for good."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(f"the server answered {status}: {detail}")
        self.status = status


class Busy(Unavailable):
    """The server is away or overloaded. `wait_seconds` is what it asked for with Retry-After, or else 1."""

    def __init__(self, wait_seconds: float) -> None:
        super().__init__("the server")
        self.wait_seconds = wait_seconds


@dataclass
class Receipt:
    accepted: int = 0
    duplicates: int = 0
    rejected: list[tuple[Event, str]] = field(default_factory=list)


class Client:
    """A call raises Busy after `patience_seconds` of outage or overload, and Refused at once."""

    def __init__(self, url: str, key: str, *, patience_seconds: float = 30) -> None:
        if not url.startswith(("http://", "https://")):
            raise InvalidInput(f"{url!r} is not a URL such as http://127.0.0.1:8000")
        if not (key.isascii() and key.strip().isprintable() and key.strip()):
            raise InvalidInput("that is not an API key; make one with `hearthlog keys create`")
        headers = {"Authorization": f"Bearer {key.strip()}", "Content-Type": "application/json"}
        try:
            self._http = httpx.Client(base_url=url, headers=headers, timeout=httpx.Timeout(60, connect=5))
        except httpx.InvalidURL as error:
            raise InvalidInput(f"the server's URL cannot be used: {error}") from None
        self._patience_seconds = patience_seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def put_home(self, home_id: str, home: Home) -> list[str] | None:
        """Gives the activities that its sensors cannot show, if they are known yet."""
        cannot_show: list[str] | None = self._call("PUT", home_id, "", home.model_dump(mode="json"))[
            "cannot_show"
        ]
        return cannot_show

    def has_home(self, home_id: str) -> bool:
        """By sending no events, which a hub's key may do too."""
        try:
            self._call("POST", home_id, "/events", {"events": []})
        except Refused as error:
            if error.status != 404:
                raise
            return False
        return True

    def send(self, home_id: str, record: Record) -> Receipt:
        """The events in order of time, and then the heartbeats that vouch for them."""
        events, receipt = sorted(record.events), Receipt()
        for first in range(0, len(events), BATCH):
            batch = events[first : first + BATCH]
            rows = [
                {"time": iso(time_us, UTC), "sensor": sensor, "state": state}
                for time_us, sensor, state in batch
            ]
            answer = self._call("POST", home_id, "/events", {"events": rows})
            receipt.accepted += answer["accepted"]
            receipt.duplicates += answer["duplicates"]
            receipt.rejected += [(batch[one["index"]], one["reason"]) for one in answer["rejected"]]
        for first in range(0, len(record.heartbeats), BATCH):
            beats = [
                {"time": iso(time_us, UTC), "since": since_us and iso(since_us, UTC)}
                for time_us, since_us in record.heartbeats[first : first + BATCH]
            ]
            self._call("POST", home_id, "/events", {"events": [], "heartbeats": beats})
        return receipt

    def import_file(
        self, home_id: str, data: bytes, *, dry_run: bool = False, day_first: bool | None = None
    ) -> ImportReport:
        """Uploads a file in any form that `recognize` reads."""
        options = {"dry_run": dry_run, "day_first": day_first}
        query = {name: str(value).lower() for name, value in options.items() if value is not None}
        report: ImportReport = self._call("POST", home_id, "/imports", data, query)
        return report

    def sensors(self, home_id: str) -> list[SensorJson]:
        found: list[SensorJson] = self._call("GET", home_id, "/sensors")["sensors"]
        return found

    def timeline(
        self, home_id: str, start: str | None = None, end: str | None = None
    ) -> Iterator[EpisodeJson]:
        query = {name: value for name, value in (("start", start), ("end", end)) if value}
        while True:
            page = self._call("GET", home_id, "/timeline", query=query)
            yield from page["episodes"]
            if not page["next"]:
                return
            query["cursor"] = page["next"]

    def now(self, home_id: str) -> EpisodeJson | None:
        episode: EpisodeJson | None = self._call("GET", home_id, "/now")["episode"]
        return episode

    def wait(self, home_id: str, seconds: float = 600) -> None:
        """Until the timeline reflects all that was sent."""
        deadline = time.monotonic() + seconds
        while self._call("GET", home_id, "/now")["pending"]:
            if time.monotonic() > deadline:
                raise Unavailable("the timeline")
            time.sleep(0.1)

    def _call(
        self, method: str, home_id: str, path: str, body: object = None, query: dict[str, str] | None = None
    ) -> Any:
        url = f"/v1/homes/{quote(home_id, safe='')}{path}"
        content = body if body is None or isinstance(body, bytes) else orjson.dumps(body)
        deadline = time.monotonic() + self._patience_seconds
        while True:
            try:
                response = self._http.request(method, url, content=content, params=query)
                if response.status_code not in _NOT_NOW:
                    return _answer(response)
                cause = Exception(f"it answered {response.status_code}: {_detail(response)}")
                wait_seconds = _asked_wait(response.headers.get("Retry-After", ""))
            except httpx.RequestError as error:
                cause, wait_seconds = error, 1
            if time.monotonic() + wait_seconds > deadline:
                raise Busy(wait_seconds) from cause
            time.sleep(wait_seconds)


def _asked_wait(retry_after: str) -> float:
    """The header holds seconds or, from some proxies, a date."""
    date = parsedate_tz(retry_after)
    seconds = mktime_tz(date) - time.time() if date else float(retry_after) if retry_after.isdecimal() else 1
    return min(max(seconds, 1), MAX_WAIT_SECONDS)


def _answer(response: httpx.Response) -> Any:
    if not (response.is_success and response.headers.get("Content-Type") == "application/json"):
        raise Refused(response.status_code, _detail(response))
    return orjson.loads(response.content)


def _detail(response: httpx.Response) -> str:
    is_problem = response.headers.get("Content-Type") == "application/problem+json"
    return str(response.json()["detail"]) if is_problem else "this does not look like hearthlog"
