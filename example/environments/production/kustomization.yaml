namespace: production
resources: [../base]
images:
  - name: nginx
    newTag: "1.25"
replicas:
  - {name: shop, count: 3}
configMapGenerator:
  - {name: settings, behavior: merge, literals: [PAYMENTS=live]}
patches:
  - path: app.yaml
