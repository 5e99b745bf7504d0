# Generated from input/v1beta1 by make generate. Do not edit.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xapps.workload.fn.crossplane.io
spec:
  claimNames:
    kind: AppClaim
    plural: appclaims
  defaultCompositionRef:
    name: xapps.workload.fn.crossplane.io
  group: workload.fn.crossplane.io
  names:
    kind: XApp
    plural: xapps
  scope: LegacyCluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.replicas
      name: PODS
      type: integer
    - jsonPath: .status.readyReplicas
      name: READY-PODS
      type: integer
    - jsonPath: .status.conditions[?(@.type=='WorkloadReady')].reason
      name: REASON
      type: string
    - jsonPath: .status.url
      name: URL
      type: string
    - jsonPath: .status.canary.summary
      name: CANARY
      type: string
    - jsonPath: .status.image
      name: IMAGE
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=='WorkloadReady')].message
      name: MESSAGE
      priority: 1
      type: string
    name: v1beta1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: An App is one workload and the objects around it. An image and
          a port are enough for a Deployment and a Service.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: AppSpec describes an application. The fields of its main
              container stand at the top level, with Kubernetes' own names and types.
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
                    description: Annotations to add.
                    type: object
                  behavior:
                    description: Behavior sets the pace of scaling up and down.
                    properties:
                      scaleDown:
                        description: scaleDown is scaling policy for scaling Down.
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
                              required:
                              - periodSeconds
                              - type
                              - value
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
                        description: scaleUp is scaling policy for scaling Up.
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
                              required:
                              - periodSeconds
                              - type
                              - value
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
                    description: CPUPercent is the target CPU use, as a percentage
                      of the request.
                    format: int32
                    minimum: 1
                    type: integer
                  external:
                    description: External leaves replicas to an autoscaler of your
                      own, such as KEDA. No HorizontalPodAutoscaler is composed.
                    type: boolean
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  maxReplicas:
                    description: MaxReplicas is the upper bound.
                    format: int32
                    minimum: 1
                    type: integer
                  memoryPercent:
                    description: MemoryPercent is the target memory use, as a percentage
                      of the request.
                    format: int32
                    minimum: 1
                    type: integer
                  metrics:
                    description: Metrics are further targets, in Kubernetes' own form.
                    items:
                      properties:
                        containerResource:
                          description: containerResource refers to a resource metric
                            (such as those specified in requests and limits) known
                            to Kubernetes describing a single container in each pod
                            of the current scale target (e.g. CPU or memory).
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
                              required:
                              - type
                              type: object
                          required:
                          - container
                          - name
                          - target
                          type: object
                        external:
                          description: external refers to a global metric that is
                            not associated with any Kubernetes object.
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              required:
                              - name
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
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        object:
                          description: object refers to a metric describing a single
                            kubernetes object (for example, hits-per-second on an
                            Ingress object).
                          properties:
                            describedObject:
                              properties:
                                apiVersion:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                              required:
                              - kind
                              - name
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              required:
                              - name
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
                              required:
                              - type
                              type: object
                          required:
                          - describedObject
                          - metric
                          - target
                          type: object
                        pods:
                          description: pods refers to a metric describing each pod
                            in the current scale target (for example, transactions-processed-per-second).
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                              required:
                              - name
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
                              required:
                              - type
                              type: object
                          required:
                          - metric
                          - target
                          type: object
                        resource:
                          description: resource refers to a resource metric (such
                            as those specified in requests and limits) known to Kubernetes
                            describing each pod in the current scale target (e.g.
                            CPU or memory).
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
                              required:
                              - type
                              type: object
                          required:
                          - name
                          - target
                          type: object
                        type:
                          description: type is the type of metric source.
                          type: string
                      required:
                      - type
                      type: object
                    type: array
                  minReplicas:
                    description: 'MinReplicas is the lower bound, and the size of
                      a new workload. Default: 1.'
                    format: int32
                    minimum: 0
                    type: integer
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
                    maxLength: 253
                    type: string
                type: object
                x-kubernetes-validations:
                - message: 'set maxReplicas, or external: true'
                  rule: (has(self.external) && self.external) != has(self.maxReplicas)
                - message: minReplicas must not exceed maxReplicas
                  rule: '!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas
                    <= self.maxReplicas'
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
                      description: BinaryData holds files in base64.
                      type: object
                    data:
                      additionalProperties:
                        type: string
                      description: Data holds text, by file or variable name.
                      type: object
                    defaultMode:
                      description: DefaultMode is the files' mode, such as 0755.
                      format: int32
                      maximum: 511
                      minimum: 0
                      type: integer
                    mountPath:
                      description: MountPath is the main container's folder for the
                        files. Without it, the entries become environment variables.
                      type: string
                    name:
                      description: Name of the set. Other containers can mount its
                        files as the volume config-<name>.
                      maxLength: 56
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    subPath:
                      description: SubPath mounts just this file at mountPath, leaving
                        the rest of its folder as the image has it.
                      type: string
                  required:
                  - name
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
                    description: ActiveDeadlineSeconds fails the job after this long.
                    format: int64
                    minimum: 1
                    type: integer
                  backoffLimit:
                    description: 'BackoffLimit is the number of retries. Kubernetes''
                      default: 6.'
                    format: int32
                    minimum: 0
                    type: integer
                  backoffLimitPerIndex:
                    description: BackoffLimitPerIndex is the number of retries for
                      each index.
                    format: int32
                    type: integer
                  completionMode:
                    description: CompletionMode is NonIndexed or Indexed.
                    type: string
                  completions:
                    description: Completions is the number of pods that must succeed.
                    format: int32
                    minimum: 0
                    type: integer
                  concurrencyPolicy:
                    description: ConcurrencyPolicy is Allow, Forbid or Replace.
                    enum:
                    - Allow
                    - Forbid
                    - Replace
                    type: string
                  failedJobsHistoryLimit:
                    description: FailedJobsHistoryLimit is the number of failed Jobs
                      to keep.
                    format: int32
                    minimum: 0
                    type: integer
                  jobMetadata:
                    description: JobMetadata holds the labels and annotations of the
                      Jobs.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations to add.
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels to add.
                        type: object
                    type: object
                  managedBy:
                    description: ManagedBy names another controller for the Jobs.
                    type: string
                  maxFailedIndexes:
                    description: MaxFailedIndexes fails the Job once more indexes
                      have failed.
                    format: int32
                    type: integer
                  parallelism:
                    description: Parallelism is the number of pods that run at once.
                    format: int32
                    minimum: 0
                    type: integer
                  podFailurePolicy:
                    description: PodFailurePolicy decides by exit code or condition
                      whether to retry.
                    properties:
                      rules:
                        description: A list of pod failure policy rules.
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
                              required:
                              - operator
                              - values
                              type: object
                            onPodConditions:
                              items:
                                properties:
                                  status:
                                    type: string
                                  type:
                                    type: string
                                required:
                                - type
                                type: object
                              type: array
                          required:
                          - action
                          type: object
                        type: array
                    required:
                    - rules
                    type: object
                  podReplacementPolicy:
                    description: PodReplacementPolicy is TerminatingOrFailed or Failed.
                    type: string
                  scheduling:
                    description: Scheduling says how the pods of a Job are scheduled
                      together.
                    properties:
                      disruptionMode:
                        description: DisruptionMode defines the mode in which the
                          Job's pods can be disrupted.
                        properties:
                          all:
                            type: object
                          single:
                            type: object
                        type: object
                      resourceClaims:
                        description: ResourceClaims defines which ResourceClaims may
                          be shared among Pods in the Job.
                        items:
                          properties:
                            name:
                              minLength: 1
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          required:
                          - name
                          type: object
                        maxItems: 4
                        type: array
                      schedulingConstraints:
                        description: SchedulingConstraints defines scheduling constraints
                          (e.g. topology) for the Job's pods.
                        properties:
                          topology:
                            items:
                              properties:
                                key:
                                  minLength: 1
                                  type: string
                              required:
                              - key
                              type: object
                            maxItems: 1
                            type: array
                        type: object
                      schedulingPolicy:
                        description: SchedulingPolicy defines the scheduling policy
                          for this Job.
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
                    description: StartingDeadlineSeconds is how late a run may still
                      start.
                    format: int64
                    minimum: 0
                    type: integer
                  successPolicy:
                    description: SuccessPolicy says which indexes must succeed.
                    properties:
                      rules:
                        description: rules represents the list of alternative rules
                          for the declaring the Jobs as successful before `.status.succeeded
                          >= .spec.completions`.
                        items:
                          properties:
                            succeededCount:
                              format: int32
                              type: integer
                            succeededIndexes:
                              type: string
                          type: object
                        type: array
                    required:
                    - rules
                    type: object
                  successfulJobsHistoryLimit:
                    description: SuccessfulJobsHistoryLimit is the number of successful
                      Jobs to keep.
                    format: int32
                    minimum: 0
                    type: integer
                  suspend:
                    description: Suspend stops further runs.
                    type: boolean
                  timeZone:
                    description: TimeZone of the schedule, such as Europe/Berlin.
                    type: string
                  ttlSecondsAfterFinished:
                    description: TTLSecondsAfterFinished is how long a finished Job
                      stays. A release's job is deleted only after success, and does
                      not run again.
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
                      description: ActiveDeadlineSeconds fails the job after this
                        long.
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      description: Affinity replaces pod.affinity.
                      properties:
                        nodeAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  preference:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - preference
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              properties:
                                nodeSelectorTerms:
                                  items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  type: array
                              required:
                              - nodeSelectorTerms
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        podAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                        podAntiAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                      type: object
                    after:
                      description: After names the jobs that must succeed first. When
                        one of them runs again, so does this job.
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations to add.
                      type: object
                    args:
                      description: Args are the arguments of the entrypoint.
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      description: 'BackoffLimit is the number of retries. Kubernetes''
                        default: 6.'
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      description: Command replaces the image's entrypoint.
                      items:
                        type: string
                      type: array
                    concurrencyPolicy:
                      description: ConcurrencyPolicy is Allow, Forbid or Replace.
                      enum:
                      - Allow
                      - Forbid
                      - Replace
                      type: string
                    env:
                      description: Env lists environment variables, in order.
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      description: EnvFrom takes variables from whole ConfigMaps and
                        Secrets.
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
                      description: FailedJobsHistoryLimit is the number of failed
                        Jobs to keep.
                      format: int32
                      minimum: 0
                      type: integer
                    image:
                      description: Image replaces the App's image.
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      description: ImagePullPolicy is Always, IfNotPresent or Never.
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    name:
                      description: Name of the job.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      description: NodeSelector replaces pod.nodeSelector.
                      type: object
                    pod:
                      description: Pod adds labels and annotations to the job's pods.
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
                      description: PodFailurePolicy decides by exit code or condition
                        whether to retry.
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
                                required:
                                - operator
                                - values
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                type: array
                            required:
                            - action
                            type: object
                          type: array
                      required:
                      - rules
                      type: object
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
                            required:
                            - name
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
                      description: 'RestartPolicy of the job''s pods: Never (the default)
                        or OnFailure.'
                      enum:
                      - OnFailure
                      - Never
                      type: string
                    schedule:
                      description: Schedule in cron format.
                      minLength: 1
                      type: string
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
                          required:
                          - type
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
                          required:
                          - type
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
                      description: SkipInitContainers names init containers of the
                        App to leave out, such as one that waits for this job.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      description: SkipVolumes names volumes of the App to leave out,
                        with their mounts, such as a claim that only one pod may mount.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startingDeadlineSeconds:
                      description: StartingDeadlineSeconds is how late a run may still
                        start.
                      format: int64
                      minimum: 0
                      type: integer
                    successfulJobsHistoryLimit:
                      description: SuccessfulJobsHistoryLimit is the number of successful
                        Jobs to keep.
                      format: int32
                      minimum: 0
                      type: integer
                    suspend:
                      description: Suspend stops further runs.
                      type: boolean
                    terminationGracePeriodSeconds:
                      description: TerminationGracePeriodSeconds replaces pod.terminationGracePeriodSeconds.
                      format: int64
                      minimum: 0
                      type: integer
                    timeZone:
                      description: TimeZone of the schedule, such as Europe/Berlin.
                      type: string
                    tolerations:
                      description: Tolerations replace pod.tolerations.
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
                      description: TopologySpreadConstraints replace pod.topologySpreadConstraints.
                      items:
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
                                  required:
                                  - key
                                  - operator
                                  type: object
                                type: array
                              matchLabels:
                                additionalProperties:
                                  type: string
                                type: object
                            type: object
                            x-kubernetes-map-type: atomic
                          matchLabelKeys:
                            items:
                              type: string
                            type: array
                          maxSkew:
                            format: int32
                            type: integer
                          minDomains:
                            format: int32
                            type: integer
                          nodeAffinityPolicy:
                            type: string
                          nodeTaintsPolicy:
                            type: string
                          topologyKey:
                            type: string
                          whenUnsatisfiable:
                            type: string
                        required:
                        - maxSkew
                        - topologyKey
                        - whenUnsatisfiable
                        type: object
                      type: array
                    ttlSecondsAfterFinished:
                      description: TTLSecondsAfterFinished is how long a finished
                        Job stays. A release's job is deleted only after success,
                        and does not run again.
                      format: int32
                      minimum: 0
                      type: integer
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
                        required:
                        - mountPath
                        - name
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      description: 'When is BeforeRollout (the default), or AfterRollout:
                        once the release serves. The failure of such a job shows,
                        and rolls nothing back.'
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      description: WorkingDir is the working directory.
                      type: string
                  required:
                  - name
                  - schedule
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
                    description: Annotations to add.
                    type: object
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  maxUnavailable:
                    anyOf:
                    - type: integer
                    - type: string
                    description: 'MaxUnavailable is the number or percentage of pods
                      that may be missing. Default: 1.'
                    x-kubernetes-int-or-string: true
                  minAvailable:
                    anyOf:
                    - type: integer
                    - type: string
                    description: MinAvailable is the number or percentage of pods
                      that must remain.
                    x-kubernetes-int-or-string: true
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
                    maxLength: 253
                    type: string
                  unhealthyPodEvictionPolicy:
                    description: UnhealthyPodEvictionPolicy is IfHealthyBudget or
                      AlwaysAllow. It defaults to AlwaysAllow when neither bound is
                      set.
                    enum:
                    - IfHealthyBudget
                    - AlwaysAllow
                    type: string
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-validations:
                - message: set minAvailable or maxUnavailable, not both
                  rule: '!(has(self.minAvailable) && has(self.maxUnavailable))'
              env:
                description: Env lists environment variables, in order.
                items:
                  properties:
                    name:
                      description: Name of the environment variable.
                      type: string
                    value:
                      description: Variable references $(VAR_NAME) are expanded using
                        the previously defined environment variables in the container
                        and any service environment variables.
                      type: string
                    valueFrom:
                      description: Source for the environment variable's value.
                      properties:
                        configMapKeyRef:
                          description: Selects a key of a ConfigMap.
                          properties:
                            key:
                              type: string
                            name:
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                        fieldRef:
                          description: 'Selects a field of the pod: supports metadata.name,
                            metadata.namespace, `metadata.labels[''<KEY>'']`, `metadata.annotations[''<KEY>'']`,
                            spec.nodeName, spec.serviceAccountName, status.hostIP,
                            status.podIP, status.podIPs.'
                          properties:
                            apiVersion:
                              type: string
                            fieldPath:
                              type: string
                          required:
                          - fieldPath
                          type: object
                          x-kubernetes-map-type: atomic
                        fileKeyRef:
                          description: FileKeyRef selects a key of the env file.
                          properties:
                            key:
                              type: string
                            optional:
                              type: boolean
                            path:
                              type: string
                            volumeName:
                              type: string
                          required:
                          - key
                          - path
                          - volumeName
                          type: object
                          x-kubernetes-map-type: atomic
                        resourceFieldRef:
                          description: 'Selects a resource of the container: only
                            resources limits and requests (limits.cpu, limits.memory,
                            limits.ephemeral-storage, requests.cpu, requests.memory
                            and requests.ephemeral-storage) are currently supported.'
                          properties:
                            containerName:
                              type: string
                            divisor:
                              pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                              x-kubernetes-preserve-unknown-fields: true
                            resource:
                              type: string
                          required:
                          - resource
                          type: object
                          x-kubernetes-map-type: atomic
                        secretKeyRef:
                          description: Selects a key of a secret in the pod's namespace
                          properties:
                            key:
                              type: string
                            name:
                              type: string
                            optional:
                              type: boolean
                          required:
                          - key
                          type: object
                          x-kubernetes-map-type: atomic
                      type: object
                  required:
                  - name
                  type: object
                maxItems: 5000
                type: array
              envFrom:
                description: EnvFrom takes variables from whole ConfigMaps and Secrets.
                items:
                  properties:
                    configMapRef:
                      description: The ConfigMap to select from
                      properties:
                        name:
                          description: Name of the referent.
                          type: string
                        optional:
                          description: Specify whether the ConfigMap must be defined
                          type: boolean
                      type: object
                      x-kubernetes-map-type: atomic
                    prefix:
                      description: Optional text to prepend to the name of each environment
                        variable.
                      type: string
                    secretRef:
                      description: The Secret to select from
                      properties:
                        name:
                          description: Name of the referent.
                          type: string
                        optional:
                          description: Specify whether the Secret must be defined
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
                      description: AllocateLoadBalancerNodePorts says whether a LoadBalancer
                        Service gets node ports.
                      type: boolean
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations to add.
                      type: object
                    clusterIP:
                      description: ClusterIP asks for a certain address.
                      type: string
                    clusterIPs:
                      description: ClusterIPs asks for certain addresses, one per
                        IP family.
                      items:
                        type: string
                      type: array
                    enabled:
                      description: Enabled, when false, leaves the Service out.
                      type: boolean
                    externalIPs:
                      description: ExternalIPs are refused unless the platform's policy
                        allows them.
                      items:
                        type: string
                      type: array
                    externalTrafficPolicy:
                      description: ExternalTrafficPolicy is Cluster or Local.
                      enum:
                      - Cluster
                      - Local
                      type: string
                    headless:
                      description: 'Headless gives the Service no address of its own:
                        its name resolves to the pods.'
                      type: boolean
                    healthCheckNodePort:
                      description: HealthCheckNodePort is the node port that a load
                        balancer probes.
                      format: int32
                      type: integer
                    internalTrafficPolicy:
                      description: InternalTrafficPolicy is Cluster or Local.
                      enum:
                      - Cluster
                      - Local
                      type: string
                    ipFamilies:
                      description: IPFamilies lists IPv4, IPv6 or both.
                      items:
                        type: string
                      type: array
                    ipFamilyPolicy:
                      description: IPFamilyPolicy is SingleStack, PreferDualStack
                        or RequireDualStack.
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    loadBalancerClass:
                      description: LoadBalancerClass picks the load balancer.
                      type: string
                    loadBalancerIP:
                      description: LoadBalancerIP asks the load balancer for a certain
                        address.
                      type: string
                    loadBalancerSourceRanges:
                      description: LoadBalancerSourceRanges lists the networks that
                        the load balancer admits.
                      items:
                        type: string
                      type: array
                    name:
                      description: 'Name of the object. Default: derived from the
                        workload''s name.'
                      maxLength: 253
                      type: string
                    ports:
                      description: 'Ports of the Service. Default: those of the main
                        container.'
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
                        required:
                        - port
                        type: object
                      maxItems: 1000
                      type: array
                    publishNotReadyAddresses:
                      description: PublishNotReadyAddresses sends traffic to pods
                        that are not ready, too.
                      type: boolean
                    selector:
                      additionalProperties:
                        type: string
                      description: Selector replaces the workload's selector labels.
                        The App's pods must match it.
                      type: object
                    sessionAffinity:
                      description: SessionAffinity is None or ClientIP.
                      enum:
                      - None
                      - ClientIP
                      type: string
                    sessionAffinityConfig:
                      description: SessionAffinityConfig sets how long a client sticks
                        to a pod.
                      properties:
                        clientIP:
                          properties:
                            timeoutSeconds:
                              format: int32
                              type: integer
                          type: object
                      type: object
                    trafficDistribution:
                      description: TrafficDistribution prefers near endpoints.
                      type: string
                    type:
                      description: Type is ClusterIP (the default), NodePort or LoadBalancer.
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
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
                              type: object
                          type: object
                        stopSignal:
                          type: string
                      type: object
                    livenessProbe:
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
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
                        required:
                        - containerPort
                        type: object
                      type: array
                    readinessProbe:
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        required:
                        - resourceName
                        - restartPolicy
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
                            required:
                            - name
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
                            required:
                            - operator
                            type: object
                        required:
                        - action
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
                          required:
                          - type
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
                          required:
                          - type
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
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
                        required:
                        - devicePath
                        - name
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
                        required:
                        - mountPath
                        - name
                        type: object
                      type: array
                    workingDir:
                      type: string
                  required:
                  - name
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
                      description: ActiveDeadlineSeconds fails the job after this
                        long.
                      format: int64
                      minimum: 1
                      type: integer
                    affinity:
                      description: Affinity replaces pod.affinity.
                      properties:
                        nodeAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  preference:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - preference
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              properties:
                                nodeSelectorTerms:
                                  items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  type: array
                              required:
                              - nodeSelectorTerms
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        podAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                        podAntiAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                      type: object
                    after:
                      description: After names the jobs that must succeed first. When
                        one of them runs again, so does this job.
                      items:
                        type: string
                      maxItems: 20
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations to add.
                      type: object
                    args:
                      description: Args are the arguments of the entrypoint.
                      items:
                        type: string
                      type: array
                    backoffLimit:
                      description: 'BackoffLimit is the number of retries. Kubernetes''
                        default: 6.'
                      format: int32
                      minimum: 0
                      type: integer
                    command:
                      description: Command replaces the image's entrypoint.
                      items:
                        type: string
                      type: array
                    env:
                      description: Env lists environment variables, in order.
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      description: EnvFrom takes variables from whole ConfigMaps and
                        Secrets.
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
                      description: Image replaces the App's image.
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      description: ImagePullPolicy is Always, IfNotPresent or Never.
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    name:
                      description: Name of the job.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      description: NodeSelector replaces pod.nodeSelector.
                      type: object
                    pod:
                      description: Pod adds labels and annotations to the job's pods.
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
                      description: PodFailurePolicy decides by exit code or condition
                        whether to retry.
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
                                required:
                                - operator
                                - values
                                type: object
                              onPodConditions:
                                items:
                                  properties:
                                    status:
                                      type: string
                                    type:
                                      type: string
                                  required:
                                  - type
                                  type: object
                                type: array
                            required:
                            - action
                            type: object
                          type: array
                      required:
                      - rules
                      type: object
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
                            required:
                            - name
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
                      description: 'RestartPolicy of the job''s pods: Never (the default)
                        or OnFailure.'
                      enum:
                      - OnFailure
                      - Never
                      type: string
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
                          required:
                          - type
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
                          required:
                          - type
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
                      description: SkipInitContainers names init containers of the
                        App to leave out, such as one that waits for this job.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      description: SkipVolumes names volumes of the App to leave out,
                        with their mounts, such as a claim that only one pod may mount.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    terminationGracePeriodSeconds:
                      description: TerminationGracePeriodSeconds replaces pod.terminationGracePeriodSeconds.
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      description: Tolerations replace pod.tolerations.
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
                      description: TopologySpreadConstraints replace pod.topologySpreadConstraints.
                      items:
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
                                  required:
                                  - key
                                  - operator
                                  type: object
                                type: array
                              matchLabels:
                                additionalProperties:
                                  type: string
                                type: object
                            type: object
                            x-kubernetes-map-type: atomic
                          matchLabelKeys:
                            items:
                              type: string
                            type: array
                          maxSkew:
                            format: int32
                            type: integer
                          minDomains:
                            format: int32
                            type: integer
                          nodeAffinityPolicy:
                            type: string
                          nodeTaintsPolicy:
                            type: string
                          topologyKey:
                            type: string
                          whenUnsatisfiable:
                            type: string
                        required:
                        - maxSkew
                        - topologyKey
                        - whenUnsatisfiable
                        type: object
                      type: array
                    ttlSecondsAfterFinished:
                      description: TTLSecondsAfterFinished is how long a finished
                        Job stays. A release's job is deleted only after success,
                        and does not run again.
                      format: int32
                      minimum: 0
                      type: integer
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
                        required:
                        - mountPath
                        - name
                        type: object
                      maxItems: 1000
                      type: array
                    when:
                      description: 'When is BeforeRollout (the default), or AfterRollout:
                        once the release serves. The failure of such a job shows,
                        and rolls nothing back.'
                      enum:
                      - BeforeRollout
                      - AfterRollout
                      type: string
                    workingDir:
                      description: WorkingDir is the working directory.
                      type: string
                  required:
                  - name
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
                    description: PostStart is called immediately after a container
                      is created.
                    properties:
                      exec:
                        description: Exec specifies a command to execute in the container.
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        description: HTTPGet specifies an HTTP GET request to perform.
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
                              required:
                              - name
                              - value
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
                        required:
                        - port
                        type: object
                      sleep:
                        description: Sleep represents a duration that the container
                          should sleep.
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        required:
                        - seconds
                        type: object
                      tcpSocket:
                        description: Deprecated.
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        required:
                        - port
                        type: object
                    type: object
                  preStop:
                    description: PreStop is called immediately before a container
                      is terminated due to an API request or management event such
                      as liveness/startup probe failure, preemption, resource contention,
                      etc.
                    properties:
                      exec:
                        description: Exec specifies a command to execute in the container.
                        properties:
                          command:
                            items:
                              type: string
                            type: array
                        type: object
                      httpGet:
                        description: HTTPGet specifies an HTTP GET request to perform.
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
                              required:
                              - name
                              - value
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
                        required:
                        - port
                        type: object
                      sleep:
                        description: Sleep represents a duration that the container
                          should sleep.
                        properties:
                          seconds:
                            format: int64
                            type: integer
                        required:
                        - seconds
                        type: object
                      tcpSocket:
                        description: Deprecated.
                        properties:
                          host:
                            type: string
                          port:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                        required:
                        - port
                        type: object
                    type: object
                  stopSignal:
                    description: StopSignal defines which signal will be sent to a
                      container when it is being stopped.
                    type: string
                type: object
              livenessProbe:
                description: LivenessProbe restarts the container when it fails.
                properties:
                  exec:
                    description: Exec specifies a command to execute in the container.
                    properties:
                      command:
                        description: Command is the command line to execute inside
                          the container, the working directory for the command is
                          root ('/') in the container's filesystem.
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    description: Minimum consecutive failures for the probe to be
                      considered failed after having succeeded.
                    format: int32
                    type: integer
                  grpc:
                    description: GRPC specifies a GRPC HealthCheckRequest.
                    properties:
                      mode:
                        description: mode specifies the connection mode for the gRPC
                          health probe.
                        type: string
                      port:
                        description: Port number of the gRPC service.
                        format: int32
                        type: integer
                      service:
                        description: Service is the name of the service to place in
                          the gRPC HealthCheckRequest (see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).
                        type: string
                    required:
                    - port
                    type: object
                  httpGet:
                    description: HTTPGet specifies an HTTP GET request to perform.
                    properties:
                      host:
                        description: Host name to connect to, defaults to the pod
                          IP.
                        type: string
                      httpHeaders:
                        description: Custom headers to set in the request.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      path:
                        description: Path to access on the HTTP server.
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Name or number of the port to access on the container.
                        x-kubernetes-int-or-string: true
                      protocol:
                        description: Protocol selects the wire protocol for the probe
                          connection.
                        type: string
                      scheme:
                        description: Scheme to use for connecting to the host.
                        type: string
                    required:
                    - port
                    type: object
                  initialDelaySeconds:
                    description: Number of seconds after the container has started
                      before liveness probes are initiated.
                    format: int32
                    type: integer
                  periodSeconds:
                    description: How often (in seconds) to perform the probe.
                    format: int32
                    type: integer
                  successThreshold:
                    description: Minimum consecutive successes for the probe to be
                      considered successful after having failed.
                    format: int32
                    type: integer
                  tcpSocket:
                    description: TCPSocket specifies a connection to a TCP port.
                    properties:
                      host:
                        description: 'Optional: Host name to connect to, defaults
                          to the pod IP.'
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Number or name of the port to access on the container.
                        x-kubernetes-int-or-string: true
                    required:
                    - port
                    type: object
                  terminationGracePeriodSeconds:
                    description: Optional duration in seconds the pod needs to terminate
                      gracefully upon probe failure.
                    format: int64
                    type: integer
                  timeoutSeconds:
                    description: Number of seconds after which the probe times out.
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
                    description: Annotations to add.
                    type: object
                  interval:
                    description: Interval between scrapes, such as 30s.
                    pattern: ^([0-9]+(y|w|d|h|m|s|ms))+$
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
                    maxLength: 253
                    type: string
                  path:
                    description: 'Path of the metrics. Prometheus'' default: /metrics.'
                    type: string
                  port:
                    anyOf:
                    - type: integer
                    - type: string
                    description: 'Port is the name or number of a container port.
                      Default: the main container''s first.'
                    x-kubernetes-int-or-string: true
                  scheme:
                    description: Scheme is http or https.
                    enum:
                    - http
                    - https
                    type: string
                  scrapeTimeout:
                    description: ScrapeTimeout limits one scrape, such as 10s.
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
                    description: Annotations to add.
                    type: object
                  egress:
                    description: Egress lists the traffic to let out, of the jobs'
                      pods too. Unset, all may leave. An empty list lets nothing out.
                    items:
                      properties:
                        ports:
                          description: ports is a list of destination ports for outgoing
                            traffic.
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
                          description: to is a list of destinations for outgoing traffic
                            of pods selected for this rule.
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
                                required:
                                - cidr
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
                                      required:
                                      - key
                                      - operator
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
                                      required:
                                      - key
                                      - operator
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
                    description: Ingress lists the traffic to admit. With neither
                      ingress nor policyTypes, the pods' declared ports are open to
                      all. An empty list admits nothing.
                    items:
                      properties:
                        from:
                          description: from is a list of sources which should be able
                            to access the pods selected for this rule.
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
                                required:
                                - cidr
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
                                      required:
                                      - key
                                      - operator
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
                                      required:
                                      - key
                                      - operator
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
                          description: ports is a list of ports which should be made
                            accessible on the pods selected for this rule.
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
                    description: Labels to add.
                    type: object
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
                    maxLength: 253
                    type: string
                  policyTypes:
                    description: 'PolicyTypes lists Ingress, Egress or both. Default:
                      Ingress, and Egress when egress is set.'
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
                      description: Keep leaves the object in the cluster when its
                        entry or the App is removed. A PersistentVolumeClaim is always
                        kept.
                      type: boolean
                    manifest:
                      description: Manifest is the object, as you would apply it.
                      properties:
                        apiVersion:
                          description: APIVersion is the object's group and version.
                          minLength: 1
                          type: string
                        kind:
                          description: Kind of the object. The platform's policy.allowedKinds
                            must list it, unless it is ConfigMap or PersistentVolumeClaim.
                          minLength: 1
                          type: string
                        metadata:
                          description: Metadata holds the object's name, labels and
                            annotations.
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
                      required:
                      - apiVersion
                      - kind
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    name:
                      description: Name of the entry. The object is called <workload>-<name>,
                        unless its manifest has a name.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                  required:
                  - manifest
                  - name
                  type: object
                maxItems: 100
                type: array
              pod:
                description: Pod holds the pods' labels and annotations, and the rest
                  of Kubernetes' PodSpec.
                properties:
                  activeDeadlineSeconds:
                    description: ActiveDeadlineSeconds limits how long a pod of a
                      CronJob workload may run.
                    format: int64
                    type: integer
                  affinity:
                    description: Affinity draws the pods to, or keeps them from, nodes
                      and other pods.
                    properties:
                      nodeAffinity:
                        description: Describes node affinity scheduling rules for
                          the pod.
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                preference:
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchFields:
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
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight:
                                  format: int32
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            properties:
                              nodeSelectorTerms:
                                items:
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchFields:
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
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                            required:
                            - nodeSelectorTerms
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        description: Describes pod affinity scheduling rules (e.g.
                          co-locate this pod in the same node, zone, etc. as some
                          other pod(s)).
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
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
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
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
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                        type: object
                      podAntiAffinity:
                        description: Describes pod anti-affinity scheduling rules
                          (e.g. avoid putting this pod in the same node, zone, etc.
                          as some other pod(s)).
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            items:
                              properties:
                                podAffinityTerm:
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
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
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
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                          requiredDuringSchedulingIgnoredDuringExecution:
                            items:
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  items:
                                    type: string
                                  type: array
                                mismatchLabelKeys:
                                  items:
                                    type: string
                                  type: array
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
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  items:
                                    type: string
                                  type: array
                                topologyKey:
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                        type: object
                    type: object
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations to add.
                    type: object
                  automountServiceAccountToken:
                    description: AutomountServiceAccountToken says whether the pods
                      get an API token.
                    type: boolean
                  dnsConfig:
                    description: DNSConfig adds to the resolver's settings.
                    properties:
                      nameservers:
                        description: A list of DNS name server IP addresses.
                        items:
                          type: string
                        type: array
                      options:
                        description: A list of DNS resolver options.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          type: object
                        type: array
                      searches:
                        description: A list of DNS search domains for host-name lookup.
                        items:
                          type: string
                        type: array
                    type: object
                  dnsPolicy:
                    description: DNSPolicy says how names are resolved.
                    type: string
                  enableServiceLinks:
                    description: EnableServiceLinks says whether Services appear as
                      environment variables.
                    type: boolean
                  evictionResponders:
                    description: EvictionResponders name the controllers that take
                      part in evicting the pods.
                    items:
                      properties:
                        name:
                          description: name allows you to identify the responder responding
                            to the Eviction.
                          minLength: 1
                          type: string
                        priority:
                          description: priority for this responder.
                          format: int32
                          maximum: 100000
                          minimum: 0
                          type: integer
                      required:
                      - name
                      - priority
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  hostAliases:
                    description: HostAliases are added to the hosts file.
                    items:
                      properties:
                        hostnames:
                          description: Hostnames for the above IP address.
                          items:
                            type: string
                          type: array
                        ip:
                          description: IP address of the host file entry.
                          type: string
                      required:
                      - ip
                      type: object
                    type: array
                  hostIPC:
                    description: HostIPC uses the node's IPC namespace.
                    type: boolean
                  hostNetwork:
                    description: HostNetwork uses the node's network.
                    type: boolean
                  hostPID:
                    description: HostPID uses the node's process namespace.
                    type: boolean
                  hostUsers:
                    description: HostUsers, when false, gives the pod its own user
                      namespace.
                    type: boolean
                  hostname:
                    description: Hostname of the pods.
                    type: string
                  hostnameOverride:
                    description: HostnameOverride sets the host name as the pod sees
                      it.
                    type: string
                  imagePullSecrets:
                    description: ImagePullSecrets name the Secrets that hold registry
                      credentials.
                    items:
                      properties:
                        name:
                          description: Name of the referent.
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  nodeName:
                    description: NodeName binds the pods to one node.
                    type: string
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector holds the labels that a node must have.
                    type: object
                  os:
                    description: OS is the operating system of the containers.
                    properties:
                      name:
                        description: Name is the name of the operating system.
                        type: string
                    required:
                    - name
                    type: object
                  overhead:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Overhead is normally filled in from the runtime class.
                    type: object
                  preemptionPolicy:
                    description: PreemptionPolicy says whether the pods may displace
                      pods of lower priority.
                    type: string
                  priority:
                    description: Priority is normally filled in from the priority
                      class.
                    format: int32
                    type: integer
                  priorityClassName:
                    description: PriorityClassName names the pods' priority class.
                    type: string
                  readinessGates:
                    description: ReadinessGates are further conditions that a pod
                      needs to be ready.
                    items:
                      properties:
                        conditionType:
                          description: ConditionType refers to a condition in the
                            pod's condition list with matching type.
                          type: string
                      required:
                      - conditionType
                      type: object
                    type: array
                  resourceClaims:
                    description: ResourceClaims ask for dynamically allocated devices.
                    items:
                      properties:
                        name:
                          description: Name uniquely identifies this resource claim
                            inside the pod.
                          type: string
                        resourceClaimName:
                          description: ResourceClaimName is the name of a ResourceClaim
                            object in the same namespace as this pod.
                          type: string
                        resourceClaimTemplateName:
                          description: ResourceClaimTemplateName is the name of a
                            ResourceClaimTemplate object in the same namespace as
                            this pod.
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  resources:
                    description: Resources holds the requests and limits of the pod
                      as a whole.
                    properties:
                      claims:
                        description: Claims lists the names of resources, defined
                          in spec.resourceClaims, that are used by this container.
                        items:
                          properties:
                            name:
                              type: string
                            request:
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      limits:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: Limits describes the maximum amount of compute
                          resources allowed.
                        type: object
                      requests:
                        additionalProperties:
                          pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: Requests describes the minimum amount of compute
                          resources required.
                        type: object
                    type: object
                  restartPolicy:
                    description: 'RestartPolicy of a CronJob workload''s pods: Never
                      (the default) or OnFailure. Other workloads take only Always.'
                    enum:
                    - Always
                    - OnFailure
                    - Never
                    type: string
                  runtimeClassName:
                    description: RuntimeClassName picks the container runtime.
                    type: string
                  schedulerName:
                    description: SchedulerName picks the scheduler.
                    type: string
                  schedulingGates:
                    description: SchedulingGates hold the pods back from scheduling
                      until they are removed.
                    items:
                      properties:
                        name:
                          description: Name of the scheduling gate.
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  schedulingGroup:
                    description: SchedulingGroup names the group that the pods are
                      scheduled with.
                    properties:
                      podGroupName:
                        description: PodGroupName specifies the name of the standalone
                          PodGroup object that represents the runtime instance of
                          this group.
                        type: string
                    type: object
                  securityContext:
                    description: SecurityContext holds the settings for all containers
                      of the pod.
                    properties:
                      appArmorProfile:
                        description: appArmorProfile is the AppArmor options to use
                          by the containers in this pod.
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      fsGroup:
                        description: A special supplemental group that applies to
                          all containers in a pod.
                        format: int64
                        type: integer
                      fsGroupChangePolicy:
                        description: fsGroupChangePolicy defines behavior of changing
                          ownership and permission of the volume before being exposed
                          inside Pod.
                        type: string
                      runAsGroup:
                        description: The GID to run the entrypoint of the container
                          process.
                        format: int64
                        type: integer
                      runAsNonRoot:
                        description: Indicates that the container must run as a non-root
                          user.
                        type: boolean
                      runAsUser:
                        description: The UID to run the entrypoint of the container
                          process.
                        format: int64
                        type: integer
                      seLinuxChangePolicy:
                        description: seLinuxChangePolicy defines how the container's
                          SELinux label is applied to all volumes used by the Pod.
                        type: string
                      seLinuxOptions:
                        description: The SELinux context to be applied to all containers.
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
                        description: The seccomp options to use by the containers
                          in this pod.
                        properties:
                          localhostProfile:
                            type: string
                          type:
                            type: string
                        required:
                        - type
                        type: object
                      supplementalGroups:
                        description: A list of groups applied to the first process
                          run in each container, in addition to the container's primary
                          GID and fsGroup (if specified).
                        items:
                          format: int64
                          type: integer
                        type: array
                      supplementalGroupsPolicy:
                        description: Defines how supplemental groups of the first
                          container processes are calculated.
                        type: string
                      sysctls:
                        description: Sysctls hold a list of namespaced sysctls used
                          for the pod.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      windowsOptions:
                        description: The Windows specific settings applied to all
                          containers.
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
                    description: DeprecatedServiceAccount is Kubernetes' old spelling
                      of serviceAccountName.
                    type: string
                  serviceAccountName:
                    description: ServiceAccountName names an existing service account,
                      as the App's serviceAccount.name does.
                    type: string
                  setHostnameAsFQDN:
                    description: SetHostnameAsFQDN makes the full name the host name.
                    type: boolean
                  shareProcessNamespace:
                    description: ShareProcessNamespace lets the containers see each
                      other's processes.
                    type: boolean
                  subdomain:
                    description: Subdomain of the pods' full host name.
                    type: string
                  terminationGracePeriodSeconds:
                    description: TerminationGracePeriodSeconds is the time between
                      SIGTERM and SIGKILL.
                    format: int64
                    type: integer
                  tolerations:
                    description: Tolerations let the pods run on tainted nodes.
                    items:
                      properties:
                        effect:
                          description: Effect indicates the taint effect to match.
                          type: string
                        key:
                          description: Key is the taint key that the toleration applies
                            to.
                          type: string
                        operator:
                          description: Operator represents a key's relationship to
                            the value.
                          type: string
                        tolerationSeconds:
                          description: TolerationSeconds represents the period of
                            time the toleration (which must be of effect NoExecute,
                            otherwise this field is ignored) tolerates the taint.
                          format: int64
                          type: integer
                        value:
                          description: Value is the taint value the toleration matches
                            to.
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    description: TopologySpreadConstraints spread the pods over zones
                      or nodes.
                    items:
                      properties:
                        labelSelector:
                          description: LabelSelector is used to find matching pods.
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
                                required:
                                - key
                                - operator
                                type: object
                              type: array
                            matchLabels:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                          x-kubernetes-map-type: atomic
                        matchLabelKeys:
                          description: MatchLabelKeys is a set of pod label keys to
                            select the pods over which spreading will be calculated.
                          items:
                            type: string
                          type: array
                        maxSkew:
                          description: MaxSkew describes the degree to which pods
                            may be unevenly distributed.
                          format: int32
                          type: integer
                        minDomains:
                          description: MinDomains indicates a minimum number of eligible
                            domains.
                          format: int32
                          type: integer
                        nodeAffinityPolicy:
                          description: NodeAffinityPolicy indicates how we will treat
                            Pod's nodeAffinity/nodeSelector when calculating pod topology
                            spread skew.
                          type: string
                        nodeTaintsPolicy:
                          description: NodeTaintsPolicy indicates how we will treat
                            node taints when calculating pod topology spread skew.
                          type: string
                        topologyKey:
                          description: TopologyKey is the key of node labels.
                          type: string
                        whenUnsatisfiable:
                          description: WhenUnsatisfiable indicates how to deal with
                            a pod if it doesn't satisfy the spread constraint. - DoNotSchedule
                            (default) tells the scheduler not to schedule it. - ScheduleAnyway
                            tells the scheduler to schedule the pod in any location,
                            but giving higher precedence to topologies that would
                            help reduce the skew.
                          type: string
                      required:
                      - maxSkew
                      - topologyKey
                      - whenUnsatisfiable
                      type: object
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
                      description: Number of port to expose on the pod's IP address.
                      format: int32
                      type: integer
                    hostIP:
                      description: What host IP to bind the external port to.
                      type: string
                    hostPort:
                      description: Number of port to expose on the host.
                      format: int32
                      type: integer
                    name:
                      description: If specified, this must be an IANA_SVC_NAME and
                        unique within the pod.
                      type: string
                    protocol:
                      description: Protocol for port.
                      type: string
                  required:
                  - containerPort
                  type: object
                maxItems: 1000
                type: array
              processes:
                description: Processes are further Deployments of the same release,
                  such as workers. They roll out and back with the workload.
                items:
                  properties:
                    affinity:
                      description: Affinity replaces pod.affinity.
                      properties:
                        nodeAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  preference:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - preference
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              properties:
                                nodeSelectorTerms:
                                  items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchFields:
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
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  type: array
                              required:
                              - nodeSelectorTerms
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        podAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                        podAntiAffinity:
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              items:
                                properties:
                                  podAffinityTerm:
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      mismatchLabelKeys:
                                        items:
                                          type: string
                                        type: array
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      namespaces:
                                        items:
                                          type: string
                                        type: array
                                      topologyKey:
                                        type: string
                                    required:
                                    - topologyKey
                                    type: object
                                  weight:
                                    format: int32
                                    type: integer
                                required:
                                - podAffinityTerm
                                - weight
                                type: object
                              type: array
                            requiredDuringSchedulingIgnoredDuringExecution:
                              items:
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  mismatchLabelKeys:
                                    items:
                                      type: string
                                    type: array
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
                                          required:
                                          - key
                                          - operator
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                    x-kubernetes-map-type: atomic
                                  namespaces:
                                    items:
                                      type: string
                                    type: array
                                  topologyKey:
                                    type: string
                                required:
                                - topologyKey
                                type: object
                              type: array
                          type: object
                      type: object
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations to add.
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
                                    required:
                                    - periodSeconds
                                    - type
                                    - value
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
                                    required:
                                    - periodSeconds
                                    - type
                                    - value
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
                                    required:
                                    - type
                                    type: object
                                required:
                                - container
                                - name
                                - target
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    required:
                                    - name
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
                                    required:
                                    - type
                                    type: object
                                required:
                                - metric
                                - target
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
                                    required:
                                    - kind
                                    - name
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    required:
                                    - name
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
                                    required:
                                    - type
                                    type: object
                                required:
                                - describedObject
                                - metric
                                - target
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                    required:
                                    - name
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
                                    required:
                                    - type
                                    type: object
                                required:
                                - metric
                                - target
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
                                    required:
                                    - type
                                    type: object
                                required:
                                - name
                                - target
                                type: object
                              type:
                                type: string
                            required:
                            - type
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
                      x-kubernetes-validations:
                      - message: 'set maxReplicas, or external: true'
                        rule: (has(self.external) && self.external) != has(self.maxReplicas)
                      - message: minReplicas must not exceed maxReplicas
                        rule: '!has(self.minReplicas) || !has(self.maxReplicas) ||
                          self.minReplicas <= self.maxReplicas'
                    command:
                      description: Command replaces the image's entrypoint.
                      items:
                        type: string
                      type: array
                    disruptionBudget:
                      description: DisruptionBudget limits evictions of the process's
                        pods.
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
                      x-kubernetes-validations:
                      - message: set minAvailable or maxUnavailable, not both
                        rule: '!(has(self.minAvailable) && has(self.maxUnavailable))'
                    env:
                      description: Env lists environment variables, in order.
                      items:
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                          valueFrom:
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
                        type: object
                      maxItems: 5000
                      type: array
                    envFrom:
                      description: EnvFrom takes variables from whole ConfigMaps and
                        Secrets.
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
                      description: Image replaces the App's image.
                      pattern: ^\S+$
                      type: string
                    imagePullPolicy:
                      description: ImagePullPolicy is Always, IfNotPresent or Never.
                      enum:
                      - Always
                      - IfNotPresent
                      - Never
                      type: string
                    inheritSidecars:
                      description: InheritSidecars says whether the process's pods
                        run the App's sidecars too. Unset, they do not, and the App
                        warns of that. They always run those that the platform enforces.
                      type: boolean
                    initContainers:
                      description: InitContainers run after the App's. One with the
                        name of an inherited one replaces it.
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    lifecycle:
                      description: Lifecycle holds the hooks that run after the start
                        and before the stop.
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
                    name:
                      description: Name of the process. Its Deployment is named <workload>-<name>.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      description: NodeSelector replaces pod.nodeSelector.
                      type: object
                    pod:
                      description: Pod adds labels and annotations to the process's
                        pods.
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
                      description: Port is one container port. For several, use ports.
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    ports:
                      description: Ports of the container.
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
                        required:
                        - containerPort
                        type: object
                      maxItems: 1000
                      type: array
                    readinessProbe:
                      description: ReadinessProbe says when a pod counts as available.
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
                    replicas:
                      description: Replicas is the number of pods. Unset, the process
                        starts with one and is then left as it is.
                      format: int32
                      minimum: 0
                      type: integer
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
                            required:
                            - name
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
                          required:
                          - type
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
                          required:
                          - type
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
                      description: Service gives the process the Service <workload>-<name>.
                        Empty, it has the container's ports.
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
                            required:
                            - port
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
                      description: ServiceAccount replaces the App's. One that it
                        creates is named <workload>-<name> by default.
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
                      description: Sidecars are further containers. One with the name
                        of an inherited one replaces it.
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 100
                      type: array
                    skipEnv:
                      description: SkipEnv names variables of the App's env, and Secrets
                        of its envFrom, that the process's main container must not
                        get.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipInitContainers:
                      description: SkipInitContainers names init containers of the
                        App to leave out, such as one that waits for this job.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    skipVolumes:
                      description: SkipVolumes names volumes of the App to leave out,
                        with their mounts, such as a claim that only one pod may mount.
                      items:
                        type: string
                      maxItems: 100
                      type: array
                    startupProbe:
                      description: StartupProbe holds back the other probes until
                        it succeeds.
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
                    strategy:
                      description: Strategy replaces the strategy in the App's rollout,
                        as with Recreate for a process that must never run twice.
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
                      description: TerminationGracePeriodSeconds replaces pod.terminationGracePeriodSeconds.
                      format: int64
                      minimum: 0
                      type: integer
                    tolerations:
                      description: Tolerations replace pod.tolerations.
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
                      description: TopologySpreadConstraints replace pod.topologySpreadConstraints.
                      items:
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
                                  required:
                                  - key
                                  - operator
                                  type: object
                                type: array
                              matchLabels:
                                additionalProperties:
                                  type: string
                                type: object
                            type: object
                            x-kubernetes-map-type: atomic
                          matchLabelKeys:
                            items:
                              type: string
                            type: array
                          maxSkew:
                            format: int32
                            type: integer
                          minDomains:
                            format: int32
                            type: integer
                          nodeAffinityPolicy:
                            type: string
                          nodeTaintsPolicy:
                            type: string
                          topologyKey:
                            type: string
                          whenUnsatisfiable:
                            type: string
                        required:
                        - maxSkew
                        - topologyKey
                        - whenUnsatisfiable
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
                        required:
                        - mountPath
                        - name
                        type: object
                      maxItems: 1000
                      type: array
                    volumes:
                      description: Volumes add to the App's. One with the name of
                        an inherited one replaces it.
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      maxItems: 1000
                      type: array
                    workingDir:
                      description: WorkingDir is the working directory.
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set port or ports, not both
                    rule: '!(has(self.port) && has(self.ports))'
                  - message: set replicas or autoscaling, not both
                    rule: '!(has(self.replicas) && has(self.autoscaling))'
                maxItems: 20
                type: array
              readinessProbe:
                description: ReadinessProbe keeps traffic from the pod while it fails.
                properties:
                  exec:
                    description: Exec specifies a command to execute in the container.
                    properties:
                      command:
                        description: Command is the command line to execute inside
                          the container, the working directory for the command is
                          root ('/') in the container's filesystem.
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    description: Minimum consecutive failures for the probe to be
                      considered failed after having succeeded.
                    format: int32
                    type: integer
                  grpc:
                    description: GRPC specifies a GRPC HealthCheckRequest.
                    properties:
                      mode:
                        description: mode specifies the connection mode for the gRPC
                          health probe.
                        type: string
                      port:
                        description: Port number of the gRPC service.
                        format: int32
                        type: integer
                      service:
                        description: Service is the name of the service to place in
                          the gRPC HealthCheckRequest (see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).
                        type: string
                    required:
                    - port
                    type: object
                  httpGet:
                    description: HTTPGet specifies an HTTP GET request to perform.
                    properties:
                      host:
                        description: Host name to connect to, defaults to the pod
                          IP.
                        type: string
                      httpHeaders:
                        description: Custom headers to set in the request.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      path:
                        description: Path to access on the HTTP server.
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Name or number of the port to access on the container.
                        x-kubernetes-int-or-string: true
                      protocol:
                        description: Protocol selects the wire protocol for the probe
                          connection.
                        type: string
                      scheme:
                        description: Scheme to use for connecting to the host.
                        type: string
                    required:
                    - port
                    type: object
                  initialDelaySeconds:
                    description: Number of seconds after the container has started
                      before liveness probes are initiated.
                    format: int32
                    type: integer
                  periodSeconds:
                    description: How often (in seconds) to perform the probe.
                    format: int32
                    type: integer
                  successThreshold:
                    description: Minimum consecutive successes for the probe to be
                      considered successful after having failed.
                    format: int32
                    type: integer
                  tcpSocket:
                    description: TCPSocket specifies a connection to a TCP port.
                    properties:
                      host:
                        description: 'Optional: Host name to connect to, defaults
                          to the pod IP.'
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Number or name of the port to access on the container.
                        x-kubernetes-int-or-string: true
                    required:
                    - port
                    type: object
                  terminationGracePeriodSeconds:
                    description: Optional duration in seconds the pod needs to terminate
                      gracefully upon probe failure.
                    format: int64
                    type: integer
                  timeoutSeconds:
                    description: Number of seconds after which the probe times out.
                    format: int32
                    type: integer
                type: object
              reloadOn:
                description: ReloadOn names ConfigMaps and Secrets of the namespace.
                  A change of their data rolls the pods.
                items:
                  properties:
                    kind:
                      description: Kind is ConfigMap or Secret.
                      enum:
                      - ConfigMap
                      - Secret
                      type: string
                    name:
                      description: Name of the object.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                  required:
                  - kind
                  - name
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
                      description: Name of the resource to which this resource resize
                        policy applies.
                      type: string
                    restartPolicy:
                      description: Restart policy to apply when specified resource
                        is resized.
                      type: string
                  required:
                  - resourceName
                  - restartPolicy
                  type: object
                type: array
              resources:
                description: Resources holds the requests and limits.
                properties:
                  claims:
                    description: Claims lists the names of resources, defined in spec.resourceClaims,
                      that are used by this container.
                    items:
                      properties:
                        name:
                          description: Name must match the name of one entry in pod.spec.resourceClaims
                            of the Pod where this field is used.
                          type: string
                        request:
                          description: Request is the name chosen for a request in
                            the referenced claim.
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Limits describes the maximum amount of compute resources
                      allowed.
                    type: object
                  requests:
                    additionalProperties:
                      pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Requests describes the minimum amount of compute
                      resources required.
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
                      description: Specifies the action taken on a container exit
                        if the requirements are satisfied.
                      type: string
                    exitCodes:
                      description: Represents the exit codes to check on container
                        exits.
                      properties:
                        operator:
                          description: Represents the relationship between the container
                            exit code(s) and the specified values.
                          type: string
                        values:
                          description: Specifies the set of values to check for container
                            exit codes.
                          items:
                            format: int32
                            type: integer
                          type: array
                      required:
                      - operator
                      type: object
                  required:
                  - action
                  type: object
                type: array
              rollout:
                description: Rollout says how a new version replaces the old one.
                properties:
                  canary:
                    description: Canary tries a Deployment's new pods on a part of
                      the traffic before they replace the old ones.
                    properties:
                      checks:
                        description: Checks are what the steps and watch can name.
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
                                        properties:
                                          configMapKeyRef:
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fieldRef:
                                            properties:
                                              apiVersion:
                                                type: string
                                              fieldPath:
                                                type: string
                                            required:
                                            - fieldPath
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          fileKeyRef:
                                            properties:
                                              key:
                                                type: string
                                              optional:
                                                type: boolean
                                              path:
                                                type: string
                                              volumeName:
                                                type: string
                                            required:
                                            - key
                                            - path
                                            - volumeName
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          resourceFieldRef:
                                            properties:
                                              containerName:
                                                type: string
                                              divisor:
                                                pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                                x-kubernetes-preserve-unknown-fields: true
                                              resource:
                                                type: string
                                            required:
                                            - resource
                                            type: object
                                            x-kubernetes-map-type: atomic
                                          secretKeyRef:
                                            properties:
                                              key:
                                                type: string
                                              name:
                                                type: string
                                              optional:
                                                type: boolean
                                            required:
                                            - key
                                            type: object
                                            x-kubernetes-map-type: atomic
                                        type: object
                                    required:
                                    - name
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
                                        required:
                                        - name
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
                                      required:
                                      - type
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
                                      required:
                                      - type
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      maxSkew:
                                        format: int32
                                        type: integer
                                      minDomains:
                                        format: int32
                                        type: integer
                                      nodeAffinityPolicy:
                                        type: string
                                      nodeTaintsPolicy:
                                        type: string
                                      topologyKey:
                                        type: string
                                      whenUnsatisfiable:
                                        type: string
                                    required:
                                    - maxSkew
                                    - topologyKey
                                    - whenUnsatisfiable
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
                                    required:
                                    - mountPath
                                    - name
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
                                        required:
                                        - name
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
                                              required:
                                              - key
                                              - operator
                                              type: object
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              type: string
                                            type: object
                                        type: object
                                        x-kubernetes-map-type: atomic
                                      matchLabelKeys:
                                        items:
                                          type: string
                                        type: array
                                      maxSkew:
                                        format: int32
                                        type: integer
                                      minDomains:
                                        format: int32
                                        type: integer
                                      nodeAffinityPolicy:
                                        type: string
                                      nodeTaintsPolicy:
                                        type: string
                                      topologyKey:
                                        type: string
                                      whenUnsatisfiable:
                                        type: string
                                    required:
                                    - maxSkew
                                    - topologyKey
                                    - whenUnsatisfiable
                                    type: object
                                  type: array
                              required:
                              - address
                              - query
                              type: object
                          required:
                          - name
                          type: object
                        maxItems: 10
                        type: array
                      drainSeconds:
                        description: 'DrainSeconds is how long pods stay after a gateway''s
                          route has stopped sending to them. Default: 30.'
                        format: int32
                        maximum: 3600
                        minimum: 0
                        type: integer
                      header:
                        description: Header sends the requests that have it to the
                          canary, whatever the weight. It needs a route with a gateway.
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                        required:
                        - name
                        - value
                        type: object
                      steps:
                        description: Steps are taken in order, and the release is
                          promoted after the last. Without steps there is no canary.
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
                          required:
                          - weight
                          type: object
                        maxItems: 20
                        type: array
                      watch:
                        description: Watch names the checks that run from the first
                          available pod until the promotion has finished.
                        items:
                          type: string
                        maxItems: 10
                        type: array
                    type: object
                  history:
                    description: 'History is the number of releases to remember, for
                      the rollback command. Default: 5 with jobs, processes, a canary
                      or onFailure: Rollback, and otherwise none.'
                    format: int32
                    maximum: 25
                    minimum: 0
                    type: integer
                  minReadySeconds:
                    description: MinReadySeconds is how long a new pod must be ready
                      before it counts.
                    format: int32
                    minimum: 0
                    type: integer
                  onFailure:
                    description: 'OnFailure: Rollback returns a Deployment that misses
                      its deadline to the last release that was Ready, until an edit
                      changes what failed, or it is retried. Default: Stay.'
                    enum:
                    - Stay
                    - Rollback
                    type: string
                  paused:
                    description: Paused stops a Deployment from rolling out.
                    type: boolean
                  progressDeadlineSeconds:
                    description: 'ProgressDeadlineSeconds is how long a Deployment
                      may go without progress. Kubernetes'' default: 600.'
                    format: int32
                    minimum: 1
                    type: integer
                  revisionHistoryLimit:
                    description: RevisionHistoryLimit is the number of old revisions
                      to keep.
                    format: int32
                    minimum: 0
                    type: integer
                  strategy:
                    description: Strategy is a Deployment's strategy, or the updateStrategy
                      of a StatefulSet or DaemonSet.
                    properties:
                      rollingUpdate:
                        description: RollingUpdate sets the pace of a rolling update.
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
                        description: Type is RollingUpdate, Recreate (Deployment)
                          or OnDelete (StatefulSet, DaemonSet).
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
                      description: Annotations to add.
                      type: object
                    gateway:
                      description: Gateway names a Gateway API gateway, which makes
                        the route an HTTPRoute.
                      properties:
                        name:
                          description: Name of the Gateway.
                          minLength: 1
                          type: string
                        namespace:
                          description: 'Namespace of the Gateway. Default: the App''s.'
                          type: string
                        sectionName:
                          description: SectionName picks one listener.
                          type: string
                      required:
                      - name
                      type: object
                    host:
                      description: 'Host to serve. It may start with "*.". Default:
                        any.'
                      maxLength: 253
                      pattern: ^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    ingressClassName:
                      description: IngressClassName picks the ingress controller.
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    name:
                      description: Name of the Ingress or HTTPRoute. Routes with the
                        same name share one object, and so its class, labels and annotations.
                        By default all routes share one Ingress, or one HTTPRoute
                        per host.
                      maxLength: 253
                      type: string
                    path:
                      description: 'Path to serve. Default: /.'
                      pattern: ^/
                      type: string
                    pathType:
                      description: PathType is Prefix (the default), Exact or, for
                        an Ingress, ImplementationSpecific.
                      enum:
                      - Prefix
                      - Exact
                      - ImplementationSpecific
                      type: string
                    port:
                      anyOf:
                      - type: integer
                      - type: string
                      description: 'Port is the name or number of a port of that Service.
                        Default: the first.'
                      x-kubernetes-int-or-string: true
                    process:
                      description: Process names a process, whose Service gets the
                        requests instead.
                      type: string
                    service:
                      description: 'Service names one of the App''s Services. Default:
                        the first.'
                      type: string
                    tls:
                      description: TLS serves the host over HTTPS.
                      properties:
                        secretName:
                          description: 'SecretName names the Secret with the certificate
                            of an Ingress. Default: the controller''s own. A gateway
                            holds its certificates itself.'
                          type: string
                      type: object
                  type: object
                  x-kubernetes-validations:
                  - message: set service or process, not both
                    rule: '!(has(self.service) && has(self.process))'
                  - message: set gateway or ingressClassName, not both
                    rule: '!(has(self.gateway) && has(self.ingressClassName))'
                maxItems: 200
                type: array
              routing:
                description: Routing holds the settings that routes share. A route's
                  own settings win.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations to add.
                    type: object
                  gateway:
                    description: Gateway names a Gateway API gateway, which makes
                      the route an HTTPRoute.
                    properties:
                      name:
                        description: Name of the Gateway.
                        minLength: 1
                        type: string
                      namespace:
                        description: 'Namespace of the Gateway. Default: the App''s.'
                        type: string
                      sectionName:
                        description: SectionName picks one listener.
                        type: string
                    required:
                    - name
                    type: object
                  ingressClassName:
                    description: IngressClassName picks the ingress controller.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                type: object
                x-kubernetes-validations:
                - message: set gateway or ingressClassName, not both
                  rule: '!(has(self.gateway) && has(self.ingressClassName))'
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
                      description: Annotations to add.
                      type: object
                    generate:
                      description: Generate lists its values.
                      items:
                        properties:
                          key:
                            description: Key of the value in the Secret.
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          length:
                            description: 'Length of a new value, in characters. A
                              value that exists stays as it is. Default: 32.'
                            format: int32
                            maximum: 1024
                            minimum: 8
                            type: integer
                          rotation:
                            description: Rotation counts how often the value has been
                              replaced. Raise it to get a new value, and new pods.
                            format: int32
                            minimum: 0
                            type: integer
                        required:
                        - key
                        type: object
                      maxItems: 50
                      minItems: 1
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    name:
                      description: Name of the entry.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    plain:
                      additionalProperties:
                        type: string
                      description: Plain has further values that are no secret, such
                        as a user's name. They are stored and shown with the spec.
                      type: object
                    secretName:
                      description: 'SecretName names the Secret. Default: <workload>-<name>.'
                      maxLength: 253
                      type: string
                  required:
                  - generate
                  - name
                  type: object
                maxItems: 50
                type: array
              securityContext:
                description: SecurityContext holds the container's privileges.
                properties:
                  allowPrivilegeEscalation:
                    description: AllowPrivilegeEscalation controls whether a process
                      can gain more privileges than its parent process.
                    type: boolean
                  appArmorProfile:
                    description: appArmorProfile is the AppArmor options to use by
                      this container.
                    properties:
                      localhostProfile:
                        description: localhostProfile indicates a profile loaded on
                          the node that should be used.
                        type: string
                      type:
                        description: type indicates which kind of AppArmor profile
                          will be applied.
                        type: string
                    required:
                    - type
                    type: object
                  capabilities:
                    description: The capabilities to add/drop when running containers.
                    properties:
                      add:
                        description: Added capabilities
                        items:
                          type: string
                        type: array
                      drop:
                        description: Removed capabilities
                        items:
                          type: string
                        type: array
                    type: object
                  privileged:
                    description: Run container in privileged mode.
                    type: boolean
                  procMount:
                    description: procMount denotes the type of proc mount to use for
                      the containers.
                    type: string
                  readOnlyRootFilesystem:
                    description: Whether this container has a read-only root filesystem.
                    type: boolean
                  runAsGroup:
                    description: The GID to run the entrypoint of the container process.
                    format: int64
                    type: integer
                  runAsNonRoot:
                    description: Indicates that the container must run as a non-root
                      user.
                    type: boolean
                  runAsUser:
                    description: The UID to run the entrypoint of the container process.
                    format: int64
                    type: integer
                  seLinuxOptions:
                    description: The SELinux context to be applied to the container.
                    properties:
                      level:
                        description: Level is SELinux level label that applies to
                          the container.
                        type: string
                      role:
                        description: Role is a SELinux role label that applies to
                          the container.
                        type: string
                      type:
                        description: Type is a SELinux type label that applies to
                          the container.
                        type: string
                      user:
                        description: User is a SELinux user label that applies to
                          the container.
                        type: string
                    type: object
                  seccompProfile:
                    description: The seccomp options to use by this container.
                    properties:
                      localhostProfile:
                        description: localhostProfile indicates a profile defined
                          in a file on the node should be used.
                        type: string
                      type:
                        description: type indicates which kind of seccomp profile
                          will be applied.
                        type: string
                    required:
                    - type
                    type: object
                  windowsOptions:
                    description: The Windows specific settings applied to all containers.
                    properties:
                      gmsaCredentialSpec:
                        description: GMSACredentialSpec is where the GMSA admission
                          webhook (https://github.com/kubernetes-sigs/windows-gmsa)
                          inlines the contents of the GMSA credential spec named by
                          the GMSACredentialSpecName field.
                        type: string
                      gmsaCredentialSpecName:
                        description: GMSACredentialSpecName is the name of the GMSA
                          credential spec to use.
                        type: string
                      hostProcess:
                        description: HostProcess determines if a container should
                          be run as a 'Host Process' container.
                        type: boolean
                      runAsUserName:
                        description: The UserName in Windows to run the entrypoint
                          of the container process.
                        type: string
                    type: object
                type: object
              selectorExpressions:
                description: SelectorExpressions are the matchExpressions of the workload's
                  selector, for adopting a workload that has them. Immutable.
                items:
                  properties:
                    key:
                      description: key is the label key that the selector applies
                        to.
                      type: string
                    operator:
                      description: operator represents a key's relationship to a set
                        of values.
                      type: string
                    values:
                      description: values is an array of string values.
                      items:
                        type: string
                      type: array
                  required:
                  - key
                  - operator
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
                    description: AllocateLoadBalancerNodePorts says whether a LoadBalancer
                      Service gets node ports.
                    type: boolean
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations to add.
                    type: object
                  clusterIP:
                    description: ClusterIP asks for a certain address.
                    type: string
                  clusterIPs:
                    description: ClusterIPs asks for certain addresses, one per IP
                      family.
                    items:
                      type: string
                    type: array
                  enabled:
                    description: Enabled, when false, leaves the Service out.
                    type: boolean
                  externalIPs:
                    description: ExternalIPs are refused unless the platform's policy
                      allows them.
                    items:
                      type: string
                    type: array
                  externalTrafficPolicy:
                    description: ExternalTrafficPolicy is Cluster or Local.
                    enum:
                    - Cluster
                    - Local
                    type: string
                  headless:
                    description: 'Headless gives the Service no address of its own:
                      its name resolves to the pods.'
                    type: boolean
                  healthCheckNodePort:
                    description: HealthCheckNodePort is the node port that a load
                      balancer probes.
                    format: int32
                    type: integer
                  internalTrafficPolicy:
                    description: InternalTrafficPolicy is Cluster or Local.
                    enum:
                    - Cluster
                    - Local
                    type: string
                  ipFamilies:
                    description: IPFamilies lists IPv4, IPv6 or both.
                    items:
                      type: string
                    type: array
                  ipFamilyPolicy:
                    description: IPFamilyPolicy is SingleStack, PreferDualStack or
                      RequireDualStack.
                    type: string
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  loadBalancerClass:
                    description: LoadBalancerClass picks the load balancer.
                    type: string
                  loadBalancerIP:
                    description: LoadBalancerIP asks the load balancer for a certain
                      address.
                    type: string
                  loadBalancerSourceRanges:
                    description: LoadBalancerSourceRanges lists the networks that
                      the load balancer admits.
                    items:
                      type: string
                    type: array
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
                    maxLength: 253
                    type: string
                  ports:
                    description: 'Ports of the Service. Default: those of the main
                      container.'
                    items:
                      properties:
                        appProtocol:
                          description: The application protocol for this port.
                          type: string
                        name:
                          description: The name of this port within the service.
                          type: string
                        nodePort:
                          description: The port on each node on which this service
                            is exposed when type is NodePort or LoadBalancer.
                          format: int32
                          type: integer
                        port:
                          description: The port that will be exposed by this service.
                          format: int32
                          type: integer
                        protocol:
                          description: The IP protocol for this port.
                          type: string
                        targetPort:
                          anyOf:
                          - type: integer
                          - type: string
                          description: Number or name of the port to access on the
                            pods targeted by the service.
                          x-kubernetes-int-or-string: true
                      required:
                      - port
                      type: object
                    maxItems: 1000
                    type: array
                  publishNotReadyAddresses:
                    description: PublishNotReadyAddresses sends traffic to pods that
                      are not ready, too.
                    type: boolean
                  selector:
                    additionalProperties:
                      type: string
                    description: Selector replaces the workload's selector labels.
                      The App's pods must match it.
                    type: object
                  sessionAffinity:
                    description: SessionAffinity is None or ClientIP.
                    enum:
                    - None
                    - ClientIP
                    type: string
                  sessionAffinityConfig:
                    description: SessionAffinityConfig sets how long a client sticks
                      to a pod.
                    properties:
                      clientIP:
                        description: clientIP contains the configurations of Client
                          IP based session affinity.
                        properties:
                          timeoutSeconds:
                            format: int32
                            type: integer
                        type: object
                    type: object
                  trafficDistribution:
                    description: TrafficDistribution prefers near endpoints.
                    type: string
                  type:
                    description: Type is ClusterIP (the default), NodePort or LoadBalancer.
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
                    description: Annotations to add.
                    type: object
                  automountServiceAccountToken:
                    description: AutomountServiceAccountToken of the created account.
                    type: boolean
                  create:
                    description: Create composes the service account. Otherwise name
                      picks an existing one.
                    type: boolean
                  imagePullSecrets:
                    description: ImagePullSecrets of the created account.
                    items:
                      properties:
                        name:
                          description: Name of the referent.
                          type: string
                      type: object
                      x-kubernetes-map-type: atomic
                    type: array
                  labels:
                    additionalProperties:
                      type: string
                    description: Labels to add.
                    type: object
                  name:
                    description: 'Name of the object. Default: derived from the workload''s
                      name.'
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
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                required:
                                - fieldPath
                                type: object
                                x-kubernetes-map-type: atomic
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                required:
                                - key
                                - path
                                - volumeName
                                type: object
                                x-kubernetes-map-type: atomic
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    pattern: ^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  resource:
                                    type: string
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                required:
                                - key
                                type: object
                                x-kubernetes-map-type: atomic
                            type: object
                        required:
                        - name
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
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
                                    required:
                                    - name
                                    - value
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
                              required:
                              - port
                              type: object
                            sleep:
                              properties:
                                seconds:
                                  format: int64
                                  type: integer
                              required:
                              - seconds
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
                              required:
                              - port
                              type: object
                          type: object
                        stopSignal:
                          type: string
                      type: object
                    livenessProbe:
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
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
                        required:
                        - containerPort
                        type: object
                      type: array
                    readinessProbe:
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
                    resizePolicy:
                      items:
                        properties:
                          resourceName:
                            type: string
                          restartPolicy:
                            type: string
                        required:
                        - resourceName
                        - restartPolicy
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
                            required:
                            - name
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
                            required:
                            - operator
                            type: object
                        required:
                        - action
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
                          required:
                          - type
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
                          required:
                          - type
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
                          required:
                          - port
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
                                required:
                                - name
                                - value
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
                          required:
                          - port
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
                          required:
                          - port
                          type: object
                        terminationGracePeriodSeconds:
                          format: int64
                          type: integer
                        timeoutSeconds:
                          format: int32
                          type: integer
                      type: object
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
                        required:
                        - devicePath
                        - name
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
                        required:
                        - mountPath
                        - name
                        type: object
                      type: array
                    workingDir:
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 100
                type: array
              startupProbe:
                description: StartupProbe holds back the other probes until it succeeds.
                properties:
                  exec:
                    description: Exec specifies a command to execute in the container.
                    properties:
                      command:
                        description: Command is the command line to execute inside
                          the container, the working directory for the command is
                          root ('/') in the container's filesystem.
                        items:
                          type: string
                        type: array
                    type: object
                  failureThreshold:
                    description: Minimum consecutive failures for the probe to be
                      considered failed after having succeeded.
                    format: int32
                    type: integer
                  grpc:
                    description: GRPC specifies a GRPC HealthCheckRequest.
                    properties:
                      mode:
                        description: mode specifies the connection mode for the gRPC
                          health probe.
                        type: string
                      port:
                        description: Port number of the gRPC service.
                        format: int32
                        type: integer
                      service:
                        description: Service is the name of the service to place in
                          the gRPC HealthCheckRequest (see https://github.com/grpc/grpc/blob/master/doc/health-checking.md).
                        type: string
                    required:
                    - port
                    type: object
                  httpGet:
                    description: HTTPGet specifies an HTTP GET request to perform.
                    properties:
                      host:
                        description: Host name to connect to, defaults to the pod
                          IP.
                        type: string
                      httpHeaders:
                        description: Custom headers to set in the request.
                        items:
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                          required:
                          - name
                          - value
                          type: object
                        type: array
                      path:
                        description: Path to access on the HTTP server.
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Name or number of the port to access on the container.
                        x-kubernetes-int-or-string: true
                      protocol:
                        description: Protocol selects the wire protocol for the probe
                          connection.
                        type: string
                      scheme:
                        description: Scheme to use for connecting to the host.
                        type: string
                    required:
                    - port
                    type: object
                  initialDelaySeconds:
                    description: Number of seconds after the container has started
                      before liveness probes are initiated.
                    format: int32
                    type: integer
                  periodSeconds:
                    description: How often (in seconds) to perform the probe.
                    format: int32
                    type: integer
                  successThreshold:
                    description: Minimum consecutive successes for the probe to be
                      considered successful after having failed.
                    format: int32
                    type: integer
                  tcpSocket:
                    description: TCPSocket specifies a connection to a TCP port.
                    properties:
                      host:
                        description: 'Optional: Host name to connect to, defaults
                          to the pod IP.'
                        type: string
                      port:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Number or name of the port to access on the container.
                        x-kubernetes-int-or-string: true
                    required:
                    - port
                    type: object
                  terminationGracePeriodSeconds:
                    description: Optional duration in seconds the pod needs to terminate
                      gracefully upon probe failure.
                    format: int64
                    type: integer
                  timeoutSeconds:
                    description: Number of seconds after which the probe times out.
                    format: int32
                    type: integer
                type: object
              statefulSet:
                description: StatefulSet holds the settings of a StatefulSet workload.
                properties:
                  ordinals:
                    description: Ordinals sets the number of the first pod.
                    properties:
                      start:
                        description: start is the number representing the first replica's
                          index.
                        format: int32
                        type: integer
                    type: object
                  persistentVolumeClaimRetentionPolicy:
                    description: 'PersistentVolumeClaimRetentionPolicy takes only
                      Retain: an App never deletes data.'
                    properties:
                      whenDeleted:
                        description: WhenDeleted specifies what happens to PVCs created
                          from StatefulSet VolumeClaimTemplates when the StatefulSet
                          is deleted.
                        type: string
                      whenScaled:
                        description: WhenScaled specifies what happens to PVCs created
                          from StatefulSet VolumeClaimTemplates when the StatefulSet
                          is scaled down.
                        type: string
                    type: object
                  podManagementPolicy:
                    description: PodManagementPolicy is OrderedReady or Parallel.
                    enum:
                    - OrderedReady
                    - Parallel
                    type: string
                  serviceName:
                    description: 'ServiceName names the Service that gives the pods
                      their DNS names: one of the App''s, or an existing one. Default:
                      the App''s Service if that is headless, or else a headless Service
                      composed for the purpose.'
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
                      description: 'AccessModes of the claims. Default: ReadWriteOnce.
                        With existingClaim it says what that claim allows, and only
                        decides whether the App warns of sharing it.'
                      items:
                        type: string
                      type: array
                    annotations:
                      additionalProperties:
                        type: string
                      description: Annotations to add.
                      type: object
                    dataSource:
                      description: DataSource fills a new volume from a snapshot or
                        claim.
                      properties:
                        apiGroup:
                          description: APIGroup is the group for the resource being
                            referenced.
                          type: string
                        kind:
                          description: Kind is the type of resource being referenced
                          type: string
                        name:
                          description: Name is the name of resource being referenced
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                      x-kubernetes-map-type: atomic
                    dataSourceRef:
                      description: DataSourceRef fills a new volume from any object
                        of the namespace.
                      properties:
                        apiGroup:
                          description: APIGroup is the group for the resource being
                            referenced.
                          type: string
                        kind:
                          description: Kind is the type of resource being referenced
                          type: string
                        name:
                          description: Name is the name of resource being referenced
                          type: string
                        namespace:
                          description: Namespace is the namespace of resource being
                            referenced Note that when a namespace is specified, a
                            gateway.networking.k8s.io/ReferenceGrant object is required
                            in the referent namespace to allow that namespace's owner
                            to accept the reference.
                          type: string
                      required:
                      - kind
                      - name
                      type: object
                    existingClaim:
                      description: ExistingClaim names a PersistentVolumeClaim of
                        the namespace.
                      minLength: 1
                      type: string
                    labels:
                      additionalProperties:
                        type: string
                      description: Labels to add.
                      type: object
                    mountPath:
                      description: MountPath is where the main container mounts the
                        volume. Without it, use volumeMounts.
                      type: string
                    name:
                      description: Name of the volume. A new claim is called <workload>-<name>,
                        and a StatefulSet's <name>-<pod>.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    readOnly:
                      description: ReadOnly mounts the volume read-only.
                      type: boolean
                    selector:
                      description: Selector picks PersistentVolumes by label.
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
                    size:
                      anyOf:
                      - type: integer
                      - type: string
                      description: Size creates a claim, which can grow later. Each
                        pod of a StatefulSet gets one of its own, whose size is fixed.
                      pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                      x-kubernetes-int-or-string: true
                    storageClassName:
                      description: StorageClassName picks the storage class.
                      type: string
                    subPath:
                      description: SubPath mounts a folder of the volume instead of
                        its root.
                      type: string
                    volumeAttributesClassName:
                      description: VolumeAttributesClassName picks the volume attributes
                        class.
                      type: string
                    volumeMode:
                      description: VolumeMode is Filesystem or Block.
                      type: string
                    volumeName:
                      description: VolumeName binds the claim to one PersistentVolume.
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set size or existingClaim, not both
                    rule: has(self.size) != has(self.existingClaim)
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
                      description: devicePath is the path inside of the container
                        that the device will be mapped to.
                      type: string
                    name:
                      description: name must match the name of a persistentVolumeClaim
                        in the pod
                      type: string
                  required:
                  - devicePath
                  - name
                  type: object
                type: array
              volumeMounts:
                description: VolumeMounts mount the pod's volumes.
                items:
                  properties:
                    bindMountOptions:
                      description: bindMountOptions is the list of additional bind
                        mount options to apply when mounting this volume into the
                        container.
                      items:
                        type: string
                      type: array
                    mountPath:
                      description: Path within the container at which the volume should
                        be mounted.
                      type: string
                    mountPropagation:
                      description: mountPropagation determines how mounts are propagated
                        from the host to container and the other way around.
                      type: string
                    name:
                      description: This must match the Name of a Volume.
                      type: string
                    readOnly:
                      description: Mounted read-only if true, read-write otherwise
                        (false or unspecified).
                      type: boolean
                    recursiveReadOnly:
                      description: RecursiveReadOnly specifies whether read-only mounts
                        should be handled recursively.
                      type: string
                    subPath:
                      description: Path within the volume from which the container's
                        volume should be mounted.
                      type: string
                    subPathExpr:
                      description: Expanded path within the volume from which the
                        container's volume should be mounted.
                      type: string
                  required:
                  - mountPath
                  - name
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
                      required:
                      - volumeID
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
                      required:
                      - diskName
                      - diskURI
                      type: object
                    azureFile:
                      properties:
                        readOnly:
                          type: boolean
                        secretName:
                          type: string
                        shareName:
                          type: string
                      required:
                      - secretName
                      - shareName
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
                      required:
                      - monitors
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
                      required:
                      - volumeID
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
                            required:
                            - key
                            - path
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
                      required:
                      - driver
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
                                required:
                                - fieldPath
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
                                required:
                                - resource
                                type: object
                                x-kubernetes-map-type: atomic
                              user:
                                format: int64
                                type: integer
                            required:
                            - path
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
                                  required:
                                  - kind
                                  - name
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
                                  required:
                                  - kind
                                  - name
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
                                        required:
                                        - key
                                        - operator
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
                          required:
                          - spec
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
                      required:
                      - driver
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
                      required:
                      - pdName
                      type: object
                    gitRepo:
                      properties:
                        directory:
                          type: string
                        repository:
                          type: string
                        revision:
                          type: string
                      required:
                      - repository
                      type: object
                    glusterfs:
                      properties:
                        endpoints:
                          type: string
                        path:
                          type: string
                        readOnly:
                          type: boolean
                      required:
                      - endpoints
                      - path
                      type: object
                    hostPath:
                      properties:
                        path:
                          type: string
                        type:
                          type: string
                      required:
                      - path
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
                      required:
                      - iqn
                      - lun
                      - targetPortal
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
                      required:
                      - path
                      - server
                      type: object
                    persistentVolumeClaim:
                      properties:
                        claimName:
                          type: string
                        readOnly:
                          type: boolean
                      required:
                      - claimName
                      type: object
                    photonPersistentDisk:
                      properties:
                        fsType:
                          type: string
                        pdID:
                          type: string
                      required:
                      - pdID
                      type: object
                    portworxVolume:
                      properties:
                        fsType:
                          type: string
                        readOnly:
                          type: boolean
                        volumeID:
                          type: string
                      required:
                      - volumeID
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
                                          required:
                                          - key
                                          - operator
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
                                required:
                                - path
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
                                      required:
                                      - key
                                      - path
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
                                          required:
                                          - fieldPath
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
                                          required:
                                          - resource
                                          type: object
                                          x-kubernetes-map-type: atomic
                                        user:
                                          format: int64
                                          type: integer
                                      required:
                                      - path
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
                                required:
                                - keyType
                                - signerName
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
                                      required:
                                      - key
                                      - path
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
                                required:
                                - path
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
                      required:
                      - registry
                      - volume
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
                      required:
                      - image
                      - monitors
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
                      required:
                      - gateway
                      - secretRef
                      - system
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
                            required:
                            - key
                            - path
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
                      required:
                      - volumePath
                      type: object
                  required:
                  - name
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
            required:
            - image
            type: object
            x-kubernetes-validations:
            - message: set port or ports, not both
              rule: '!(has(self.port) && has(self.ports))'
            - message: set replicas or autoscaling, not both
              rule: '!(has(self.replicas) && has(self.autoscaling))'
            - message: 'schedule and workload: CronJob go together'
              rule: has(self.schedule) == (has(self.workload) && self.workload ==
                'CronJob')
            - message: 'workload is immutable: create a new App'
              rule: '(has(self.workload) ? self.workload : ''Deployment'') == (has(oldSelf.workload)
                ? oldSelf.workload : ''Deployment'')'
            - message: 'workloadName is immutable: create a new App'
              rule: has(self.workloadName) == has(oldSelf.workloadName) && (!has(self.workloadName)
                || self.workloadName == oldSelf.workloadName)
            - message: 'selectorLabels is immutable: create a new App'
              rule: has(self.selectorLabels) == has(oldSelf.selectorLabels) && (!has(self.selectorLabels)
                || self.selectorLabels == oldSelf.selectorLabels)
            - message: 'selectorExpressions is immutable: create a new App'
              rule: has(self.selectorExpressions) == has(oldSelf.selectorExpressions)
                && (!has(self.selectorExpressions) || self.selectorExpressions ==
                oldSelf.selectorExpressions)
          status:
            description: AppStatus reports what runs.
            properties:
              canary:
                description: Canary is set while a canary runs.
                properties:
                  checks:
                    additionalProperties:
                      type: string
                    description: 'Checks has the result of each check in use: Running,
                      Passed, Failed, NoData or Inconclusive.'
                    type: object
                  release:
                    description: Release is the number of the release that the canary
                      runs.
                    format: int64
                    type: integer
                  share:
                    description: Share is the percentage that the canary gets now.
                    format: int32
                    type: integer
                  state:
                    description: State is Starting, Shifting, Pausing, Checking, AwaitingPromotion,
                      Promoting, Returning, Draining or Removing.
                    type: string
                  step:
                    description: Step is the current step, counted from 1.
                    format: int32
                    type: integer
                  steps:
                    description: Steps is the number of steps.
                    format: int32
                    type: integer
                  summary:
                    description: Summary has the step and the share, for kubectl get.
                    type: string
                  weight:
                    description: Weight is the percentage of requests that the step
                      asks for.
                    format: int32
                    type: integer
                required:
                - release
                - share
                - step
                - steps
                - weight
                type: object
              image:
                description: Image is the main container's image in the workload.
                  While a release is held or rolled back, it is the old one.
                type: string
              internalURL:
                description: InternalURL is the in-cluster address of the Service.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the App that
                  this status describes. It stays behind after a fatal result. A claim
                  has none, since its composite counts differently.
                format: int64
                type: integer
              observedSpec:
                description: ObservedSpec is a digest of the spec that this status
                  describes. It does for a claim what observedGeneration does for
                  an App.
                type: string
              outcome:
                description: Outcome is Pending, Serving or Stalled. Only a claim
                  has it, and its conditions are outdated while they say otherwise.
                type: string
              phase:
                description: Phase says where that release stands.
                type: string
              readyReplicas:
                description: ReadyReplicas is the number of pods that are ready.
                format: int32
                type: integer
              release:
                description: Release is the number of the release that the spec asks
                  for, if the App keeps a history. Commands name it.
                format: int64
                type: integer
              replicas:
                description: Replicas is the number of pods that exist.
                format: int32
                type: integer
              selector:
                description: Selector selects the pods, in the form that kubectl -l
                  takes.
                type: string
              specCopy:
                description: SpecCopy is that spec itself, up to 64 KiB, for the health
                  checks of Flux and Argo CD. Only a claim has it.
                type: object
                x-kubernetes-map-type: atomic
                x-kubernetes-preserve-unknown-fields: true
              steps:
                additionalProperties:
                  properties:
                    image:
                      description: Image is the main container's image in the workload.
                        While a release is held or rolled back, it is the old one.
                      type: string
                    internalURL:
                      description: InternalURL is the in-cluster address of the Service.
                      type: string
                    readyReplicas:
                      description: ReadyReplicas is the number of pods that are ready.
                      format: int32
                      type: integer
                    replicas:
                      description: Replicas is the number of pods that exist.
                      format: int32
                      type: integer
                    selector:
                      description: Selector selects the pods, in the form that kubectl
                        -l takes.
                      type: string
                    updatedReplicas:
                      description: UpdatedReplicas is the number of pods of the newest
                        version.
                      format: int32
                      type: integer
                    url:
                      description: URL is the address of the first route, or else
                        the in-cluster address.
                      type: string
                    workloadName:
                      description: WorkloadName is the name of the workload object.
                      type: string
                  type: object
                description: Steps holds the status of each named pipeline step.
                type: object
              updatedReplicas:
                description: UpdatedReplicas is the number of pods of the newest version.
                format: int32
                type: integer
              url:
                description: URL is the address of the first route, or else the in-cluster
                  address.
                type: string
              workloadName:
                description: WorkloadName is the name of the workload object.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
