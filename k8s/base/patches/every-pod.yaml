kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      securityContext: {runAsUser: 10001, runAsGroup: 10001}
      containers:
        - name: main
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - {name: HEARTHLOG_DATABASE, valueFrom: {secretKeyRef: {name: hearthlog, key: HEARTHLOG_DATABASE}}}
            - {name: HEARTHLOG_REDIS, valueFrom: {secretKeyRef: {name: hearthlog, key: HEARTHLOG_REDIS}}}
