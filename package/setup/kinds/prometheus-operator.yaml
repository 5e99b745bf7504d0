# Lets Crossplane compose monitors and rules of the Prometheus Operator.
# An App also needs each kind in policy.allowedKinds: see docs/objects.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:prometheus-operator
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors, prometheusrules, probes]
    verbs: [get, list, watch, create, update, patch, delete]
