# What the first step would leave in the context. `function-workload render` skips that step.
apiVersion: render.crossplane.io/v1beta1
kind: Context
fields:
  apiextensions.crossplane.io/environment:
    region: eu-west
    domain: example.com
