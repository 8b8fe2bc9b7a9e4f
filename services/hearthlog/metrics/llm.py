"""Sets the gauges of LLM spend, and of the explainer's backlog."""

from hearthlog.core.times import SECOND
from hearthlog.runtime import metrics
from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop
from hearthlog.store import llm_choices, llm_jobs, llm_ledger


class LlmGauges(Loop):
    name = "llm-gauges"
    pause_seconds = 5.0

    def __init__(self, context: Context) -> None:
        self._context = context

    def turn(self) -> None:
        now_us = self._context.now_us()
        with self._context.database.read() as connection:
            spent = llm_ledger.spent(connection, now_us)
            chosen = llm_choices.SECTION.chosen(connection)
            waiting, oldest_us = llm_jobs.backlog(connection)
        budgets = {tenant: one.daily_budget_dollars for tenant, one in chosen.items() if one.enabled}
        metrics.llm_dollars_today.set(sum(spent.values()))
        metrics.llm_budget_dollars.set(sum(budgets.values()))
        used = [spent.get(tenant, 0) / budget for tenant, budget in budgets.items() if budget]
        metrics.llm_budget_used.set(max(used, default=0))
        metrics.due_tasks.labels("explainer").set(waiting)
        metrics.oldest_due_seconds.labels("explainer").set(max(0, now_us - (oldest_us or now_us)) / SECOND)
