# ingest and api are probed on the port that does their work, and keep /metrics off it.
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      containers:
        - name: main
          env:
            - {name: HEARTHLOG_PORT, value: "8000"}
            - {name: HEARTHLOG_METRICS_PORT, value: "9100"}
          ports: [{name: http, containerPort: 8000}]
          startupProbe: {httpGet: {port: http}}
          livenessProbe: {httpGet: {port: http}}
          readinessProbe: {httpGet: {port: http}}
          # Requests still arrive for a moment after a pod is told to stop.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
