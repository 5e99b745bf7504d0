# A Service whose port differs from the container's, a second one for peers, and a PodMonitor.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: api
  namespace: default
spec:
  image: nginx:1.25
  ports:
    - {name: http, containerPort: 80}
    - {name: metrics, containerPort: 9113}
  service:
    ports:
      - {port: 8080, targetPort: http}
  extraServices:
    - name: api-peers
      headless: true
  monitoring:
    port: metrics
    interval: 30s
