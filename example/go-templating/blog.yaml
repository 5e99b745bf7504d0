apiVersion: platform.example.com/v1
kind: Blog
metadata:
  name: blog
  namespace: default
spec:
  image: nginx:1.25
