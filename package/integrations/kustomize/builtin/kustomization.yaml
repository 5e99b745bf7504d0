# Kustomize keeps its own schema beside ours only if it has met an unknown kind first. Without that schema, a patch
# of one variable would drop the rest of a Deployment's containers. This transformer is such a kind, and changes nothing.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
transformers:
  - |
    apiVersion: builtin
    kind: AnnotationsTransformer
    metadata: {name: nothing}
