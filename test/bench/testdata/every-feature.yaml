# The spec of an App that uses every feature that a Deployment can have.
image: registry.example.com/shop/web:1.4.2
command: [/shop]
args: [serve, --listen=:8080]
ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
env:
  - {name: LOG_LEVEL, value: info}
  - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: db, key: url}}}
resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
readinessProbe: {httpGet: {path: /ready, port: http}}
livenessProbe: {httpGet: {path: /live, port: http}, periodSeconds: 20}
startupProbe: {tcpSocket: {port: http}, failureThreshold: 30}
lifecycle: {preStop: {sleep: {seconds: 5}}}
securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
volumeMounts: [{name: tmp, mountPath: /tmp}]
volumes: [{name: tmp, emptyDir: {}}]
initContainers: [{name: warm-cache, image: "registry.example.com/shop/tools:1.4.2", args: [warm]}]
sidecars: [{name: log-shipper, image: "registry.example.com/shipper:3.1", resources: {requests: {cpu: 10m}}}]
pod:
  labels: {tier: web}
  annotations: {example.com/team: shop}
  securityContext: {runAsNonRoot: true, runAsUser: 1000}
  imagePullSecrets: [{name: registry}]
  tolerations: [{key: dedicated, value: web, effect: NoSchedule}]
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {tier: web}}}
rollout: {strategy: {rollingUpdate: {maxUnavailable: 0}}, progressDeadlineSeconds: 300, onFailure: Rollback}
labels: {app.kubernetes.io/part-of: shop}
annotations: {example.com/owner: team-a}
service: {ports: [{name: http, port: 80, targetPort: http}]}
extraServices: [{name: shop-metrics, ports: [{name: metrics, port: 9090}]}]
routes:
  - {host: shop.example.com, tls: {secretName: shop-tls}}
  - {host: api.example.com, path: /v1, gateway: {name: edge, namespace: infra}}
autoscaling: {minReplicas: 2, maxReplicas: 10, cpuPercent: 70}
disruptionBudget: {maxUnavailable: 1}
config:
  - {name: files, mountPath: /etc/shop, data: {shop.yaml: "currency: EUR\npageSize: 50\n"}}
  - {name: flags, data: {NEW_CHECKOUT: "true"}}
storage: [{name: uploads, mountPath: /uploads, existingClaim: shop-uploads}]
serviceAccount: {create: true}
monitoring: {port: metrics}
networkPolicy: {}
jobs: [{name: migrate, args: [migrate]}]
cronJobs: [{name: backup, schedule: "0 3 * * *", args: [backup]}]
reloadOn: [{kind: Secret, name: db}]
