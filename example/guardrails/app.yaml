# A tenant's App, which says nothing of the guardrails.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: hello
  namespace: default
spec:
  image: busybox:1
  command: [sh, -c, "echo hello > /tmp/index.html; exec httpd -f -p 8080 -h /tmp"]
  port: 8080
  routes:
    - host: hello.apps.example.com
  jobs:
    - {name: migrate, command: ["true"]}
