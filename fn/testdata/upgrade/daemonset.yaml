composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: agent
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    selectorLabels:
      app: agent
    stdin: false
    volumes:
    - emptyDir: {}
      name: t
    workload: DaemonSet
  status:
    conditions:
    - message: 'DaemonSet agent: the current spec is serving'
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
  kind: Workload
objects:
  workload:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      annotations:
        workload.fn.crossplane.io/record: '{"version":1,"release":"5151a78293b8db70","workload":"53c6b159d56b7247","spec":{"image":"a","selectorLabels":{"app":"agent"},"stdin":false,"volumes":[{"emptyDir":{},"name":"t"}],"workload":"DaemonSet"}}'
        workload.fn.crossplane.io/spec-hash: 9462cf4c0ea07f20
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: agent
      namespace: team-a
    spec:
      selector:
        matchLabels:
          app: agent
      template:
        metadata:
          labels:
            app: agent
        spec:
          containers:
          - image: a
            name: app
            stdin: false
          volumes:
          - emptyDir: {}
            name: t
    status:
      currentNumberScheduled: 2
      desiredNumberScheduled: 2
      numberAvailable: 2
      numberReady: 2
      observedGeneration: 1
      updatedNumberScheduled: 2
