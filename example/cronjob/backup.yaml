# A scheduled job beside a Deployment. It inherits the image and variables, and gets no traffic.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: wiki
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  env:
    - {name: BUCKET, value: wiki-backups}
  cronJobs:
    - name: backup
      schedule: "0 0 * * *"
      command: [sh, -c, "echo saving to $BUCKET"]
