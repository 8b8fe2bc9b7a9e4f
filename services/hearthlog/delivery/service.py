"""The loops of the delivery service. Any number of replicas may run them."""

from hearthlog.delivery.chase import Chase
from hearthlog.delivery.dispatch import dispatches
from hearthlog.delivery.relay import Relay
from hearthlog.delivery.trimming import Trimming
from hearthlog.runtime import metrics
from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop


def loops(context: Context) -> list[Loop]:
    for outcome in ("delivered", "retried", "failed"):
        metrics.deliveries.labels(outcome)
    return [Relay(context), *dispatches(context), Chase(context), Trimming(context)]
