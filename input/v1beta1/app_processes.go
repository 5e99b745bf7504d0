package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// An AppProcess is a further Deployment of the same release, such as a worker or a second server.
// It inherits from the App what a job does, and gets traffic only through a Service of its own.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.port) && has(self.ports))",message="set port or ports, not both"
// +kubebuilder:validation:XValidation:rule="!(has(self.replicas) && has(self.autoscaling))",message="set replicas or autoscaling, not both"
type AppProcess struct {
	// Name of the process. Its Deployment is named <workload>-<name>.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// Image replaces the App's image.
	// +kubebuilder:validation:Pattern=`^\S+$`
	Image string `json:"image,omitempty"`

	Process      `json:",inline"`
	PodOverrides `json:",inline"`
	Metadata     `json:",inline"`

	// Pod adds labels and annotations to the process's pods.
	Pod *Metadata `json:"pod,omitempty"`

	// InheritSidecars says whether the process's pods run the App's sidecars too.
	// Unset, they do not, and the App warns of that. They always run those that the platform enforces.
	InheritSidecars *bool `json:"inheritSidecars,omitempty"`
	// Sidecars are further containers. One with the name of an inherited one replaces it.
	// +kubebuilder:validation:MaxItems=100
	Sidecars []corev1.Container `json:"sidecars,omitempty" patchMergeKey:"name"`
	// InitContainers run after the App's. One with the name of an inherited one replaces it.
	// +kubebuilder:validation:MaxItems=100
	InitContainers []corev1.Container `json:"initContainers,omitempty" patchMergeKey:"name"`
	// Volumes add to the App's. One with the name of an inherited one replaces it.
	// +kubebuilder:validation:MaxItems=1000
	Volumes []corev1.Volume `json:"volumes,omitempty" patchMergeKey:"name"`
	// SkipEnv names variables of the App's env, and Secrets of its envFrom, that the process's main container must not get.
	// +kubebuilder:validation:MaxItems=100
	SkipEnv []string `json:"skipEnv,omitempty"`
	// ServiceAccount replaces the App's. One that it creates is named <workload>-<name> by default.
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`

	// Replicas is the number of pods. Unset, the process starts with one and is then left as it is.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// Autoscaling hands the number of pods to an autoscaler. Not with replicas.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`
	// DisruptionBudget limits evictions of the process's pods.
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`
	// Strategy replaces the strategy in the App's rollout, as with Recreate for a process that must never run twice.
	Strategy *Strategy `json:"strategy,omitempty"`

	// Service gives the process the Service <workload>-<name>. Empty, it has the container's ports.
	Service *Service `json:"service,omitempty"`
	// Port is one container port. For several, use ports.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port *int32 `json:"port,omitempty"`
	// Ports of the container.
	// +kubebuilder:validation:MaxItems=1000
	Ports []corev1.ContainerPort `json:"ports,omitempty" patchMergeKey:"containerPort"`
	// LivenessProbe restarts the container when it fails.
	LivenessProbe *corev1.Probe `json:"livenessProbe,omitempty"`
	// ReadinessProbe says when a pod counts as available.
	ReadinessProbe *corev1.Probe `json:"readinessProbe,omitempty"`
	// StartupProbe holds back the other probes until it succeeds.
	StartupProbe *corev1.Probe `json:"startupProbe,omitempty"`
	// Lifecycle holds the hooks that run after the start and before the stop.
	Lifecycle *corev1.Lifecycle `json:"lifecycle,omitempty"`
}

// ContainerPorts are the ports of the process's main container, however they are spelled.
func (p *AppProcess) ContainerPorts() []corev1.ContainerPort {
	if p.Port != nil {
		return []corev1.ContainerPort{{ContainerPort: *p.Port}}
	}
	return p.Ports
}

// HasService reports whether the process has a Service that is switched on.
func (p *AppProcess) HasService() bool { return p.Service != nil && ptr.Deref(p.Service.Enabled, true) }

// PodOverrides replace pod settings that a job, process or check would inherit from
// the App. An empty value, as in affinity: {}, removes the inherited one.
type PodOverrides struct {
	// NodeSelector replaces pod.nodeSelector.
	NodeSelector map[string]string `json:"nodeSelector,omitzero"`
	// Affinity replaces pod.affinity.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// Tolerations replace pod.tolerations.
	Tolerations []corev1.Toleration `json:"tolerations,omitzero"`
	// TopologySpreadConstraints replace pod.topologySpreadConstraints.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitzero" patchMergeKey:"topologyKey"`
	// TerminationGracePeriodSeconds replaces pod.terminationGracePeriodSeconds.
	// +kubebuilder:validation:Minimum=0
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
	// SkipInitContainers names init containers of the App to leave out, such as one that waits for this job.
	// +kubebuilder:validation:MaxItems=100
	SkipInitContainers []string `json:"skipInitContainers,omitempty"`
	// SkipVolumes names volumes of the App to leave out, with their mounts, such as a claim that only one pod may mount.
	// +kubebuilder:validation:MaxItems=100
	SkipVolumes []string `json:"skipVolumes,omitempty"`
}
