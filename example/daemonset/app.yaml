# One pod on every node, with a service account of its own.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: agent
  namespace: default
spec:
  workload: DaemonSet
  image: busybox:1
  command: [sleep, "86400"]
  serviceAccount: {create: true}
  pod:
    tolerations:
      - {operator: Exists}
    terminationGracePeriodSeconds: 1
