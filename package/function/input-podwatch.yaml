# Generated from input/v1beta1 by make generate. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: podwatches.workload.fn.crossplane.io
spec:
  group: workload.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: PodWatch
    listKind: PodWatchList
    plural: podwatches
    singular: podwatch
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: PodWatch is the input of a step that treats its composite as
          a PodWatcher.
        properties:
          apiVersion:
            type: string
          image:
            description: Image runs the delivery Jobs. Its entry point must be this
              function's binary. The packaged Compositions name the function's own
              image. Without one, nothing is delivered.
            type: string
          imagePullSecrets:
            description: ImagePullSecrets name Secrets of each PodWatcher's namespace
              with which to pull the image.
            items:
              properties:
                name:
                  description: Name of the referent.
                  type: string
              type: object
              x-kubernetes-map-type: atomic
            type: array
          kind:
            type: string
          metadata:
            type: object
          namespace:
            description: Namespace is the one to watch for a cluster-scoped composite
              that has no claim. Any other composite watches its own.
            type: string
          podAnnotations:
            additionalProperties:
              type: string
            description: PodAnnotations go on the delivery pods.
            type: object
          podLabels:
            additionalProperties:
              type: string
            description: PodLabels go on the delivery pods, say for a network policy
              or to keep a service mesh's sidecar out.
            type: object
          recheckInterval:
            description: RecheckInterval is how often the pods are read when no change
              prompts it, which bounds the delay while Crossplane's circuit breaker
              is open. The default is 10s, the minimum 1s.
            type: string
        type: object
    served: true
    storage: true
