# The autoscaler alone sets the count, and a drain takes one pod at a time.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  resources:
    requests: {cpu: 10m}
  autoscaling:
    minReplicas: 2
    maxReplicas: 10
    cpuPercent: 70
  disruptionBudget: {}
