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
      # The platform's settings, if it has any. Crossplane sends them from its cache with the first call.
      requirements:
        requiredResources:
          - requirementName: workload.fn.crossplane.io/settings
            apiVersion: apiextensions.crossplane.io/v1beta1
            kind: EnvironmentConfig
            name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        onRefusal: Hold
        checkImage: function-workload
        # The function does not write these by itself, since an older XRD would refuse them.
        status:
          - {from: release, to: status.release}
          - {from: phase, to: status.phase}
          - {from: canary, to: status.canary}
