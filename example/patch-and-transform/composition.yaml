# A later step patches one of our resources by its key, and adds an object of its own.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: sites
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1
    kind: Site
  mode: Pipeline
  pipeline:
    - step: workload
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        defaults: {port: 80}
        bindings:
          - {from: spec.image, to: image}
    - step: patch
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: service # No base: it patches what the earlier step composed.
            patches:
              - fromFieldPath: metadata.name
                toFieldPath: metadata.annotations[external-dns.alpha.kubernetes.io/hostname]
                transforms:
                  - {type: string, string: {type: Format, fmt: "%s.example.com"}}
            readinessChecks:
              - type: None
          - name: owner
            base:
              apiVersion: v1
              kind: ConfigMap
              data: {team: web}
            readinessChecks:
              - type: None
