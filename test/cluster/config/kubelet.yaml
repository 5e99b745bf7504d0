apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
clusterDNS: ["@NODE_IP@"]
clusterDomain: cluster.local

# Only the cluster's own namespace can reach the kubelet.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}

# The machine is not the node's to manage.
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
evictionHard: {nodefs.available: 0%}
imageGCHighThresholdPercent: 100

# Many tests start pods at once.
maxPods: 500
registryPullQPS: 0
serializeImagePulls: false
