apiVersion: apps/v1
kind: StatefulSet
metadata: {name: postgres}
spec:
  serviceName: postgres
  selector: {matchLabels: &labels {app.kubernetes.io/component: postgres}}
  template:
    metadata: {labels: *labels}
    spec:
      securityContext: {runAsUser: 999, runAsGroup: 999, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch}
      terminationGracePeriodSeconds: 60
      containers:
        - name: main
          image: postgres:15-bookworm
          args: [postgres, -c, max_connections=200]
          env:
            - {name: POSTGRES_USER, value: hearthlog}
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: hearthlog, key: POSTGRES_PASSWORD}}}
            - {name: PGDATA, value: /var/lib/postgresql/data/15}  # a volume's root is not empty
          ports: [{name: postgres, containerPort: 5432}]
          readinessProbe: {exec: {command: [pg_isready, --host, 127.0.0.1, --username, hearthlog]}, timeoutSeconds: 5}
          resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {cpu: "2", memory: 2Gi}}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /run/postgresql}
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 256Mi}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: postgres}
spec:
  selector: {app.kubernetes.io/component: postgres}
  ports: [{port: 5432, targetPort: postgres}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: redis}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: &labels {app.kubernetes.io/component: redis}}
  template:
    metadata: {labels: *labels}
    spec:
      securityContext: {runAsUser: 999, runAsGroup: 999}
      containers:
        - name: main
          image: redis:7.2-bookworm
          # It holds work and never the only copy, so nothing is written to disk.
          args: [redis-server, --requirepass, $(REDISCLI_AUTH), --save, "", --maxmemory, 512mb, --maxmemory-policy, noeviction]
          env: [{name: REDISCLI_AUTH, valueFrom: {secretKeyRef: {name: hearthlog, key: REDIS_PASSWORD}}}]
          ports: [{name: redis, containerPort: 6379}]
          readinessProbe: {exec: {command: [redis-cli, -e, -h, 127.0.0.1, ping]}, timeoutSeconds: 5}
          resources: {requests: {cpu: 50m, memory: 64Mi}, limits: {cpu: "1", memory: 768Mi}}
---
apiVersion: v1
kind: Service
metadata: {name: redis}
spec:
  selector: {app.kubernetes.io/component: redis}
  ports: [{port: 6379, targetPort: redis}]
