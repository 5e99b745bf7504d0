# Files and variables. An edit of either rolls the pods, and old pods keep what they started with.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  config:
    - name: site
      mountPath: /usr/share/nginx/html
      data:
        index.html: <h1>Open for business</h1>
    - name: settings # Without mountPath: environment variables.
      data:
        LOG_LEVEL: info
  envFrom:
    - secretRef: {name: shop-db, optional: true}
  reloadOn: # For objects that the App does not hold itself.
    - {kind: Secret, name: shop-db}
