"""Every error, as an RFC 9457 problem document."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from hearthlog.core.errors import InvalidInput, Unavailable, describe_faults

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
EXPECTED = (HTTPException, RequestValidationError, InvalidInput, Unavailable)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    statuses: {"description": meaning, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for statuses, meaning in {
        "4XX": "The request was refused, and `detail` says why. After a 429, wait for `Retry-After`.",
        "503": "The database is away. Nothing was stored: send it again after `Retry-After`.",
    }.items()
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    detail = detail.encode(errors="replace").decode()  # it may quote half of a surrogate pair
    document = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(document.model_dump(), status, headers, MEDIA_TYPE)


def slow_down(detail: str, seconds: int = 1) -> HTTPException:
    return HTTPException(429, detail, {"Retry-After": str(seconds)})


def problem_of(error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        if isinstance(error.body, bytes):
            return problem(415, "send JSON, with Content-Type: application/json")
        return problem(422, describe_faults(error.errors()))
    if isinstance(error, InvalidInput):
        return problem(422, str(error))
    if isinstance(error, Unavailable):
        log.warning(error.in_full())
        return problem(503, f"{error}; try again shortly", {"Retry-After": "2"})
    log.error("a request failed", exc_info=error)
    return problem(500, "this is our fault; the X-Request-Id header finds it in the logs")


async def handle(_: Request, error: Exception) -> JSONResponse:
    return problem_of(error)
