"""What the three Grafana dashboards show. `make monitoring` writes their JSON."""

from typing import Literal, NamedTuple


class Panel(NamedTuple):
    title: str
    unit: str
    query: str
    about: str = ""
    kind: Literal["lines", "stacked", "figure"] = "lines"


class Dashboard(NamedTuple):
    title: str
    span: str
    rows: dict[str, list[Panel]]


def _by(labels: str) -> str:
    return f" by ({labels}) " if labels else ""


def rate(metric: str, by: str = "", over: str = "$__rate_interval") -> str:
    return f"sum{_by(by)}(rate(hearthlog_{metric}[{over}]))"


def total(metric: str, by: str = "", over: str = "$__range") -> str:
    return f"sum{_by(by)}(increase(hearthlog_{metric}[{over}]))"


def gauge(metric: str, by: str = "") -> str:
    """The metrics service sets it. Other processes export it too, at zero."""
    return f'max{_by(by)}(hearthlog_{metric}{{component="metrics"}})'


def quantile(part: float, metric: str, by: str = "", over: str = "$__rate_interval") -> str:
    name, brace, labels = metric.partition("{")
    buckets = rate(f"{name}_bucket{brace}{labels}", f"le, {by}" if by else "le", over)
    return f"histogram_quantile({part}, {buckets})"


def mean(metric: str, by: str = "", over: str = "$__rate_interval") -> str:
    return f"{rate(f'{metric}_sum', by, over)} / {rate(f'{metric}_count', by, over)}"


def figure(title: str, unit: str, query: str, about: str = "") -> Panel:
    return Panel(title, unit, query, about=about, kind="figure")


def split(title: str, unit: str, query: str, about: str = "") -> Panel:
    """Parts of a whole, stacked."""
    return Panel(title, unit, query, about=about, kind="stacked")


PIPELINE = Dashboard(
    "Pipeline health",
    "3h",
    {
        "Now": [
            figure("Services up, of 9", "none", "count(component:hearthlog_up:sum)"),
            figure("Events a second", "short", rate('events_total{outcome="accepted"}')),
            figure("Live delay, p95", "s", quantile(0.95, 'timeline_delay_seconds{lane="live"}')),
            figure("Stale homes", "short", gauge("stale_homes"), "Their timelines lack some stored input."),
            figure(
                "Longest wait", "s", gauge("oldest_stale_seconds"), "Of input that no timeline shows yet."
            ),
            figure("Parked", "short", f"sum({gauge('parked_messages', 'topic')})"),
        ],
        "HTTP": [
            split("Requests", "reqps", rate("http_requests_total", "component, status")),
            Panel("Time to answer, p95", "s", quantile(0.95, "http_request_seconds", "route")),
            split("Events a second", "short", rate("events_total", "outcome")),
        ],
        "Stages": [
            Panel("Messages", "ops", rate("stage_messages_total", "stage, outcome")),
            Panel("Time for a batch, p95", "s", quantile(0.95, "stage_batch_seconds", "stage")),
            Panel(
                "Workers busy",
                "percentunit",
                "avg by (stage) (rate(hearthlog_stage_batch_seconds_sum[$__rate_interval]))",
                about="Scale a stage that stays near 100%.",
            ),
            Panel("Event to timeline, p95", "s", quantile(0.95, "timeline_delay_seconds", "lane")),
            Panel("Messages in a batch", "short", mean("stage_batch_size", "stage")),
            Panel("Waits for a store", "ops", rate("stage_outages_total", "stage")),
        ],
        "Queues": [
            Panel("Waiting", "short", gauge("queue_messages", "topic"), about="Backfills go in -bulk."),
            Panel("Oldest message", "s", gauge("queue_oldest_seconds", "topic")),
            Panel(
                "Homes swept up",
                "ops",
                rate('swept_homes_total{component="windowing"}'),
                about="Homes queued again because their message was lost or late.",
            ),
        ],
        "Alerts, webhooks and explanations": [
            Panel("Tasks due", "short", gauge("due_tasks", "service")),
            Panel("Oldest due task", "s", gauge("oldest_due_seconds", "service")),
            split("Webhook attempts", "ops", rate("webhook_deliveries_total", "outcome")),
        ],
        "Processes": [
            Panel("Replicas", "none", 'sum by (component) (up{job="hearthlog"})'),
            split(
                "CPU cores",
                "short",
                'sum by (component) (rate(process_cpu_seconds_total{job="hearthlog"}[$__rate_interval]))',
            ),
            Panel(
                "Memory of the largest replica",
                "bytes",
                'max by (component) (process_resident_memory_bytes{job="hearthlog"})',
            ),
        ],
    },
)

