"""The loops of the metrics service."""

from hearthlog.metrics.alerts import AlertGauges
from hearthlog.metrics.delivery import DeliveryGauges
from hearthlog.metrics.llm import LlmGauges
from hearthlog.metrics.pipeline import FleetGauges, QueueGauges
from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop


def loops(context: Context) -> list[Loop]:
    return [gauges(context) for gauges in (QueueGauges, FleetGauges, AlertGauges, DeliveryGauges, LlmGauges)]
