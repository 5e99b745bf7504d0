# Lets Crossplane compose the namespaced kinds of External Secrets.
# An App also needs each kind in policy.allowedKinds: see docs/objects.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:external-secrets
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, secretstores, pushsecrets]
    verbs: [get, list, watch, create, update, patch, delete]
