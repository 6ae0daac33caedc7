# What is yours to edit, with stores.yaml. Every overlay includes it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

images:
  - {name: "fieldnote:cpu", newName: registry.example.org/fieldnote, newTag: 0.1.0-cpu}
  - {name: "fieldnote:gpu", newName: registry.example.org/fieldnote, newTag: 0.1.0-gpu}
  - {name: "fieldnote:hindsight", newName: registry.example.org/fieldnote, newTag: 0.1.0-hindsight}

configMapGenerator:
  # Any setting of docs/running.md that is no secret.
  - name: settings
    behavior: merge
    literals:
      - FIELDNOTE_PUBLIC_URL=https://fieldnote.example.org
  - name: bucket
    literals:
      - URL=https://s3.example.org/fieldnote
      - REGION=us-east-1

# write-secrets.sh makes both files, and git ignores them.
secretGenerator:
  - name: secrets
    envs: [secrets.env]
  - name: outside-keys
    envs: [outside-keys.env]

resources:
  - stores.yaml

replacements:
  - source:
      kind: ConfigMap
      name: settings
      fieldPath: data.FIELDNOTE_PUBLIC_URL
      options: {delimiter: /, index: 2}
    targets:
      - select: {kind: Ingress}
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
