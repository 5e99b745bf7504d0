apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-workload
  annotations:
    meta.crossplane.io/description: Runs an application from a composite resource, watches pods and labels objects.
spec:
  capabilities: [composition, operation]
  crossplane:
    # 2.0 is the first to compose namespaced objects, and to look them up by namespace and name.
    version: ">=v2.0.0-0"
