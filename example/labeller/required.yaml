# A Deployment as the cluster would show it, for previews.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: default
  uid: 0b0e6c52-5d0f-4c0e-9f43-7d1c2a9b8e11
  annotations:
    pykube-test-operator: "true"
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: web, image: "nginx:1.25"}
