apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: podwatchers.core.example.com
spec:
  compositeTypeRef:
    apiVersion: core.example.com/v1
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
