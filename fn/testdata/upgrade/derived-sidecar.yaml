composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    processes:
    - name: worker
    sidecars:
    - image: b
      name: own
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
  enforced:
    sidecars:
    - image: s
      name: s
  kind: Workload
objects:
  ledger-e61aeb05ca948aba12f5:
    apiVersion: v1
    data:
      contents: '{"f0c8c6867d872c483f686857022aae18":{"version":1,"release":"ba3723c844db9946","workload":"5fb6d4ceb60500f5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","processes":[{"name":"worker"}],"sidecars":[{"image":"b","name":"own"},{"image":"s","name":"s"}]}}}'
      ledger: '{"version":1,"serial":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"ba3723c844db9946","pods":"5fb6d4ceb60500f5","source":"6715294d2a1ef6f2","record":"f0c8c6867d872c483f686857022aae18","processes":["process-worker"]}],"running":1,"stable":1}'
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-ledger-e61aeb05ca948aba12f5
      namespace: team-a
  process-worker:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/spec-hash: 4b234b620ceeb4da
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
          - image: a
            name: app
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
  workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/ledger: '{"version":1,"serial":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"ba3723c844db9946","pods":"5fb6d4ceb60500f5","source":"6715294d2a1ef6f2","record":"f0c8c6867d872c483f686857022aae18","processes":["process-worker"]}],"running":1,"stable":1}'
        workload.fn.crossplane.io/ledger-contents: '{"f0c8c6867d872c483f686857022aae18":{"version":1,"release":"ba3723c844db9946","workload":"5fb6d4ceb60500f5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","processes":[{"name":"worker"}],"sidecars":[{"image":"b","name":"own"},{"image":"s","name":"s"}]}}}'
        workload.fn.crossplane.io/record: '{"version":1,"release":"ba3723c844db9946","workload":"5fb6d4ceb60500f5","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","processes":[{"name":"worker"}],"sidecars":[{"image":"b","name":"own"},{"image":"s","name":"s"}]}}'
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/same-spec-as: 1 0
        workload.fn.crossplane.io/spec-hash: 224a4881934a4e65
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
          - image: b
            name: own
          - image: s
            name: s
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
