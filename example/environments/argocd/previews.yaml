# Argo CD runs a preview of each open pull request that has the label "preview", and deletes it when the request closes.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shop-previews, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - pullRequest:
        github: {owner: acme, repo: shop, labels: [preview]}
  template:
    metadata:
      name: "shop-pr{{.number}}"
    spec:
      # A pull request can change any manifest, so let this project deploy to previews and nowhere else.
      project: previews
      destination: {server: "https://kubernetes.default.svc", namespace: previews}
      syncPolicy: {automated: {prune: true}}
      source:
        repoURL: https://github.com/acme/shop
        targetRevision: "{{.head_sha}}"
        path: example/environments/preview
        kustomize:
          nameSuffix: "-pr{{.number}}"
          images: ["nginx:{{.head_sha}}"]
          patches:
            - target: {kind: App}
              patch: |
                - {op: replace, path: /spec/routes/0/host, value: pr{{.number}}.example.com}
