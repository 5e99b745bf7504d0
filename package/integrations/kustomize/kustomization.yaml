# Has Kustomize treat an App or a claim as it does a Deployment. Name this folder under components in your base.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configurations: [configuration.yaml]
components: [builtin, apps]
