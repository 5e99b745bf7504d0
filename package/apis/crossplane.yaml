apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: workload-apis
  annotations:
    meta.crossplane.io/description: App, AppClaim and PodWatcher, served by function-workload.
spec:
  crossplane:
    # 2.3 is the first whose XRDs have a scale subresource.
    version: ">=v2.3.0-0"
  dependsOn:
    # `make package` writes the function's repository and version here, and its name into the Compositions.
    - apiVersion: pkg.crossplane.io/v1
      kind: Function
      package: function-workload
      version: ">=v0.0.0"
