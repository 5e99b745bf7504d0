# A crashing pod as the cluster would show it, for previews.
apiVersion: v1
kind: Pod
metadata:
  name: ubuntu-pod
  namespace: default
  uid: 6f1d0c1e-3b7a-4e55-8a0c-2f9e4d7b5a10
  labels:
    app: nginx
spec:
  containers:
  - {name: ubuntu, image: "ubuntu:24.04", command: ["false"]}
status:
  phase: Running
  containerStatuses:
  - name: ubuntu
    restartCount: 13
    state:
      waiting: {reason: CrashLoopBackOff}
    lastState:
      terminated:
        reason: Error
        exitCode: 1
        startedAt: "2026-01-15T10:00:00Z"
        finishedAt: "2026-01-15T10:00:00Z"
