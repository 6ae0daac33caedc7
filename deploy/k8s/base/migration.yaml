# Services also migrate as they start, taking turns with this. Here no probe cuts a long one short.
apiVersion: batch/v1
kind: Job
metadata:
  name: migration
  labels: &migration
    app: migration
    fieldnote/postgres: "true"
spec:
  backoffLimit: 3
  # A job cannot be changed, so it must be gone before the next release is applied.
  ttlSecondsAfterFinished: 300
  template:
    metadata: {labels: *migration}
    spec:
      restartPolicy: Never
      containers:
        - name: fieldnote
          args: [migrate]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
