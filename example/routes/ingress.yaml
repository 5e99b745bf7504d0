# Two hosts on one Ingress, and a network policy that admits only the ingress controller.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  ports:
    - {name: http, containerPort: 80}
  routing:
    ingressClassName: nginx
  routes:
    - host: shop.example.com
      tls: {secretName: shop-tls}
    - host: api.example.com
      path: /v1
  networkPolicy:
    ingress:
      - from:
          - namespaceSelector:
              matchLabels: {kubernetes.io/metadata.name: ingress-nginx}
