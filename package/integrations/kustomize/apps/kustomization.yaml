# Says which lists of an App merge by key.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
openapi: {path: openapi.json}
