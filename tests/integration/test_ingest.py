import asyncio

import httpx
import pytest

from hearthlog.core.times import SECOND
from hearthlog.ingest.batches import MAX_EVENTS
from hearthlog.ingest.limits import CROWDED_HOMES, CROWDED_REQUESTS_PER_SECOND
from hearthlog.queues.redis_streams import RedisQueue
from hearthlog.store.database import Database
from tests.installation import Installation
from tests.samples import as_json, at, days, on
from tests.servers import free_port

EVENTS = "/v1/homes/flat/events"
GOOD = {"time": "2026-02-01T07:00:00", "sensor": "bed", "state": "on"}


def test_bad_events_are_rejected_by_index_with_the_reason_and_the_rest_are_kept(installation):
    installation.put()
    bad = {
        "before the year 2000": GOOD | {"time": "1970-01-01T00:00:00Z"},
        "in the future": GOOD | {"time": "2136-01-01T00:00:00Z"},
        "not ISO 8601": GOOD | {"time": "yesterday at noon"},
        "date and time": GOOD | {"time": "2026-02-01"},
        "'ajar' is not on": GOOD | {"state": "ajar"},
        "'nan' is not on": GOOD | {"state": "nan"},
        "state must be": GOOD | {"state": None},
        "printable": GOOD | {"sensor": "a\x00b"},
        "is an object": [],
    }
    answer = installation.http.post(EVENTS, json={"events": [GOOD, *bad.values(), GOOD | {"state": 0}]})
    assert (answer.status_code, answer.json()["accepted"]) == (202, 2)
    for index, (cause, rejected) in enumerate(zip(bad, answer.json()["rejected"], strict=True), 1):
        assert rejected["index"] == index and cause in rejected["reason"]


def test_an_event_is_the_same_however_its_time_and_state_are_spelled(installation):
    installation.put()
    local, utc = GOOD | {"time": "2026-07-01T08:00:00"}, GOOD | {"time": "2026-07-01T07:00:00.000Z"}
    events = [local, utc | {"state": "ON"}, local | {"state": 60}, utc | {"state": "60.0"}]
    answer = installation.http.post(EVENTS, json={"events": events}).json()
    assert answer == {"accepted": 2, "duplicates": 2, "rejected": []}


def test_an_id_that_a_home_may_list_is_one_that_an_event_may_name(installation):
    joined = "\u062a\u062e\u062a\u200c\u062e\u0648\u0627\u0628\xa01"
    installation.put({"timezone": "UTC", "sensors": [{"id": joined, "kind": "pressure", "room": "bedroom"}]})
    installation.send(on(joined, "00:10", "07:00"))
    assert [episode["activity"] for episode in installation.timeline()] == ["sleeping"]


def test_a_repeat_makes_no_work(installation):
    installation.put()
    installation.send(days(1))
    installation.settle()
    assert installation.send(days(1))["accepted"] == 0
    assert installation.http.get("/v1/homes/flat/now").json()["pending"] is False


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[" * 100_000, 400),
        (b'{"event": []}', 422),
        (b'{"events": [' + b"0," * MAX_EVENTS + b"0]}", 413),
        (b" " * 9_000_000, 413),
        ([b" " * 1_000_000] * 9, 413),
    ],
    ids=["broken", "deep", "misnamed", "many", "large", "chunked"],
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_bad_body_gets_a_problem_document(installation, body, status):
    installation.put()
    answer = installation.http.post(EVENTS, content=iter(body) if isinstance(body, list) else body)
    assert (answer.status_code, answer.json()["status"]) == (status, status)
    assert answer.headers["content-type"] == "application/problem+json"


