# The same kind as workload-starters serves it.
apiVersion: core.example.com/v1
kind: PodWatcher
metadata:
  name: podwatcher-sample
  namespace: default
spec:
  labelSelector:
    app: nginx
