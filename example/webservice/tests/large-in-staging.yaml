apiVersion: platform.example.com/v1
kind: WebService
metadata: {name: wiki, namespace: default}
spec:
  image: registry.example.com/wiki:1
  size: large
