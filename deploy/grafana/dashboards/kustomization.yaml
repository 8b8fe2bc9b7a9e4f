apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: dashboards
    files: [pipeline.json, recognition.json, llm.json]
    # Grafana's sidecar loads every map with this label, so an old copy must not linger under another name.
    options: {labels: {grafana_dashboard: "1"}, disableNameSuffixHash: true}
