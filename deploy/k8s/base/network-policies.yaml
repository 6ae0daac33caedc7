# Nothing is allowed but what follows, and the ways to Postgres and S3 in site/stores.yaml.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: only-dns}
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
      ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateway}
spec:
  podSelector: {matchLabels: {app: gateway}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {fieldnote/ingress: "true"}}
      ports: [{port: 8700}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: services}
spec:
  podSelector: {matchLabels: {fieldnote/service: "true"}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: {matchLabels: {fieldnote/monitoring: "true"}}
      ports: [{port: 9700}]
  egress:
    - to:
        - podSelector: {matchLabels: {app: nats}}
      ports: [{port: 4222}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: nats}
spec:
  podSelector: {matchLabels: {app: nats}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchLabels: {fieldnote/service: "true"}}
      ports: [{port: 4222}]
    - from:
        - podSelector: {matchLabels: {app: nats}}
      ports: [{port: 6222}]
    # The monitoring port has no password.
    - from:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}
      ports: [{port: 8222}]
  egress:
    - to:
        - podSelector: {matchLabels: {app: nats}}
      ports: [{port: 6222}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: memory}
spec:
  podSelector: {matchLabels: {app: memory}}
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector: {matchLabels: {app: hindsight}}
      ports: [{port: 8888}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: hindsight}
spec:
  podSelector: {matchLabels: {app: hindsight}}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app: memory}}
      ports: [{port: 8888}]
---
# Catalogues, weather, feeds, pushes and models. Never a private network or a cloud's metadata.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: internet}
spec:
  podSelector: {matchLabels: {fieldnote/internet: "true"}}
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      ports: [{port: 80}, {port: 443}]
