package v1beta1

import corev1 "k8s.io/api/core/v1"

// Pod is the pods' metadata, and Kubernetes' PodSpec without its containers and volumes.
type Pod struct {
	Metadata `json:",inline"`

	// RestartPolicy of a CronJob workload's pods: Never (the default) or OnFailure. Other workloads take only Always.
	// +kubebuilder:validation:Enum=Always;OnFailure;Never
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy,omitempty"`
	// TerminationGracePeriodSeconds is the time between SIGTERM and SIGKILL.
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
	// ActiveDeadlineSeconds limits how long a pod of a CronJob workload may run.
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`
	// DNSPolicy says how names are resolved.
	DNSPolicy corev1.DNSPolicy `json:"dnsPolicy,omitempty"`
	// NodeSelector holds the labels that a node must have.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// ServiceAccountName names an existing service account, as the App's serviceAccount.name does.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
	// DeprecatedServiceAccount is Kubernetes' old spelling of serviceAccountName.
	DeprecatedServiceAccount string `json:"serviceAccount,omitempty"`
	// AutomountServiceAccountToken says whether the pods get an API token.
	AutomountServiceAccountToken *bool `json:"automountServiceAccountToken,omitempty"`
	// NodeName binds the pods to one node.
	NodeName string `json:"nodeName,omitempty"`
	// HostNetwork uses the node's network.
	HostNetwork bool `json:"hostNetwork,omitempty"`
	// HostPID uses the node's process namespace.
	HostPID bool `json:"hostPID,omitempty"`
	// HostIPC uses the node's IPC namespace.
	HostIPC bool `json:"hostIPC,omitempty"`
	// ShareProcessNamespace lets the containers see each other's processes.
	ShareProcessNamespace *bool `json:"shareProcessNamespace,omitempty"`
	// SecurityContext holds the settings for all containers of the pod.
	SecurityContext *corev1.PodSecurityContext `json:"securityContext,omitempty"`
	// ImagePullSecrets name the Secrets that hold registry credentials.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty" patchMergeKey:"name"`
	// Hostname of the pods.
	Hostname string `json:"hostname,omitempty"`
	// Subdomain of the pods' full host name.
	Subdomain string `json:"subdomain,omitempty"`
	// Affinity draws the pods to, or keeps them from, nodes and other pods.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// SchedulerName picks the scheduler.
	SchedulerName string `json:"schedulerName,omitempty"`
	// Tolerations let the pods run on tainted nodes.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// HostAliases are added to the hosts file.
	HostAliases []corev1.HostAlias `json:"hostAliases,omitempty" patchMergeKey:"ip"`
	// PriorityClassName names the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// Priority is normally filled in from the priority class.
	Priority *int32 `json:"priority,omitempty"`
	// DNSConfig adds to the resolver's settings.
	DNSConfig *corev1.PodDNSConfig `json:"dnsConfig,omitempty"`
	// ReadinessGates are further conditions that a pod needs to be ready.
	ReadinessGates []corev1.PodReadinessGate `json:"readinessGates,omitempty"`
	// RuntimeClassName picks the container runtime.
	RuntimeClassName *string `json:"runtimeClassName,omitempty"`
	// EnableServiceLinks says whether Services appear as environment variables.
	EnableServiceLinks *bool `json:"enableServiceLinks,omitempty"`
	// PreemptionPolicy says whether the pods may displace pods of lower priority.
	PreemptionPolicy *corev1.PreemptionPolicy `json:"preemptionPolicy,omitempty"`
	// Overhead is normally filled in from the runtime class.
	Overhead corev1.ResourceList `json:"overhead,omitempty"`
	// TopologySpreadConstraints spread the pods over zones or nodes.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty" patchMergeKey:"topologyKey"`
	// SetHostnameAsFQDN makes the full name the host name.
	SetHostnameAsFQDN *bool `json:"setHostnameAsFQDN,omitempty"`
	// OS is the operating system of the containers.
	OS *corev1.PodOS `json:"os,omitempty"`
	// HostUsers, when false, gives the pod its own user namespace.
	HostUsers *bool `json:"hostUsers,omitempty"`
	// SchedulingGates hold the pods back from scheduling until they are removed.
	SchedulingGates []corev1.PodSchedulingGate `json:"schedulingGates,omitempty" patchMergeKey:"name"`
	// ResourceClaims ask for dynamically allocated devices.
	ResourceClaims []corev1.PodResourceClaim `json:"resourceClaims,omitempty" patchMergeKey:"name"`
	// Resources holds the requests and limits of the pod as a whole.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// HostnameOverride sets the host name as the pod sees it.
	HostnameOverride *string `json:"hostnameOverride,omitempty"`
	// SchedulingGroup names the group that the pods are scheduled with.
	SchedulingGroup *corev1.PodSchedulingGroup `json:"schedulingGroup,omitempty"`
	// EvictionResponders name the controllers that take part in evicting the pods.
	EvictionResponders []corev1.EvictionResponder `json:"evictionResponders,omitempty" patchMergeKey:"name"`
}

// ServiceAccount creates or names the pods' service account.
type ServiceAccount struct {
	// Create composes the service account. Otherwise name picks an existing one.
	Create bool `json:"create,omitempty"`

	NamedMetadata `json:",inline"`

	// AutomountServiceAccountToken of the created account.
	AutomountServiceAccountToken *bool `json:"automountServiceAccountToken,omitempty"`
	// ImagePullSecrets of the created account.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty" patchMergeKey:"name"`
}
