# The part of KEDA's ScaledObject that we may use, from its documented fields. It is stricter than
# KEDA's own definition, in which a trigger's metadata may hold anything.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scaledobjects.keda.sh}
spec:
  group: keda.sh
  scope: Namespaced
  names: {kind: ScaledObject, plural: scaledobjects}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [scaleTargetRef, triggers]
              x-kubernetes-validations:
                - rule: self.minReplicaCount <= self.maxReplicaCount
              properties:
                scaleTargetRef:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                pollingInterval: {type: integer}
                minReplicaCount: {type: integer, default: 0}
                maxReplicaCount: {type: integer, default: 100}
                triggers:
                  type: array
                  minItems: 1
                  items:
                    type: object
                    required: [type, metadata]
                    properties:
                      type: {type: string, enum: [nats-jetstream]}
                      metadata:
                        type: object
                        required: [natsServerMonitoringEndpoint, account, stream, consumer]
                        properties:
                          natsServerMonitoringEndpoint: {type: string}
                          account: {type: string}
                          stream: {type: string}
                          consumer: {type: string}
                          lagThreshold: {type: string, pattern: "^[1-9][0-9]*$"}
                          activationLagThreshold: {type: string, pattern: "^[0-9]+$"}
                          useHttps: {type: string, enum: ["true", "false"]}
