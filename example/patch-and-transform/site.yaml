apiVersion: platform.example.com/v1
kind: Site
metadata:
  name: site
  namespace: default
spec:
  image: nginx:1.25
