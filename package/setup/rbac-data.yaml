# What Crossplane needs for an App's claims, generated secrets and objects.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-workload:keep-data
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, create, update, patch, delete]
  # Data gets its namespace as a second owner, and so outlives its App. Expressions read it as namespaceObject.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch]
  # The function checks that Crossplane may read a kind before it asks for one.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [get, list, watch]
---
# This tells the function that the role above exists. Crossplane would hang if it were asked without the right.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: function-workload-setup
data: {}
