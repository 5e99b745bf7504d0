# Lets Crossplane compose the namespaced kinds of cert-manager.
# An App also needs each kind in policy.allowedKinds: see docs/objects.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:cert-manager
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [cert-manager.io]
    resources: [certificates, issuers]
    verbs: [get, list, watch, create, update, patch, delete]
