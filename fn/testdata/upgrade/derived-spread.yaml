composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    pod:
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app: shop
        maxSkew: 1
        topologyKey: zone
        whenUnsatisfiable: DoNotSchedule
    processes:
    - name: worker
    selectorLabels:
      app: shop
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
  ledger-22bc319dd256be96fff3:
    apiVersion: v1
    data:
      contents: '{"c4a6b13c011601fddc332e16b98deaab":{"version":1,"release":"e9e4b1e1352f9d02","workload":"0b9f2aaa977c335c","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","pod":{"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"shop"}},"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]},"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"}}}}'
      ledger: '{"version":1,"serial":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"e9e4b1e1352f9d02","pods":"0b9f2aaa977c335c","source":"9f1a7f718b392feb","record":"c4a6b13c011601fddc332e16b98deaab","processes":["process-worker"]}],"running":1,"stable":1}'
    kind: ConfigMap
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 0
      name: web-ledger-22bc319dd256be96fff3
      namespace: team-a
  process-worker:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/spec-hash: 56752fcb7539c603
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
          topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                app: shop
            maxSkew: 1
            topologyKey: zone
            whenUnsatisfiable: DoNotSchedule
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
        workload.fn.crossplane.io/ledger: '{"version":1,"serial":1768478400002,"phase":"Released","releases":[{"number":1,"time":"2026-01-15T12:00:00Z","image":"a","outcome":"Ready","id":"e9e4b1e1352f9d02","pods":"0b9f2aaa977c335c","source":"9f1a7f718b392feb","record":"c4a6b13c011601fddc332e16b98deaab","processes":["process-worker"]}],"running":1,"stable":1}'
        workload.fn.crossplane.io/ledger-contents: '{"c4a6b13c011601fddc332e16b98deaab":{"version":1,"release":"e9e4b1e1352f9d02","workload":"0b9f2aaa977c335c","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","pod":{"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"shop"}},"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]},"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"}}}}'
        workload.fn.crossplane.io/record: '{"version":1,"release":"e9e4b1e1352f9d02","workload":"0b9f2aaa977c335c","scaling":{"processes":[{"name":"worker"}]},"spec":{"image":"a","pod":{"topologySpreadConstraints":[{"labelSelector":{"matchLabels":{"app":"shop"}},"maxSkew":1,"topologyKey":"zone","whenUnsatisfiable":"DoNotSchedule"}]},"processes":[{"name":"worker"}],"selectorLabels":{"app":"shop"}}}'
        workload.fn.crossplane.io/release: "1"
        workload.fn.crossplane.io/same-spec-as: 1 0
        workload.fn.crossplane.io/spec-hash: 7c4616faaf30c49c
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
          - image: a
            name: app
          topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                app: shop
            maxSkew: 1
            topologyKey: zone
            whenUnsatisfiable: DoNotSchedule
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
