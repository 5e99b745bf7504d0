# What pull request 42 gets. ../argocd/previews.yaml sets the suffix, the tag and the host for each request.
namespace: previews
nameSuffix: -pr42
resources: [../base]
images:
  - name: nginx
    newTag: "1.27"
patches:
  - target: {kind: App}
    patch: |
      - {op: replace, path: /spec/routes/0/host, value: pr42.example.com}
