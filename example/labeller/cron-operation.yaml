# The rule of watch-operation.yaml for a large cluster: one Operation every
# five minutes, in place of one for each change of each Deployment.
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: label-deployments
spec:
  schedule: "*/5 * * * *"
  concurrencyPolicy: Forbid
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
      - step: label
        functionRef:
          name: function-workload # As `kubectl get functions` names it.
        requirements:
          requiredResources:
          # Add namespace or matchLabels to read fewer.
          - requirementName: deployments
            apiVersion: apps/v1
            kind: Deployment
        input:
          apiVersion: workload.fn.crossplane.io/v1beta1
          kind: Labeller
          rules:
          - match:
              annotations:
              - key: pykube-test-operator
            labels:
              foo: bar
