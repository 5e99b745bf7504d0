composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: db.main
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    port: 5432
    replicas: 3
    storage:
    - mountPath: /data
      name: data
      size: 1024Mi
    workload: StatefulSet
  status:
    conditions:
    - message: 'StatefulSet db-main-7d98d358: the current spec is serving'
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
  headless-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: db-main-7d98d358-headless
      namespace: team-a
    spec:
      clusterIP: None
      ports:
      - port: 5432
        targetPort: 5432
      selector:
        workload.fn.crossplane.io/name: db-main-7d98d358
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: db-main-7d98d358
      namespace: team-a
    spec:
      ports:
      - port: 5432
        targetPort: 5432
      selector:
        workload.fn.crossplane.io/name: db-main-7d98d358
    status:
      loadBalancer:
        ingress:
        - ip: 192.0.2.1
      observedGeneration: 1
  workload:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      annotations:
        workload.fn.crossplane.io/record: '{"version":1,"release":"91ae371265d46e7c","workload":"3148de8401eb76c1","scaling":{"replicas":3},"spec":{"image":"a","port":5432,"storage":[{"mountPath":"/data","name":"data","size":"1024Mi"}],"workload":"StatefulSet"}}'
        workload.fn.crossplane.io/spec-hash: 214cb4d3a893982a
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: db-main-7d98d358
      namespace: team-a
    spec:
      replicas: 3
      selector:
        matchLabels:
          workload.fn.crossplane.io/name: db-main-7d98d358
      serviceName: db-main-7d98d358-headless
      template:
        metadata:
          labels:
            workload.fn.crossplane.io/name: db-main-7d98d358
        spec:
          containers:
          - image: a
            name: app
            ports:
            - containerPort: 5432
            volumeMounts:
            - mountPath: /data
              name: data
      volumeClaimTemplates:
      - metadata:
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
    status:
      availableReplicas: 3
      observedGeneration: 1
      readyReplicas: 3
      replicas: 3
      updatedReplicas: 3
