composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: 1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    namespace: team-a
    uid: web-uid
  spec:
    autoscaling:
      maxReplicas: 5
      minReplicas: 2
    config:
    - data:
        a.yaml: one
      mountPath: /etc/shop
      name: files
    - data:
        B: c
      name: vars
    cronJobs:
    - name: backup
      schedule: '@daily'
    disruptionBudget: {}
    env:
    - name: A
      value: b
    extraServices:
    - headless: true
      name: peers
    image: shop:1
    jobs:
    - command:
      - ./migrate
      name: migrate
    monitoring: {}
    networkPolicy:
      egress: []
    ports:
    - containerPort: 8080
      name: http
    resources:
      requests:
        cpu: 1
    rollout:
      onFailure: Rollback
    routes:
    - host: a.example.com
      tls: {}
    - gateway:
        name: edge
      host: b.example.com
    serviceAccount:
      create: true
  status:
    conditions:
    - message: 'Deployment api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973:
        the current spec is serving'
      reason: Available
      status: "True"
      type: ApiWorkloadReady
    - message: ""
      reason: Applied
      status: "True"
      type: ApiSpecApplied
    - message: ""
      reason: NoWarnings
      status: "True"
      type: ApiWarningFree
input:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: Workload
  name: api
objects:
  api-autoscaler:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      maxReplicas: 5
      minReplicas: 2
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
  api-config-files-32a01c2a:
    apiVersion: v1
    data:
      a.yaml: one
    immutable: true
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 0
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-680c4313-32a01c2a
      namespace: team-a
  api-config-vars-f8c0fd02:
    apiVersion: v1
    data:
      B: c
    immutable: true
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 0
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-7200855e-f8c0fd02
      namespace: team-a
  api-cronjob-backup:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-30cbb0ba
      namespace: team-a
    spec:
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                workload.fn.crossplane.io/job-of: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
            spec:
              containers:
              - env:
                - name: A
                  value: b
                envFrom:
                - configMapRef:
                    name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-7200855e-f8c0fd02
                image: shop:1
                name: app
                resources:
                  requests:
                    cpu: "1"
                volumeMounts:
                - mountPath: /etc/shop
                  name: config-files
              restartPolicy: Never
              serviceAccountName: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
              volumes:
              - configMap:
                  name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-680c4313-32a01c2a
                name: config-files
      schedule: '@daily'
  api-disruption-budget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      unhealthyPodEvictionPolicy: AlwaysAllow
  api-extra-service-peers:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: peers
      namespace: team-a
    spec:
      clusterIP: None
      ports:
      - name: http
        port: 8080
        targetPort: 8080
      selector:
        workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  api-httproute-b.example.com:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8400eb01
      namespace: team-a
    spec:
      hostnames:
      - b.example.com
      parentRefs:
      - name: edge
      rules:
      - backendRefs:
        - name: api-1st-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-c33bf594
          port: 8080
        matches:
        - path:
            type: PathPrefix
            value: /
  api-ingress:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      rules:
      - host: a.example.com
        http:
          paths:
          - backend:
              service:
                name: api-1st-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-c33bf594
                port:
                  number: 8080
            path: /
            pathType: Prefix
      tls:
      - hosts:
        - a.example.com
  api-job-migrate-ba12b9aa:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-9037bb6c-ba12b9aa
      namespace: team-a
    spec:
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/job-of: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
        spec:
          containers:
          - command:
            - ./migrate
            env:
            - name: A
              value: b
            envFrom:
            - configMapRef:
                name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-7200855e-f8c0fd02
            image: shop:1
            name: app
            resources:
              requests:
                cpu: "1"
            volumeMounts:
            - mountPath: /etc/shop
              name: config-files
          restartPolicy: Never
          serviceAccountName: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
          volumes:
          - configMap:
              name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-680c4313-32a01c2a
            name: config-files
    status:
      completionTime: "2026-01-15T12:00:00Z"
      conditions:
      - status: "True"
        type: Complete
      observedGeneration: 1
  api-monitor:
    apiVersion: monitoring.coreos.com/v1
    kind: PodMonitor
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      podMetricsEndpoints:
      - port: http
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
  api-network-policy:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      egress: []
      ingress:
      - ports:
        - port: 8080
          protocol: TCP
      podSelector:
        matchLabels:
          workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      policyTypes:
      - Ingress
      - Egress
  api-network-policy-jobs:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-43b31dd3
      namespace: team-a
    spec:
      egress: []
      podSelector:
        matchLabels:
          workload.fn.crossplane.io/job-of: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      policyTypes:
      - Egress
  api-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-c33bf594
      namespace: team-a
    spec:
      ports:
      - name: http
        port: 8080
        targetPort: 8080
      selector:
        workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  api-service-account:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      annotations:
        workload.fn.crossplane.io/step: api-workload
      generation: 0
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
  api-workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/jobs-done: api-job-migrate-ba12b9aa
        workload.fn.crossplane.io/record: '{"version":1,"release":"235aa0f199f88583","workload":"6b2d7308a4b74342","config":{"files":"api-config-files-32a01c2a","vars":"api-config-vars-f8c0fd02"},"scaling":{"autoscaling":{"maxReplicas":5,"minReplicas":2}},"spec":{"config":[{"mountPath":"/etc/shop","name":"files"},{"name":"vars"}],"cronJobs":[{"name":"backup","schedule":"@daily"}],"disruptionBudget":{},"env":[{"name":"A","value":"b"}],"extraServices":[{"headless":true,"name":"peers"}],"image":"shop:1","jobs":[{"command":["./migrate"],"name":"migrate"}],"monitoring":{},"networkPolicy":{"egress":[]},"ports":[{"containerPort":8080,"name":"http"}],"resources":{"requests":{"cpu":1}},"rollout":{"onFailure":"Rollback"},"routes":[{"host":"a.example.com","tls":{}},{"gateway":{"name":"edge"},"host":"b.example.com"}],"serviceAccount":{"create":true}}}'
        workload.fn.crossplane.io/spec-hash: 0ef52dbb9d930336
        workload.fn.crossplane.io/step: api-workload
      generation: 1
      name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      namespace: team-a
    spec:
      replicas: 2
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
        spec:
          containers:
          - env:
            - name: A
              value: b
            envFrom:
            - configMapRef:
                name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-7200855e-f8c0fd02
            image: shop:1
            name: app
            ports:
            - containerPort: 8080
              name: http
            resources:
              requests:
                cpu: "1"
            volumeMounts:
            - mountPath: /etc/shop
              name: config-files
          serviceAccountName: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-8abef973
          volumes:
          - configMap:
              name: api-1st.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-680c4313-32a01c2a
            name: config-files
    status:
      availableReplicas: 2
      observedGeneration: 1
      readyReplicas: 2
      replicas: 2
      updatedReplicas: 2
