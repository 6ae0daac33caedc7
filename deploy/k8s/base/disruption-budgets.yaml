apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: gateway}
spec:
  selector: {matchLabels: {app: gateway}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: understanding}
spec:
  selector: {matchLabels: {app: understanding}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: memory}
spec:
  selector: {matchLabels: {app: memory}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: router}
spec:
  selector: {matchLabels: {app: router}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: explainer}
spec:
  selector: {matchLabels: {app: explainer}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: plots}
spec:
  selector: {matchLabels: {app: plots}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: guard}
spec:
  selector: {matchLabels: {app: guard}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: scheduler}
spec:
  selector: {matchLabels: {app: scheduler}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: imagery}
spec:
  selector: {matchLabels: {app: imagery}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: inference}
spec:
  selector: {matchLabels: {app: inference}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: analyst}
spec:
  selector: {matchLabels: {app: analyst}}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
# JetStream needs two of the three.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec:
  selector: {matchLabels: {app: nats}}
  maxUnavailable: 1
