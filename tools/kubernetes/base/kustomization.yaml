# Turns cudashim on for the GPU pods of labelled namespaces. docs/kubernetes.md says how to use it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - policy.yaml
