# A whole installation on a small CPU cluster: PostgreSQL, Redis, Prometheus and Grafana are included.
# The Secret `hearthlog` holds what `make .env` writes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: hearthlog
resources: [../../base, ../../../deploy/prometheus, ../../../deploy/grafana, stores.yaml, monitoring.yaml, network.yaml]
components: [../../components/restricted]
images:
  - {name: hearthlog, newName: registry.example.com/hearthlog, newTag: 0.1.0}
  - {name: hearthlog-embedding, newName: registry.example.com/hearthlog-embedding, newTag: 0.1.0}
patches:
  - target: {kind: Deployment|Job, labelSelector: app.kubernetes.io/name=hearthlog}
    patch: |
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            containers:
              - name: main
                env:
                  - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: hearthlog, key: POSTGRES_PASSWORD}}}
                  - {name: REDIS_PASSWORD, valueFrom: {secretKeyRef: {name: hearthlog, key: REDIS_PASSWORD}}}
                  - name: HEARTHLOG_DATABASE
                    value: postgresql://hearthlog:$(POSTGRES_PASSWORD)@postgres:5432/hearthlog
                    valueFrom: null
                  - name: HEARTHLOG_REDIS
                    value: redis://:$(REDIS_PASSWORD)@redis:6379/0
                    valueFrom: null
