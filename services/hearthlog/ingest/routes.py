"""The routes that hubs call. They read their own bodies, so that one bad event does not refuse the rest."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from hearthlog.ingest.batches import MAX_EVENTS, Batch, Rejected, load_batch, load_json, read_batch
from hearthlog.ingest.limits import Allowances
from hearthlog.runtime import metrics
from hearthlog.store import records, sensors
from hearthlog.web.calls import Call, Caller, HomeId

_TIME = {"type": "string", "format": "date-time", "examples": ["2026-03-01T07:30:00+01:00"]}
_EVENT = {
    "type": "object",
    "required": ["time", "sensor", "state"],
    "properties": {
        "time": _TIME,
        "sensor": {"type": "string", "examples": ["fridge"]},
        "state": {"type": ["string", "number"], "examples": ["on", "off", "unavailable", 1850]},
    },
}
_HEARTBEAT = {"type": "object", "required": ["time"], "properties": {"time": _TIME, "since": _TIME}}
_BATCH = {
    "type": "object",
    "required": ["events"],
    "properties": {
        "events": {"type": "array", "items": _EVENT, "maxItems": MAX_EVENTS},
        "heartbeats": {"type": "array", "items": _HEARTBEAT, "maxItems": MAX_EVENTS},
    },
}


class Receipt(TypedDict):
    accepted: int
    duplicates: int
    rejected: list[Rejected]


def _body(schema: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def build_router(allowances: Allowances) -> APIRouter:
    router = APIRouter(prefix="/v1/homes/{home_id}", tags=["ingest"])

    def store(call: Call, home_id: str, batch: Batch) -> tuple[records.Added, list[Rejected]]:
        allowances.spend(call, sum(map(len, batch)))
        now_us = call.context.now_us()
        with call.changing(home_id) as (connection, home):
            record, rejected = read_batch(batch, home.home.zone, now_us)
            sensors.note_late(connection, home.id, record.events, now_us)
            return records.add(connection, home, record, now_us), rejected

    def store_events(call: Call, home_id: str, body: bytes) -> Receipt:
        batch = load_batch(body)
        added, rejected = store(call, home_id, batch)
        duplicates = len(batch.events) - len(rejected) - added.events
        for outcome, count in (
            ("accepted", added.events),
            ("duplicate", duplicates),
            ("rejected", len(rejected)),
        ):
            metrics.events.labels(outcome).inc(count)
        return {"accepted": added.events, "duplicates": duplicates, "rejected": rejected}

    @router.post("/events", status_code=202, openapi_extra=_body(_BATCH))
    async def send_events(home_id: HomeId, call: Caller, request: Request) -> Receipt:
        """Stores events, in any order, before it answers. Sending one twice does no harm."""
        return await run_in_threadpool(store_events, call, home_id, await request.body())

    @router.post("/heartbeat", status_code=202, openapi_extra=_body(_HEARTBEAT))
    async def send_heartbeat(home_id: HomeId, call: Caller, request: Request) -> Receipt:
        """The hub listened from `since` to `time`, and has sent it all. `since` defaults to the last."""
        batch = Batch([], [load_json(await request.body())])
        added, _ = await run_in_threadpool(store, call, home_id, batch)
        return {"accepted": added.heartbeats, "duplicates": 1 - added.heartbeats, "rejected": []}

    return router
