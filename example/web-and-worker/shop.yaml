apiVersion: platform.example.com/v1
kind: Shop
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  workers: 2
