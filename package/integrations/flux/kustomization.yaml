# A component for the kustomization that installs Flux, 2.7 or later. Without it, Flux applies no commit
# while it waits for an App: a canary at its gate would hold up its own revert.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: Deployment, name: kustomize-controller}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args/-
        value: --feature-gates=CancelHealthCheckOnNewRevision=true
