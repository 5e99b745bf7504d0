# An init container fills a volume that the main container serves and a sidecar reads.
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata:
  name: docs
  namespace: default
spec:
  image: nginx:1.25
  port: 80
  volumes:
    - {name: site, emptyDir: {}}
  volumeMounts:
    - {name: site, mountPath: /usr/share/nginx/html}
  initContainers:
    - name: generate
      image: busybox:1
      command: [sh, -c, "echo generated > /site/index.html"]
      volumeMounts:
        - {name: site, mountPath: /site}
  sidecars:
    - name: watch
      image: busybox:1
      command: [tail, -f, /site/index.html]
      volumeMounts:
        - {name: site, mountPath: /site, readOnly: true}
