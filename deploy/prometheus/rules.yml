# After a change here, `make monitoring` writes the production overlay's PrometheusRule again.
# Every process exports each gauge without labels, at zero unless it is the metrics service: hence `max`.
groups:
  - name: hearthlog-services
    rules:
      - record: component:hearthlog_up:sum
        expr: sum by (component) (up{job="hearthlog"}) > 0

      - alert: HearthlogServiceDown
        # By name, since a service with no replica has no target that could be down.
        expr: |
          absent(component:hearthlog_up:sum{component="ingest"})
          or absent(component:hearthlog_up:sum{component="api"})
          or absent(component:hearthlog_up:sum{component="windowing"})
          or absent(component:hearthlog_up:sum{component="embedding"})
          or absent(component:hearthlog_up:sum{component="classifier"})
          or absent(component:hearthlog_up:sum{component="explainer"})
          or absent(component:hearthlog_up:sum{component="alerts"})
          or absent(component:hearthlog_up:sum{component="delivery"})
          or absent(component:hearthlog_up:sum{component="metrics"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.component }} answers.
          runbook: |
            Read its log. If it is waiting for `hearthlog migrate`, read the migration's log.
            If it was killed for memory, raise its limit.
            What was accepted is stored, and is worked off when the service is back.

      - alert: HearthlogServiceRestarting
        expr: max by (component) (changes(process_start_time_seconds{job="hearthlog"}[30m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.component }} has restarted {{ $value }} times in half an hour."
          runbook: |
            In the log of its previous run, the line `stopping` names the loop and the error.
            With no such line it was killed, for memory or by its liveness probe.
            If this began with an upgrade, go back to the previous image.

      - alert: HearthlogStoreUnreachable
        expr: sum by (component) (rate(hearthlog_stage_outages_total[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.component }} keeps waiting for PostgreSQL, Redis or its encoder."
          runbook: |
            Its log line `waiting` says which, and why. Restarting the service will not help.
            For PostgreSQL, check the disk and max_connections. Hubs get 503 meanwhile, and must send again.
            Redis may be restarted or flushed at any time: nothing is lost.

      - alert: HearthlogRequestsFailing
        expr: |
          sum by (component) (rate(hearthlog_http_requests_total{status=~"5.."}[5m]))
          / sum by (component) (rate(hearthlog_http_requests_total[5m])) > 0.02
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.component }} fails {{ $value | humanizePercentage }} of its requests."
          runbook: |
            On the pipeline dashboard, see which status it is.
            A 503 is the database or overload: check PostgreSQL, then add replicas.
            A 500 is a fault: report the log line, which has the request's id and the stack.

      - alert: HearthlogHubsTurnedAway
        expr: |
          sum(rate(hearthlog_http_requests_total{component="ingest", status=~"4.."}[5m]))
          / sum(rate(hearthlog_http_requests_total{component="ingest"}[5m])) > 0.1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: ingest turns away {{ $value | humanizePercentage }} of its requests.
          runbook: |
            On the pipeline dashboard, see which status it is.
            A 429 is a tenant over its rate, or a pipeline that is behind: scale the stage with the longest queue.
            A 401 after keys were rotated means that hubs still hold a revoked one.

  - name: hearthlog-pipeline
    rules:
      - alert: HearthlogTimelinesStale
        expr: max(hearthlog_oldest_stale_seconds) > 900
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Stored events have waited {{ $value | humanizeDuration }} to show in a timeline.
          runbook: |
            On the pipeline dashboard, find the queue whose oldest message is oldest.
            If its stage handles nothing, restart it; if it is busy, scale it. A large backfill can do this too.
            If the queues are empty, run `hearthlog parked list`.

      - alert: HearthlogTimelinesSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(hearthlog_timeline_delay_seconds_bucket{lane="live"}[5m]))) > 30
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One live event in twenty takes over {{ $value | humanizeDuration }} to show in its timeline.
          runbook: |
            On the pipeline dashboard, scale the stage whose workers are busy all the time.
            If every stage's batches have slowed together, PostgreSQL is the limit.

      - alert: HearthlogQueueStuck
        expr: max by (topic) (hearthlog_queue_oldest_seconds{topic!~".*-bulk"}) > 120
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A message has waited {{ $value | humanizeDuration }} for {{ $labels.topic }}.
          runbook: |
            Look at the classifier first: when it is behind, the stages before it hold back.
            If the stage handles nothing, restart it; if it is busy, scale it.

      - alert: HearthlogMessagesParked
        # A parked home is tried again after a while, and the alert should not flap with that.
        expr: max by (topic) (max_over_time(hearthlog_parked_messages[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} homes could not be handled by {{ $labels.topic }}, and their timelines have stopped."
          runbook: |
            `hearthlog parked list` gives each home's number and the reason; the stage's log has the stack.
            When the cause is fixed, run `hearthlog parked requeue`. The events are still stored.

      - alert: HearthlogTasksOverdue
        expr: max by (service) (hearthlog_oldest_due_seconds) > 600
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Work for {{ $labels.service }} is {{ $value | humanizeDuration }} overdue.
          runbook: |
            For alerts or delivery, carers are being told late.
            If the service finishes nothing, restart it; if it is busy, scale it. Its work is kept in the database.

  - name: hearthlog-homes
    rules:
      - alert: HearthlogHomesFallSilent
        # Against the same hour yesterday, since homes with no heartbeat are quiet every night.
        expr: |
          max(hearthlog_homes{state="heard"})
          / (max(hearthlog_homes{state="heard"} offset 1d) >= 10) < 0.7
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: Only {{ $value | humanizePercentage }} as many homes are heard as at this time yesterday.
          runbook: |
            Call the API from outside: check DNS, the certificate and the proxy or Ingress.
            If it answers, look for 401s on the pipeline dashboard, then ask whoever runs the hubs.

      - alert: HearthlogMuchIsUnknown
        expr: |
          sum(increase(hearthlog_episode_seconds_total{activity="unknown"}[1d]))
          / (sum(increase(hearthlog_episode_seconds_total{activity!="no_data"}[1d])) > 5 * 86400) > 0.4
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the last day's recognised time fits no activity."
          runbook: |
            On the recognition dashboard, see when the share rose.
            With new homes, check that their sensors have the right kinds, rooms and objects.
            With an upgrade, report it, and go back to the previous image.

  - name: hearthlog-outbound
    rules:
      - alert: HearthlogWebhooksFailing
        expr: |
          sum(rate(hearthlog_webhook_deliveries_total{outcome!="delivered"}[30m]))
          / sum(rate(hearthlog_webhook_deliveries_total[30m])) > 0.5
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of webhook attempts fail."
          runbook: |
            A tenant's delivery log says what its receiver answered. Deliveries are retried.
            If every tenant's fail, check that delivery can reach the internet.

      - alert: HearthlogLlmFailing
        expr: |
          sum by (model) (rate(hearthlog_llm_calls_total{outcome!="ok"}[15m]))
          / sum by (model) (rate(hearthlog_llm_calls_total[15m])) > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls to {{ $labels.model }} fail."
          runbook: |
            Recognition goes on, and readers get the template's explanation.
            The LLM dashboard shows the outcomes. Check the explainer's OPENAI_API_KEY and OPENAI_BASE_URL.

      - alert: HearthlogLlmBudgetNearlySpent
        expr: max(hearthlog_llm_budget_used_ratio) > 0.9
        for: 5m
        labels: {severity: info}
        annotations:
          summary: A tenant has used {{ $value | humanizePercentage }} of today's LLM budget.
          runbook: |
            At the budget its calls stop until midnight UTC, and readers get the template's explanation.
            The tenant sees its spending at `GET /v1/usage`, and may raise its budget.
