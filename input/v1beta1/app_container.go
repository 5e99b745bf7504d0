package v1beta1

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// MainContainer is Kubernetes' Container, with name spelled containerName.
type MainContainer struct {
	// Image of the main container.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:Pattern=`^\S+$`
	// +required
	Image string `json:"image,omitempty"`

	// ContainerName names the main container. Default: app.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	ContainerName string `json:"containerName,omitempty"`

	Process `json:",inline"`

	// Ports of the main container. The Service gets the same ports, unless it lists its own.
	// +kubebuilder:validation:MaxItems=1000
	Ports []corev1.ContainerPort `json:"ports,omitempty" patchMergeKey:"containerPort"`
	// LivenessProbe restarts the container when it fails.
	LivenessProbe *corev1.Probe `json:"livenessProbe,omitempty"`
	// ReadinessProbe keeps traffic from the pod while it fails.
	ReadinessProbe *corev1.Probe `json:"readinessProbe,omitempty"`
	// StartupProbe holds back the other probes until it succeeds.
	StartupProbe *corev1.Probe `json:"startupProbe,omitempty"`
	// Lifecycle holds the hooks that run after the start and before the stop.
	Lifecycle *corev1.Lifecycle `json:"lifecycle,omitempty"`
	// ResizePolicy says whether a change of resources restarts the container.
	ResizePolicy []corev1.ContainerResizePolicy `json:"resizePolicy,omitempty"`
	// RestartPolicy of this container alone. For the pod's, see pod.restartPolicy.
	RestartPolicy *corev1.ContainerRestartPolicy `json:"restartPolicy,omitempty"`
	// RestartPolicyRules decide by exit code whether the container restarts.
	RestartPolicyRules []corev1.ContainerRestartRule `json:"restartPolicyRules,omitempty"`
	// VolumeDevices are the block devices that the container uses.
	VolumeDevices []corev1.VolumeDevice `json:"volumeDevices,omitempty" patchMergeKey:"devicePath"`
	// TerminationMessagePath is the file that holds the container's last words.
	TerminationMessagePath string `json:"terminationMessagePath,omitempty"`
	// TerminationMessagePolicy is File or FallbackToLogsOnError.
	TerminationMessagePolicy corev1.TerminationMessagePolicy `json:"terminationMessagePolicy,omitempty"`
	// Stdin keeps standard input open.
	Stdin bool `json:"stdin,omitempty"`
	// StdinOnce closes standard input after the first attach.
	StdinOnce bool `json:"stdinOnce,omitempty"`
	// TTY gives the container a terminal.
	TTY bool `json:"tty,omitempty"`
}

// Process holds the container fields that jobs inherit and can override.
type Process struct {
	// Command replaces the image's entrypoint.
	Command []string `json:"command,omitempty"`
	// Args are the arguments of the entrypoint.
	Args []string `json:"args,omitempty"`
	// WorkingDir is the working directory.
	WorkingDir string `json:"workingDir,omitempty"`
	// Env lists environment variables, in order.
	// +kubebuilder:validation:MaxItems=5000
	Env []corev1.EnvVar `json:"env,omitempty" patchMergeKey:"name"`
	// EnvFrom takes variables from whole ConfigMaps and Secrets.
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`
	// Resources holds the requests and limits.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// VolumeMounts mount the pod's volumes.
	// +kubebuilder:validation:MaxItems=1000
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty" patchMergeKey:"mountPath"`
	// ImagePullPolicy is Always, IfNotPresent or Never.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
	// SecurityContext holds the container's privileges.
	SecurityContext *corev1.SecurityContext `json:"securityContext,omitempty"`
}

// HasEnv reports whether a name is that of a variable of env, or of a Secret of envFrom.
func (p *Process) HasEnv(name string) bool {
	return slices.ContainsFunc(p.Env, func(v corev1.EnvVar) bool { return v.Name == name }) ||
		slices.ContainsFunc(p.EnvFrom, func(from corev1.EnvFromSource) bool { return from.SecretRef != nil && from.SecretRef.Name == name })
}
