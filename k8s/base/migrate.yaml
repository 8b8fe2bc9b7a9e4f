# Safe beside running pods: migrations only add, in one transaction under a lock, and new pods wait for them.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate}
spec:
  backoffLimit: 10
  # A Job cannot be changed, so it makes way for the next release's.
  ttlSecondsAfterFinished: 600
  template:
    metadata: {labels: {app.kubernetes.io/component: migrate}}
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: hearthlog
          args: [migrate]
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: "1", memory: 512Mi}}
