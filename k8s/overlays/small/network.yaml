apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: hearthlog}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: hearthlog}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/component: prometheus}}}]
      ports: [{port: 9100}]
  egress:
    - to: [{podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [postgres, redis]}]}}]
      ports: [{port: 5432}, {port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stores}
spec:
  podSelector: {matchExpressions: [{key: app.kubernetes.io/component, operator: In, values: [postgres, redis]}]}
  policyTypes: [Ingress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/name: hearthlog}}}]
      ports: [{port: 5432}, {port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: prometheus}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: prometheus}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {matchLabels: {app.kubernetes.io/component: grafana}}}]
      ports: [{port: 9090}]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/name: hearthlog}}}]
      ports: [{port: 9100}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: grafana}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/component: grafana}}
  policyTypes: [Egress]
  egress:
    - to: [{podSelector: {matchLabels: {app.kubernetes.io/component: prometheus}}}]
      ports: [{port: 9090}]
