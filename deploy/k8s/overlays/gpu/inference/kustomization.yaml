apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: inference}
    patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: inference}
      spec:
        # There may be no spare GPU for a new pod until an old one has gone.
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
        template:
          spec:
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            containers:
              - name: fieldnote
                image: fieldnote:gpu
                resources:
                  requests: {memory: 6Gi}
                  limits: {memory: 12Gi, nvidia.com/gpu: 1}
  - target: {kind: ScaledObject, name: inference}
    patch: |
      - {op: replace, path: /spec/minReplicaCount, value: 1}
      - {op: replace, path: /spec/maxReplicaCount, value: 4}
