# An AppClaim has an App's spec. Its objects get its name, in its namespace.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: AppClaim
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  replicas: 2
