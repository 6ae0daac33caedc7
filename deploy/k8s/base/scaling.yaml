# A trigger for each queue of jobs. KEDA counts both the messages that wait and those at work, and
# the threshold is how many a replica works on at once. The longest queue decides.
# None goes to zero: they also answer reads and commands, which pass through no queue.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: imagery}
spec:
  scaleTargetRef: {name: imagery}
  minReplicaCount: 2
  maxReplicaCount: 8
  triggers:
    - type: nats-jetstream
      metadata: &imagery
        natsServerMonitoringEndpoint: nats.fieldnote.svc:8222
        account: $G
        stream: FIELDNOTE
        consumer: imagery-step-planned
        lagThreshold: "2"
    - type: nats-jetstream
      metadata: {<<: *imagery, consumer: imagery-runs-finished}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: inference}
spec:
  scaleTargetRef: {name: inference}
  minReplicaCount: 2
  maxReplicaCount: 8
  triggers:
    - type: nats-jetstream
      metadata: &inference
        natsServerMonitoringEndpoint: nats.fieldnote.svc:8222
        account: $G
        stream: FIELDNOTE
        consumer: inference-runs-requested
        lagThreshold: "2"
    - type: nats-jetstream
      metadata: {<<: *inference, consumer: inference-part-queued}
    - type: nats-jetstream
      metadata: {<<: *inference, consumer: inference-job-closed}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: analyst}
spec:
  scaleTargetRef: {name: analyst}
  minReplicaCount: 2
  maxReplicaCount: 4
  triggers:
    - type: nats-jetstream
      metadata: &analyst
        natsServerMonitoringEndpoint: nats.fieldnote.svc:8222
        account: $G
        stream: FIELDNOTE
        consumer: analyst-research-planned
        lagThreshold: "8"
    - type: nats-jetstream
      metadata: {<<: *analyst, consumer: analyst-sources-gathered}
    - type: nats-jetstream
      metadata: {<<: *analyst, consumer: analyst-signals-extracted}
    - type: nats-jetstream
      metadata: {<<: *analyst, consumer: analyst-insight-drafted}
