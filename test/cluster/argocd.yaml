# What Argo CD needs in the cluster. Its package has no manifests, so these CRDs keep any field.
# They have no short names: with Argo CD's "app", that word would name two kinds in every other test.
apiVersion: v1
kind: Namespace
metadata: {name: argocd}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  group: argoproj.io
  names: {kind: Application, plural: applications}
  scope: Namespaced
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: appprojects.argoproj.io}
spec:
  group: argoproj.io
  names: {kind: AppProject, plural: appprojects}
  scope: Namespaced
  versions: [{name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, labels: {app.kubernetes.io/part-of: argocd}}
data:
  # Our Traefik gives an Ingress no address, which Argo CD would wait for.
  resource.customizations.health.networking.k8s.io_Ingress: 'return {status = "Healthy"}'
  # Argo CD's own manifests leave these out too.
  resource.exclusions: |
    - {apiGroups: ["", discovery.k8s.io], kinds: [Endpoints, EndpointSlice]}
    - {apiGroups: [coordination.k8s.io], kinds: [Lease]}
---
apiVersion: v1
kind: Secret
metadata: {name: argocd-secret, labels: {app.kubernetes.io/part-of: argocd}}
stringData: {server.secretkey: unused}
