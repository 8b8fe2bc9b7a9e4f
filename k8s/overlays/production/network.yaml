apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: hearthlog}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: hearthlog}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}}]
      ports: [{port: 9100}]
  egress:
    # Narrow this to where your PostgreSQL and Redis are.
    - to: [{ipBlock: {cidr: 10.0.0.0/8}}, {ipBlock: {cidr: 172.16.0.0/12}}, {ipBlock: {cidr: 192.168.0.0/16}}]
      ports: [{port: 5432}, {port: 6379}]
