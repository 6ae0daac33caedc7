apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      containers:
        - name: fieldnote
          env:
            - name: FIELDNOTE_S3_URL
              valueFrom: {configMapKeyRef: {name: bucket, key: URL}}
            - name: FIELDNOTE_S3_REGION
              valueFrom: {configMapKeyRef: {name: bucket, key: REGION}}
            - name: FIELDNOTE_S3_KEY_ID
              valueFrom: {secretKeyRef: {name: secrets, key: S3_KEY_ID}}
            - name: FIELDNOTE_S3_SECRET
              valueFrom: {secretKeyRef: {name: secrets, key: S3_SECRET}}
