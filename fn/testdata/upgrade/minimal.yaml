composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: web
    namespace: team-a
    uid: web-uid
  spec:
    image: a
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
  kind: Workload
objects:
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
  workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/record: '{"version":1,"release":"3b96fc993ed3619f","workload":"aa58c488ce1d7474","spec":{"image":"a","port":80}}'
        workload.fn.crossplane.io/spec-hash: fd2b5c2303a1c7c0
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
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
