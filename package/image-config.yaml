# Gives the function the runtime config in setup/, also when it is installed as a dependency.
# `make package` writes a copy with the function's full repository to _output/: apply that one.
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata:
  name: function-workload
spec:
  matchImages:
    - type: Prefix
      prefix: function-workload
  runtime:
    configRef:
      name: function-workload
