composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    cronJobs:
    - name: backup
      schedule: '@daily'
    env:
    - name: APP
      valueFrom:
        fieldRef:
          fieldPath: metadata.labels['app']
    image: a
    jobs:
    - name: migrate
    port: 80
    processes:
    - name: worker
    selectorLabels:
      app: shop
    volumes:
    - downwardAPI:
        items:
        - fieldRef:
            fieldPath: metadata.labels
          path: all
      name: info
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
  cronjob-backup:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-backup
      namespace: team-a
    spec:
      jobTemplate:
        spec:
          template:
            metadata:
              labels:
                workload.fn.crossplane.io/job-of: web
            spec:
              containers:
              - env:
                - name: APP
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.labels['app']
                image: a
                name: app
              restartPolicy: Never
              volumes:
              - downwardAPI:
                  items:
                  - fieldRef:
                      fieldPath: metadata.labels
                    path: all
                name: info
      schedule: '@daily'
  job-migrate-e08dc11c:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-migrate-e08dc11c
      namespace: team-a
    spec:
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/job-of: web
        spec:
          containers:
          - env:
            - name: APP
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['app']
            image: a
            name: app
          restartPolicy: Never
          volumes:
          - downwardAPI:
              items:
              - fieldRef:
                  fieldPath: metadata.labels
                path: all
            name: info
    status:
      completionTime: "2026-01-15T12:00:00Z"
      conditions:
      - status: "True"
        type: Complete
      observedGeneration: 1
  ledger-26116d5b2c68824acbc6:
    apiVersion: v1
    data:
      contents: '{"72322505e3f0eacca995164ce7012a89":{"version":1,"release":"d92a4aa077752c08","workload":"386e9078e2d87225","scaling":{"processes":[{"name":"worker"}]},"spec":{"cronJobs":[{"name":"backup","schedule":"@daily"}],"env":[{"name":"APP","valueFrom":{"fieldRef":{"fieldPath":"metadata.labels[''app'']"}}}],"image":"a","jobs":[{"name":"migrate"}],"port":80,"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"},"volumes":[{"downwardAPI":{"items":[{"fieldRef":{"fieldPath":"metadata.labels"},"path":"all"}]},"name":"info"}]}}}'
      ledger: '{"version":1,"serial":1768478400003,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"d92a4aa077752c08","pods":"386e9078e2d87225","source":"cae6eb9f50ecf2df","record":"72322505e3f0eacca995164ce7012a89","jobsDone":["job-migrate-e08dc11c"],"processes":["process-worker"]}],"running":1,"stable":1}'
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-ledger-26116d5b2c68824acbc6
      namespace: team-a
  process-worker:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/spec-hash: 1a6e59a2c7c60cf0
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-worker
      namespace: team-a
    spec:
      selector:
        matchLabels:
          workload.fn.crossplane.io/process: worker
          workload.fn.crossplane.io/process-of: web
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/process: worker
            workload.fn.crossplane.io/process-of: web
        spec:
          containers:
          - env:
            - name: APP
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['app']
            image: a
            name: app
          volumes:
          - downwardAPI:
              items:
              - fieldRef:
                  fieldPath: metadata.labels
                path: all
            name: info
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
        app: shop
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
        workload.fn.crossplane.io/ledger: '{"version":1,"serial":1768478400003,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"d92a4aa077752c08","pods":"386e9078e2d87225","source":"cae6eb9f50ecf2df","record":"72322505e3f0eacca995164ce7012a89","jobsDone":["job-migrate-e08dc11c"],"processes":["process-worker"]}],"running":1,"stable":1}'
        workload.fn.crossplane.io/ledger-contents: '{"72322505e3f0eacca995164ce7012a89":{"version":1,"release":"d92a4aa077752c08","workload":"386e9078e2d87225","scaling":{"processes":[{"name":"worker"}]},"spec":{"cronJobs":[{"name":"backup","schedule":"@daily"}],"env":[{"name":"APP","valueFrom":{"fieldRef":{"fieldPath":"metadata.labels[''app'']"}}}],"image":"a","jobs":[{"name":"migrate"}],"port":80,"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"},"volumes":[{"downwardAPI":{"items":[{"fieldRef":{"fieldPath":"metadata.labels"},"path":"all"}]},"name":"info"}]}}}'
        workload.fn.crossplane.io/record: '{"version":1,"release":"d92a4aa077752c08","workload":"386e9078e2d87225","scaling":{"processes":[{"name":"worker"}]},"spec":{"cronJobs":[{"name":"backup","schedule":"@daily"}],"env":[{"name":"APP","valueFrom":{"fieldRef":{"fieldPath":"metadata.labels[''app'']"}}}],"image":"a","jobs":[{"name":"migrate"}],"port":80,"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"},"volumes":[{"downwardAPI":{"items":[{"fieldRef":{"fieldPath":"metadata.labels"},"path":"all"}]},"name":"info"}]}}'
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/same-spec-as: 1 0
        workload.fn.crossplane.io/spec-hash: 6477ca504e0d1bb5
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web
      namespace: team-a
    spec:
      selector:
        matchLabels:
          app: shop
      template:
        metadata:
          labels:
            app: shop
        spec:
          containers:
          - env:
            - name: APP
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['app']
            image: a
            name: app
            ports:
            - containerPort: 80
          volumes:
          - downwardAPI:
              items:
              - fieldRef:
                  fieldPath: metadata.labels
                path: all
            name: info
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
