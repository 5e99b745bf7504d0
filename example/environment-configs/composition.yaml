# The cluster's settings come from an EnvironmentConfig, through the context.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: portals
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1
    kind: Portal
  mode: Pipeline
  pipeline:
    - step: environment
      functionRef:
        name: function-environment-configs
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          environmentConfigs:
            - type: Reference
              ref: {name: cluster}
    - step: workload
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        defaults: {port: 80}
        bindings:
          - {from: spec.image, to: image}
          - source: Context
            from: "[apiextensions.crossplane.io/environment].region"
            to: env[name=REGION].value
          - source: Context
            from: "[apiextensions.crossplane.io/environment].domain"
            to: routes[0].host
            format: portal.%s
