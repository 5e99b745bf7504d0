# What a platform offers its tenants: a web process, workers, a migration and cron jobs, and a database if they want one.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: webservices.platform.example.com
spec:
  scope: Namespaced
  group: platform.example.com
  names: {kind: WebService, plural: webservices}
  defaultCompositionRef: {name: webservices}
  defaultCompositionRevisionSelector: # New WebServices follow the stable channel.
    matchLabels: {channel.example.com/stable: "true"}
  versions:
    - name: v1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - {name: RELEASE, type: integer, jsonPath: .status.release}
        - {name: PHASE, type: string, jsonPath: .status.phase}
        - {name: URL, type: string, jsonPath: .status.url}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [image]
              properties:
                image: {type: string, description: The image of every process and job.}
                command: {type: array, items: {type: string}, description: Starts the web process on port 8080.}
                size: {type: string, default: small, description: "small, medium or large."}
                environment: {type: string, default: staging, enum: [staging, production]}
                public: {type: boolean, default: false, description: Gives the web process a host name.}
                env: {type: object, additionalProperties: {type: string}, description: Environment variables.}
                migrate: {type: array, items: {type: string}, description: A command that must succeed before each release.}
                workers:
                  type: array
                  items:
                    type: object
                    required: [name, command]
                    properties:
                      name: {type: string}
                      command: {type: array, items: {type: string}}
                      check: {type: array, items: {type: string}, description: A command that succeeds while the worker is healthy.}
                      replicas: {type: integer, default: 1}
                cron:
                  type: array
                  items:
                    type: object
                    required: [name, schedule, command]
                    properties:
                      name: {type: string}
                      schedule: {type: string}
                      command: {type: array, items: {type: string}}
                database:
                  type: object
                  description: Runs a PostgreSQL. Its data stays when this field or the WebService is removed.
                  properties:
                    size: {type: string, description: "The size of its volume, which can grow. Default: 1Gi."}
                    passwordSecret: {type: string, description: "A Secret with the key password. Default: a generated one, <name>-db."}
            status:
              type: object
              properties:
                url: {type: string}
                database: {type: string}
                image: {type: string}
                release: {type: integer}
                phase: {type: string}
                observedGeneration: {type: integer}
