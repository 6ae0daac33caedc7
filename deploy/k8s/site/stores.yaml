# Where Postgres and the bucket are. Narrow each to the real address and port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: postgres}
spec:
  podSelector: {matchLabels: {fieldnote/postgres: "true"}}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 5432}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: s3}
spec:
  podSelector: {matchLabels: {fieldnote/s3: "true"}}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports: [{port: 443}]
    # A store in this cluster.
    - to:
        - namespaceSelector: {matchLabels: {fieldnote/s3: "true"}}
