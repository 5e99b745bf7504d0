# Two workloads from one composite. The worker learns the address of the web step from the context.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shops
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1
    kind: Shop
  mode: Pipeline
  pipeline:
    - step: web
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        name: web
        defaults: {port: 80}
        bindings:
          - {from: spec.image, to: image}
        status:
          - {from: url, to: status.url}
    - step: worker
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        name: worker
        bindings:
          - {from: spec.image, to: image}
          - {from: spec.workers, to: replicas}
          - source: Context
            from: "[workload.fn.crossplane.io/web-workload].internalURL"
            to: env[name=WEB_URL].value
        status:
          - {from: readyReplicas, to: status.readyWorkers}
