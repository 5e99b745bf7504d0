resources: [app.yaml]
components: [../../../package/integrations/kustomize]
configMapGenerator:
  - {name: settings, literals: [CURRENCY=EUR]}
