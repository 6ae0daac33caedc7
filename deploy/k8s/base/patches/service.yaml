# What every `fieldnote serve` needs.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  # One more pod at a time, since each takes connections to Postgres.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    spec:
      containers:
        - name: fieldnote
          envFrom:
            - configMapRef: {name: settings}
            - secretRef: {name: outside-keys}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: secrets, key: NATS_PASSWORD}}
            - name: FIELDNOTE_NATS_URL
              value: "nats://fieldnote:$(NATS_PASSWORD)@nats-0.nats:4222,\
                nats://fieldnote:$(NATS_PASSWORD)@nats-1.nats:4222,\
                nats://fieldnote:$(NATS_PASSWORD)@nats-2.nats:4222"
          ports:
            - {name: metrics, containerPort: 9700}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 8
          # This stays well while Postgres or NATS is away, when a restart would not help.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {fieldnote/service: "true"}}
          matchLabelKeys: [app]