# Episodes end seldom, so these look back an hour, or over the whole range.
_HEARD = 'episode_seconds_total{activity!="no_data"}'
_UNKNOWN = 'episode_seconds_total{activity="unknown"}'
_DOUBTFUL = 'episode_confidence_bucket{le="0.5"}'
_HITS = 'vector_lookups_total{outcome="hit"}'

RECOGNITION = Dashboard(
    "Recognition",
    "24h",
    {
        "Over this range": [
            figure("Homes heard", "short", 'max(hearthlog_homes{state="heard"})', "In the last hour."),
            figure("Episodes finished", "short", total("episode_confidence_count"), "Backfills count too."),
            figure("Unknown", "percentunit", f"{total(_UNKNOWN)} / {total(_HEARD)}", "Of the time heard."),
            figure("Mean confidence", "percentunit", mean("episode_confidence", over="$__range")),
        ],
        "Activities": [
            split(
                "Activity mix",
                "percentunit",
                f"{rate('episode_seconds_total', 'activity', '1h')}"
                f" / scalar({rate('episode_seconds_total', over='1h')})",
                "By the length of the episodes that finished in the hour before.",
            ),
            Panel("Unknown share", "percentunit", f"{rate(_UNKNOWN, over='1h')} / {rate(_HEARD, over='1h')}"),
            Panel(
                "Episodes with confidence up to 0.5",
                "percentunit",
                f"{rate(_DOUBTFUL, over='1h')} / {rate('episode_confidence_count', over='1h')}",
            ),
        ],
        "Homes": [
            split("Heard and silent", "short", gauge("homes", "state"), "Silent: not heard for an hour."),
            split("Open alerts", "short", gauge("open_alerts", "rule")),
            Panel("Alerts in the hour before", "short", total("alerts_total", "rule, change", "1h")),
        ],
        "Encoder": [
            Panel("Cache hits", "percentunit", f"{rate(_HITS)} / {rate('vector_lookups_total')}"),
            split("Texts looked up", "ops", rate("vector_lookups_total", "outcome")),
            Panel("Texts in a batch", "short", mean("encoder_batch_texts", over="1h")),
        ],
    },
)

LLM = Dashboard(
    "LLM cost",
    "24h",
    {
        "Budget": [
            figure("Today, UTC", "currencyUSD", gauge("llm_dollars_today"), "Spent or reserved."),
            figure("All daily budgets", "currencyUSD", gauge("llm_budget_dollars")),
            figure("Fullest tenant's budget", "percentunit", gauge("llm_budget_used_ratio")),
            figure("Over this range", "currencyUSD", total("llm_dollars_total"), "Exact: GET /v1/usage."),
        ],
        "Cost": [
            split("Dollars an hour", "currencyUSD", f"3600 * {rate('llm_dollars_total', 'model, purpose')}"),
            Panel(
                "Dollars a call",
                "currencyUSD",
                f"{rate('llm_dollars_total', 'model')} / {rate('llm_calls_total', 'model')}",
            ),
            split("Tokens a second", "short", rate("llm_tokens_total", "model, direction")),
        ],
        "Calls": [
            split("Calls", "ops", rate("llm_calls_total", "purpose, outcome")),
            Panel("Time for a call, p95", "s", quantile(0.95, "llm_call_seconds", "model")),
            split(
                "Refusals",
                "ops",
                rate("llm_refusals_total", "cause"),
                "Answers kept from readers, and calls not made.",
            ),
        ],
    },
)

DASHBOARDS = {"pipeline": PIPELINE, "recognition": RECOGNITION, "llm": LLM}
