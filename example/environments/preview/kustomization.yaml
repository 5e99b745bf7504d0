# A job that runs for each pull request sets the suffix, the tag and the host.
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
