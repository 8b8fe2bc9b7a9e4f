apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: hearthlog}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: hearthlog}}
  podMetricsEndpoints:
    - port: metrics
      path: /metrics
      interval: 15s
      # The two labels that the rules and dashboards go by.
      relabelings:
        - {action: replace, targetLabel: job, replacement: hearthlog}
        - {action: replace, targetLabel: component, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
