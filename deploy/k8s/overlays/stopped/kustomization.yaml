# For a restore: no service runs, and the toolbox does.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../cpu]
replicas:
  - {name: toolbox, count: 1}
patches:
  - target: {kind: Deployment, labelSelector: fieldnote/service}
    patch: |
      - {op: add, path: /spec/replicas, value: 0}
  - target: {kind: ScaledObject}
    patch: |
      - {op: add, path: /metadata/annotations/autoscaling.keda.sh~1paused-replicas, value: "0"}
  # A restore migrates by itself, and refuses a database to which the job is connected.
  - target: {kind: Job}
    patch: |
      {$patch: delete, apiVersion: batch/v1, kind: Job, metadata: {name: migration}}
  - target: {kind: CronJob}
    patch: |
      - {op: add, path: /spec/suspend, value: true}
