# For `promtool test rules`. Each case has a healthy series beside the ailing one, or is healthy at first.
rule_files: [../../../deploy/prometheus/rules.yml]
evaluation_interval: 1m
tests:
  - name: a service is down when it has no replica that answers, or none at all
    interval: 1m
    input_series:
      - {series: 'up{job="hearthlog", component="ingest", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="ingest", instance="b"}', values: 0x30}
      - {series: 'up{job="hearthlog", component="api", instance="a"}', values: 1x10 0x20}
      - {series: 'up{job="hearthlog", component="windowing", instance="a"}', values: 1x10 stale}
      - {series: 'up{job="hearthlog", component="embedding", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="classifier", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="explainer", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="alerts", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="delivery", instance="a"}', values: 1x30}
      - {series: 'up{job="hearthlog", component="metrics", instance="a"}', values: 1x30}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogServiceDown", alertstate="firing"})
        eval_time: 14m
      - expr: count by (component) (ALERTS{alertname="HearthlogServiceDown", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{component="api"}', value: 1}, {labels: '{component="windowing"}', value: 1}]

  - name: one restart is not a loop of them
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="hearthlog", component="api"}', values: 1x5 2x5}
      - {series: 'process_start_time_seconds{job="hearthlog", component="alerts"}', values: 1+60x10}
    promql_expr_test:
      - expr: count by (component) (ALERTS{alertname="HearthlogServiceRestarting", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{component="alerts"}', value: 1}]

  - name: a brief outage is waited out
    interval: 1m
    input_series:
      - {series: 'hearthlog_stage_outages_total{component="ingest"}', values: 0x7 60x3}
      - {series: 'hearthlog_stage_outages_total{component="classifier"}', values: 0+60x10}
    promql_expr_test:
      - expr: count by (component) (ALERTS{alertname="HearthlogStoreUnreachable", alertstate="firing"})
        eval_time: 9m
        exp_samples: [{labels: '{component="classifier"}', value: 1}]

  - name: failures count as a share of a service's requests
    interval: 1m
    input_series:
      - {series: 'hearthlog_http_requests_total{component="ingest", status="202"}', values: 0+1000x20}
      - {series: 'hearthlog_http_requests_total{component="ingest", status="503"}', values: 0+10x20}
      - {series: 'hearthlog_http_requests_total{component="api", status="200"}', values: 0+100x20}
      - {series: 'hearthlog_http_requests_total{component="api", status="500"}', values: 0+10x20}
    promql_expr_test:
      - expr: count by (component) (ALERTS{alertname="HearthlogRequestsFailing", alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{component="api"}', value: 1}]

  - name: refusals matter at ingest only
    interval: 1m
    input_series:
      - {series: 'hearthlog_http_requests_total{component="api", status="404"}', values: 0+1000x60}
      - {series: 'hearthlog_http_requests_total{component="ingest", status="202"}', values: 0+100x60}
      - {series: 'hearthlog_http_requests_total{component="ingest", status="401"}', values: 0x30 0+50x30}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogHubsTurnedAway", alertstate="firing"})
        eval_time: 30m
      - expr: count(ALERTS{alertname="HearthlogHubsTurnedAway", alertstate="firing"})
        eval_time: 60m
        exp_samples: [{labels: '{}', value: 1}]

  - name: other processes' zeros do not hide stale timelines
    interval: 1m
    input_series:
      - {series: 'hearthlog_oldest_stale_seconds{component="api"}', values: 0x30}
      - {series: 'hearthlog_oldest_stale_seconds{component="metrics"}', values: 0+60x30}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogTimelinesStale", alertstate="firing"})
        eval_time: 18m
      - expr: count(ALERTS{alertname="HearthlogTimelinesStale", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a slow backfill is not a slow timeline
    interval: 1m
    input_series:
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="bulk", le="30"}', values: 0x60}
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="bulk", le="300"}', values: 0+100x60}
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="bulk", le="+Inf"}', values: 0+100x60}
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="live", le="30"}', values: 0+10x30 300x30}
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="live", le="300"}', values: 0+10x60}
      - {series: 'hearthlog_timeline_delay_seconds_bucket{lane="live", le="+Inf"}', values: 0+10x60}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogTimelinesSlow", alertstate="firing"})
        eval_time: 30m
      - expr: count(ALERTS{alertname="HearthlogTimelinesSlow", alertstate="firing"})
        eval_time: 60m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a backfill may wait in its queue
    interval: 1m
    input_series:
      - {series: 'hearthlog_queue_oldest_seconds{topic="windowing"}', values: 5x10}
      - {series: 'hearthlog_queue_oldest_seconds{topic="windowing-bulk"}', values: 900x10}
      - {series: 'hearthlog_queue_oldest_seconds{topic="classifier"}', values: 0+60x10}
    promql_expr_test:
      - expr: count by (topic) (ALERTS{alertname="HearthlogQueueStuck", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{topic="classifier"}', value: 1}]

  - name: the alert outlasts a parked home's next try
    interval: 1m
    input_series:
      - {series: 'hearthlog_parked_messages{topic="windowing"}', values: 0x20}
      - {series: 'hearthlog_parked_messages{topic="classifier"}', values: 1x5 0x15}
    promql_expr_test:
      - expr: count by (topic) (ALERTS{alertname="HearthlogMessagesParked", alertstate="firing"})
        eval_time: 7m
        exp_samples: [{labels: '{topic="classifier"}', value: 1}]
      - expr: count(ALERTS{alertname="HearthlogMessagesParked", alertstate="firing"})
        eval_time: 15m

  - name: overdue work names its service
    interval: 1m
    input_series:
      - {series: 'hearthlog_oldest_due_seconds{service="delivery"}', values: 30x20}
      - {series: 'hearthlog_oldest_due_seconds{service="alerts"}', values: 0+60x20}
    promql_expr_test:
      - expr: count by (service) (ALERTS{alertname="HearthlogTasksOverdue", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{service="alerts"}', value: 1}]

  - name: some retries are usual
    interval: 1m
    input_series:
      - {series: 'hearthlog_webhook_deliveries_total{outcome="delivered"}', values: 0+10x60 600x70}
      - {series: 'hearthlog_webhook_deliveries_total{outcome="retried"}', values: 0+2x130}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogWebhooksFailing", alertstate="firing"})
        eval_time: 60m
      - expr: count(ALERTS{alertname="HearthlogWebhooksFailing", alertstate="firing"})
        eval_time: 130m
        exp_samples: [{labels: '{}', value: 1}]

  - name: each model is judged by its own calls
    interval: 1m
    input_series:
      - {series: 'hearthlog_llm_calls_total{model="a", outcome="ok"}', values: 0+90x30}
      - {series: 'hearthlog_llm_calls_total{model="a", outcome="timeout"}', values: 0+9x30}
      - {series: 'hearthlog_llm_calls_total{model="b", outcome="timeout"}', values: 0+1x30}
    promql_expr_test:
      - expr: count by (model) (ALERTS{alertname="HearthlogLlmFailing", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{model="b"}', value: 1}]

  - name: a budget is nearly spent past nine tenths
    interval: 1m
    input_series:
      - {series: 'hearthlog_llm_budget_used_ratio', values: 0.8x10 0.95x10}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogLlmBudgetNearlySpent", alertstate="firing"})
        eval_time: 10m
      - expr: count(ALERTS{alertname="HearthlogLlmBudgetNearlySpent", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{}', value: 1}]
