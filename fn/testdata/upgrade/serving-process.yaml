composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    initContainers:
    - name: wait
    jobs:
    - after:
      - migrate
      name: seed
    - name: migrate
    port: 80
    processes:
    - name: stream
      port: 4000
      service: {}
      serviceAccount:
        create: true
      sidecars:
      - name: s
      volumes:
      - emptyDir: {}
        name: v
    routes:
    - host: a
    - host: a
      path: /stream
      process: stream
  status:
    conditions:
    - message: 'Deployment web: the current spec is serving'
      reason: Available
      status: "True"
      type: WorkloadReady
    - message: ""
      reason: NotStalled
      status: "False"
      type: Stalled
    - message: ""
      reason: Applied
      status: "True"
      type: SpecApplied
    - message: ""
      reason: NoWarnings
      status: "True"
      type: WarningFree
input:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: Workload
objects:
  ingress:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web
      namespace: team-a
    spec:
      rules:
      - host: a
        http:
          paths:
          - backend:
              service:
                name: web
                port:
                  number: 80
            path: /
            pathType: Prefix
          - backend:
              service:
                name: web-stream
                port:
                  number: 4000
            path: /stream
            pathType: Prefix
  job-migrate-054523fd:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-migrate-054523fd
      namespace: team-a
    spec:
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/job-of: web
        spec:
          containers:
          - image: a
            name: app
          initContainers:
          - image: a
            name: wait
          restartPolicy: Never
    status:
      completionTime: "2026-01-15T12:00:00Z"
      conditions:
      - status: "True"
        type: Complete
      observedGeneration: 1
  job-seed-dac42032:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-seed-dac42032
      namespace: team-a
    spec:
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/job-of: web
        spec:
          containers:
          - image: a
            name: app
          initContainers:
          - image: a
            name: wait
          restartPolicy: Never
    status:
      completionTime: "2026-01-15T12:00:00Z"
      conditions:
      - status: "True"
        type: Complete
      observedGeneration: 1
  ledger-25d99bddc58829122be3:
    apiVersion: v1
    data:
      contents: '{"803883137325aa32d37242d14a24b2e1":{"version":1,"release":"b04c6b4ae1f93ce7","workload":"f38b8a15a4d94f70","scaling":{"processes":[{"name":"stream"}]},"spec":{"image":"a","initContainers":[{"name":"wait"}],"jobs":[{"after":["migrate"],"name":"seed"},{"name":"migrate"}],"port":80,"processes":[{"name":"stream","port":4000,"service":{},"serviceAccount":{"create":true},"sidecars":[{"name":"s"}],"volumes":[{"emptyDir":{},"name":"v"}]}],"routes":[{"host":"a"},{"host":"a","path":"/stream","process":"stream"}]}}}'
      ledger: '{"version":1,"serial":1768478400003,"epoch":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"b04c6b4ae1f93ce7","pods":"f38b8a15a4d94f70","input":"fee20e3759584b11","record":"803883137325aa32d37242d14a24b2e1","jobsDone":["job-migrate-054523fd","job-seed-dac42032"],"processes":["process-stream"]}],"running":1,"stable":1}'
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-ledger-25d99bddc58829122be3
      namespace: team-a
  process-stream:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/spec-hash: 167070d31668f4df
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-stream
      namespace: team-a
    spec:
      selector:
        matchLabels:
          workload.fn.crossplane.io/process: stream
          workload.fn.crossplane.io/process-of: web
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/process: stream
            workload.fn.crossplane.io/process-of: web
        spec:
          containers:
          - image: a
            name: app
            ports:
            - containerPort: 4000
          - image: a
            name: s
          initContainers:
          - image: a
            name: wait
          serviceAccountName: web-stream
          volumes:
          - emptyDir: {}
            name: v
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
  service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web
      namespace: team-a
    spec:
      ports:
      - port: 80
        targetPort: 80
      selector:
        workload.fn.crossplane.io/name: web
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  service-account-web-stream:
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-stream
      namespace: team-a
  service-process-stream:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-stream
      namespace: team-a
    spec:
      ports:
      - port: 4000
        targetPort: 4000
      selector:
        workload.fn.crossplane.io/process: stream
        workload.fn.crossplane.io/process-of: web
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/ledger: '{"version":1,"serial":1768478400003,"epoch":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"b04c6b4ae1f93ce7","pods":"f38b8a15a4d94f70","input":"fee20e3759584b11","record":"803883137325aa32d37242d14a24b2e1","jobsDone":["job-migrate-054523fd","job-seed-dac42032"],"processes":["process-stream"]}],"running":1,"stable":1}'
        workload.fn.crossplane.io/ledger-contents: '{"803883137325aa32d37242d14a24b2e1":{"version":1,"release":"b04c6b4ae1f93ce7","workload":"f38b8a15a4d94f70","scaling":{"processes":[{"name":"stream"}]},"spec":{"image":"a","initContainers":[{"name":"wait"}],"jobs":[{"after":["migrate"],"name":"seed"},{"name":"migrate"}],"port":80,"processes":[{"name":"stream","port":4000,"service":{},"serviceAccount":{"create":true},"sidecars":[{"name":"s"}],"volumes":[{"emptyDir":{},"name":"v"}]}],"routes":[{"host":"a"},{"host":"a","path":"/stream","process":"stream"}]}}}'
        workload.fn.crossplane.io/record: '{"version":1,"release":"b04c6b4ae1f93ce7","workload":"f38b8a15a4d94f70","scaling":{"processes":[{"name":"stream"}]},"spec":{"image":"a","initContainers":[{"name":"wait"}],"jobs":[{"after":["migrate"],"name":"seed"},{"name":"migrate"}],"port":80,"processes":[{"name":"stream","port":4000,"service":{},"serviceAccount":{"create":true},"sidecars":[{"name":"s"}],"volumes":[{"emptyDir":{},"name":"v"}]}],"routes":[{"host":"a"},{"host":"a","path":"/stream","process":"stream"}]}}'
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/same-spec-as: 1 0
        workload.fn.crossplane.io/spec-hash: 8ec4973a5371087b
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web
      namespace: team-a
    spec:
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: web
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/name: web
        spec:
          containers:
          - image: a
            name: app
            ports:
            - containerPort: 80
          initContainers:
          - image: a
            name: wait
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
