apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: backups}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 200Gi}
---
# A shell beside the backups, with the database and the bucket in reach. Scale it up to use it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolbox
  labels: &toolbox
    app: toolbox
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
spec:
  replicas: 0
  strategy: {type: Recreate}
  selector: {matchLabels: {app: toolbox}}
  template:
    metadata: {labels: *toolbox}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: fieldnote
          command: [sleep, infinity]
          resources:
            requests: {cpu: 250m, memory: 256Mi, ephemeral-storage: 20Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: backups, mountPath: /backups}
      volumes:
        - {name: backups, persistentVolumeClaim: {claimName: backups}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: 30 1 * * *
  timeZone: Asia/Kolkata
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      activeDeadlineSeconds: 72000
      # It wrote a backup that lacks some files, and so would another try.
      podFailurePolicy:
        rules:
          - {action: FailJob, onExitCodes: {operator: In, values: [3]}}
      template:
        metadata:
          labels:
            app: backup
            fieldnote/postgres: "true"
            fieldnote/s3: "true"
        # No patch reaches a pod at this depth, so it is written out.
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: fieldnote
              image: fieldnote:cpu
              args: [backup, /backups, --keep, "7"]
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              envFrom:
                - configMapRef: {name: settings}
              env:
                - name: FIELDNOTE_DATABASE_URL
                  valueFrom: {secretKeyRef: {name: secrets, key: DATABASE_URL}}
                - name: FIELDNOTE_S3_URL
                  valueFrom: {configMapKeyRef: {name: bucket, key: URL}}
                - name: FIELDNOTE_S3_REGION
                  valueFrom: {configMapKeyRef: {name: bucket, key: REGION}}
                - name: FIELDNOTE_S3_KEY_ID
                  valueFrom: {secretKeyRef: {name: secrets, key: S3_KEY_ID}}
                - name: FIELDNOTE_S3_SECRET
                  valueFrom: {secretKeyRef: {name: secrets, key: S3_SECRET}}
              resources:
                requests: {cpu: 250m, memory: 256Mi, ephemeral-storage: 20Gi}
                limits: {memory: 1Gi}
              volumeMounts:
                - {name: backups, mountPath: /backups}
                - {name: work, mountPath: /var/lib/fieldnote}
                - {name: tmp, mountPath: /tmp}
          volumes:
            - {name: backups, persistentVolumeClaim: {claimName: backups}}
            - {name: work, emptyDir: {}}
            - {name: tmp, emptyDir: {}}
