# An image and a port give a Deployment and a Service.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: web
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  replicas: 2
