# For `crossplane operation render`, with `function-workload --insecure` running.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-workload
  annotations:
    render.crossplane.io/runtime: Development
spec:
  package: function-workload
