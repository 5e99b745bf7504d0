apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: apps.workload.fn.crossplane.io
spec:
  compositeTypeRef:
    apiVersion: workload.fn.crossplane.io/v1beta1
    kind: App
  mode: Pipeline
  pipeline:
    - step: workload
      functionRef:
        name: function-workload