def test_heartbeats_extend_the_timeline_and_a_gap_between_them_is_no_data(installation):
    installation.put()
    installation.send(days(1)[:1])
    for time, since in ("02:00", "00:00"), ("03:00", None), ("06:00", "05:00"):
        beat = {"time": f"2026-02-01T{time}", "since": since and f"2026-02-01T{since}"}
        assert installation.http.post("/v1/homes/flat/heartbeat", json=beat).status_code == 202
    spans = [(one["start"][11:16], one["end"][11:16], one["activity"]) for one in installation.timeline()]
    assert spans == [
        ("00:10", "03:00", "sleeping"),
        ("03:00", "05:00", "no_data"),
        ("05:00", "06:00", "sleeping"),
    ]
    backwards = {"time": "2026-02-01T07:00", "since": "2026-02-01T08:00"}
    assert installation.http.post("/v1/homes/flat/heartbeat", json=backwards).status_code == 422


def test_a_tenant_over_its_rate_waits_and_another_does_not(database, embedders):
    installation = Installation(database, embedders, max_events_per_second=2)
    installation.clock_us = at("12:00", day=9)
    other = installation.client("other")
    installation.put()
    installation.put(http=other)
    installation.send(days(1))
    refused = installation.http.post(EVENTS, json=as_json(days(2)))
    assert (refused.status_code, other.post(EVENTS, json=as_json(days(2))).status_code) == (429, 202)
    installation.clock_us += int(refused.headers["Retry-After"]) * SECOND
    assert installation.send(days(2))["accepted"] == len(days(2))


def test_requests_that_come_together_each_get_their_own_answer(installation):
    installation.put()
    installation.put(home_id="next-door")
    bad_beat = {"events": [], "heartbeats": [{"time": "never"}]}
    bodies = [("flat", as_json(days(1))), ("flat", as_json(days(1, 2))), ("next-door", as_json(days(1)))]
    bodies += [("nowhere", as_json(days(1))), ("flat", bad_beat)]

    async def together():
        transport = httpx.ASGITransport(installation.app)
        async with httpx.AsyncClient(transport=transport, headers=dict(installation.http.headers)) as http:
            return await asyncio.gather(
                *(http.post(f"http://test/v1/homes/{home}/events", json=body) for home, body in bodies)
            )

    first, second, other, absent, bad = asyncio.run(together())
    assert first.json()["accepted"] + second.json()["accepted"] == len(days(1, 2))
    assert (other.json()["accepted"], absent.status_code, bad.status_code) == (len(days(1)), 404, 422)


def test_while_the_live_lane_is_crowded_a_flood_is_held_back_for_other_tenants(installation):
    installation.clock_us = at("12:00", day=9)
    other = installation.client("other")
    installation.put()
    installation.put(http=other)
    installation.notifier.live_backlog = CROWDED_HOMES

    def flood():
        return {
            installation.http.post(EVENTS, json={"events": []}).status_code
            for _ in range(CROWDED_REQUESTS_PER_SECOND + 5)
        }

    assert flood() == {202}
    other.post(EVENTS, json={"events": []}).raise_for_status()
    assert flood() == {202, 429}
    assert other.post(EVENTS, json={"events": []}).status_code == 202


def test_a_long_backlog_is_overload(database, embedders):
    installation = Installation(database, embedders, max_backlog=1)
    installation.put()
    installation.send(days(1))
    installation.notifier.turn()
    refused = installation.http.post(EVENTS, json=as_json(days(2)))
    assert refused.status_code == 429 and int(refused.headers["Retry-After"]) > 0


def test_events_are_stored_while_redis_is_away(database, embedders):
    installation = Installation(database, embedders, RedisQueue(f"redis://127.0.0.1:{free_port()}"))
    installation.http.put(
        "/v1/homes/flat", json={"timezone": "UTC", "sensors": [{"id": "a", "kind": "motion", "room": "hall"}]}
    )
    installation.notifier.turn()
    assert [installation.send(days(1))["accepted"] for _ in range(2)] == [len(days(1)), 0]


def test_an_absent_database_is_a_503(installation):
    installation.put()
    absent = Database(f"postgresql://nobody:secret@127.0.0.1:{free_port()}/none")
    installation.context.database.engine = absent.engine
    answer = installation.http.post(EVENTS, json=as_json(days(1)))
    assert (answer.status_code, answer.json()["detail"]) == (
        503,
        "the database is unavailable; try again shortly",
    )
    assert "Retry-After" in answer.headers
    assert [installation.http.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]
