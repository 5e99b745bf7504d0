# Gives the Deployment underneathall-nginx-1-deploy.
apiVersion: stable.underneathall.com/v1
kind: Nginx
metadata:
  name: underneathall-nginx-1
  namespace: default
spec:
  replicas: 3
