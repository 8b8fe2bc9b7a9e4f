# None forbids an eviction outright, so a node can be drained even with one replica of each.
apiVersion: v1
kind: List
items:
  - &budget
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: ingest}
    spec:
      <<: &one-at-a-time {maxUnavailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow}
      selector: {matchLabels: {app.kubernetes.io/component: ingest}}
  - <<: *budget
    metadata: {name: api}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: api}}}
  - <<: *budget
    metadata: {name: windowing}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: windowing}}}
  - <<: *budget
    metadata: {name: embedding}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: embedding}}}
  - <<: *budget
    metadata: {name: classifier}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: classifier}}}
  - <<: *budget
    metadata: {name: alerts}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: alerts}}}
  - <<: *budget
    metadata: {name: delivery}
    spec: {<<: *one-at-a-time, selector: {matchLabels: {app.kubernetes.io/component: delivery}}}
