kind: Deployment
metadata: {name: any}
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  progressDeadlineSeconds: 1800
  template:
    spec:
      # A service has 20 s to drain its requests and 25 s to finish its turn.
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: hearthlog}}
          matchLabelKeys: [app.kubernetes.io/component]
      containers:
        - name: main
          env: [{name: HEARTHLOG_PORT, value: "9100"}]
          ports: [{name: metrics, containerPort: 9100}]
          # Nothing answers until the migration is done. This gives it half an hour.
          startupProbe: {httpGet: {path: /healthz, port: metrics}, periodSeconds: 3, timeoutSeconds: 3, failureThreshold: 600}
          # Fails when a loop has stopped turning, and not for an outage, which a restart would not end.
          livenessProbe: {httpGet: {path: /healthz, port: metrics}, periodSeconds: 20, timeoutSeconds: 10}
          readinessProbe: {httpGet: {path: /readyz, port: metrics}, periodSeconds: 10, timeoutSeconds: 5}
