# A Deployment's pod, with what the API server and the kubelet add.
apiVersion: v1
kind: Pod
metadata:
  name: web-6d4cf56db6-x7k2p
  generateName: web-6d4cf56db6-
  namespace: team-a
  uid: 5b1f0a52-8f0e-4b55-9d0c-0c6f3e1a7d21
  resourceVersion: "481516"
  generation: 1
  creationTimestamp: "2026-01-15T09:00:00Z"
  labels: {app: web, app.kubernetes.io/name: web, app.kubernetes.io/version: 1.4.2, pod-template-hash: 6d4cf56db6}
  annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web-6d4cf56db6, uid: 0d9c7a1e-42b3-4c61-8a55-7e2f9b3c6d10, controller: true, blockOwnerDeletion: true}
  managedFields:
    - manager: kube-controller-manager
      operation: Update
      apiVersion: v1
      time: "2026-01-15T09:00:00Z"
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations: {.: {}, "f:prometheus.io/port": {}, "f:prometheus.io/scrape": {}}
          f:generateName: {}
          f:labels: {.: {}, "f:app": {}, "f:app.kubernetes.io/name": {}, "f:app.kubernetes.io/version": {}, "f:pod-template-hash": {}}
          f:ownerReferences: {.: {}, 'k:{"uid":"0d9c7a1e-42b3-4c61-8a55-7e2f9b3c6d10"}': {}}
        f:spec:
          f:containers:
            'k:{"name":"app"}':
              .: {}
              f:env:
                .: {}
                'k:{"name":"DATABASE_URL"}': {.: {}, "f:name": {}, "f:valueFrom": {.: {}, "f:secretKeyRef": {}}}
                'k:{"name":"LOG_LEVEL"}': {.: {}, "f:name": {}, "f:value": {}}
              f:image: {}
              f:imagePullPolicy: {}
              f:livenessProbe: &probeFields
                {.: {}, "f:failureThreshold": {}, "f:httpGet": {.: {}, "f:path": {}, "f:port": {}, "f:scheme": {}}, "f:periodSeconds": {}, "f:successThreshold": {}, "f:timeoutSeconds": {}}
              f:readinessProbe: *probeFields
              f:name: {}
              f:ports:
                .: {}
                'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, "f:containerPort": {}, "f:name": {}, "f:protocol": {}}
              f:resources: {.: {}, "f:limits": {.: {}, "f:memory": {}}, "f:requests": {.: {}, "f:cpu": {}, "f:memory": {}}}
              f:terminationMessagePath: {}
              f:terminationMessagePolicy: {}
          f:dnsPolicy: {}
          f:enableServiceLinks: {}
          f:restartPolicy: {}
          f:schedulerName: {}
          f:securityContext: {.: {}, "f:runAsNonRoot": {}}
          f:terminationGracePeriodSeconds: {}
    - manager: kubelet
      operation: Update
      subresource: status
      apiVersion: v1
      time: "2026-01-15T09:00:04Z"
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:conditions:
            'k:{"type":"ContainersReady"}': &conditionFields
              {.: {}, "f:lastProbeTime": {}, "f:lastTransitionTime": {}, "f:observedGeneration": {}, "f:status": {}, "f:type": {}}
            'k:{"type":"Initialized"}': *conditionFields
            'k:{"type":"PodReadyToStartContainers"}': *conditionFields
            'k:{"type":"Ready"}': *conditionFields
          f:containerStatuses: {}
          f:hostIP: {}
          f:hostIPs: {}
          f:phase: {}
          f:podIP: {}
          f:podIPs: {.: {}, 'k:{"ip":"10.244.3.17"}': {.: {}, "f:ip": {}}}
          f:startTime: {}
spec:
  containers:
    - name: app
      image: ghcr.io/acme/web:1.4.2
      imagePullPolicy: IfNotPresent
      env:
        - {name: LOG_LEVEL, value: info}
        - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: database, key: url}}}
      ports: [{name: http, containerPort: 8080, protocol: TCP}]
      livenessProbe: &probe
        {httpGet: {path: /healthz, port: http, scheme: HTTP}, failureThreshold: 3, periodSeconds: 10, successThreshold: 1, timeoutSeconds: 1}
      readinessProbe: *probe
      resources: {limits: {memory: 256Mi}, requests: {cpu: 100m, memory: 128Mi}}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts: [{name: kube-api-access-9zq4t, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: worker-3
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {runAsNonRoot: true}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 30
  tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  volumes:
    - name: kube-api-access-9zq4t
      projected:
        defaultMode: 420
        sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3607}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}]}
status:
  phase: Running
  qosClass: Burstable
  startTime: "2026-01-15T09:00:00Z"
  hostIP: 10.0.0.13
  hostIPs: [{ip: 10.0.0.13}]
  podIP: 10.244.3.17
  podIPs: [{ip: 10.244.3.17}]
  conditions:
    - {type: PodReadyToStartContainers, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-15T09:00:02Z"}
    - {type: Initialized, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-15T09:00:00Z"}
    - {type: Ready, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-15T09:00:04Z"}
    - {type: ContainersReady, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-15T09:00:04Z"}
    - {type: PodScheduled, status: "True", observedGeneration: 1, lastProbeTime: null, lastTransitionTime: "2026-01-15T09:00:00Z"}
