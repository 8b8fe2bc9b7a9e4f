global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

# To be told of alerts, add `alerting` here: see docs/monitoring.md.

scrape_configs:
  - job_name: hearthlog
    # Each name gives an address for every replica, in Compose and in Kubernetes.
    dns_sd_configs:
      - names: [ingest, api, windowing, embedding, classifier, explainer, alerts, delivery, metrics]
        type: A
        port: 9100
        refresh_interval: 15s
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: component}
