"""One contract, for both kinds of queue."""

import threading

import pytest
import redis

from hearthlog.core.errors import Unavailable
from hearthlog.queues.in_process import InProcessQueue
from hearthlog.queues.interface import Message, Parked
from hearthlog.queues.redis_streams import GROUP, PREFIX, RedisQueue
from tests.servers import free_port


@pytest.fixture(params=["in-process", "redis"])
def queue(request):
    return (
        InProcessQueue()
        if request.param == "in-process"
        else RedisQueue(request.getfixturevalue("redis_url"))
    )


def messages(topic, *home_ids):
    return [Message(topic, home_id, b"\xff body") for home_id in home_ids]


def taken(queue, **most):
    return [delivery.message for delivery in queue.take(most, 0.01)]


def test_messages_come_once_in_order_and_up_to_each_topics_count(queue):
    queue.put([*messages("bulk", 7, 8), *messages("live", 1, 2, 3)])
    assert taken(queue, live=2, bulk=1) == [*messages("live", 1, 2), *messages("bulk", 7)]
    assert taken(queue, live=9, bulk=9) == [*messages("live", 3), *messages("bulk", 8)]
    assert taken(queue, live=9, bulk=9) == []


def test_a_waiting_worker_gets_a_message_when_it_comes(queue):
    threading.Timer(0.1, queue.put, [messages("live", 1)]).start()
    assert [delivery.message for delivery in queue.take({"live": 1}, 2)] == messages("live", 1)


def test_an_unfinished_message_is_reclaimed_and_its_attempts_are_counted(queue):
    queue.put(messages("live", 1, 2))
    first, second = queue.take({"live": 2}, 0)
    queue.finish([second])
    assert queue.reclaim(["live"], idle_seconds=60) is None
    assert queue.reclaim(["live"], idle_seconds=0) == first._replace(attempts=2)
    assert queue.reclaim(["live"], idle_seconds=0) == first._replace(attempts=3)
    queue.finish([first])
    assert queue.reclaim(["live"], idle_seconds=0) is None


def test_the_backlog_holds_a_message_until_it_is_finished(queue):
    queue.put(messages("live", 1, 2, 3))
    deliveries = queue.take({"live": 2}, 0)
    assert [backlog.messages for backlog in queue.backlogs(["live", "other"])] == [3, 0]
    queue.finish(deliveries)
    assert queue.backlogs(["live"])[0].messages == 1
    queue.finish(queue.take({"live": 2}, 0))
    assert queue.backlogs(["live"]) == [(0, 0)]


def test_a_home_is_parked_once_until_it_is_unparked(queue):
    for parked in (
        Parked("live", 1, "old", 1.0),
        Parked("live", 1, "new", 2.0),
        Parked("live", 2, "other", 3.0),
    ):
        queue.park(parked)
    queue.unpark([2])
    assert queue.parked() == [Parked("live", 1, "new", 2.0)]


def test_redis_is_usable_straight_after_a_flush(redis_url):
    queue = RedisQueue(redis_url)
    queue.put(messages("live", 1))
    lost = queue.take({"live": 1}, 0)
    redis.from_url(redis_url).flushall()
    queue.finish(lost)
    queue.put(messages("live", 2))
    assert taken(queue, live=1) == messages("live", 2)


def test_trimming_keeps_the_lag_that_autoscalers_read(redis_url):
    queue = RedisQueue(redis_url)
    queue.put(messages("live", 1, 2, 3, 4, 5))
    queue.finish(queue.take({"live": 2}, 0))
    (group,) = redis.from_url(redis_url, decode_responses=True).xinfo_groups(PREFIX + "live")
    assert (group["name"], group["lag"]) == (GROUP, 3)


def test_an_absent_redis_is_an_outage():
    with pytest.raises(Unavailable, match="Redis"):
        RedisQueue(f"redis://127.0.0.1:{free_port()}").put(messages("live", 1))
