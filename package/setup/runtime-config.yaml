# Probes, resources and hardening for the function's pod. It takes effect through the ImageConfig
# that `make package` writes, or `crossplane xpkg install function --runtime-config function-workload`.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: function-workload
spec:
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          automountServiceAccountToken: false
          # The image names its user, and OpenShift insists on choosing one itself. Without this block, Crossplane would fix one.
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: package-runtime
              resources:
                requests: {cpu: 20m, memory: 64Mi}
                # Apps need under 50Mi. The rest is for PodWatchers, which are sent whole pods.
                limits: {cpu: "1", memory: 1Gi}
              # The kubelet's gRPC probes cannot present a client certificate.
              readinessProbe:
                tcpSocket: {port: grpc}
                periodSeconds: 2
              livenessProbe:
                tcpSocket: {port: grpc}
                periodSeconds: 20
                timeoutSeconds: 5
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
