composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    objects:
    - keep: true
      manifest:
        apiVersion: v1
        data:
          a: b
        kind: ConfigMap
      name: notes
    processes:
    - name: worker
    secrets:
    - generate:
      - key: password
        rotation: 1
      name: db
    storage:
    - mountPath: /data
      name: data
      size: 1Gi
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
  ledger-df0109f866b78e0309b6:
    apiVersion: v1
    data:
      contents: '{"49296c4573f905381383b3b0d315a78d":{"version":1,"release":"1aa5cb7aec520566","workload":"60045fdade0dcce5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","objects":[{"keep":true,"manifest":{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap"},"name":"notes"}],"processes":[{"name":"worker"}],"secrets":[{"generate":[{"key":"password","rotation":1}],"name":"db"}],"storage":[{"mountPath":"/data","name":"data","size":"1Gi"}]}}}'
      ledger: '{"version":1,"serial":1768478400002,"epoch":1768478400001,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"1aa5cb7aec520566","pods":"60045fdade0dcce5","input":"fefae06d62728ab1","record":"49296c4573f905381383b3b0d315a78d","processes":["process-worker"]}],"running":1,"stable":1}'
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/generated-secrets: '{"web-db":{"password":1}}'
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-ledger-df0109f866b78e0309b6
      namespace: team-a
  object-notes:
    apiVersion: v1
    data:
      a: b
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/entry: notes
        workload.fn.crossplane.io/kept-for: web/object-notes
        workload.fn.crossplane.io/step: workload
      generation: 0
      labels:
        workload.fn.crossplane.io/kept: "true"
      name: web-notes
      namespace: team-a
  process-worker:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/spec-hash: 327bcd4a9d3968e7
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web-worker
      namespace: team-a
    spec:
      selector:
        matchLabels:
          workload.fn.crossplane.io/process: worker
          workload.fn.crossplane.io/process-of: web
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            workload.fn.crossplane.io/rotated: db/password=1
          labels:
            workload.fn.crossplane.io/mounts-f0e2f945: "true"
            workload.fn.crossplane.io/process: worker
            workload.fn.crossplane.io/process-of: web
        spec:
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    workload.fn.crossplane.io/mounts-f0e2f945: "true"
                topologyKey: kubernetes.io/hostname
          containers:
          - image: a
            name: app
            volumeMounts:
            - mountPath: /data
              name: data
          volumes:
          - name: data
            persistentVolumeClaim:
              claimName: web-data
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
  secret-db:
    apiVersion: v1
    data:
      password: QnNjeUZ0bGhkNkllMGMwUVFvSGhlRUpWcnlTMUxpQnc=
    kind: Secret
    metadata:
      annotations:
        workload.fn.crossplane.io/generated: '{"password":1}'
        workload.fn.crossplane.io/kept-for: web/secret-db
        workload.fn.crossplane.io/step: workload
      generation: 0
      labels:
        workload.fn.crossplane.io/kept: "true"
      name: web-db
      namespace: team-a
      resourceVersion: "1"
  storage-data:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        workload.fn.crossplane.io/generated-secrets: '{"web-db":{"password":1}}'
        workload.fn.crossplane.io/kept-for: web/storage-data
        workload.fn.crossplane.io/step: workload
      generation: 1
      labels:
        workload.fn.crossplane.io/kept: "true"
      name: web-data
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
  workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/generated-secrets: '{"web-db":{"password":1}}'
        workload.fn.crossplane.io/ledger: '{"version":1,"serial":1768478400002,"epoch":1768478400001,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"1aa5cb7aec520566","pods":"60045fdade0dcce5","input":"fefae06d62728ab1","record":"49296c4573f905381383b3b0d315a78d","processes":["process-worker"]}],"running":1,"stable":1}'
        workload.fn.crossplane.io/ledger-contents: '{"49296c4573f905381383b3b0d315a78d":{"version":1,"release":"1aa5cb7aec520566","workload":"60045fdade0dcce5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","objects":[{"keep":true,"manifest":{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap"},"name":"notes"}],"processes":[{"name":"worker"}],"secrets":[{"generate":[{"key":"password","rotation":1}],"name":"db"}],"storage":[{"mountPath":"/data","name":"data","size":"1Gi"}]}}}'
        workload.fn.crossplane.io/record: '{"version":1,"release":"1aa5cb7aec520566","workload":"60045fdade0dcce5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","objects":[{"keep":true,"manifest":{"apiVersion":"v1","data":{"a":"b"},"kind":"ConfigMap"},"name":"notes"}],"processes":[{"name":"worker"}],"secrets":[{"generate":[{"key":"password","rotation":1}],"name":"db"}],"storage":[{"mountPath":"/data","name":"data","size":"1Gi"}]}}'
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/same-spec-as: 1 0
        workload.fn.crossplane.io/spec-hash: 565b13abd16ad07f
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: web
      namespace: team-a
    spec:
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: web
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            workload.fn.crossplane.io/rotated: db/password=1
          labels:
            workload.fn.crossplane.io/mounts-f0e2f945: "true"
            workload.fn.crossplane.io/name: web
        spec:
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    workload.fn.crossplane.io/mounts-f0e2f945: "true"
                topologyKey: kubernetes.io/hostname
          containers:
          - image: a
            name: app
            volumeMounts:
            - mountPath: /data
              name: data
          volumes:
          - name: data
            persistentVolumeClaim:
              claimName: web-data
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
