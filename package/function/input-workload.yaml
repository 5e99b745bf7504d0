# Generated from input/v1beta1 by make generate. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workloads.workload.fn.crossplane.io
spec:
  group: workload.fn.crossplane.io
  names:
    kind: Workload
    listKind: WorkloadList
    plural: workloads
    singular: workload
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: 'Workload is the input of a pipeline step that runs an application.
          The App spec is put together in this order: defaults, the spec that specFrom
          names, bindings, enforced. Hardening and policy then apply to the result.'
        properties:
          allowCommands:
            description: AllowCommands, when false, ignores the command annotations,
              such as retry and rollback.
            type: boolean
          allowReloadOn:
            description: AllowReloadOn, when false, ignores the Apps' reloadOn, so
              that no Secret's data reaches the function.
            type: boolean
          apiVersion:
            type: string
          bindings:
            description: Bindings copy, look up or compute single values of the App
              spec.
            items:
              properties:
                expression:
                  description: Expression computes the value in CEL, in place of from.
                    It can read composite, context, resources (the observed resources
                    by key), namespaceObject, and required (a list of objects for
                    each of the step's requirements).
                  maxLength: 4096
                  type: string
                format:
                  description: Format makes text of the value, which replaces each
                    %s. Write %% for a percent sign.
                  type: string
                from:
                  description: From is a field path in the source, such as spec.replicas
                    or [apiextensions.crossplane.io/environment].region.
                  type: string
                map:
                  description: Map replaces the value with the entry that has it as
                    its key. A value that is not a key is refused.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                optional:
                  description: 'Optional skips the binding while a value is missing;
                    otherwise the step waits for it. Default: true for a value of
                    the composite, false for the other sources. Unless it is set,
                    an expression is refused if only some of the spec fields that
                    it reads are set.'
                  type: boolean
                resource:
                  description: 'Resource is the key of the resource to read, with
                    source: Resource.'
                  type: string
                source:
                  description: 'Source is what from reads: Composite (the default),
                    Context, or Resource: another step''s observed resource.'
                  enum:
                  - Composite
                  - Context
                  - Resource
                  type: string
                to:
                  description: To is a field path in the App spec. It can pick a list
                    item by name, as in env[name=DB_HOST].value.
                  type: string
                when:
                  description: When is a CEL expression over the same variables. The
                    binding applies only while it is true.
                  maxLength: 4096
                  type: string
              required:
              - to
              type: object
            maxItems: 1000
            type: array
          checkImage:
            description: CheckImage runs the Prometheus checks of canaries. Its entry
              point must be this function's binary. The packaged Compositions name
              the function's own image. Without one, such checks are refused.
            type: string
          checkImagePullSecrets:
            description: CheckImagePullSecrets name Secrets of each App's namespace
              with which to pull that image, beside the App's own.
            items:
              properties:
                name:
                  description: Name of the referent.
                  type: string
              type: object
              x-kubernetes-map-type: atomic
            type: array
          contextKey:
            description: 'ContextKey is the context key that specFrom: Context reads.
              Default: workload.fn.crossplane.io/spec, or workload.fn.crossplane.io/<name>-spec.'
            type: string
          defaults:
            description: Defaults is a partial App spec that the App may override.
            properties:
              annotations:
                additionalProperties:
                  type: string
                description: 'Annotations go on every composed object, but not on
                  pods: for those, see pod.annotations.'
                type: object
              args:
                description: Args are the arguments of the entrypoint.
                items:
                  type: string
                type: array
              autoscaling:
                description: Autoscaling hands the number of pods to an autoscaler.
                  Not with replicas.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  behavior:
                    properties:
                      scaleDown:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  type: integer
                              type: object
                            type: array
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            type: integer
                          tolerance:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      scaleUp:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  type: integer
                              type: object
                            type: array
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            type: integer
                          tolerance:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  cpuPercent:
                    format: int32
                    minimum: 1
                    type: integer
                  external:
                    type: boolean
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  maxReplicas:
                    format: int32
                    minimum: 1
                    type: integer
                  memoryPercent:
                    format: int32
                    minimum: 1
                    type: integer
                  metrics:
                    items:
                      properties:
                        containerResource:
                          properties:
                            container:
                              type: string
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        external:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        object:
                          properties:
                            describedObject:
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              type: object
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        pods:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        resource:
                          properties:
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        type:
                          type: string
                      type: object
                    type: array
                  minReplicas:
                    format: int32
                    minimum: 0
                    type: integer
                  name:
                    maxLength: 253
                    type: string
                type: object
              command:
                description: Command replaces the image's entrypoint.
                items:
                  type: string
                type: array
              config:
                description: Config holds inline files and variables. A change rolls
                  the pods.
                items:
                  properties:
                    binaryData:
                      additionalProperties:
                        format: byte
                        type: string
                      type: object
                    data:
                      additionalProperties:
                        type: string
                      type: object
                    defaultMode:
                      format: int32
                      maximum: 511
                      minimum: 0
                      type: integer
                    mountPath:
                      type: string
                    name:
                      maxLength: 56
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    subPath:
                      type: string
                  type: object
                maxItems: 50
                type: array
              containerName:
                description: 'ContainerName names the main container. Default: app.'
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              cronJob:
                description: CronJob holds the other settings of a CronJob workload.
                properties:
                  activeDeadlineSeconds:
                    format: int64
                    minimum: 1
                    type: integer
                  backoffLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  backoffLimitPerIndex:
                    format: int32
                    type: integer
                  completionMode:
                    type: string
                  completions:
                    format: int32
                    minimum: 0
                    type: integer
                  concurrencyPolicy:
                    enum:
                    - Allow
                    - Forbid
                    - Replace
                    type: string
                  failedJobsHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  jobMetadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  managedBy:
                    type: string
                  maxFailedIndexes:
                    format: int32
                    type: integer
                  parallelism:
                    format: int32
                    minimum: 0
                    type: integer
                  podFailurePolicy:
                    properties:
                      rules:
                        items:
                          properties:
                            action:
                              type: string
                            onExitCodes:
                              properties:
                                containerName:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    format: int32
                                    type: integer
                                  type: array
                              type: object
                            onPodConditions:
                              items:
                                properties:
                                  status:
                                    type: string
                                  type:
                                    type: string
                                type: object
                              type: array
                          type: object
                        type: array
                    type: object
                  podReplacementPolicy:
                    type: string
                  scheduling:
                    properties:
                      disruptionMode:
                        properties:
                          all:
                            type: object
                          single:
                            type: object
                        type: object
                      resourceClaims:
                        items:
                          properties:
                            name:
                              minLength: 1
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        maxItems: 4
                        type: array
                      schedulingConstraints:
                        properties:
                          topology:
                            items:
                              properties:
                                key:
                                  minLength: 1
                                  type: string
                              type: object
                            maxItems: 1
                            type: array
                        type: object
                      schedulingPolicy:
                        properties:
                          basic:
                            type: object
                          gang:
                            properties:
                              minCount:
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                        type: object
                    type: object
                  startingDeadlineSeconds:
                    format: int64
                    minimum: 0
                    type: integer
                  successPolicy:
                    properties:
                      rules:
                        items:
                          properties:
                            succeededCount:
                              format: int32
                              type: integer
                            succeededIndexes:
                              type: string
                          type: object
                        type: array
                    type: object
                  successfulJobsHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  suspend:
                    type: boolean
                  timeZone:
                    type: string
                  ttlSecondsAfterFinished:
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              cronJobs:
                description: CronJobs run on a schedule beside the workload. Their
                  pods get no traffic.
                items:
                  properties:
                    activeDeadlineSeconds:
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    after:
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      items:
                        type: string
                      type: array
                    concurrencyPolicy:
                      enum:
                      - Allow
                      - Forbid
                      - Replace
                      type: string
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    failedJobsHistoryLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    podFailurePolicy:
                      properties:
                        rules:
                          items:
                            properties:
                              action:
                                type: string
                              onExitCodes:
                                properties:
                                  containerName:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      type: integer
                                    type: array
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          type: array
                      type: object
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      enum:
                      - OnFailure
                      - Never
                      type: string
                    schedule:
                      minLength: 1
                      type: string
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startingDeadlineSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    successfulJobsHistoryLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    suspend:
                      type: boolean
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    timeZone:
                      type: string
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    ttlSecondsAfterFinished:
                      format: int32
                      minimum: 0
                      type: integer
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      type: string
                  type: object
                maxItems: 50
                type: array
              disruptionBudget:
                description: DisruptionBudget limits evictions. Empty, it allows one
                  at a time, so it cannot block a node drain.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  minAvailable:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  name:
                    maxLength: 253
                    type: string
                  unhealthyPodEvictionPolicy:
                    enum:
                    - IfHealthyBudget
                    - AlwaysAllow
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              env:
                description: Env lists environment variables, in order.
                items:
                  properties:
                    name:
                      type: string
                    value:
                      type: string
                    valueFrom:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
                maxItems: 5000
                type: array
              envFrom:
                description: EnvFrom takes variables from whole ConfigMaps and Secrets.
                items:
                  properties:
                    configMapRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                    prefix:
                      type: string
                    secretRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                  type: object
                type: array
              extraServices:
                description: ExtraServices are further Services for the same pods.
                  Each needs a name.
                items:
                  properties:
                    allocateLoadBalancerNodePorts:
                      type: boolean
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    clusterIP:
                      type: string
                    clusterIPs:
                      items:
                        type: string
                      type: array
                    enabled:
                      type: boolean
                    externalIPs:
                      items:
                        type: string
                      type: array
                    externalTrafficPolicy:
                      enum:
                      - Cluster
                      - Local
                      type: string
                    headless:
                      type: boolean
                    healthCheckNodePort:
                      format: int32
                      type: integer
                    internalTrafficPolicy:
                      enum:
                      - Cluster
                      - Local
                      type: string
                    ipFamilies:
                      items:
                        type: string
                      type: array
                    ipFamilyPolicy:
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    loadBalancerClass:
                      type: string
                    loadBalancerIP:
                      type: string
                    loadBalancerSourceRanges:
                      items:
                        type: string
                      type: array
                    name:
                      maxLength: 253
                      type: string
                    ports:
                      items:
                        properties:
                          appProtocol:
                            type: string
                          name:
                            type: string
                          nodePort:
                            format: int32
                            type: integer
                          port:
                            format: int32
                            type: integer
                          protocol:
                            type: string
                          targetPort:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                      maxItems: 1000
                      type: array
                    publishNotReadyAddresses:
                      type: boolean
                    selector:
                      additionalProperties:
                        type: string
                      type: object
                    sessionAffinity:
                      enum:
                      - None
                      - ClientIP
                      type: string
                    sessionAffinityConfig:
                      properties:
                        clientIP:
                          properties:
                            timeoutSeconds:
                              format: int32
                              type: integer
                          type: object
                      type: object
                    trafficDistribution:
                      type: string
                    type:
                      enum:
                      - ClusterIP
                      - NodePort
                      - LoadBalancer
                      type: string
                  type: object
                maxItems: 50
                type: array
              image:
                description: Image of the main container.
                minLength: 1
                pattern: ^\S+$
                type: string
              imagePullPolicy:
                description: ImagePullPolicy is Always, IfNotPresent or Never.
                enum:
                - Always
                - IfNotPresent
                - Never
                type: string
              initContainers:
                description: 'InitContainers run before the main container, in order.
                  One with restartPolicy: Always is a native sidecar. One without
                  an image gets the App''s.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      type: array
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      type: string
                    imagePullPolicy:
                      type: string
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      type: string
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        type: object
                      type: array
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      type: string
                    restartPolicyRules:
                      items:
                        properties:
                          action:
                            type: string
                          exitCodes:
                            properties:
                              operator:
                                type: string
                              values:
                                items:
                                  format: int32
                                  type: integer
                                type: array
                            type: object
                        type: object
                      type: array
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    stdin:
                      type: boolean
                    stdinOnce:
                      type: boolean
                    terminationMessagePath:
                      type: string
                    terminationMessagePolicy:
                      type: string
                    tty:
                      type: boolean
                    volumeDevices:
                      items:
                        properties:
                          devicePath:
                            type: string
                          name:
                            type: string
                        type: object
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 100
                type: array
              jobs:
                description: Jobs run once per release, side by side or in the order
                  of after. Unless they say otherwise, they must succeed before the
                  rollout starts.
                items:
                  properties:
                    activeDeadlineSeconds:
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    after:
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    podFailurePolicy:
                      properties:
                        rules:
                          items:
                            properties:
                              action:
                                type: string
                              onExitCodes:
                                properties:
                                  containerName:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      type: integer
                                    type: array
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          type: array
                      type: object
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      enum:
                      - OnFailure
                      - Never
                      type: string
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    ttlSecondsAfterFinished:
                      format: int32
                      minimum: 0
                      type: integer
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      type: string
                  type: object
                maxItems: 20
                type: array
              labels:
                additionalProperties:
                  type: string
                description: 'Labels go on every composed object, but not on pods:
                  for those, see pod.labels.'
                type: object
              lifecycle:
                description: Lifecycle holds the hooks that run after the start and
                  before the stop.
                properties:
                  postStart:
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          path:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            type: string
                        type: object
                      sleep:
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  preStop:
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          path:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            type: string
                        type: object
                      sleep:
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  stopSignal:
                    type: string
                type: object
              livenessProbe:
                description: LivenessProbe restarts the container when it fails.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              monitoring:
                description: Monitoring has Prometheus scrape the pods, through a
                  PodMonitor.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  interval:
                    pattern: ^([0-9]+(y|w|d|h|m|s|ms))+$
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                  path:
                    type: string
                  port:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  scheme:
                    enum:
                    - http
                    - https
                    type: string
                  scrapeTimeout:
                    pattern: ^([0-9]+(y|w|d|h|m|s|ms))+$
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              networkPolicy:
                description: NetworkPolicy restricts the pods' traffic. Empty, it
                  admits traffic to the declared ports only.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  egress:
                    items:
                      properties:
                        ports:
                          items:
                            properties:
                              endPort:
                                format: int32
                                type: integer
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              protocol:
                                type: string
                            type: object
                          type: array
                        to:
                          items:
                            properties:
                              ipBlock:
                                properties:
                                  cidr:
                                    type: string
                                  except:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              namespaceSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                              podSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                      type: object
                    type: array
                  ingress:
                    items:
                      properties:
                        from:
                          items:
                            properties:
                              ipBlock:
                                properties:
                                  cidr:
                                    type: string
                                  except:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              namespaceSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                              podSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        ports:
                          items:
                            properties:
                              endPort:
                                format: int32
                                type: integer
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              protocol:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                  policyTypes:
                    items:
                      enum:
                      - Ingress
                      - Egress
                      type: string
                    type: array
                type: object
                x-kubernetes-map-type: atomic
              objects:
                description: Objects lists further objects, of any kind that the platform
                  allows and that runs no pods.
                items:
                  properties:
                    keep:
                      type: boolean
                    manifest:
                      properties:
                        apiVersion:
                          minLength: 1
                          type: string
                        kind:
                          minLength: 1
                          type: string
                        metadata:
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              type: object
                            labels:
                              additionalProperties:
                                type: string
                              type: object
                            name:
                              maxLength: 253
                              type: string
                            namespace:
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                  type: object
                maxItems: 100
                type: array
              pod:
                description: Pod holds the pods' labels and annotations, and the rest
                  of Kubernetes' PodSpec.
                properties:
                  activeDeadlineSeconds:
                    format: int64
                    type: integer
                  affinity:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  automountServiceAccountToken:
                    type: boolean
                  dnsConfig:
                    properties:
                      nameservers:
                        items:
                          type: string
                        type: array
                      options:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      searches:
                        items:
                          type: string
                        type: array
                    type: object
                  dnsPolicy:
                    type: string
                  enableServiceLinks:
                    type: boolean
                  evictionResponders:
                    items:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        priority:
                          format: int32
                          maximum: 100000
                          minimum: 0
                          type: integer
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  hostAliases:
                    items:
                      properties:
                        hostnames:
                          items:
                            type: string
                          type: array
                        ip:
                          type: string
                      type: object
                    type: array
                  hostIPC:
                    type: boolean
                  hostNetwork:
                    type: boolean
                  hostPID:
                    type: boolean
                  hostUsers:
                    type: boolean
                  hostname:
                    type: string
                  hostnameOverride:
                    type: string
                  imagePullSecrets:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  nodeName:
                    type: string
                  nodeSelector:
                    additionalProperties:
                      type: string
                    type: object
                  os:
                    properties:
                      name:
                        type: string
                    type: object
                  overhead:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                  preemptionPolicy:
                    type: string
                  priority:
                    format: int32
                    type: integer
                  priorityClassName:
                    type: string
                  readinessGates:
                    items:
                      properties:
                        conditionType:
                          type: string
                      type: object
                    type: array
                  resourceClaims:
                    items:
                      properties:
                        name:
                          type: string
                        resourceClaimName:
                          type: string
                        resourceClaimTemplateName:
                          type: string
                      type: object
                    type: array
                  resources:
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        type: object
                      requests:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  restartPolicy:
                    enum:
                    - Always
                    - OnFailure
                    - Never
                    type: string
                  runtimeClassName:
                    type: string
                  schedulerName:
                    type: string
                  schedulingGates:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                    type: array
                  schedulingGroup:
                    properties:
                      podGroupName:
                        type: string
                    type: object
                  securityContext:
                    properties:
                      appArmorProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        type: object
                      fsGroup:
                        format: int64
                        type: integer
                      fsGroupChangePolicy:
                        type: string
                      runAsGroup:
                        format: int64
                        type: integer
                      runAsNonRoot:
                        type: boolean
                      runAsUser:
                        format: int64
                        type: integer
                      seLinuxChangePolicy:
                        type: string
                      seLinuxOptions:
                        properties:
                          level:
                            type: string
                          role:
                            type: string
                          type:
                            type: string
                          user:
                            type: string
                        type: object
                      seccompProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        type: object
                      supplementalGroups:
                        items:
                          format: int64
                          type: integer
                        type: array
                      supplementalGroupsPolicy:
                        type: string
                      sysctls:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      windowsOptions:
                        properties:
                          gmsaCredentialSpec:
                            type: string
                          gmsaCredentialSpecName:
                            type: string
                          hostProcess:
                            type: boolean
                          runAsUserName:
                            type: string
                        type: object
                    type: object
                  serviceAccount:
                    type: string
                  serviceAccountName:
                    type: string
                  setHostnameAsFQDN:
                    type: boolean
                  shareProcessNamespace:
                    type: boolean
                  subdomain:
                    type: string
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  tolerations:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        operator:
                          type: string
                        tolerationSeconds:
                          format: int64
                          type: integer
                        value:
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                type: object
              port:
                description: Port is one container port, and a Service on the same
                  port. For several, use ports.
                format: int32
                maximum: 65535
                minimum: 1
                type: integer
              ports:
                description: Ports of the main container. The Service gets the same
                  ports, unless it lists its own.
                items:
                  properties:
                    containerPort:
                      format: int32
                      type: integer
                    hostIP:
                      type: string
                    hostPort:
                      format: int32
                      type: integer
                    name:
                      type: string
                    protocol:
                      type: string
                  type: object
                maxItems: 1000
                type: array
              processes:
                description: Processes are further Deployments of the same release,
                  such as workers. They roll out and back with the workload.
                items:
                  properties:
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    autoscaling:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        behavior:
                          properties:
                            scaleDown:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        format: int32
                                        type: integer
                                      type:
                                        type: string
                                      value:
                                        format: int32
                                        type: integer
                                    type: object
                                  type: array
                                selectPolicy:
                                  type: string
                                stabilizationWindowSeconds:
                                  format: int32
                                  type: integer
                                tolerance:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            scaleUp:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        format: int32
                                        type: integer
                                      type:
                                        type: string
                                      value:
                                        format: int32
                                        type: integer
                                    type: object
                                  type: array
                                selectPolicy:
                                  type: string
                                stabilizationWindowSeconds:
                                  format: int32
                                  type: integer
                                tolerance:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        cpuPercent:
                          format: int32
                          minimum: 1
                          type: integer
                        external:
                          type: boolean
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        maxReplicas:
                          format: int32
                          minimum: 1
                          type: integer
                        memoryPercent:
                          format: int32
                          minimum: 1
                          type: integer
                        metrics:
                          items:
                            properties:
                              containerResource:
                                properties:
                                  container:
                                    type: string
                                  name:
                                    type: string
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              external:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              object:
                                properties:
                                  describedObject:
                                    properties:
                                      apiVersion:
                                        type: string
                                      kind:
                                        type: string
                                      name:
                                        type: string
                                    type: object
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              pods:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              resource:
                                properties:
                                  name:
                                    type: string
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              type:
                                type: string
                            type: object
                          type: array
                        minReplicas:
                          format: int32
                          minimum: 0
                          type: integer
                        name:
                          maxLength: 253
                          type: string
                      type: object
                    command:
                      items:
                        type: string
                      type: array
                    disruptionBudget:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        maxUnavailable:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        minAvailable:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        name:
                          maxLength: 253
                          type: string
                        unhealthyPodEvictionPolicy:
                          enum:
                          - IfHealthyBudget
                          - AlwaysAllow
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    inheritSidecars:
                      type: boolean
                    initContainers:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    port:
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    replicas:
                      format: int32
                      minimum: 0
                      type: integer
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    service:
                      properties:
                        allocateLoadBalancerNodePorts:
                          type: boolean
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        clusterIP:
                          type: string
                        clusterIPs:
                          items:
                            type: string
                          type: array
                        enabled:
                          type: boolean
                        externalIPs:
                          items:
                            type: string
                          type: array
                        externalTrafficPolicy:
                          enum:
                          - Cluster
                          - Local
                          type: string
                        headless:
                          type: boolean
                        healthCheckNodePort:
                          format: int32
                          type: integer
                        internalTrafficPolicy:
                          enum:
                          - Cluster
                          - Local
                          type: string
                        ipFamilies:
                          items:
                            type: string
                          type: array
                        ipFamilyPolicy:
                          type: string
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        loadBalancerClass:
                          type: string
                        loadBalancerIP:
                          type: string
                        loadBalancerSourceRanges:
                          items:
                            type: string
                          type: array
                        name:
                          maxLength: 253
                          type: string
                        ports:
                          items:
                            properties:
                              appProtocol:
                                type: string
                              name:
                                type: string
                              nodePort:
                                format: int32
                                type: integer
                              port:
                                format: int32
                                type: integer
                              protocol:
                                type: string
                              targetPort:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                            type: object
                          maxItems: 1000
                          type: array
                        publishNotReadyAddresses:
                          type: boolean
                        selector:
                          additionalProperties:
                            type: string
                          type: object
                        sessionAffinity:
                          enum:
                          - None
                          - ClientIP
                          type: string
                        sessionAffinityConfig:
                          properties:
                            clientIP:
                              properties:
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                          type: object
                        trafficDistribution:
                          type: string
                        type:
                          enum:
                          - ClusterIP
                          - NodePort
                          - LoadBalancer
                          type: string
                      type: object
                    serviceAccount:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        automountServiceAccountToken:
                          type: boolean
                        create:
                          type: boolean
                        imagePullSecrets:
                          items:
                            properties:
                              name:
                                type: string
                            type: object
                            x-kubernetes-map-type: atomic
                          type: array
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        name:
                          maxLength: 253
                          type: string
                      type: object
                    sidecars:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    skipEnv:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    strategy:
                      properties:
                        rollingUpdate:
                          properties:
                            maxSurge:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                            maxUnavailable:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                        type:
                          enum:
                          - RollingUpdate
                          - Recreate
                          - OnDelete
                          type: string
                      type: object
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    volumes:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 1000
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 20
                type: array
              readinessProbe:
                description: ReadinessProbe keeps traffic from the pod while it fails.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              reloadOn:
                description: ReloadOn names ConfigMaps and Secrets of the namespace.
                  A change of their data rolls the pods.
                items:
                  properties:
                    kind:
                      enum:
                      - ConfigMap
                      - Secret
                      type: string
                    name:
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                  type: object
                maxItems: 50
                type: array
              replicas:
                description: Replicas is the number of pods. Unset, a new workload
                  starts with one and is then left as it is. kubectl scale can read
                  the App only while it is set.
                format: int32
                minimum: 0
                type: integer
              resizePolicy:
                description: ResizePolicy says whether a change of resources restarts
                  the container.
                items:
                  properties:
                    resourceName:
                      type: string
                    restartPolicy:
                      type: string
                  type: object
                type: array
              resources:
                description: Resources holds the requests and limits.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                  requests:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                type: object
              restartPolicy:
                description: RestartPolicy of this container alone. For the pod's,
                  see pod.restartPolicy.
                type: string
              restartPolicyRules:
                description: RestartPolicyRules decide by exit code whether the container
                  restarts.
                items:
                  properties:
                    action:
                      type: string
                    exitCodes:
                      properties:
                        operator:
                          type: string
                        values:
                          items:
                            format: int32
                            type: integer
                          type: array
                      type: object
                  type: object
                type: array
              rollout:
                description: Rollout says how a new version replaces the old one.
                properties:
                  canary:
                    properties:
                      checks:
                        items:
                          properties:
                            failureLimit:
                              format: int32
                              maximum: 1000
                              minimum: 0
                              type: integer
                            interval:
                              maxLength: 20
                              type: string
                            job:
                              properties:
                                activeDeadlineSeconds:
                                  format: int64
                                  minimum: 1
                                  type: integer
                                affinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                args:
                                  items:
                                    type: string
                                  type: array
                                backoffLimit:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                command:
                                  items:
                                    type: string
                                  type: array
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                      valueFrom:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  maxItems: 5000
                                  type: array
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        properties:
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  type: array
                                image:
                                  type: string
                                imagePullPolicy:
                                  enum:
                                  - Always
                                  - IfNotPresent
                                  - Never
                                  type: string
                                nodeSelector:
                                  additionalProperties:
                                    type: string
                                  type: object
                                pod:
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        type: string
                                      type: object
                                    labels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                resources:
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        type: object
                                      type: array
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                securityContext:
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      type: object
                                    capabilities:
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          type: array
                                        drop:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      type: object
                                    windowsOptions:
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                skipInitContainers:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                skipVolumes:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                terminationGracePeriodSeconds:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                tolerations:
                                  items:
                                    properties:
                                      effect:
                                        type: string
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      tolerationSeconds:
                                        format: int64
                                        type: integer
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                topologySpreadConstraints:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        type: array
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    type: object
                                  maxItems: 1000
                                  type: array
                                workingDir:
                                  type: string
                              type: object
                            name:
                              maxLength: 63
                              type: string
                            prometheus:
                              properties:
                                address:
                                  type: string
                                affinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                max:
                                  type: string
                                min:
                                  type: string
                                nodeSelector:
                                  additionalProperties:
                                    type: string
                                  type: object
                                pod:
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        type: string
                                      type: object
                                    labels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                query:
                                  type: string
                                resources:
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        type: object
                                      type: array
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                secretName:
                                  type: string
                                skipInitContainers:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                skipVolumes:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                tenant:
                                  maxLength: 150
                                  pattern: ^[!-~]+$
                                  type: string
                                terminationGracePeriodSeconds:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                tolerations:
                                  items:
                                    properties:
                                      effect:
                                        type: string
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      tolerationSeconds:
                                        format: int64
                                        type: integer
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                topologySpreadConstraints:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                              type: object
                          type: object
                        maxItems: 10
                        type: array
                      drainSeconds:
                        format: int32
                        maximum: 3600
                        minimum: 0
                        type: integer
                      header:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                        type: object
                      steps:
                        items:
                          properties:
                            checks:
                              items:
                                type: string
                              maxItems: 10
                              type: array
                            manual:
                              type: boolean
                            pause:
                              maxLength: 20
                              type: string
                            weight:
                              format: int32
                              maximum: 100
                              minimum: 0
                              type: integer
                          type: object
                        maxItems: 20
                        type: array
                      watch:
                        items:
                          type: string
                        maxItems: 10
                        type: array
                    type: object
                  history:
                    format: int32
                    maximum: 25
                    minimum: 0
                    type: integer
                  minReadySeconds:
                    format: int32
                    minimum: 0
                    type: integer
                  onFailure:
                    enum:
                    - Stay
                    - Rollback
                    type: string
                  paused:
                    type: boolean
                  progressDeadlineSeconds:
                    format: int32
                    minimum: 1
                    type: integer
                  revisionHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  strategy:
                    properties:
                      rollingUpdate:
                        properties:
                          maxSurge:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          maxUnavailable:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          partition:
                            format: int32
                            minimum: 0
                            type: integer
                        type: object
                      type:
                        enum:
                        - RollingUpdate
                        - Recreate
                        - OnDelete
                        type: string
                    type: object
                type: object
              routes:
                description: Routes bring HTTP traffic from outside the cluster to
                  a Service of the App.
                items:
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    gateway:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        namespace:
                          type: string
                        sectionName:
                          type: string
                      type: object
                    host:
                      maxLength: 253
                      pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    ingressClassName:
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 253
                      type: string
                    path:
                      pattern: ^/
                      type: string
                    pathType:
                      enum:
                      - Prefix
                      - Exact
                      - ImplementationSpecific
                      type: string
                    port:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    process:
                      type: string
                    service:
                      type: string
                    tls:
                      properties:
                        secretName:
                          type: string
                      type: object
                  type: object
                maxItems: 200
                type: array
              routing:
                description: Routing holds the settings that routes share. A route's
                  own settings win.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  gateway:
                    properties:
                      name:
                        minLength: 1
                        type: string
                      namespace:
                        type: string
                      sectionName:
                        type: string
                    type: object
                  ingressClassName:
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
              schedule:
                description: Schedule is the cron schedule of a CronJob workload.
                minLength: 1
                type: string
              secrets:
                description: Secrets lists Secrets of generated values. No edit or
                  deletion of the App deletes them.
                items:
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    generate:
                      items:
                        properties:
                          key:
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          length:
                            format: int32
                            maximum: 1024
                            minimum: 8
                            type: integer
                          rotation:
                            format: int32
                            minimum: 0
                            type: integer
                        type: object
                      maxItems: 50
                      minItems: 1
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    plain:
                      additionalProperties:
                        type: string
                      type: object
                    secretName:
                      maxLength: 253
                      type: string
                  type: object
                maxItems: 50
                type: array
              securityContext:
                description: SecurityContext holds the container's privileges.
                properties:
                  allowPrivilegeEscalation:
                    type: boolean
                  appArmorProfile:
                    properties:
                      localhostProfile:
                        type: string
                      type:
                        type: string
                    type: object
                  capabilities:
                    properties:
                      add:
                        items:
                          type: string
                        type: array
                      drop:
                        items:
                          type: string
                        type: array
                    type: object
                  privileged:
                    type: boolean
                  procMount:
                    type: string
                  readOnlyRootFilesystem:
                    type: boolean
                  runAsGroup:
                    format: int64
                    type: integer
                  runAsNonRoot:
                    type: boolean
                  runAsUser:
                    format: int64
                    type: integer
                  seLinuxOptions:
                    properties:
                      level:
                        type: string
                      role:
                        type: string
                      type:
                        type: string
                      user:
                        type: string
                    type: object
                  seccompProfile:
                    properties:
                      localhostProfile:
                        type: string
                      type:
                        type: string
                    type: object
                  windowsOptions:
                    properties:
                      gmsaCredentialSpec:
                        type: string
                      gmsaCredentialSpecName:
                        type: string
                      hostProcess:
                        type: boolean
                      runAsUserName:
                        type: string
                    type: object
                type: object
              selectorExpressions:
                description: SelectorExpressions are the matchExpressions of the workload's
                  selector, for adopting a workload that has them. Immutable.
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
                  type: object
                maxItems: 16
                type: array
              selectorLabels:
                additionalProperties:
                  type: string
                description: 'SelectorLabels select the pods, and are put on them.
                  Default: workload.fn.crossplane.io/name with the workload''s name.
                  Immutable.'
                maxProperties: 64
                minProperties: 1
                type: object
              service:
                description: Service configures the App's Service, which exists by
                  default when the main container has a port.
                properties:
                  allocateLoadBalancerNodePorts:
                    type: boolean
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  clusterIP:
                    type: string
                  clusterIPs:
                    items:
                      type: string
                    type: array
                  enabled:
                    type: boolean
                  externalIPs:
                    items:
                      type: string
                    type: array
                  externalTrafficPolicy:
                    enum:
                    - Cluster
                    - Local
                    type: string
                  headless:
                    type: boolean
                  healthCheckNodePort:
                    format: int32
                    type: integer
                  internalTrafficPolicy:
                    enum:
                    - Cluster
                    - Local
                    type: string
                  ipFamilies:
                    items:
                      type: string
                    type: array
                  ipFamilyPolicy:
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  loadBalancerClass:
                    type: string
                  loadBalancerIP:
                    type: string
                  loadBalancerSourceRanges:
                    items:
                      type: string
                    type: array
                  name:
                    maxLength: 253
                    type: string
                  ports:
                    items:
                      properties:
                        appProtocol:
                          type: string
                        name:
                          type: string
                        nodePort:
                          format: int32
                          type: integer
                        port:
                          format: int32
                          type: integer
                        protocol:
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                      type: object
                    maxItems: 1000
                    type: array
                  publishNotReadyAddresses:
                    type: boolean
                  selector:
                    additionalProperties:
                      type: string
                    type: object
                  sessionAffinity:
                    enum:
                    - None
                    - ClientIP
                    type: string
                  sessionAffinityConfig:
                    properties:
                      clientIP:
                        properties:
                          timeoutSeconds:
                            format: int32
                            type: integer
                        type: object
                    type: object
                  trafficDistribution:
                    type: string
                  type:
                    enum:
                    - ClusterIP
                    - NodePort
                    - LoadBalancer
                    type: string
                type: object
              serviceAccount:
                description: ServiceAccount creates or names the pods' service account.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  automountServiceAccountToken:
                    type: boolean
                  create:
                    type: boolean
                  imagePullSecrets:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                type: object
              sidecars:
                description: Sidecars are further containers, kept as written. One
                  without an image gets the App's.
                items:
                  properties:
                    args:
                      items:
                        type: string
                      type: array
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      type: string
                    imagePullPolicy:
                      type: string
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      type: string
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        type: object
                      type: array
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      type: string
                    restartPolicyRules:
                      items:
                        properties:
                          action:
                            type: string
                          exitCodes:
                            properties:
                              operator:
                                type: string
                              values:
                                items:
                                  format: int32
                                  type: integer
                                type: array
                            type: object
                        type: object
                      type: array
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    stdin:
                      type: boolean
                    stdinOnce:
                      type: boolean
                    terminationMessagePath:
                      type: string
                    terminationMessagePolicy:
                      type: string
                    tty:
                      type: boolean
                    volumeDevices:
                      items:
                        properties:
                          devicePath:
                            type: string
                          name:
                            type: string
                        type: object
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 100
                type: array
              startupProbe:
                description: StartupProbe holds back the other probes until it succeeds.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              statefulSet:
                description: StatefulSet holds the settings of a StatefulSet workload.
                properties:
                  ordinals:
                    properties:
                      start:
                        format: int32
                        type: integer
                    type: object
                  persistentVolumeClaimRetentionPolicy:
                    properties:
                      whenDeleted:
                        type: string
                      whenScaled:
                        type: string
                    type: object
                  podManagementPolicy:
                    enum:
                    - OrderedReady
                    - Parallel
                    type: string
                  serviceName:
                    type: string
                type: object
              stdin:
                description: Stdin keeps standard input open.
                type: boolean
              stdinOnce:
                description: StdinOnce closes standard input after the first attach.
                type: boolean
              storage:
                description: Storage lists persistent volumes. No edit or deletion
                  of the App deletes their data.
                items:
                  properties:
                    accessModes:
                      items:
                        type: string
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    dataSource:
                      properties:
                        apiGroup:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    dataSourceRef:
                      properties:
                        apiGroup:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                      type: object
                    existingClaim:
                      minLength: 1
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    mountPath:
                      type: string
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    readOnly:
                      type: boolean
                    selector:
                      properties:
                        matchExpressions:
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
                            type: object
                          type: array
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    size:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    storageClassName:
                      type: string
                    subPath:
                      type: string
                    volumeAttributesClassName:
                      type: string
                    volumeMode:
                      type: string
                    volumeName:
                      type: string
                  type: object
                maxItems: 50
                type: array
              terminationMessagePath:
                description: TerminationMessagePath is the file that holds the container's
                  last words.
                type: string
              terminationMessagePolicy:
                description: TerminationMessagePolicy is File or FallbackToLogsOnError.
                type: string
              tty:
                description: TTY gives the container a terminal.
                type: boolean
              volumeDevices:
                description: VolumeDevices are the block devices that the container
                  uses.
                items:
                  properties:
                    devicePath:
                      type: string
                    name:
                      type: string
                  type: object
                type: array
              volumeMounts:
                description: VolumeMounts mount the pod's volumes.
                items:
                  properties:
                    bindMountOptions:
                      items:
                        type: string
                      type: array
                    mountPath:
                      type: string
                    mountPropagation:
                      type: string
                    name:
                      type: string
                    readOnly:
                      type: boolean
                    recursiveReadOnly:
                      type: string
                    subPath:
                      type: string
                    subPathExpr:
                      type: string
                  type: object
                maxItems: 1000
                type: array
              volumes:
                description: Volumes of the pod.
                items:
                  properties:
                    awsElasticBlockStore:
                      properties:
                        fsType:
                          type: string
                        partition:
                          format: int32
                          type: integer
                        readOnly:
                          type: boolean
                        volumeID:
                          type: string
                      type: object
                    azureDisk:
                      properties:
                        cachingMode:
                          type: string
                        diskName:
                          type: string
                        diskURI:
                          type: string
                        fsType:
                          type: string
                        kind:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    azureFile:
                      properties:
                        readOnly:
                          type: boolean
                        secretName:
                          type: string
                        shareName:
                          type: string
                      type: object
                    cephfs:
                      properties:
                        monitors:
                          items:
                            type: string
                          type: array
                        path:
                          type: string
                        readOnly:
                          type: boolean
                        secretFile:
                          type: string
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        user:
                          type: string
                      type: object
                    cinder:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        volumeID:
                          type: string
                      type: object
                    configMap:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                    csi:
                      properties:
                        driver:
                          type: string
                        fsType:
                          type: string
                        nodePublishSecretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        readOnly:
                          type: boolean
                        volumeAttributes:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    downwardAPI:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                type: object
                                x-kubernetes-map-type: atomic
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                type: object
                                x-kubernetes-map-type: atomic
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                      type: object
                    emptyDir:
                      properties:
                        medium:
                          type: string
                        mode:
                          format: int32
                          type: integer
                        sizeLimit:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                    ephemeral:
                      properties:
                        volumeClaimTemplate:
                          properties:
                            metadata:
                              type: object
                            spec:
                              properties:
                                accessModes:
                                  items:
                                    type: string
                                  type: array
                                dataSource:
                                  properties:
                                    apiGroup:
                                      type: string
                                    kind:
                                      type: string
                                    name:
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                dataSourceRef:
                                  properties:
                                    apiGroup:
                                      type: string
                                    kind:
                                      type: string
                                    name:
                                      type: string
                                    namespace:
                                      type: string
                                  type: object
                                resources:
                                  properties:
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                storageClassName:
                                  type: string
                                volumeAttributesClassName:
                                  type: string
                                volumeMode:
                                  type: string
                                volumeName:
                                  type: string
                              type: object
                          type: object
                      type: object
                    fc:
                      properties:
                        fsType:
                          type: string
                        lun:
                          format: int32
                          type: integer
                        readOnly:
                          type: boolean
                        targetWWNs:
                          items:
                            type: string
                          type: array
                        wwids:
                          items:
                            type: string
                          type: array
                      type: object
                    flexVolume:
                      properties:
                        driver:
                          type: string
                        fsType:
                          type: string
                        options:
                          additionalProperties:
                            type: string
                          type: object
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                    flocker:
                      properties:
                        datasetName:
                          type: string
                        datasetUUID:
                          type: string
                      type: object
                    gcePersistentDisk:
                      properties:
                        fsType:
                          type: string
                        partition:
                          format: int32
                          type: integer
                        pdName:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    gitRepo:
                      properties:
                        directory:
                          type: string
                        repository:
                          type: string
                        revision:
                          type: string
                      type: object
                    glusterfs:
                      properties:
                        endpoints:
                          type: string
                        path:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    hostPath:
                      properties:
                        path:
                          type: string
                        type:
                          type: string
                      type: object
                    image:
                      properties:
                        pullPolicy:
                          type: string
                        reference:
                          type: string
                      type: object
                    iscsi:
                      properties:
                        chapAuthDiscovery:
                          type: boolean
                        chapAuthSession:
                          type: boolean
                        fsType:
                          type: string
                        initiatorName:
                          type: string
                        iqn:
                          type: string
                        iscsiInterface:
                          type: string
                        lun:
                          format: int32
                          type: integer
                        portals:
                          items:
                            type: string
                          type: array
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        targetPortal:
                          type: string
                      type: object
                    name:
                      type: string
                    nfs:
                      properties:
                        path:
                          type: string
                        readOnly:
                          type: boolean
                        server:
                          type: string
                      type: object
                    persistentVolumeClaim:
                      properties:
                        claimName:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    photonPersistentDisk:
                      properties:
                        fsType:
                          type: string
                        pdID:
                          type: string
                      type: object
                    portworxVolume:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        volumeID:
                          type: string
                      type: object
                    projected:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        sources:
                          items:
                            properties:
                              clusterTrustBundle:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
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
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  signerName:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                type: object
                              configMap:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              downwardAPI:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                              x-kubernetes-preserve-unknown-fields: true
                                            resource:
                                              type: string
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                type: object
                              podCertificate:
                                properties:
                                  certificateChainPath:
                                    type: string
                                  credentialBundlePath:
                                    type: string
                                  keyPath:
                                    type: string
                                  keyType:
                                    type: string
                                  maxExpirationSeconds:
                                    format: int32
                                    type: integer
                                  signerName:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                  userAnnotations:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                              secret:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              serviceAccountToken:
                                properties:
                                  audience:
                                    type: string
                                  expirationSeconds:
                                    format: int64
                                    type: integer
                                  path:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                type: object
                            type: object
                          type: array
                      type: object
                    quobyte:
                      properties:
                        group:
                          type: string
                        readOnly:
                          type: boolean
                        registry:
                          type: string
                        tenant:
                          type: string
                        user:
                          type: string
                        volume:
                          type: string
                      type: object
                    rbd:
                      properties:
                        fsType:
                          type: string
                        image:
                          type: string
                        keyring:
                          type: string
                        monitors:
                          items:
                            type: string
                          type: array
                        pool:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        user:
                          type: string
                      type: object
                    scaleIO:
                      properties:
                        fsType:
                          type: string
                        gateway:
                          type: string
                        protectionDomain:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        sslEnabled:
                          type: boolean
                        storageMode:
                          type: string
                        storagePool:
                          type: string
                        system:
                          type: string
                        volumeName:
                          type: string
                      type: object
                    secret:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        optional:
                          type: boolean
                        secretName:
                          type: string
                      type: object
                    storageos:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        volumeName:
                          type: string
                        volumeNamespace:
                          type: string
                      type: object
                    vsphereVolume:
                      properties:
                        fsType:
                          type: string
                        storagePolicyID:
                          type: string
                        storagePolicyName:
                          type: string
                        volumePath:
                          type: string
                      type: object
                  type: object
                maxItems: 1000
                type: array
              workingDir:
                description: WorkingDir is the working directory.
                type: string
              workload:
                description: 'Workload is the kind that runs the pods. Default: Deployment.
                  Immutable.'
                enum:
                - Deployment
                - StatefulSet
                - DaemonSet
                - CronJob
                type: string
              workloadAnnotations:
                additionalProperties:
                  type: string
                description: WorkloadAnnotations go on the workload object alone.
                type: object
              workloadLabels:
                additionalProperties:
                  type: string
                description: WorkloadLabels go on the workload object alone.
                type: object
              workloadName:
                description: 'WorkloadName names the workload, and is the stem of
                  the other objects'' names. Default: the name of the App or claim.
                  Immutable.'
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
            type: object
          enforced:
            description: Enforced is a partial App spec that the App may not override.
            properties:
              annotations:
                additionalProperties:
                  type: string
                description: 'Annotations go on every composed object, but not on
                  pods: for those, see pod.annotations.'
                type: object
              args:
                description: Args are the arguments of the entrypoint.
                items:
                  type: string
                type: array
              autoscaling:
                description: Autoscaling hands the number of pods to an autoscaler.
                  Not with replicas.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  behavior:
                    properties:
                      scaleDown:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  type: integer
                              type: object
                            type: array
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            type: integer
                          tolerance:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      scaleUp:
                        properties:
                          policies:
                            items:
                              properties:
                                periodSeconds:
                                  format: int32
                                  type: integer
                                type:
                                  type: string
                                value:
                                  format: int32
                                  type: integer
                              type: object
                            type: array
                          selectPolicy:
                            type: string
                          stabilizationWindowSeconds:
                            format: int32
                            type: integer
                          tolerance:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  cpuPercent:
                    format: int32
                    minimum: 1
                    type: integer
                  external:
                    type: boolean
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  maxReplicas:
                    format: int32
                    minimum: 1
                    type: integer
                  memoryPercent:
                    format: int32
                    minimum: 1
                    type: integer
                  metrics:
                    items:
                      properties:
                        containerResource:
                          properties:
                            container:
                              type: string
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        external:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        object:
                          properties:
                            describedObject:
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              type: object
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        pods:
                          properties:
                            metric:
                              properties:
                                name:
                                  type: string
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              type: object
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        resource:
                          properties:
                            name:
                              type: string
                            target:
                              properties:
                                averageUtilization:
                                  format: int32
                                  type: integer
                                averageValue:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                                type:
                                  type: string
                                value:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        type:
                          type: string
                      type: object
                    type: array
                  minReplicas:
                    format: int32
                    minimum: 0
                    type: integer
                  name:
                    maxLength: 253
                    type: string
                type: object
              command:
                description: Command replaces the image's entrypoint.
                items:
                  type: string
                type: array
              config:
                description: Config holds inline files and variables. A change rolls
                  the pods.
                items:
                  properties:
                    binaryData:
                      additionalProperties:
                        format: byte
                        type: string
                      type: object
                    data:
                      additionalProperties:
                        type: string
                      type: object
                    defaultMode:
                      format: int32
                      maximum: 511
                      minimum: 0
                      type: integer
                    mountPath:
                      type: string
                    name:
                      maxLength: 56
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    subPath:
                      type: string
                  type: object
                maxItems: 50
                type: array
              containerName:
                description: 'ContainerName names the main container. Default: app.'
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              cronJob:
                description: CronJob holds the other settings of a CronJob workload.
                properties:
                  activeDeadlineSeconds:
                    format: int64
                    minimum: 1
                    type: integer
                  backoffLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  backoffLimitPerIndex:
                    format: int32
                    type: integer
                  completionMode:
                    type: string
                  completions:
                    format: int32
                    minimum: 0
                    type: integer
                  concurrencyPolicy:
                    enum:
                    - Allow
                    - Forbid
                    - Replace
                    type: string
                  failedJobsHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  jobMetadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  managedBy:
                    type: string
                  maxFailedIndexes:
                    format: int32
                    type: integer
                  parallelism:
                    format: int32
                    minimum: 0
                    type: integer
                  podFailurePolicy:
                    properties:
                      rules:
                        items:
                          properties:
                            action:
                              type: string
                            onExitCodes:
                              properties:
                                containerName:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  items:
                                    format: int32
                                    type: integer
                                  type: array
                              type: object
                            onPodConditions:
                              items:
                                properties:
                                  status:
                                    type: string
                                  type:
                                    type: string
                                type: object
                              type: array
                          type: object
                        type: array
                    type: object
                  podReplacementPolicy:
                    type: string
                  scheduling:
                    properties:
                      disruptionMode:
                        properties:
                          all:
                            type: object
                          single:
                            type: object
                        type: object
                      resourceClaims:
                        items:
                          properties:
                            name:
                              minLength: 1
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        maxItems: 4
                        type: array
                      schedulingConstraints:
                        properties:
                          topology:
                            items:
                              properties:
                                key:
                                  minLength: 1
                                  type: string
                              type: object
                            maxItems: 1
                            type: array
                        type: object
                      schedulingPolicy:
                        properties:
                          basic:
                            type: object
                          gang:
                            properties:
                              minCount:
                                format: int32
                                minimum: 1
                                type: integer
                            type: object
                        type: object
                    type: object
                  startingDeadlineSeconds:
                    format: int64
                    minimum: 0
                    type: integer
                  successPolicy:
                    properties:
                      rules:
                        items:
                          properties:
                            succeededCount:
                              format: int32
                              type: integer
                            succeededIndexes:
                              type: string
                          type: object
                        type: array
                    type: object
                  successfulJobsHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  suspend:
                    type: boolean
                  timeZone:
                    type: string
                  ttlSecondsAfterFinished:
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              cronJobs:
                description: CronJobs run on a schedule beside the workload. Their
                  pods get no traffic.
                items:
                  properties:
                    activeDeadlineSeconds:
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    after:
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      items:
                        type: string
                      type: array
                    concurrencyPolicy:
                      enum:
                      - Allow
                      - Forbid
                      - Replace
                      type: string
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    failedJobsHistoryLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    podFailurePolicy:
                      properties:
                        rules:
                          items:
                            properties:
                              action:
                                type: string
                              onExitCodes:
                                properties:
                                  containerName:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      type: integer
                                    type: array
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          type: array
                      type: object
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      enum:
                      - OnFailure
                      - Never
                      type: string
                    schedule:
                      minLength: 1
                      type: string
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startingDeadlineSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    successfulJobsHistoryLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    suspend:
                      type: boolean
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    timeZone:
                      type: string
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    ttlSecondsAfterFinished:
                      format: int32
                      minimum: 0
                      type: integer
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      type: string
                  type: object
                maxItems: 50
                type: array
              disruptionBudget:
                description: DisruptionBudget limits evictions. Empty, it allows one
                  at a time, so it cannot block a node drain.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  minAvailable:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  name:
                    maxLength: 253
                    type: string
                  unhealthyPodEvictionPolicy:
                    enum:
                    - IfHealthyBudget
                    - AlwaysAllow
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              env:
                description: Env lists environment variables, in order.
                items:
                  properties:
                    name:
                      type: string
                    value:
                      type: string
                    valueFrom:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                  type: object
                maxItems: 5000
                type: array
              envFrom:
                description: EnvFrom takes variables from whole ConfigMaps and Secrets.
                items:
                  properties:
                    configMapRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                    prefix:
                      type: string
                    secretRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                  type: object
                type: array
              extraServices:
                description: ExtraServices are further Services for the same pods.
                  Each needs a name.
                items:
                  properties:
                    allocateLoadBalancerNodePorts:
                      type: boolean
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    clusterIP:
                      type: string
                    clusterIPs:
                      items:
                        type: string
                      type: array
                    enabled:
                      type: boolean
                    externalIPs:
                      items:
                        type: string
                      type: array
                    externalTrafficPolicy:
                      enum:
                      - Cluster
                      - Local
                      type: string
                    headless:
                      type: boolean
                    healthCheckNodePort:
                      format: int32
                      type: integer
                    internalTrafficPolicy:
                      enum:
                      - Cluster
                      - Local
                      type: string
                    ipFamilies:
                      items:
                        type: string
                      type: array
                    ipFamilyPolicy:
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    loadBalancerClass:
                      type: string
                    loadBalancerIP:
                      type: string
                    loadBalancerSourceRanges:
                      items:
                        type: string
                      type: array
                    name:
                      maxLength: 253
                      type: string
                    ports:
                      items:
                        properties:
                          appProtocol:
                            type: string
                          name:
                            type: string
                          nodePort:
                            format: int32
                            type: integer
                          port:
                            format: int32
                            type: integer
                          protocol:
                            type: string
                          targetPort:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                      maxItems: 1000
                      type: array
                    publishNotReadyAddresses:
                      type: boolean
                    selector:
                      additionalProperties:
                        type: string
                      type: object
                    sessionAffinity:
                      enum:
                      - None
                      - ClientIP
                      type: string
                    sessionAffinityConfig:
                      properties:
                        clientIP:
                          properties:
                            timeoutSeconds:
                              format: int32
                              type: integer
                          type: object
                      type: object
                    trafficDistribution:
                      type: string
                    type:
                      enum:
                      - ClusterIP
                      - NodePort
                      - LoadBalancer
                      type: string
                  type: object
                maxItems: 50
                type: array
              image:
                description: Image of the main container.
                minLength: 1
                pattern: ^\S+$
                type: string
              imagePullPolicy:
                description: ImagePullPolicy is Always, IfNotPresent or Never.
                enum:
                - Always
                - IfNotPresent
                - Never
                type: string
              initContainers:
                description: 'InitContainers run before the main container, in order.
                  One with restartPolicy: Always is a native sidecar. One without
                  an image gets the App''s.'
                items:
                  properties:
                    args:
                      items:
                        type: string
                      type: array
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      type: string
                    imagePullPolicy:
                      type: string
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      type: string
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        type: object
                      type: array
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      type: string
                    restartPolicyRules:
                      items:
                        properties:
                          action:
                            type: string
                          exitCodes:
                            properties:
                              operator:
                                type: string
                              values:
                                items:
                                  format: int32
                                  type: integer
                                type: array
                            type: object
                        type: object
                      type: array
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    stdin:
                      type: boolean
                    stdinOnce:
                      type: boolean
                    terminationMessagePath:
                      type: string
                    terminationMessagePolicy:
                      type: string
                    tty:
                      type: boolean
                    volumeDevices:
                      items:
                        properties:
                          devicePath:
                            type: string
                          name:
                            type: string
                        type: object
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 100
                type: array
              jobs:
                description: Jobs run once per release, side by side or in the order
                  of after. Unless they say otherwise, they must succeed before the
                  rollout starts.
                items:
                  properties:
                    activeDeadlineSeconds:
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    after:
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    podFailurePolicy:
                      properties:
                        rules:
                          items:
                            properties:
                              action:
                                type: string
                              onExitCodes:
                                properties:
                                  containerName:
                                    type: string
                                  operator:
                                    type: string
                                  values:
                                    items:
                                      format: int32
                                      type: integer
                                    type: array
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          type: array
                      type: object
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      enum:
                      - OnFailure
                      - Never
                      type: string
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    ttlSecondsAfterFinished:
                      format: int32
                      minimum: 0
                      type: integer
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      type: string
                  type: object
                maxItems: 20
                type: array
              labels:
                additionalProperties:
                  type: string
                description: 'Labels go on every composed object, but not on pods:
                  for those, see pod.labels.'
                type: object
              lifecycle:
                description: Lifecycle holds the hooks that run after the start and
                  before the stop.
                properties:
                  postStart:
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          path:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            type: string
                        type: object
                      sleep:
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  preStop:
                    properties:
                      exec:
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        properties:
                          host:
                            type: string
                          httpHeaders:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          path:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          protocol:
                            type: string
                          scheme:
                            type: string
                        type: object
                      sleep:
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        type: object
                      tcpSocket:
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  stopSignal:
                    type: string
                type: object
              livenessProbe:
                description: LivenessProbe restarts the container when it fails.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              monitoring:
                description: Monitoring has Prometheus scrape the pods, through a
                  PodMonitor.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  interval:
                    pattern: ^([0-9]+(y|w|d|h|m|s|ms))+$
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                  path:
                    type: string
                  port:
                    anyOf:
                    - type: integer
                    - type: string
                    x-kubernetes-int-or-string: true
                  scheme:
                    enum:
                    - http
                    - https
                    type: string
                  scrapeTimeout:
                    pattern: ^([0-9]+(y|w|d|h|m|s|ms))+$
                    type: string
                type: object
                x-kubernetes-map-type: atomic
              networkPolicy:
                description: NetworkPolicy restricts the pods' traffic. Empty, it
                  admits traffic to the declared ports only.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  egress:
                    items:
                      properties:
                        ports:
                          items:
                            properties:
                              endPort:
                                format: int32
                                type: integer
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              protocol:
                                type: string
                            type: object
                          type: array
                        to:
                          items:
                            properties:
                              ipBlock:
                                properties:
                                  cidr:
                                    type: string
                                  except:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              namespaceSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                              podSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                      type: object
                    type: array
                  ingress:
                    items:
                      properties:
                        from:
                          items:
                            properties:
                              ipBlock:
                                properties:
                                  cidr:
                                    type: string
                                  except:
                                    items:
                                      type: string
                                    type: array
                                type: object
                              namespaceSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                              podSelector:
                                properties:
                                  matchExpressions:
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
                                      type: object
                                    type: array
                                  matchLabels:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                          type: array
                        ports:
                          items:
                            properties:
                              endPort:
                                format: int32
                                type: integer
                              port:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                              protocol:
                                type: string
                            type: object
                          type: array
                      type: object
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                  policyTypes:
                    items:
                      enum:
                      - Ingress
                      - Egress
                      type: string
                    type: array
                type: object
                x-kubernetes-map-type: atomic
              objects:
                description: Objects lists further objects, of any kind that the platform
                  allows and that runs no pods.
                items:
                  properties:
                    keep:
                      type: boolean
                    manifest:
                      properties:
                        apiVersion:
                          minLength: 1
                          type: string
                        kind:
                          minLength: 1
                          type: string
                        metadata:
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              type: object
                            labels:
                              additionalProperties:
                                type: string
                              type: object
                            name:
                              maxLength: 253
                              type: string
                            namespace:
                              type: string
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                  type: object
                maxItems: 100
                type: array
              pod:
                description: Pod holds the pods' labels and annotations, and the rest
                  of Kubernetes' PodSpec.
                properties:
                  activeDeadlineSeconds:
                    format: int64
                    type: integer
                  affinity:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  automountServiceAccountToken:
                    type: boolean
                  dnsConfig:
                    properties:
                      nameservers:
                        items:
                          type: string
                        type: array
                      options:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      searches:
                        items:
                          type: string
                        type: array
                    type: object
                  dnsPolicy:
                    type: string
                  enableServiceLinks:
                    type: boolean
                  evictionResponders:
                    items:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        priority:
                          format: int32
                          maximum: 100000
                          minimum: 0
                          type: integer
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  hostAliases:
                    items:
                      properties:
                        hostnames:
                          items:
                            type: string
                          type: array
                        ip:
                          type: string
                      type: object
                    type: array
                  hostIPC:
                    type: boolean
                  hostNetwork:
                    type: boolean
                  hostPID:
                    type: boolean
                  hostUsers:
                    type: boolean
                  hostname:
                    type: string
                  hostnameOverride:
                    type: string
                  imagePullSecrets:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  nodeName:
                    type: string
                  nodeSelector:
                    additionalProperties:
                      type: string
                    type: object
                  os:
                    properties:
                      name:
                        type: string
                    type: object
                  overhead:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                  preemptionPolicy:
                    type: string
                  priority:
                    format: int32
                    type: integer
                  priorityClassName:
                    type: string
                  readinessGates:
                    items:
                      properties:
                        conditionType:
                          type: string
                      type: object
                    type: array
                  resourceClaims:
                    items:
                      properties:
                        name:
                          type: string
                        resourceClaimName:
                          type: string
                        resourceClaimTemplateName:
                          type: string
                      type: object
                    type: array
                  resources:
                    properties:
                      claims:
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        type: object
                      requests:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        type: object
                    type: object
                  restartPolicy:
                    enum:
                    - Always
                    - OnFailure
                    - Never
                    type: string
                  runtimeClassName:
                    type: string
                  schedulerName:
                    type: string
                  schedulingGates:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                    type: array
                  schedulingGroup:
                    properties:
                      podGroupName:
                        type: string
                    type: object
                  securityContext:
                    properties:
                      appArmorProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        type: object
                      fsGroup:
                        format: int64
                        type: integer
                      fsGroupChangePolicy:
                        type: string
                      runAsGroup:
                        format: int64
                        type: integer
                      runAsNonRoot:
                        type: boolean
                      runAsUser:
                        format: int64
                        type: integer
                      seLinuxChangePolicy:
                        type: string
                      seLinuxOptions:
                        properties:
                          level:
                            type: string
                          role:
                            type: string
                          type:
                            type: string
                          user:
                            type: string
                        type: object
                      seccompProfile:
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        type: object
                      supplementalGroups:
                        items:
                          format: int64
                          type: integer
                        type: array
                      supplementalGroupsPolicy:
                        type: string
                      sysctls:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      windowsOptions:
                        properties:
                          gmsaCredentialSpec:
                            type: string
                          gmsaCredentialSpecName:
                            type: string
                          hostProcess:
                            type: boolean
                          runAsUserName:
                            type: string
                        type: object
                    type: object
                  serviceAccount:
                    type: string
                  serviceAccountName:
                    type: string
                  setHostnameAsFQDN:
                    type: boolean
                  shareProcessNamespace:
                    type: boolean
                  subdomain:
                    type: string
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  tolerations:
                    items:
                      properties:
                        effect:
                          type: string
                        key:
                          type: string
                        operator:
                          type: string
                        tolerationSeconds:
                          format: int64
                          type: integer
                        value:
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    type: array
                type: object
              port:
                description: Port is one container port, and a Service on the same
                  port. For several, use ports.
                format: int32
                maximum: 65535
                minimum: 1
                type: integer
              ports:
                description: Ports of the main container. The Service gets the same
                  ports, unless it lists its own.
                items:
                  properties:
                    containerPort:
                      format: int32
                      type: integer
                    hostIP:
                      type: string
                    hostPort:
                      format: int32
                      type: integer
                    name:
                      type: string
                    protocol:
                      type: string
                  type: object
                maxItems: 1000
                type: array
              processes:
                description: Processes are further Deployments of the same release,
                  such as workers. They roll out and back with the workload.
                items:
                  properties:
                    affinity:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    args:
                      items:
                        type: string
                      type: array
                    autoscaling:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        behavior:
                          properties:
                            scaleDown:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        format: int32
                                        type: integer
                                      type:
                                        type: string
                                      value:
                                        format: int32
                                        type: integer
                                    type: object
                                  type: array
                                selectPolicy:
                                  type: string
                                stabilizationWindowSeconds:
                                  format: int32
                                  type: integer
                                tolerance:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                            scaleUp:
                              properties:
                                policies:
                                  items:
                                    properties:
                                      periodSeconds:
                                        format: int32
                                        type: integer
                                      type:
                                        type: string
                                      value:
                                        format: int32
                                        type: integer
                                    type: object
                                  type: array
                                selectPolicy:
                                  type: string
                                stabilizationWindowSeconds:
                                  format: int32
                                  type: integer
                                tolerance:
                                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                  x-kubernetes-preserve-unknown-fields: true
                              type: object
                          type: object
                        cpuPercent:
                          format: int32
                          minimum: 1
                          type: integer
                        external:
                          type: boolean
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        maxReplicas:
                          format: int32
                          minimum: 1
                          type: integer
                        memoryPercent:
                          format: int32
                          minimum: 1
                          type: integer
                        metrics:
                          items:
                            properties:
                              containerResource:
                                properties:
                                  container:
                                    type: string
                                  name:
                                    type: string
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              external:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              object:
                                properties:
                                  describedObject:
                                    properties:
                                      apiVersion:
                                        type: string
                                      kind:
                                        type: string
                                      name:
                                        type: string
                                    type: object
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              pods:
                                properties:
                                  metric:
                                    properties:
                                      name:
                                        type: string
                                      selector:
                                        properties:
                                          matchExpressions:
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
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              resource:
                                properties:
                                  name:
                                    type: string
                                  target:
                                    properties:
                                      averageUtilization:
                                        format: int32
                                        type: integer
                                      averageValue:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type:
                                        type: string
                                      value:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                type: object
                              type:
                                type: string
                            type: object
                          type: array
                        minReplicas:
                          format: int32
                          minimum: 0
                          type: integer
                        name:
                          maxLength: 253
                          type: string
                      type: object
                    command:
                      items:
                        type: string
                      type: array
                    disruptionBudget:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        maxUnavailable:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        minAvailable:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                        name:
                          maxLength: 253
                          type: string
                        unhealthyPodEvictionPolicy:
                          enum:
                          - IfHealthyBudget
                          - AlwaysAllow
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    inheritSidecars:
                      type: boolean
                    initContainers:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      type: object
                    pod:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    port:
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    replicas:
                      format: int32
                      minimum: 0
                      type: integer
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    service:
                      properties:
                        allocateLoadBalancerNodePorts:
                          type: boolean
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        clusterIP:
                          type: string
                        clusterIPs:
                          items:
                            type: string
                          type: array
                        enabled:
                          type: boolean
                        externalIPs:
                          items:
                            type: string
                          type: array
                        externalTrafficPolicy:
                          enum:
                          - Cluster
                          - Local
                          type: string
                        headless:
                          type: boolean
                        healthCheckNodePort:
                          format: int32
                          type: integer
                        internalTrafficPolicy:
                          enum:
                          - Cluster
                          - Local
                          type: string
                        ipFamilies:
                          items:
                            type: string
                          type: array
                        ipFamilyPolicy:
                          type: string
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        loadBalancerClass:
                          type: string
                        loadBalancerIP:
                          type: string
                        loadBalancerSourceRanges:
                          items:
                            type: string
                          type: array
                        name:
                          maxLength: 253
                          type: string
                        ports:
                          items:
                            properties:
                              appProtocol:
                                type: string
                              name:
                                type: string
                              nodePort:
                                format: int32
                                type: integer
                              port:
                                format: int32
                                type: integer
                              protocol:
                                type: string
                              targetPort:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                            type: object
                          maxItems: 1000
                          type: array
                        publishNotReadyAddresses:
                          type: boolean
                        selector:
                          additionalProperties:
                            type: string
                          type: object
                        sessionAffinity:
                          enum:
                          - None
                          - ClientIP
                          type: string
                        sessionAffinityConfig:
                          properties:
                            clientIP:
                              properties:
                                timeoutSeconds:
                                  format: int32
                                  type: integer
                              type: object
                          type: object
                        trafficDistribution:
                          type: string
                        type:
                          enum:
                          - ClusterIP
                          - NodePort
                          - LoadBalancer
                          type: string
                      type: object
                    serviceAccount:
                      properties:
                        annotations:
                          additionalProperties:
                            type: string
                          type: object
                        automountServiceAccountToken:
                          type: boolean
                        create:
                          type: boolean
                        imagePullSecrets:
                          items:
                            properties:
                              name:
                                type: string
                            type: object
                            x-kubernetes-map-type: atomic
                          type: array
                        labels:
                          additionalProperties:
                            type: string
                          type: object
                        name:
                          maxLength: 253
                          type: string
                      type: object
                    sidecars:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    skipEnv:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipInitContainers:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    strategy:
                      properties:
                        rollingUpdate:
                          properties:
                            maxSurge:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                            maxUnavailable:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              format: int32
                              minimum: 0
                              type: integer
                          type: object
                        type:
                          enum:
                          - RollingUpdate
                          - Recreate
                          - OnDelete
                          type: string
                      type: object
                    terminationGracePeriodSeconds:
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            format: int64
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    topologySpreadConstraints:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      maxItems: 1000
                      type: array
                    volumes:
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 1000
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 20
                type: array
              readinessProbe:
                description: ReadinessProbe keeps traffic from the pod while it fails.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              reloadOn:
                description: ReloadOn names ConfigMaps and Secrets of the namespace.
                  A change of their data rolls the pods.
                items:
                  properties:
                    kind:
                      enum:
                      - ConfigMap
                      - Secret
                      type: string
                    name:
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                  type: object
                maxItems: 50
                type: array
              replicas:
                description: Replicas is the number of pods. Unset, a new workload
                  starts with one and is then left as it is. kubectl scale can read
                  the App only while it is set.
                format: int32
                minimum: 0
                type: integer
              resizePolicy:
                description: ResizePolicy says whether a change of resources restarts
                  the container.
                items:
                  properties:
                    resourceName:
                      type: string
                    restartPolicy:
                      type: string
                  type: object
                type: array
              resources:
                description: Resources holds the requests and limits.
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                  requests:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    type: object
                type: object
              restartPolicy:
                description: RestartPolicy of this container alone. For the pod's,
                  see pod.restartPolicy.
                type: string
              restartPolicyRules:
                description: RestartPolicyRules decide by exit code whether the container
                  restarts.
                items:
                  properties:
                    action:
                      type: string
                    exitCodes:
                      properties:
                        operator:
                          type: string
                        values:
                          items:
                            format: int32
                            type: integer
                          type: array
                      type: object
                  type: object
                type: array
              rollout:
                description: Rollout says how a new version replaces the old one.
                properties:
                  canary:
                    properties:
                      checks:
                        items:
                          properties:
                            failureLimit:
                              format: int32
                              maximum: 1000
                              minimum: 0
                              type: integer
                            interval:
                              maxLength: 20
                              type: string
                            job:
                              properties:
                                activeDeadlineSeconds:
                                  format: int64
                                  minimum: 1
                                  type: integer
                                affinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                args:
                                  items:
                                    type: string
                                  type: array
                                backoffLimit:
                                  format: int32
                                  minimum: 0
                                  type: integer
                                command:
                                  items:
                                    type: string
                                  type: array
                                env:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                      valueFrom:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                    type: object
                                  maxItems: 5000
                                  type: array
                                envFrom:
                                  items:
                                    properties:
                                      configMapRef:
                                        properties:
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      prefix:
                                        type: string
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    type: object
                                  type: array
                                image:
                                  type: string
                                imagePullPolicy:
                                  enum:
                                  - Always
                                  - IfNotPresent
                                  - Never
                                  type: string
                                nodeSelector:
                                  additionalProperties:
                                    type: string
                                  type: object
                                pod:
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        type: string
                                      type: object
                                    labels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                resources:
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        type: object
                                      type: array
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                securityContext:
                                  properties:
                                    allowPrivilegeEscalation:
                                      type: boolean
                                    appArmorProfile:
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      type: object
                                    capabilities:
                                      properties:
                                        add:
                                          items:
                                            type: string
                                          type: array
                                        drop:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    privileged:
                                      type: boolean
                                    procMount:
                                      type: string
                                    readOnlyRootFilesystem:
                                      type: boolean
                                    runAsGroup:
                                      format: int64
                                      type: integer
                                    runAsNonRoot:
                                      type: boolean
                                    runAsUser:
                                      format: int64
                                      type: integer
                                    seLinuxOptions:
                                      properties:
                                        level:
                                          type: string
                                        role:
                                          type: string
                                        type:
                                          type: string
                                        user:
                                          type: string
                                      type: object
                                    seccompProfile:
                                      properties:
                                        localhostProfile:
                                          type: string
                                        type:
                                          type: string
                                      type: object
                                    windowsOptions:
                                      properties:
                                        gmsaCredentialSpec:
                                          type: string
                                        gmsaCredentialSpecName:
                                          type: string
                                        hostProcess:
                                          type: boolean
                                        runAsUserName:
                                          type: string
                                      type: object
                                  type: object
                                skipInitContainers:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                skipVolumes:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                terminationGracePeriodSeconds:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                tolerations:
                                  items:
                                    properties:
                                      effect:
                                        type: string
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      tolerationSeconds:
                                        format: int64
                                        type: integer
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                topologySpreadConstraints:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                                volumeMounts:
                                  items:
                                    properties:
                                      bindMountOptions:
                                        items:
                                          type: string
                                        type: array
                                      mountPath:
                                        type: string
                                      mountPropagation:
                                        type: string
                                      name:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      recursiveReadOnly:
                                        type: string
                                      subPath:
                                        type: string
                                      subPathExpr:
                                        type: string
                                    type: object
                                  maxItems: 1000
                                  type: array
                                workingDir:
                                  type: string
                              type: object
                            name:
                              maxLength: 63
                              type: string
                            prometheus:
                              properties:
                                address:
                                  type: string
                                affinity:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                max:
                                  type: string
                                min:
                                  type: string
                                nodeSelector:
                                  additionalProperties:
                                    type: string
                                  type: object
                                pod:
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        type: string
                                      type: object
                                    labels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                query:
                                  type: string
                                resources:
                                  properties:
                                    claims:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          request:
                                            type: string
                                        type: object
                                      type: array
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                secretName:
                                  type: string
                                skipInitContainers:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                skipVolumes:
                                  items:
                                    type: string
                                  maxItems: 100
                                  type: array
                                tenant:
                                  maxLength: 150
                                  pattern: ^[!-~]+$
                                  type: string
                                terminationGracePeriodSeconds:
                                  format: int64
                                  minimum: 0
                                  type: integer
                                tolerations:
                                  items:
                                    properties:
                                      effect:
                                        type: string
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      tolerationSeconds:
                                        format: int64
                                        type: integer
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                topologySpreadConstraints:
                                  items:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  type: array
                              type: object
                          type: object
                        maxItems: 10
                        type: array
                      drainSeconds:
                        format: int32
                        maximum: 3600
                        minimum: 0
                        type: integer
                      header:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                        type: object
                      steps:
                        items:
                          properties:
                            checks:
                              items:
                                type: string
                              maxItems: 10
                              type: array
                            manual:
                              type: boolean
                            pause:
                              maxLength: 20
                              type: string
                            weight:
                              format: int32
                              maximum: 100
                              minimum: 0
                              type: integer
                          type: object
                        maxItems: 20
                        type: array
                      watch:
                        items:
                          type: string
                        maxItems: 10
                        type: array
                    type: object
                  history:
                    format: int32
                    maximum: 25
                    minimum: 0
                    type: integer
                  minReadySeconds:
                    format: int32
                    minimum: 0
                    type: integer
                  onFailure:
                    enum:
                    - Stay
                    - Rollback
                    type: string
                  paused:
                    type: boolean
                  progressDeadlineSeconds:
                    format: int32
                    minimum: 1
                    type: integer
                  revisionHistoryLimit:
                    format: int32
                    minimum: 0
                    type: integer
                  strategy:
                    properties:
                      rollingUpdate:
                        properties:
                          maxSurge:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          maxUnavailable:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          partition:
                            format: int32
                            minimum: 0
                            type: integer
                        type: object
                      type:
                        enum:
                        - RollingUpdate
                        - Recreate
                        - OnDelete
                        type: string
                    type: object
                type: object
              routes:
                description: Routes bring HTTP traffic from outside the cluster to
                  a Service of the App.
                items:
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    gateway:
                      properties:
                        name:
                          minLength: 1
                          type: string
                        namespace:
                          type: string
                        sectionName:
                          type: string
                      type: object
                    host:
                      maxLength: 253
                      pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    ingressClassName:
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 253
                      type: string
                    path:
                      pattern: ^/
                      type: string
                    pathType:
                      enum:
                      - Prefix
                      - Exact
                      - ImplementationSpecific
                      type: string
                    port:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    process:
                      type: string
                    service:
                      type: string
                    tls:
                      properties:
                        secretName:
                          type: string
                      type: object
                  type: object
                maxItems: 200
                type: array
              routing:
                description: Routing holds the settings that routes share. A route's
                  own settings win.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  gateway:
                    properties:
                      name:
                        minLength: 1
                        type: string
                      namespace:
                        type: string
                      sectionName:
                        type: string
                    type: object
                  ingressClassName:
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                type: object
              schedule:
                description: Schedule is the cron schedule of a CronJob workload.
                minLength: 1
                type: string
              secrets:
                description: Secrets lists Secrets of generated values. No edit or
                  deletion of the App deletes them.
                items:
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    generate:
                      items:
                        properties:
                          key:
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          length:
                            format: int32
                            maximum: 1024
                            minimum: 8
                            type: integer
                          rotation:
                            format: int32
                            minimum: 0
                            type: integer
                        type: object
                      maxItems: 50
                      minItems: 1
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    plain:
                      additionalProperties:
                        type: string
                      type: object
                    secretName:
                      maxLength: 253
                      type: string
                  type: object
                maxItems: 50
                type: array
              securityContext:
                description: SecurityContext holds the container's privileges.
                properties:
                  allowPrivilegeEscalation:
                    type: boolean
                  appArmorProfile:
                    properties:
                      localhostProfile:
                        type: string
                      type:
                        type: string
                    type: object
                  capabilities:
                    properties:
                      add:
                        items:
                          type: string
                        type: array
                      drop:
                        items:
                          type: string
                        type: array
                    type: object
                  privileged:
                    type: boolean
                  procMount:
                    type: string
                  readOnlyRootFilesystem:
                    type: boolean
                  runAsGroup:
                    format: int64
                    type: integer
                  runAsNonRoot:
                    type: boolean
                  runAsUser:
                    format: int64
                    type: integer
                  seLinuxOptions:
                    properties:
                      level:
                        type: string
                      role:
                        type: string
                      type:
                        type: string
                      user:
                        type: string
                    type: object
                  seccompProfile:
                    properties:
                      localhostProfile:
                        type: string
                      type:
                        type: string
                    type: object
                  windowsOptions:
                    properties:
                      gmsaCredentialSpec:
                        type: string
                      gmsaCredentialSpecName:
                        type: string
                      hostProcess:
                        type: boolean
                      runAsUserName:
                        type: string
                    type: object
                type: object
              selectorExpressions:
                description: SelectorExpressions are the matchExpressions of the workload's
                  selector, for adopting a workload that has them. Immutable.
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
                  type: object
                maxItems: 16
                type: array
              selectorLabels:
                additionalProperties:
                  type: string
                description: 'SelectorLabels select the pods, and are put on them.
                  Default: workload.fn.crossplane.io/name with the workload''s name.
                  Immutable.'
                maxProperties: 64
                minProperties: 1
                type: object
              service:
                description: Service configures the App's Service, which exists by
                  default when the main container has a port.
                properties:
                  allocateLoadBalancerNodePorts:
                    type: boolean
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  clusterIP:
                    type: string
                  clusterIPs:
                    items:
                      type: string
                    type: array
                  enabled:
                    type: boolean
                  externalIPs:
                    items:
                      type: string
                    type: array
                  externalTrafficPolicy:
                    enum:
                    - Cluster
                    - Local
                    type: string
                  headless:
                    type: boolean
                  healthCheckNodePort:
                    format: int32
                    type: integer
                  internalTrafficPolicy:
                    enum:
                    - Cluster
                    - Local
                    type: string
                  ipFamilies:
                    items:
                      type: string
                    type: array
                  ipFamilyPolicy:
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  loadBalancerClass:
                    type: string
                  loadBalancerIP:
                    type: string
                  loadBalancerSourceRanges:
                    items:
                      type: string
                    type: array
                  name:
                    maxLength: 253
                    type: string
                  ports:
                    items:
                      properties:
                        appProtocol:
                          type: string
                        name:
                          type: string
                        nodePort:
                          format: int32
                          type: integer
                        port:
                          format: int32
                          type: integer
                        protocol:
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                      type: object
                    maxItems: 1000
                    type: array
                  publishNotReadyAddresses:
                    type: boolean
                  selector:
                    additionalProperties:
                      type: string
                    type: object
                  sessionAffinity:
                    enum:
                    - None
                    - ClientIP
                    type: string
                  sessionAffinityConfig:
                    properties:
                      clientIP:
                        properties:
                          timeoutSeconds:
                            format: int32
                            type: integer
                        type: object
                    type: object
                  trafficDistribution:
                    type: string
                  type:
                    enum:
                    - ClusterIP
                    - NodePort
                    - LoadBalancer
                    type: string
                type: object
              serviceAccount:
                description: ServiceAccount creates or names the pods' service account.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    type: object
                  automountServiceAccountToken:
                    type: boolean
                  create:
                    type: boolean
                  imagePullSecrets:
                    items:
                      properties:
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    maxLength: 253
                    type: string
                type: object
              sidecars:
                description: Sidecars are further containers, kept as written. One
                  without an image gets the App's.
                items:
                  properties:
                    args:
                      items:
                        type: string
                      type: array
                    command:
                      items:
                        type: string
                      type: array
                    env:
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                        type: object
                      type: array
                    envFrom:
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      type: array
                    image:
                      type: string
                    imagePullPolicy:
                      type: string
                    lifecycle:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    livenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      type: string
                    ports:
                      items:
                        properties:
                          containerPort:
                            format: int32
                            type: integer
                          hostIP:
                            type: string
                          hostPort:
                            format: int32
                            type: integer
                          name:
                            type: string
                          protocol:
                            type: string
                        type: object
                      type: array
                    readinessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        type: object
                      type: array
                    resources:
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                        requests:
                          additionalProperties:
                            pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                            x-kubernetes-preserve-unknown-fields: true
                          type: object
                      type: object
                    restartPolicy:
                      type: string
                    restartPolicyRules:
                      items:
                        properties:
                          action:
                            type: string
                          exitCodes:
                            properties:
                              operator:
                                type: string
                              values:
                                items:
                                  format: int32
                                  type: integer
                                type: array
                            type: object
                        type: object
                      type: array
                    securityContext:
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        capabilities:
                          properties:
                            add:
                              items:
                                type: string
                              type: array
                            drop:
                              items:
                                type: string
                              type: array
                          type: object
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          format: int64
                          type: integer
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          format: int64
                          type: integer
                        seLinuxOptions:
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                          type: object
                        seccompProfile:
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                          type: object
                        windowsOptions:
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                          type: object
                      type: object
                    startupProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    stdin:
                      type: boolean
                    stdinOnce:
                      type: boolean
                    terminationMessagePath:
                      type: string
                    terminationMessagePolicy:
                      type: string
                    tty:
                      type: boolean
                    volumeDevices:
                      items:
                        properties:
                          devicePath:
                            type: string
                          name:
                            type: string
                        type: object
                      type: array
                    volumeMounts:
                      items:
                        properties:
                          bindMountOptions:
                            items:
                              type: string
                            type: array
                          mountPath:
                            type: string
                          mountPropagation:
                            type: string
                          name:
                            type: string
                          readOnly:
                            type: boolean
                          recursiveReadOnly:
                            type: string
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                        type: object
                      type: array
                    workingDir:
                      type: string
                  type: object
                maxItems: 100
                type: array
              startupProbe:
                description: StartupProbe holds back the other probes until it succeeds.
                properties:
                  exec:
                    properties:
                      command:
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    format: int32
                    type: integer
                  grpc:
                    properties:
                      mode:
                        type: string
                      port:
                        format: int32
                        type: integer
                      service:
                        type: string
                    type: object
                  httpGet:
                    properties:
                      host:
                        type: string
                      httpHeaders:
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      path:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                      protocol:
                        type: string
                      scheme:
                        type: string
                    type: object
                  initialDelaySeconds:
                    format: int32
                    type: integer
                  periodSeconds:
                    format: int32
                    type: integer
                  successThreshold:
                    format: int32
                    type: integer
                  tcpSocket:
                    properties:
                      host:
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        x-kubernetes-int-or-string: true
                    type: object
                  terminationGracePeriodSeconds:
                    format: int64
                    type: integer
                  timeoutSeconds:
                    format: int32
                    type: integer
                type: object
              statefulSet:
                description: StatefulSet holds the settings of a StatefulSet workload.
                properties:
                  ordinals:
                    properties:
                      start:
                        format: int32
                        type: integer
                    type: object
                  persistentVolumeClaimRetentionPolicy:
                    properties:
                      whenDeleted:
                        type: string
                      whenScaled:
                        type: string
                    type: object
                  podManagementPolicy:
                    enum:
                    - OrderedReady
                    - Parallel
                    type: string
                  serviceName:
                    type: string
                type: object
              stdin:
                description: Stdin keeps standard input open.
                type: boolean
              stdinOnce:
                description: StdinOnce closes standard input after the first attach.
                type: boolean
              storage:
                description: Storage lists persistent volumes. No edit or deletion
                  of the App deletes their data.
                items:
                  properties:
                    accessModes:
                      items:
                        type: string
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      type: object
                    dataSource:
                      properties:
                        apiGroup:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    dataSourceRef:
                      properties:
                        apiGroup:
                          type: string
                        kind:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                      type: object
                    existingClaim:
                      minLength: 1
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      type: object
                    mountPath:
                      type: string
                    name:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    readOnly:
                      type: boolean
                    selector:
                      properties:
                        matchExpressions:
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
                            type: object
                          type: array
                        matchLabels:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                    size:
                      anyOf:
                      - type: integer
                      - type: string
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    storageClassName:
                      type: string
                    subPath:
                      type: string
                    volumeAttributesClassName:
                      type: string
                    volumeMode:
                      type: string
                    volumeName:
                      type: string
                  type: object
                maxItems: 50
                type: array
              terminationMessagePath:
                description: TerminationMessagePath is the file that holds the container's
                  last words.
                type: string
              terminationMessagePolicy:
                description: TerminationMessagePolicy is File or FallbackToLogsOnError.
                type: string
              tty:
                description: TTY gives the container a terminal.
                type: boolean
              volumeDevices:
                description: VolumeDevices are the block devices that the container
                  uses.
                items:
                  properties:
                    devicePath:
                      type: string
                    name:
                      type: string
                  type: object
                type: array
              volumeMounts:
                description: VolumeMounts mount the pod's volumes.
                items:
                  properties:
                    bindMountOptions:
                      items:
                        type: string
                      type: array
                    mountPath:
                      type: string
                    mountPropagation:
                      type: string
                    name:
                      type: string
                    readOnly:
                      type: boolean
                    recursiveReadOnly:
                      type: string
                    subPath:
                      type: string
                    subPathExpr:
                      type: string
                  type: object
                maxItems: 1000
                type: array
              volumes:
                description: Volumes of the pod.
                items:
                  properties:
                    awsElasticBlockStore:
                      properties:
                        fsType:
                          type: string
                        partition:
                          format: int32
                          type: integer
                        readOnly:
                          type: boolean
                        volumeID:
                          type: string
                      type: object
                    azureDisk:
                      properties:
                        cachingMode:
                          type: string
                        diskName:
                          type: string
                        diskURI:
                          type: string
                        fsType:
                          type: string
                        kind:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    azureFile:
                      properties:
                        readOnly:
                          type: boolean
                        secretName:
                          type: string
                        shareName:
                          type: string
                      type: object
                    cephfs:
                      properties:
                        monitors:
                          items:
                            type: string
                          type: array
                        path:
                          type: string
                        readOnly:
                          type: boolean
                        secretFile:
                          type: string
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        user:
                          type: string
                      type: object
                    cinder:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        volumeID:
                          type: string
                      type: object
                    configMap:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                    csi:
                      properties:
                        driver:
                          type: string
                        fsType:
                          type: string
                        nodePublishSecretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        readOnly:
                          type: boolean
                        volumeAttributes:
                          additionalProperties:
                            type: string
                          type: object
                      type: object
                    downwardAPI:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                type: object
                                x-kubernetes-map-type: atomic
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                type: object
                                x-kubernetes-map-type: atomic
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                      type: object
                    emptyDir:
                      properties:
                        medium:
                          type: string
                        mode:
                          format: int32
                          type: integer
                        sizeLimit:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                    ephemeral:
                      properties:
                        volumeClaimTemplate:
                          properties:
                            metadata:
                              type: object
                            spec:
                              properties:
                                accessModes:
                                  items:
                                    type: string
                                  type: array
                                dataSource:
                                  properties:
                                    apiGroup:
                                      type: string
                                    kind:
                                      type: string
                                    name:
                                      type: string
                                  type: object
                                  x-kubernetes-map-type: atomic
                                dataSourceRef:
                                  properties:
                                    apiGroup:
                                      type: string
                                    kind:
                                      type: string
                                    name:
                                      type: string
                                    namespace:
                                      type: string
                                  type: object
                                resources:
                                  properties:
                                    limits:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                    requests:
                                      additionalProperties:
                                        pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                        x-kubernetes-preserve-unknown-fields: true
                                      type: object
                                  type: object
                                selector:
                                  properties:
                                    matchExpressions:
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
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                storageClassName:
                                  type: string
                                volumeAttributesClassName:
                                  type: string
                                volumeMode:
                                  type: string
                                volumeName:
                                  type: string
                              type: object
                          type: object
                      type: object
                    fc:
                      properties:
                        fsType:
                          type: string
                        lun:
                          format: int32
                          type: integer
                        readOnly:
                          type: boolean
                        targetWWNs:
                          items:
                            type: string
                          type: array
                        wwids:
                          items:
                            type: string
                          type: array
                      type: object
                    flexVolume:
                      properties:
                        driver:
                          type: string
                        fsType:
                          type: string
                        options:
                          additionalProperties:
                            type: string
                          type: object
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                    flocker:
                      properties:
                        datasetName:
                          type: string
                        datasetUUID:
                          type: string
                      type: object
                    gcePersistentDisk:
                      properties:
                        fsType:
                          type: string
                        partition:
                          format: int32
                          type: integer
                        pdName:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    gitRepo:
                      properties:
                        directory:
                          type: string
                        repository:
                          type: string
                        revision:
                          type: string
                      type: object
                    glusterfs:
                      properties:
                        endpoints:
                          type: string
                        path:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    hostPath:
                      properties:
                        path:
                          type: string
                        type:
                          type: string
                      type: object
                    image:
                      properties:
                        pullPolicy:
                          type: string
                        reference:
                          type: string
                      type: object
                    iscsi:
                      properties:
                        chapAuthDiscovery:
                          type: boolean
                        chapAuthSession:
                          type: boolean
                        fsType:
                          type: string
                        initiatorName:
                          type: string
                        iqn:
                          type: string
                        iscsiInterface:
                          type: string
                        lun:
                          format: int32
                          type: integer
                        portals:
                          items:
                            type: string
                          type: array
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        targetPortal:
                          type: string
                      type: object
                    name:
                      type: string
                    nfs:
                      properties:
                        path:
                          type: string
                        readOnly:
                          type: boolean
                        server:
                          type: string
                      type: object
                    persistentVolumeClaim:
                      properties:
                        claimName:
                          type: string
                        readOnly:
                          type: boolean
                      type: object
                    photonPersistentDisk:
                      properties:
                        fsType:
                          type: string
                        pdID:
                          type: string
                      type: object
                    portworxVolume:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        volumeID:
                          type: string
                      type: object
                    projected:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        sources:
                          items:
                            properties:
                              clusterTrustBundle:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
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
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  signerName:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                type: object
                              configMap:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              downwardAPI:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        fieldRef:
                                          properties:
                                            apiVersion:
                                              type: string
                                            fieldPath:
                                              type: string
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        resourceFieldRef:
                                          properties:
                                            containerName:
                                              type: string
                                            divisor:
                                              pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                              x-kubernetes-preserve-unknown-fields: true
                                            resource:
                                              type: string
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                type: object
                              podCertificate:
                                properties:
                                  certificateChainPath:
                                    type: string
                                  credentialBundlePath:
                                    type: string
                                  keyPath:
                                    type: string
                                  keyType:
                                    type: string
                                  maxExpirationSeconds:
                                    format: int32
                                    type: integer
                                  signerName:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                  userAnnotations:
                                    additionalProperties:
                                      type: string
                                    type: object
                                type: object
                              secret:
                                properties:
                                  items:
                                    items:
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          format: int32
                                          type: integer
                                        path:
                                          type: string
                                        user:
                                          format: int64
                                          type: integer
                                      type: object
                                    type: array
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                                x-kubernetes-map-type: atomic
                              serviceAccountToken:
                                properties:
                                  audience:
                                    type: string
                                  expirationSeconds:
                                    format: int64
                                    type: integer
                                  path:
                                    type: string
                                  user:
                                    format: int64
                                    type: integer
                                type: object
                            type: object
                          type: array
                      type: object
                    quobyte:
                      properties:
                        group:
                          type: string
                        readOnly:
                          type: boolean
                        registry:
                          type: string
                        tenant:
                          type: string
                        user:
                          type: string
                        volume:
                          type: string
                      type: object
                    rbd:
                      properties:
                        fsType:
                          type: string
                        image:
                          type: string
                        keyring:
                          type: string
                        monitors:
                          items:
                            type: string
                          type: array
                        pool:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        user:
                          type: string
                      type: object
                    scaleIO:
                      properties:
                        fsType:
                          type: string
                        gateway:
                          type: string
                        protectionDomain:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        sslEnabled:
                          type: boolean
                        storageMode:
                          type: string
                        storagePool:
                          type: string
                        system:
                          type: string
                        volumeName:
                          type: string
                      type: object
                    secret:
                      properties:
                        defaultMode:
                          format: int32
                          type: integer
                        defaultUser:
                          format: int64
                          type: integer
                        items:
                          items:
                            properties:
                              key:
                                type: string
                              mode:
                                format: int32
                                type: integer
                              path:
                                type: string
                              user:
                                format: int64
                                type: integer
                            type: object
                          type: array
                        optional:
                          type: boolean
                        secretName:
                          type: string
                      type: object
                    storageos:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        secretRef:
                          properties:
                            name:
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        volumeName:
                          type: string
                        volumeNamespace:
                          type: string
                      type: object
                    vsphereVolume:
                      properties:
                        fsType:
                          type: string
                        storagePolicyID:
                          type: string
                        storagePolicyName:
                          type: string
                        volumePath:
                          type: string
                      type: object
                  type: object
                maxItems: 1000
                type: array
              workingDir:
                description: WorkingDir is the working directory.
                type: string
              workload:
                description: 'Workload is the kind that runs the pods. Default: Deployment.
                  Immutable.'
                enum:
                - Deployment
                - StatefulSet
                - DaemonSet
                - CronJob
                type: string
              workloadAnnotations:
                additionalProperties:
                  type: string
                description: WorkloadAnnotations go on the workload object alone.
                type: object
              workloadLabels:
                additionalProperties:
                  type: string
                description: WorkloadLabels go on the workload object alone.
                type: object
              workloadName:
                description: 'WorkloadName names the workload, and is the stem of
                  the other objects'' names. Default: the name of the App or claim.
                  Immutable.'
                maxLength: 253
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
            type: object
          hardening:
            description: 'Hardening: Restricted makes every pod meet the restricted
              Pod Security Standard.'
            enum:
            - None
            - Restricted
            type: string
          kind:
            type: string
          metadata:
            type: object
          name:
            description: Name sets a repeated step apart. It prefixes the step's resource
              keys, object names, status, context keys and condition types.
            maxLength: 30
            type: string
          namespace:
            description: Namespace is where a cluster-scoped composite without a claim
              runs. It never moves a namespaced composite or a claim.
            type: string
          onRefusal:
            description: 'OnRefusal says what a refused spec of a running App does.
              Fail stops the pipeline, which protects other steps'' resources too.
              Hold keeps looking after what runs. Default: Fail if another step has
              resources, and otherwise Hold.'
            enum:
            - Fail
            - Hold
            type: string
          policy:
            description: Policy limits what Apps may ask for.
            properties:
              allowExternalIPs:
                description: 'AllowExternalIPs lets a Service set externalIPs, with
                  which it can intercept the cluster''s traffic to any address. Default:
                  false, also where there is no policy.'
                type: boolean
              allowNetworkPolicy:
                description: 'AllowNetworkPolicy says whether an App may set networkPolicy.
                  Network policies add up, so an App''s own can open what the platform''s
                  closes. Default: true.'
                type: boolean
              allowedAnnotations:
                description: 'AllowedAnnotations lists the annotation keys that objects
                  and their templates may carry. A * matches any text: prometheus.io/*.'
                items:
                  type: string
                type: array
              allowedCheckAddresses:
                description: AllowedCheckAddresses lists the addresses that a canary's
                  Prometheus checks may query. An entry also covers the paths below
                  it.
                items:
                  type: string
                type: array
              allowedGateways:
                description: AllowedGateways lists the Gateways that routes may attach
                  to, as namespace/name, or as a name in the App's own namespace.
                  A * matches any text.
                items:
                  type: string
                type: array
              allowedHosts:
                description: 'AllowedHosts lists the hosts that routes may serve:
                  shop.example.com, or *.example.com for every host below it. A route
                  must then name a host.'
                items:
                  type: string
                type: array
              allowedIngressClasses:
                description: AllowedIngressClasses lists the classes that an Ingress
                  may have. An Ingress must then name one. A * matches any text.
                items:
                  type: string
                type: array
              allowedKinds:
                description: 'AllowedKinds lists the kinds that objects may hold,
                  besides ConfigMap and PersistentVolumeClaim, each with its group:
                  Certificate.cert-manager.io. A kind of the core group has none:
                  Secret.'
                items:
                  type: string
                type: array
              allowedRegistries:
                description: 'AllowedRegistries lists where images may come from:
                  a registry (ghcr.io) or a path in one (ghcr.io/acme). Docker Hub
                  is docker.io, and its official images are in docker.io/library.'
                items:
                  type: string
                type: array
              allowedServiceAccounts:
                description: AllowedServiceAccounts lists the service accounts that
                  pods may run as or an App may create, besides default. A * matches
                  any text.
                items:
                  type: string
                type: array
              allowedServiceTypes:
                description: AllowedServiceTypes lists the types that a Service may
                  have.
                items:
                  type: string
                type: array
              forbidLatestTag:
                description: ForbidLatestTag refuses an image with the tag latest
                  or with no tag, unless it has a digest.
                type: boolean
              maxReplicas:
                description: MaxReplicas bounds replicas, an autoscaler's maximum
                  and a job's parallelism. A canary's pods count together with the
                  stable ones. It refuses DaemonSets, which grow with the cluster.
                format: int32
                minimum: 0
                type: integer
              maxResources:
                additionalProperties:
                  pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                  x-kubernetes-preserve-unknown-fields: true
                description: MaxResources bounds each container's requests and limits.
                  Naming cpu, memory or ephemeral-storage also requires a limit for
                  it. The key storage bounds each claim.
                type: object
              rules:
                description: Rules are the platform's own rules, in CEL.
                items:
                  properties:
                    expression:
                      maxLength: 4096
                      type: string
                    message:
                      type: string
                    name:
                      maxLength: 63
                      type: string
                  required:
                  - expression
                  - name
                  type: object
                maxItems: 100
                type: array
              warnOnly:
                description: WarnOnly names the rules that warn instead of deny, so
                  that a rule can be tightened before every App follows it. It takes
                  the names of the policy's fields, and of its rules.
                items:
                  type: string
                type: array
            type: object
          readPods:
            description: ReadPods, when false, keeps the step from asking for pods,
              which it does to say why a rollout is stuck.
            type: boolean
          specFrom:
            description: 'SpecFrom says where the App spec comes from. Default: Composite
              without bindings, None with them.'
            enum:
            - Composite
            - Context
            - None
            type: string
          status:
            description: Status copies the workload's status, or computes values,
              for fields of the composite. Unless specFrom is Composite, nothing else
              is written there.
            items:
              properties:
                expression:
                  description: Expression computes the value in CEL, in place of from,
                    over the variables of a binding. The field is left out while a
                    value that it reads is missing.
                  maxLength: 4096
                  type: string
                from:
                  description: From is a field of an App's status, or ready, reason
                    or message of the WorkloadReady condition.
                  type: string
                to:
                  description: 'To is a field path under status, which the composite''s
                    XRD must declare. With from: ready, status.conditions[type=NAME]
                    repeats WorkloadReady as a condition of that type.'
                  type: string
              required:
              - to
              type: object
            type: array
          waitFor:
            description: WaitFor lists the keys of other steps' resources that must
              be ready before the first rollout.
            items:
              type: string
            type: array
          when:
            description: When is a CEL expression over the variables of a binding.
              While it is false, the step composes nothing, and no later step waits
              for it. If it cannot be evaluated, nothing is deleted.
            maxLength: 4096
            type: string
        type: object
    served: true
    storage: true
