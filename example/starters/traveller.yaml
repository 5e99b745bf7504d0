# Gives the Deployment hello-pod, and the Service backend-service on node port 30685.
apiVersion: my.domain/v1alpha1
kind: Traveller
metadata:
  name: traveller-sample
  namespace: default
spec: {}
