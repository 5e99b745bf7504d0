# Gives every Deployment with the annotation pykube-test-operator, in any
# namespace, the label foo: bar. Crossplane needs --enable-operations.
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: label-deployments
spec:
  watch:
    apiVersion: apps/v1
    kind: Deployment
  # Forbid and Replace would drop one Deployment's change while another's is handled.
  concurrencyPolicy: Allow
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
      - step: label
        functionRef:
          name: function-workload # As `kubectl get functions` names it.
        input:
          apiVersion: workload.fn.crossplane.io/v1beta1
          kind: Labeller
          rules:
          - match:
              annotations:
              - key: pykube-test-operator
            labels:
              foo: bar
