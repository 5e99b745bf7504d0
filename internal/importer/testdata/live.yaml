# Shortened output of `kubectl get all,ingress,serviceaccount,pvc -o yaml` on Kubernetes 1.34.
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T19:55:59Z'
    generateName: shop-7548c6b74c-
    generation: 1
    labels:
      app: shop
      pod-template-hash: 7548c6b74c
    name: shop-7548c6b74c-5wnmh
    namespace: team-a
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: shop-7548c6b74c
      uid: 907a70fd-7191-441d-9161-31095832867d
    resourceVersion: '1238'
    uid: cb47f396-eb8f-4826-8d53-817dafa8bc7f
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    name: db
    namespace: team-a
    resourceVersion: '1200'
    uid: d03fb789-05ad-450c-be16-761540955bf1
  spec:
    clusterIP: 10.96.101.166
    clusterIPs:
    - 10.96.101.166
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: sql
      port: 5432
      protocol: TCP
      targetPort: 5432
    selector:
      app: db
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    name: db-peers
    namespace: team-a
    resourceVersion: '1196'
    uid: df9c3d9e-2aa2-44fb-89b5-e61b01a3f875
  spec:
    clusterIP: None
    clusterIPs:
    - None
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: sql
      port: 5432
      protocol: TCP
      targetPort: 5432
    selector:
      app: db
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    labels:
      app: shop
    name: shop
    namespace: team-a
    resourceVersion: '1177'
    uid: b82b13a1-5289-4fd6-a1ee-adf35137da32
  spec:
    clusterIP: 10.96.237.71
    clusterIPs:
    - 10.96.237.71
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: 80
    selector:
      app: shop
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: '1'
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    name: disk-agent
    namespace: team-a
    resourceVersion: '1237'
    uid: 23a60f96-6150-44ec-8812-e4335ccf80fb
  spec:
    revisionHistoryLimit: 10
    selector:
      matchExpressions:
      - key: app
        operator: In
        values:
        - disk-agent
    template:
      metadata:
        labels:
          app: disk-agent
      spec:
        containers:
        - image: nginx:1.25
          imagePullPolicy: IfNotPresent
          name: agent
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
        tolerations:
        - operator: Exists
    updateStrategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
  status:
    currentNumberScheduled: 1
    desiredNumberScheduled: 1
    numberAvailable: 1
    numberMisscheduled: 0
    numberReady: 1
    observedGeneration: 1
    updatedNumberScheduled: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    labels:
      app: shop
    name: shop
    namespace: team-a
    resourceVersion: '1242'
    uid: e0054b3c-110c-49f6-a471-696e46882b24
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: shop
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: shop
      spec:
        containers:
        - envFrom:
          - configMapRef:
              name: shop-settings
          image: nginx:1.25
          imagePullPolicy: IfNotPresent
          name: web
          ports:
          - containerPort: 80
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    labels:
      app: shop
      pod-template-hash: 7548c6b74c
    name: shop-7548c6b74c
    namespace: team-a
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: shop
      uid: e0054b3c-110c-49f6-a471-696e46882b24
    resourceVersion: '1240'
    uid: 907a70fd-7191-441d-9161-31095832867d
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    name: db
    namespace: team-a
    resourceVersion: '1216'
    uid: 877cbaa3-c7e6-4555-8e95-829f89225b74
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: db
    serviceName: db-peers
    template:
      metadata:
        labels:
          app: db
      spec:
        containers:
        - image: nginx:1.25
          imagePullPolicy: IfNotPresent
          name: postgres
          ports:
          - containerPort: 5432
            name: sql
            protocol: TCP
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /var/lib/postgresql
            name: data
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
        volumeMode: Filesystem
      status:
        phase: Pending
  status:
    availableReplicas: 0
    collisionCount: 0
    currentReplicas: 1
    currentRevision: db-b588b8bd6
    observedGeneration: 1
    replicas: 1
    updateRevision: db-b588b8bd6
    updatedReplicas: 1
- apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    labels:
      app: shop
    name: shop
    namespace: team-a
    resourceVersion: '1187'
    uid: 3bb8b224-47db-4c5b-a37a-897e42844cf4
  spec:
    maxReplicas: 10
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 70
          type: Utilization
      type: Resource
    minReplicas: 1
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: shop
  status:
    currentMetrics: null
    desiredReplicas: 0
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    name: db
    namespace: team-a
    resourceVersion: '1213'
    uid: 82f08dc6-4d38-4645-8d62-5b0f0f3031d4
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {}
          spec:
            containers:
            - image: nginx:1.25
              imagePullPolicy: IfNotPresent
              name: dump
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
              volumeMounts:
              - mountPath: /backups
                name: backups
            dnsPolicy: ClusterFirst
            restartPolicy: OnFailure
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
            volumes:
            - name: backups
              persistentVolumeClaim:
                claimName: backups
    schedule: 0 3 * * *
    successfulJobsHistoryLimit: 3
    suspend: false
  status: {}
- apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    generation: 1
    labels:
      app: shop
    name: shop
    namespace: team-a
    resourceVersion: '1192'
    uid: 9ee0eb48-0a93-404f-b9ab-79d3237e9e1e
  spec:
    rules:
    - host: shop.example.com
      http:
        paths:
        - backend:
            service:
              name: shop
              port:
                number: 80
          path: /
          pathType: Prefix
  status:
    loadBalancer: {}
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: '2026-12-25T19:55:58Z'
    name: default
    namespace: team-a
    resourceVersion: '1171'
    uid: bcc0987d-a4af-45e2-a80d-4a7c7eb4ab86
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{}'
    creationTimestamp: '2026-12-25T19:55:59Z'
    finalizers:
    - kubernetes.io/pvc-protection
    name: backups
    namespace: team-a
    resourceVersion: '1205'
    uid: e3931f1f-d15b-451a-ab27-a1c0a66f194e
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 50Gi
    volumeMode: Filesystem
  status:
    phase: Pending
kind: List
metadata:
  resourceVersion: ''
