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
      schedule: '@daily'
  workload:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        workload.fn.crossplane.io/record: '{"version":1,"release":"146a02fdb0f4ab07","workload":"5849e4f7b45027d8","spec":{"cronJobs":[{"name":"backup","schedule":"@daily"}],"env":[{"name":"APP","valueFrom":{"fieldRef":{"fieldPath":"metadata.labels[''app'']"}}}],"image":"a","selectorLabels":{"app":"shop"}}}'
        workload.fn.crossplane.io/spec-hash: 22dd2922b8cbaa45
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
    status:
      availableReplicas: 1
      observedGeneration: 1
      readyReplicas: 1
      replicas: 1
      updatedReplicas: 1
