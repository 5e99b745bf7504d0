apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: shops.platform.example.com
spec:
  scope: Namespaced
  group: platform.example.com
  names: {kind: Shop, plural: shops}
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [image]
              properties:
                image: {type: string}
                workers: {type: integer, default: 1}
            status:
              type: object
              properties:
                url: {type: string}
                readyWorkers: {type: integer}
