# An earlier step makes a database. The application waits for it, and gets its address and Secret.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: blogs
spec:
  compositeTypeRef:
    apiVersion: platform.example.com/v1
    kind: Blog
  mode: Pipeline
  pipeline:
    - step: database
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: db.example.com/v1
            kind: Database
            metadata:
              name: {{ .observed.composite.resource.metadata.name }}-db
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: database
            spec:
              storage: 10Gi
    - step: workload
      functionRef:
        name: function-workload
      input:
        apiVersion: workload.fn.crossplane.io/v1beta1
        kind: Workload
        waitFor: [database]
        defaults:
          port: 80
          env:
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef: {key: password}
        bindings:
          - {from: spec.image, to: image}
          - source: Resource
            resource: database
            from: status.endpoint
            to: env[name=DB_HOST].value
          - source: Resource
            resource: database
            from: status.secretName
            to: env[name=DB_PASSWORD].valueFrom.secretKeyRef.name
    - step: ready # For the database. Our own resources have their readiness set.
      functionRef:
        name: function-auto-ready
