composite:
  apiVersion: workload.fn.crossplane.io/v1beta1
  kind: App
  metadata:
    name: report
    namespace: team-a
    uid: web-uid
  spec:
    image: a
    schedule: '@daily'
    storage:
    - existingClaim: c
      mountPath: /d
      name: d
    workload: CronJob
  status:
    conditions:
    - message: 'CronJob report: it is scheduled'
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
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        workload.fn.crossplane.io/record: '{"version":1,"release":"28f6192d519cd348","workload":"98b0ba3b827b73d9","spec":{"image":"a","schedule":"@daily","storage":[{"existingClaim":"c","mountPath":"/d","name":"d"}],"workload":"CronJob"}}'
        workload.fn.crossplane.io/spec-hash: f94e283a2af98771
        workload.fn.crossplane.io/step: workload
      generation: 1
      name: report
      namespace: team-a
    spec:
      jobTemplate:
        spec:
          template:
            spec:
              containers:
              - image: a
                name: app
                volumeMounts:
                - mountPath: /d
                  name: d
              restartPolicy: Never
              volumes:
              - name: d
                persistentVolumeClaim:
                  claimName: c
      schedule: '@daily'
