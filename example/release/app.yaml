# The migration runs before each rollout, so a first render shows the Job and no Deployment.
# A rollout that makes no progress for two minutes is rolled back.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  replicas: 2
  readinessProbe:
    httpGet: {port: 80}
  jobs:
    - name: migrate
      command: [sh, -c, "echo migrating"]
      backoffLimit: 2
  rollout:
    progressDeadlineSeconds: 120
    onFailure: Rollback
