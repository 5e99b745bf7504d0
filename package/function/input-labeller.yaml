# Generated from input/v1beta1 by make generate. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: labellers.workload.fn.crossplane.io
spec:
  group: workload.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: Labeller
    listKind: LabellerList
    plural: labellers
    singular: labeller
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: 'Labeller is the input of an Operation''s step that puts labels
          on existing objects: the one that a WatchOperation saw change, and those
          that the step lists under requirements.requiredResources.'
        properties:
          apiVersion:
            type: string
          dryRun:
            description: DryRun reports what would change, and changes nothing.
            type: boolean
          kind:
            type: string
          metadata:
            type: object
          rules:
            description: Rules say which objects get which labels. Where two set the
              same label, the later one wins.
            items:
              properties:
                labels:
                  additionalProperties:
                    type: string
                  description: Labels are set on the object's own metadata, never
                    on a pod template.
                  maxProperties: 64
                  minProperties: 1
                  type: object
                match:
                  description: Match picks the objects. Without it, the rule covers
                    every object that the step is given.
                  properties:
                    annotations:
                      description: Annotations must all be on the object.
                      items:
                        properties:
                          key:
                            description: Key is the annotation's name.
                            type: string
                          value:
                            description: Value is the value that it must have. Without
                              one, any will do.
                            type: string
                        required:
                        - key
                        type: object
                      type: array
                    excludeNamespaces:
                      description: ExcludeNamespaces keeps the rule from objects in
                        these.
                      items:
                        type: string
                      type: array
                    labelSelector:
                      description: LabelSelector tests the object's labels.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements.
                          items:
                            properties:
                              key:
                                type: string
                              operator:
                                type: string
                              values:
                                items:
                                  type: string
                                type: array
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: matchLabels is a map of {key,value} pairs.
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    namespaces:
                      description: Namespaces limits the rule to objects in one of
                        these.
                      items:
                        type: string
                      type: array
                  type: object
              required:
              - labels
              type: object
            maxItems: 100
            minItems: 1
            type: array
        required:
        - rules
        type: object
    served: true
    storage: true
