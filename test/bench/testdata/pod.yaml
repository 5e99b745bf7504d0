apiVersion: v1
kind: Pod
metadata:
  namespace: team-a
  generateName: shop-7c5ddbdf54-
  labels: {app: shop, pod-template-hash: 7c5ddbdf54}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shop-7c5ddbdf54, uid: 0b9f6d52-41c7-4f0e-8a53-6e2d7c1b9a84, controller: true, blockOwnerDeletion: true}
spec:
  containers:
    - name: app
      image: registry.example.com/shop/web:1.4.2
      ports: [{containerPort: 8080, protocol: TCP}]
      volumeMounts: [{name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]
  volumes:
    - name: kube-api-access-x7k2p
      projected:
        defaultMode: 420
        sources:
          - serviceAccountToken: {expirationSeconds: 3607, path: token}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}]}
  tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: worker-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 30
status:
  phase: Running
  qosClass: BestEffort
  startTime: &then "2026-01-15T10:00:00Z"
  hostIP: 192.0.2.21
  hostIPs: [{ip: 192.0.2.21}]
  podIP: 10.244.1.17
  podIPs: [{ip: 10.244.1.17}]
  conditions:
    - {type: PodReadyToStartContainers, status: "True", lastProbeTime: null, lastTransitionTime: *then}
    - {type: Initialized, status: "True", lastProbeTime: null, lastTransitionTime: *then}
    - {type: Ready, status: "True", lastProbeTime: null, lastTransitionTime: *then}
    - {type: ContainersReady, status: "True", lastProbeTime: null, lastTransitionTime: *then}
    - {type: PodScheduled, status: "True", lastProbeTime: null, lastTransitionTime: *then}
  containerStatuses:
    - name: app
      image: registry.example.com/shop/web:1.4.2
      imageID: registry.example.com/shop/web@sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae
      containerID: containerd://fcde2b2edba56bf408601fb721fe9b5c338d10ee429ea04fae5511b68fbf8fb9
      ready: true
      started: true
      restartCount: 0
      lastState: {}
      state: {running: {startedAt: *then}}
      volumeMounts: [{name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true, recursiveReadOnly: Disabled}]
