apiVersion: apps/v1
kind: StatefulSet
metadata: {name: prometheus}
spec:
  serviceName: prometheus
  selector: {matchLabels: &labels {app.kubernetes.io/component: prometheus}}
  template:
    metadata: {labels: *labels}
    spec:
      securityContext: {runAsUser: 65534, runAsGroup: 65534, fsGroup: 65534}
      containers:
        - name: main
          image: prom/prometheus:v3.5.0
          args:
            - --config.file=/etc/prometheus/prometheus.yml
            - --storage.tsdb.path=/prometheus
            - --storage.tsdb.retention.time=35d
          ports: [{name: http, containerPort: 9090}]
          readinessProbe: {httpGet: {path: /-/ready, port: http}}
          resources: {requests: {cpu: 20m, memory: 128Mi}, limits: {cpu: "1", memory: 1Gi}}
          volumeMounts: [{name: config, mountPath: /etc/prometheus}, {name: data, mountPath: /prometheus}]
      volumes: [{name: config, configMap: {name: prometheus}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}}
---
# All that it shows is provisioned, so it keeps nothing.
apiVersion: apps/v1
kind: Deployment
metadata: {name: grafana}
spec:
  selector: {matchLabels: &labels {app.kubernetes.io/component: grafana}}
  template:
    metadata: {labels: *labels}
    spec:
      securityContext: {runAsUser: 472, fsGroup: 472}
      containers:
        - name: main
          image: grafana/grafana:12.1.0
          env: [{name: GF_SECURITY_ADMIN_PASSWORD, valueFrom: {secretKeyRef: {name: hearthlog, key: GRAFANA_PASSWORD}}}]
          ports: [{name: http, containerPort: 3000}]
          readinessProbe: {httpGet: {path: /api/health, port: http}}
          resources: {requests: {cpu: 20m, memory: 256Mi}, limits: {cpu: "1", memory: 1Gi}}
          volumeMounts:
            - {name: config, mountPath: /etc/grafana/grafana.ini, subPath: grafana.ini}
            - {name: config, mountPath: /etc/grafana/provisioning/datasources/hearthlog.yml, subPath: datasource.yml}
            - {name: config, mountPath: /etc/grafana/provisioning/dashboards/hearthlog.yml, subPath: provider.yml}
            - {name: dashboards, mountPath: /etc/grafana/dashboards}
            - {name: data, mountPath: /var/lib/grafana}
      volumes:
        - {name: config, configMap: {name: grafana}}
        - {name: dashboards, configMap: {name: dashboards}}
        - {name: data, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata: {name: prometheus}
spec:
  selector: {app.kubernetes.io/component: prometheus}
  ports: [{port: 9090, targetPort: http}]
---
# A name for each service that gives all its pods, ready or not: Prometheus needs no access to the cluster's API.
apiVersion: v1
kind: List
items:
  - &service
    apiVersion: v1
    kind: Service
    metadata: {name: ingest}
    spec:
      <<: &headless {clusterIP: None, publishNotReadyAddresses: true, ports: [{port: 9100, targetPort: metrics}]}
      selector: {app.kubernetes.io/component: ingest}
  - {<<: *service, metadata: {name: api}, spec: {<<: *headless, selector: {app.kubernetes.io/component: api}}}
  - {<<: *service, metadata: {name: windowing}, spec: {<<: *headless, selector: {app.kubernetes.io/component: windowing}}}
  - {<<: *service, metadata: {name: embedding}, spec: {<<: *headless, selector: {app.kubernetes.io/component: embedding}}}
  - {<<: *service, metadata: {name: classifier}, spec: {<<: *headless, selector: {app.kubernetes.io/component: classifier}}}
  - {<<: *service, metadata: {name: explainer}, spec: {<<: *headless, selector: {app.kubernetes.io/component: explainer}}}
  - {<<: *service, metadata: {name: alerts}, spec: {<<: *headless, selector: {app.kubernetes.io/component: alerts}}}
  - {<<: *service, metadata: {name: delivery}, spec: {<<: *headless, selector: {app.kubernetes.io/component: delivery}}}
  - {<<: *service, metadata: {name: metrics}, spec: {<<: *headless, selector: {app.kubernetes.io/component: metrics}}}
