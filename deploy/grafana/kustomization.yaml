apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [dashboards]
configMapGenerator:
  - {name: grafana, files: [grafana.ini, datasource.yml, provider.yml]}
