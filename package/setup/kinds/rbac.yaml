# Lets Crossplane compose Roles and RoleBindings. A Role can hold any right that Crossplane has, such as reading Secrets.
# An App also needs each kind in policy.allowedKinds: see docs/objects.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:rbac
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, update, patch, delete]
