apiVersion: v1
kind: Service
metadata: {name: hindsight}
spec:
  selector: {app: hindsight}
  ports:
    - {name: http, port: 8888}
---
# One is enough: while it is away, notes wait in Postgres.
apiVersion: apps/v1
kind: Deployment
metadata: {name: hindsight}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: hindsight}}
  template:
    metadata:
      labels:
        app: hindsight
        fieldnote/postgres: "true"
        fieldnote/internet: "true"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: hindsight
          image: fieldnote:hindsight
          args: [hindsight, --port, "8888"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # With a language model, it can reflect.
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: outside-keys}
          env:
            - name: HINDSIGHT_API_DATABASE_URL
              valueFrom: {secretKeyRef: {name: secrets, key: HINDSIGHT_DATABASE_URL}}
            - name: HINDSIGHT_API_TENANT_API_KEY
              valueFrom: {secretKeyRef: {name: secrets, key: HINDSIGHT_KEY}}
          ports:
            - {name: http, containerPort: 8888}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          readinessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 8
          # /health asks Postgres too, whose outage no restart would end.
          livenessProbe:
            tcpSocket: {port: http}
            periodSeconds: 30
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 3Gi}
          volumeMounts:
            - {name: work, mountPath: /var/lib/fieldnote}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: work, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
