# Naming a gateway makes the route an HTTPRoute. The gateway holds the certificate.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: blog
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  routes:
    - host: blog.example.com
      tls: {}
      gateway: {name: public, namespace: gateways}
