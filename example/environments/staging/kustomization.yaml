namespace: staging
resources: [../base]
images:
  - name: nginx
    newTag: "1.26" # {"$imagepolicy": "flux-system:shop:tag"}
