# Everything but the site's own names and secrets. Apply an overlay, never this.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fieldnote

resources:
  - namespace.yaml
  - services.yaml
  - ingress.yaml
  - migration.yaml
  - backups.yaml
  - nats.yaml
  - hindsight.yaml
  - scaling.yaml
  - disruption-budgets.yaml
  - network-policies.yaml

configMapGenerator:
  - name: settings
    literals:
      - FIELDNOTE_HINDSIGHT_URL=http://hindsight:8888
      - FIELDNOTE_NATS_REPLICAS=3
      # Times every replica, this must fit in Postgres's max_connections.
      - FIELDNOTE_POOL_SIZE=5
  - name: nats
    files: [nats.conf]

# A label on a workload brings both a credential, here, and the network policy to use it.
patches:
  - path: patches/pod.yaml
    target: {kind: Deployment|Job, labelSelector: fieldnote/postgres}
  - path: patches/service.yaml
    target: {kind: Deployment, labelSelector: fieldnote/service}
  - path: patches/s3.yaml
    target: {kind: Deployment, labelSelector: fieldnote/s3}
  # The API's port opens a moment after the other.
  - target: {kind: Deployment, name: gateway}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/startupProbe/httpGet/port, value: http}
