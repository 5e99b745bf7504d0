apiVersion: workload.fn.crossplane.io/v1beta1
kind: PodWatcher
metadata:
  name: nginx
  namespace: default
spec:
  labelSelector:
    app: nginx
  emailAddress: ops@example.com
  secretName: alerts
