"""Gives each request an id, a log line and its metrics, and turns what escapes it into a problem document."""

import logging
import re
import secrets
import time

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hearthlog.runtime import metrics
from hearthlog.runtime.logs import request_id
from hearthlog.web.problems import problem_of

log = logging.getLogger(__name__)

_GIVEN_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_CLIENT_LEFT = 499


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        own_id = given if _GIVEN_ID.fullmatch(given) else secrets.token_hex(8)
        request_id.set(own_id)
        status, started = 0, time.perf_counter()

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [
                    *message["headers"],
                    (b"x-request-id", own_id.encode()),
                    (b"x-content-type-options", b"nosniff"),
                    (b"cache-control", b"no-store"),
                ]
            await send(message)

        try:
            await self._app(scope, receive, sending)
        except ClientDisconnect:
            status = _CLIENT_LEFT
        except Exception as error:
            if status:
                raise
            await problem_of(error)(scope, receive, sending)
        if scope["path"].startswith("/v1"):
            _record(scope, status, time.perf_counter() - started)
        return None


def _record(scope: Scope, status: int, seconds: float) -> None:
    # The route's pattern, since its path holds the home's id.
    route = getattr(scope.get("route"), "path", "none")
    method = scope["method"] if scope["method"] in _METHODS else "other"
    metrics.requests.labels(method, route, status).inc()
    metrics.request_seconds.labels(route).observe(seconds)
    # A fleet's hubs would fill the log with lines that say only "202".
    level = logging.DEBUG if status == 202 else logging.INFO
    log.log(
        level,
        "request",
        extra={"method": method, "route": route, "status": status, "seconds": round(seconds, 4)},
    )
