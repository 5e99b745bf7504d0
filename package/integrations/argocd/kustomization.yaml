# A component for the kustomization that installs Argo CD. For a kind of your own, add its two lines.
# If your manifest of argocd-cm names its namespace, name it here too.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: argocd-cm
    behavior: merge
    files:
      - resource.customizations.health.workload.fn.crossplane.io_App=health.lua
      - resource.customizations.actions.workload.fn.crossplane.io_App=actions.yaml
      - resource.customizations.health.workload.fn.crossplane.io_AppClaim=health.lua
      - resource.customizations.actions.workload.fn.crossplane.io_AppClaim=actions.yaml
      - resource.customizations.health.workload.fn.crossplane.io_XApp=health.lua
      - resource.customizations.actions.workload.fn.crossplane.io_XApp=actions.yaml
