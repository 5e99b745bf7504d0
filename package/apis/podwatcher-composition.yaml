apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: podwatchers.workload.fn.crossplane.io
spec:
  compositeTypeRef:
    apiVersion: workload.fn.crossplane.io/v1beta1
    kind: PodWatcher
  mode: Pipeline
  pipeline:
  - step: watch
    functionRef:
      name: function-workload
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: PodWatch
      image: function-workload
