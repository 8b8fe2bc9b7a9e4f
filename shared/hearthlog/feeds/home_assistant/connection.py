"""A connection to Home Assistant. It only ever reads."""

import ssl
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC
from itertools import count
from typing import Any

import httpx
import orjson
from websockets.exceptions import InvalidStatus, InvalidURI, WebSocketException
from websockets.sync.client import ClientConnection, connect

from hearthlog.core.errors import InvalidInput, Unavailable
from hearthlog.core.times import iso

Json = dict[str, Any]

ANSWER_SECONDS = 60
MAX_MESSAGE_BYTES = 128 * 2**20  # a large house's states come as one message
_ENTITIES_A_REQUEST = 40  # they go in the URL


class NoHistory(Unavailable):
    """The history fails, though live changes may still come."""


@dataclass(frozen=True)
class Instance:
    url: str
    token: str = field(repr=False)

    def __post_init__(self) -> None:
        if not self.url.startswith(("http://", "https://")) or "@" in self.url:
            raise InvalidInput("Home Assistant's URL should be like http://homeassistant.local:8123")
        if not (self.token and self.token.isascii() and self.token.isprintable()):
            raise InvalidInput("that is not a Home Assistant access token")

    @contextmanager
    def connected(self) -> Iterator["Connection"]:
        url = self.url.rstrip("/")
        with _outages():
            try:
                # No proxy: the hub is in the house. No queue limit: it drops a client that reads slowly.
                socket = connect(
                    f"ws{url.removeprefix('http')}/api/websocket",
                    proxy=None,
                    max_size=MAX_MESSAGE_BYTES,
                    max_queue=None,
                    close_timeout=2,
                )
            except (InvalidURI, ValueError) as error:
                if isinstance(error, OSError):
                    raise
                raise InvalidInput(f"Home Assistant's URL cannot be used: {error}") from None
        headers = {"Authorization": f"Bearer {self.token}"}
        trust = ssl.create_default_context()  # as the socket's, so SSL_CERT_FILE holds for both
        with (
            socket,
            httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False, verify=trust) as http,
        ):
            connection = Connection(socket, http)
            connection.authenticate(self.token)
            yield connection


class Connection:
    def __init__(self, socket: ClientConnection, http: httpx.Client) -> None:
        self.waiting: deque[Json] = deque()
        """Messages that came while an answer was awaited."""
        self._socket, self._http = socket, http
        self._ids = count(1)

    def authenticate(self, token: str) -> None:
        with _outages():
            self._read(ANSWER_SECONDS)
            self._socket.send(orjson.dumps({"type": "auth", "access_token": token}), text=True)
            if self._read(ANSWER_SECONDS).get("type") != "auth_ok":
                raise InvalidInput(
                    "Home Assistant refused the token; make a long-lived one under Profile, Security"
                )

    def send(self, kind: str, **fields: object) -> int:
        number = next(self._ids)
        with _outages():
            self._socket.send(orjson.dumps({"id": number, "type": kind, **fields}), text=True)
        return number

    def ask(self, kind: str, **fields: object) -> Any:
        """The command's result, or None if this Home Assistant does not have it or allow it."""
        number = self.send(kind, **fields)
        with _outages():
            while (message := self._read(ANSWER_SECONDS)).get("id") != number:
                self.waiting.append(message)
        return (message.get("result") or {}) if message.get("success") else None

    def receive(self, seconds: float) -> Json | None:
        if self.waiting:
            return self.waiting.popleft()
        with _outages():
            try:
                return self._read(seconds)
            except TimeoutError:
                return None

    def _read(self, seconds: float) -> Json:
        message: Json = orjson.loads(self._socket.recv(seconds))
        return message

    def history(self, entities: Sequence[str], start_us: int, end_us: int) -> list[Json]:
        """Whole rows, since `minimal_response` hides those that a restart writes. Empty with no recorder."""
        rows: list[Json] = []
        for first in range(0, len(entities), _ENTITIES_A_REQUEST):
            query = {
                "filter_entity_id": ",".join(entities[first : first + _ENTITIES_A_REQUEST]),
                "end_time": iso(end_us, UTC),
                "no_attributes": "",
            }
            with _outages():
                response = self._http.get(f"/api/history/period/{iso(start_us, UTC)}", params=query)
                if response.status_code == 404:
                    return []
                for own in orjson.loads(response.raise_for_status().content):
                    rows += ({"entity_id": own[0]["entity_id"]} | row for row in own)
        return rows


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except httpx.HTTPStatusError as error:
        raise NoHistory("Home Assistant's history") from Exception(
            f"it answered {error.response.status_code}"
        )
    except httpx.RequestError as error:
        raise NoHistory("Home Assistant's history") from error
    except InvalidStatus as error:
        cause = Exception(f"it answered {error.response.status_code}; is the URL right?")
        raise Unavailable("Home Assistant") from cause
    except (OSError, WebSocketException, orjson.JSONDecodeError) as error:
        raise Unavailable("Home Assistant") from error
