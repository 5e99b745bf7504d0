# The database once it is ready. Without this file, the application waits.
apiVersion: db.example.com/v1
kind: Database
metadata:
  name: blog-db
  namespace: default
  annotations:
    crossplane.io/composition-resource-name: database
spec:
  storage: 10Gi
status:
  endpoint: blog-db.default.svc
  secretName: blog-db-credentials
  conditions:
    - {type: Ready, status: "True"}
