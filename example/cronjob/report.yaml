# An App that is nothing but a scheduled job.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: report
  namespace: default
spec:
  workload: CronJob
  schedule: "0 6 * * 1"
  image: busybox:1
  command: [echo, weekly report]
  cronJob:
    concurrencyPolicy: Forbid
