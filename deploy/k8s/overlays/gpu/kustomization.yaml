apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fieldnote
resources: [../../base]
# In this order, so that the site renames the GPU image too.
components: [inference, ../../site]
