# Gives the Deployment demo-app-deployment.
apiVersion: example.com/v1
kind: MyResource
metadata:
  name: demo-app
  namespace: default
spec:
  replicas: 3
  image: nginx:1.25
