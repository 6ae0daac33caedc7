# What sets each service apart. patches/ has the rest, and scaling.yaml the workers' replicas.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: &gateway
    app: gateway
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: *gateway}
    spec:
      containers:
        - name: fieldnote
          args: [serve, gateway]
          resources:
            requests: {cpu: 250m, memory: 512Mi, ephemeral-storage: 20Gi}
            limits: {memory: 2Gi}
          env:
            - name: FIELDNOTE_ADMIN_KEY
              valueFrom: {secretKeyRef: {name: secrets, key: ADMIN_KEY}}
            # Only the ingress controller can connect. With `*`, a client could name its own address.
            - name: FORWARDED_ALLOW_IPS
              value: 10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7
          ports:
            - {name: http, containerPort: 8700}
          # The ingress goes on sending requests for a moment after a pod is told to stop.
          lifecycle:
            preStop: {sleep: {seconds: 5}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: understanding
  labels: &understanding
    app: understanding
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/internet: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: understanding}}
  template:
    metadata: {labels: *understanding}
    spec:
      containers:
        - name: fieldnote
          args: [serve, understanding]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: memory
  labels: &memory
    app: memory
    fieldnote/service: "true"
    fieldnote/postgres: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: memory}}
  template:
    metadata: {labels: *memory}
    spec:
      containers:
        - name: fieldnote
          args: [serve, memory]
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {memory: 1Gi}
          env:
            - name: FIELDNOTE_HINDSIGHT_KEY
              valueFrom: {secretKeyRef: {name: secrets, key: HINDSIGHT_KEY}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: router
  labels: &router
    app: router
    fieldnote/service: "true"
    fieldnote/postgres: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: router}}
  template:
    metadata: {labels: *router}
    spec:
      containers:
        - name: fieldnote
          args: [serve, router]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: explainer
  labels: &explainer
    app: explainer
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/internet: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: explainer}}
  template:
    metadata: {labels: *explainer}
    spec:
      containers:
        - name: fieldnote
          args: [serve, explainer]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: plots
  labels: &plots
    app: plots
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: plots}}
  template:
    metadata: {labels: *plots}
    spec:
      containers:
        - name: fieldnote
          args: [serve, plots]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: guard
  labels: &guard
    app: guard
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/internet: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: guard}}
  template:
    metadata: {labels: *guard}
    spec:
      containers:
        - name: fieldnote
          args: [serve, guard]
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scheduler
  labels: &scheduler
    app: scheduler
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/internet: "true"
spec:
  replicas: 2
  selector: {matchLabels: {app: scheduler}}
  template:
    metadata: {labels: *scheduler}
    spec:
      containers:
        - name: fieldnote
          args: [serve, scheduler]
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: imagery
  labels: &imagery
    app: imagery
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
    fieldnote/internet: "true"
spec:
  selector: {matchLabels: {app: imagery}}
  template:
    metadata: {labels: *imagery}
    spec:
      containers:
        - name: fieldnote
          args: [serve, imagery]
          resources:
            requests: {cpu: "1", memory: 2Gi, ephemeral-storage: 30Gi}
            limits: {memory: 6Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inference
  labels: &inference
    app: inference
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
    fieldnote/internet: "true"
spec:
  selector: {matchLabels: {app: inference}}
  template:
    metadata: {labels: *inference}
    spec:
      containers:
        - name: fieldnote
          args: [serve, inference]
          resources:
            requests: {cpu: "2", memory: 3Gi, ephemeral-storage: 20Gi}
            limits: {memory: 6Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: analyst
  labels: &analyst
    app: analyst
    fieldnote/service: "true"
    fieldnote/postgres: "true"
    fieldnote/s3: "true"
    fieldnote/internet: "true"
spec:
  selector: {matchLabels: {app: analyst}}
  template:
    metadata: {labels: *analyst}
    spec:
      containers:
        - name: fieldnote
          args: [serve, analyst]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
