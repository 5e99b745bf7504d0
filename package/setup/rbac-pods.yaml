# Lets Crossplane read pods, for PodWatchers and to say why a rollout is stuck.
# Crossplane then keeps every pod of the cluster in memory. To withhold this right, see docs/operating.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:read-pods
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch]
