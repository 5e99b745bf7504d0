# What the API server and the controllers add to an object, by kind.
Container:
  imagePullPolicy: IfNotPresent
  resources: {}
  terminationMessagePath: /dev/termination-log
  terminationMessagePolicy: File
Deployment:
  metadata:
    annotations: {deployment.kubernetes.io/revision: "1"}
  spec:
    replicas: 1
    progressDeadlineSeconds: 600
    revisionHistoryLimit: 10
    strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}
    template: &template
      spec: {dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {}, terminationGracePeriodSeconds: 30}
  status:
    observedGeneration: 1
    conditions:
      - type: Available
        status: "True"
        reason: MinimumReplicasAvailable
        message: Deployment has minimum availability.
        lastTransitionTime: &then "2026-01-15T10:00:00Z"
        lastUpdateTime: *then
      - type: Progressing
        status: "True"
        reason: NewReplicaSetAvailable
        message: ReplicaSet "shop-7c5ddbdf54" has successfully progressed.
        lastTransitionTime: *then
        lastUpdateTime: *then
StatefulSet:
  spec:
    replicas: 1
    podManagementPolicy: OrderedReady
    revisionHistoryLimit: 10
    updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 0}}
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    template: *template
  status: {observedGeneration: 1, currentRevision: db-6d4cf56db6, updateRevision: db-6d4cf56db6}
Service:
  spec:
    type: ClusterIP
    clusterIP: 10.96.142.17
    clusterIPs: [10.96.142.17]
    internalTrafficPolicy: Cluster
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    sessionAffinity: None
Ingress:
  status:
    loadBalancer: {ingress: [{ip: 192.0.2.10}]}
HTTPRoute:
  status:
    parents:
      - controllerName: example.com/gateway
        parentRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge, namespace: infra}
        conditions:
          - {type: Accepted, status: "True", reason: Accepted, observedGeneration: 1, lastTransitionTime: *then}
          - {type: ResolvedRefs, status: "True", reason: ResolvedRefs, observedGeneration: 1, lastTransitionTime: *then}
HorizontalPodAutoscaler:
  status:
    currentReplicas: 2
    desiredReplicas: 2
    conditions:
      - {type: AbleToScale, status: "True", reason: ReadyForNewScale, lastTransitionTime: *then}
      - {type: ScalingActive, status: "True", reason: ValidMetricFound, lastTransitionTime: *then}
PodDisruptionBudget:
  status: {observedGeneration: 1, currentHealthy: 2, desiredHealthy: 1, disruptionsAllowed: 1, expectedPods: 2}
Job:
  spec: {backoffLimit: 6, completionMode: NonIndexed, completions: 1, parallelism: 1, suspend: false, template: *template}
  status:
    succeeded: 1
    startTime: *then
    completionTime: *then
    conditions:
      - {type: Complete, status: "True", reason: CompletionsReached, lastProbeTime: *then, lastTransitionTime: *then}
CronJob:
  spec:
    failedJobsHistoryLimit: 1
    successfulJobsHistoryLimit: 3
    suspend: false
    jobTemplate: {spec: {template: *template}}
  status: {lastScheduleTime: *then, lastSuccessfulTime: *then}
PersistentVolumeClaim:
  metadata: {finalizers: [kubernetes.io/pvc-protection]}
  status: {phase: Bound, accessModes: [ReadWriteOnce]}

# What the function may ask for.
Secret:
  apiVersion: v1
  type: Opaque
  data: {url: cG9zdGdyZXM6Ly9kYi5leGFtcGxlLmNvbS9zaG9w}
CustomResourceDefinition:
  apiVersion: apiextensions.k8s.io/v1
  spec: {versions: [{name: v1, served: true}]}
  status: {conditions: [{type: Established, status: "True"}]}
