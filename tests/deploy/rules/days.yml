# The alerts that look back a day, apart so that they can be evaluated less often.
rule_files: [../../../deploy/prometheus/rules.yml]
evaluation_interval: 15m
tests:
  - name: a quiet night like the last is not an outage
    interval: 5m
    input_series:
      - {series: 'hearthlog_homes{state="heard"}', values: 100x143 50x143 100x143 50x71 10x71}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogHomesFallSilent", alertstate="firing"})
        eval_time: 40h
      - expr: count(ALERTS{alertname="HearthlogHomesFallSilent", alertstate="firing"})
        eval_time: 44h
        exp_samples: [{labels: '{}', value: 1}]

  - name: a few homes say nothing of the installation
    interval: 5m
    input_series:
      - {series: 'hearthlog_homes{state="heard"}', values: 3x300 0x100}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogHomesFallSilent", alertstate="firing"})
        eval_time: 30h

  - name: unknown time is a share of the time heard
    interval: 1h
    input_series:
      - {series: 'hearthlog_episode_seconds_total{activity="sleeping"}', values: 0+36000x60}
      - {series: 'hearthlog_episode_seconds_total{activity="no_data"}', values: 0+900000x60}
      - {series: 'hearthlog_episode_seconds_total{activity="unknown"}', values: 0x24 0+72000x35}
    promql_expr_test:
      - expr: count(ALERTS{alertname="HearthlogMuchIsUnknown", alertstate="firing"})
        eval_time: 24h
      - expr: count(ALERTS{alertname="HearthlogMuchIsUnknown", alertstate="firing"})
        eval_time: 48h
        exp_samples: [{labels: '{}', value: 1}]
