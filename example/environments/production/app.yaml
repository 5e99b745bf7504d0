apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: shop}
spec:
  env:
    - {name: LOG_LEVEL, value: warning}
  routes:
    - {host: shop.example.com}
  processes:
    - {name: mail, replicas: 2}
