# Each pod gets a claim of its own, data-db-0 and so on, which outlives the App.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: db
  namespace: default
spec:
  workload: StatefulSet
  image: nginx:1.25
  port: 80
  replicas: 1
  storage:
    - name: data
      mountPath: /data
      size: 1Gi
