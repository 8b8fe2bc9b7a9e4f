# hearthlog's own pods. An overlay adds the way to PostgreSQL and Redis, and the monitoring.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hearthlog
labels:
  - pairs: {app.kubernetes.io/name: hearthlog}
    includeSelectors: false
    includeTemplates: true
resources: [namespace.yaml, services.yaml, migrate.yaml, traffic.yaml, budgets.yaml, network.yaml]
components: [../components/restricted]
configMapGenerator:
  - name: settings
    literals: [HEARTHLOG_MIGRATE=false, HEARTHLOG_HOST=0.0.0.0]
patches:
  - {path: patches/every-pod.yaml, target: {kind: Deployment|Job}}
  - {path: patches/every-service.yaml, target: {kind: Deployment}}
  - {path: patches/web.yaml, target: {kind: Deployment, name: ingest|api}}
