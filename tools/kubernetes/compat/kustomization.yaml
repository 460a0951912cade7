# The same policy, with an image that also has a compat package. The Dockerfile beside this file makes that image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../kubernetes
patches:
  - target: {kind: MutatingAdmissionPolicy}
    patch: |
      - {op: replace, path: /spec/variables/0/expression, value: "'localhost/cudashim-compat:@PROJECT_VERSION@'"}
