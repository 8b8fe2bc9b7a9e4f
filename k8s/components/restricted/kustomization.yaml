# Holds every pod to the restricted Pod Security level, with a read-only root. Each names its container `main`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment|StatefulSet|Job}
    patch: |
      kind: Deployment
      metadata: {name: any}
      spec:
        template:
          spec:
            automountServiceAccountToken: false
            # The Service `hearthlog` would otherwise set HEARTHLOG_PORT to a URL.
            enableServiceLinks: false
            securityContext:
              runAsNonRoot: true
              seccompProfile: {type: RuntimeDefault}
            containers:
              - name: main
                securityContext:
                  allowPrivilegeEscalation: false
                  readOnlyRootFilesystem: true
                  capabilities: {drop: [ALL]}
                volumeMounts: [{name: tmp, mountPath: /tmp}]
            volumes: [{name: tmp, emptyDir: {sizeLimit: 1Gi}}]  # ingest spools uploads here
