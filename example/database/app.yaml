# PostgreSQL with a volume and a generated password, which both outlive the App.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: db, namespace: default}
spec:
  image: postgres:17
  port: 5432
  storage:
    - {name: data, mountPath: /var/lib/postgresql, size: 1Gi}
  secrets:
    - {name: admin, generate: [{key: password}]}
  env:
    - {name: PGDATA, value: /var/lib/postgresql/pgdata}
    - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db-admin, key: password}}}
