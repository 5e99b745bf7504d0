# A platform's defaults, enforced values, hardening and policy, for every App and AppClaim. Apply package/guardrails/ too.
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: function-workload
data:
  defaults:
    resources:
      limits: {memory: 128Mi}
    pod:
      securityContext: {runAsUser: 65534}
  enforced:
    env:
      - {name: REGION, value: eu-west}
    labels: {cost-centre: platform}
    routing: {ingressClassName: internal}
    initContainers: # A native sidecar, which jobs get too.
      - name: log-shipper
        image: busybox:1
        command: [sh, -c, "trap exit TERM; sleep 86400 & wait"]
        restartPolicy: Always
        resources:
          limits: {memory: 32Mi}
  hardening: Restricted
  policy:
    allowedRegistries: [docker.io/library]
    forbidLatestTag: true
    maxReplicas: 10
    maxResources: {memory: 1Gi}
    allowedServiceTypes: [ClusterIP]
    allowedHosts: ["*.apps.example.com"]
    warnOnly: [forbidLatestTag]
