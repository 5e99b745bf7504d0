composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    env:
    - name: B
      value: b
    image: a
    jobs:
    - name: migrate
    port: 80
  status:
    conditions:
    - message: 'Deployment web: the current spec is serving'
      reason: Available
      status: "True"
      type: WorkloadReady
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
  defaults:
    env:
    - name: A
      value: a
  enforced:
    env:
    - name: C
    ports:
    - containerPort: 81
    sidecars:
    - image: s
      name: s
  hardening: Restricted
  kind: Workload
objects:
  job-migrate-a597020b:
    apiVersion: batch/v1
    kind: Job
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-migrate-a597020b
      namespace: team-a
    spec:
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/job-of: web
        spec:
          containers:
          - env:
            - name: A
              value: a
            - name: B
              value: b
            - name: C
            image: a
            name: app
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
    status:
      completionTime: "2026-01-15T12:00:00Z"
      conditions:
      - status: "True"
        type: Complete
      observedGeneration: 1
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
      - name: tcp-80
        port: 80
        targetPort: 80
      - name: tcp-81
        port: 81
        targetPort: 81
      selector:
        workload.fn.crossplane.io/name: web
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
        workload.fn.crossplane.io/jobs-done: job-migrate-a597020b
        workload.fn.crossplane.io/record: '{"version":1,"release":"ccf911efe61a1aa2","workload":"5155011e5c02d8d2","spec":{"env":[{"name":"A","value":"a"},{"name":"B","value":"b"},{"name":"C"}],"image":"a","jobs":[{"name":"migrate"}],"ports":[{"containerPort":80},{"containerPort":81}],"sidecars":[{"image":"s","name":"s"}]}}'
        workload.fn.crossplane.io/spec-hash: 5495758d188d28ba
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
          - env:
            - name: A
              value: a
            - name: B
              value: b
            - name: C
            image: a
            name: app
            ports:
            - containerPort: 80
            - containerPort: 81
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          - image: s
            name: s
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
