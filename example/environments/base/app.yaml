apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: shop}
spec:
  image: nginx
  port: 80
  envFrom:
    - configMapRef: {name: settings}
  env:
    - {name: LOG_LEVEL, value: debug}
    - {name: TZ, value: UTC}
  routes:
    - {host: staging.example.com}
  processes:
    - {name: mail, command: [sleep, 1d]}
    - {name: search, command: [sleep, 1d]}
