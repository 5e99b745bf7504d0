apiVersion: platform.example.com/v1
kind: Portal
metadata:
  name: portal
  namespace: default
spec:
  image: nginx:1.25
