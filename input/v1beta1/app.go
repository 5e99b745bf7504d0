package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// An App is one workload and the objects around it. An image and a port are
// enough for a Deployment and a Service.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.replicas,selectorpath=.status.selector
// +kubebuilder:printcolumn:name="PODS",type=integer,JSONPath=".status.replicas"
// +kubebuilder:printcolumn:name="READY-PODS",type=integer,JSONPath=".status.readyReplicas"
// +kubebuilder:printcolumn:name="REASON",type=string,JSONPath=".status.conditions[?(@.type=='WorkloadReady')].reason"
// +kubebuilder:printcolumn:name="URL",type=string,JSONPath=".status.url"
// +kubebuilder:printcolumn:name="CANARY",type=string,JSONPath=".status.canary.summary"
// +kubebuilder:printcolumn:name="IMAGE",type=string,JSONPath=".status.image",priority=1
// +kubebuilder:printcolumn:name="MESSAGE",type=string,JSONPath=".status.conditions[?(@.type=='WorkloadReady')].message",priority=1
type App struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec AppSpec `json:"spec"`
	// +optional
	Status AppStatus `json:"status,omitempty"`
}

// WorkloadKind is the kind of object that runs an App's pods.
//
// +kubebuilder:validation:Enum=Deployment;StatefulSet;DaemonSet;CronJob
type WorkloadKind string

// The kinds of workload.
const (
	KindDeployment  WorkloadKind = "Deployment"
	KindStatefulSet WorkloadKind = "StatefulSet"
	KindDaemonSet   WorkloadKind = "DaemonSet"
	KindCronJob     WorkloadKind = "CronJob"
)

// AppSpec describes an application. The fields of its main container stand at
// the top level, with Kubernetes' own names and types.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.port) && has(self.ports))",message="set port or ports, not both"
// +kubebuilder:validation:XValidation:rule="!(has(self.replicas) && has(self.autoscaling))",message="set replicas or autoscaling, not both"
// +kubebuilder:validation:XValidation:rule="has(self.schedule) == (has(self.workload) && self.workload == 'CronJob')",message="schedule and workload: CronJob go together"
// +kubebuilder:validation:XValidation:rule="(has(self.workload) ? self.workload : 'Deployment') == (has(oldSelf.workload) ? oldSelf.workload : 'Deployment')",message="workload is immutable: create a new App"
// +kubebuilder:validation:XValidation:rule="has(self.workloadName) == has(oldSelf.workloadName) && (!has(self.workloadName) || self.workloadName == oldSelf.workloadName)",message="workloadName is immutable: create a new App"
// +kubebuilder:validation:XValidation:rule="has(self.selectorLabels) == has(oldSelf.selectorLabels) && (!has(self.selectorLabels) || self.selectorLabels == oldSelf.selectorLabels)",message="selectorLabels is immutable: create a new App"
// +kubebuilder:validation:XValidation:rule="has(self.selectorExpressions) == has(oldSelf.selectorExpressions) && (!has(self.selectorExpressions) || self.selectorExpressions == oldSelf.selectorExpressions)",message="selectorExpressions is immutable: create a new App"
type AppSpec struct {
	MainContainer `json:",inline"`

	// Port is one container port, and a Service on the same port. For several, use ports.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	Port *int32 `json:"port,omitempty"`

	// Replicas is the number of pods. Unset, a new workload starts with one and
	// is then left as it is. kubectl scale can read the App only while it is set.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`

	// Workload is the kind that runs the pods. Default: Deployment. Immutable.
	Workload WorkloadKind `json:"workload,omitempty"`

	// Schedule is the cron schedule of a CronJob workload.
	// +kubebuilder:validation:MinLength=1
	Schedule string `json:"schedule,omitempty"`

	// CronJob holds the other settings of a CronJob workload.
	CronJob *CronJobWorkload `json:"cronJob,omitempty"`

	// StatefulSet holds the settings of a StatefulSet workload.
	StatefulSet *StatefulSetWorkload `json:"statefulSet,omitempty"`

	// InitContainers run before the main container, in order. One with
	// restartPolicy: Always is a native sidecar. One without an image gets the App's.
	// +kubebuilder:validation:MaxItems=100
	InitContainers []corev1.Container `json:"initContainers,omitempty" patchMergeKey:"name"`

	// Sidecars are further containers, kept as written. One without an image gets the App's.
	// +kubebuilder:validation:MaxItems=100
	Sidecars []corev1.Container `json:"sidecars,omitempty" patchMergeKey:"name"`

	// Volumes of the pod.
	// +kubebuilder:validation:MaxItems=1000
	Volumes []corev1.Volume `json:"volumes,omitempty" patchMergeKey:"name"`

	// Pod holds the pods' labels and annotations, and the rest of Kubernetes' PodSpec.
	Pod *Pod `json:"pod,omitempty"`

	// Rollout says how a new version replaces the old one.
	Rollout *Rollout `json:"rollout,omitempty"`

	// Labels go on every composed object, but not on pods: for those, see pod.labels.
	Labels map[string]string `json:"labels,omitempty"`

	// Annotations go on every composed object, but not on pods: for those, see pod.annotations.
	Annotations map[string]string `json:"annotations,omitempty"`

	// WorkloadLabels go on the workload object alone.
	WorkloadLabels map[string]string `json:"workloadLabels,omitempty"`

	// WorkloadAnnotations go on the workload object alone.
	WorkloadAnnotations map[string]string `json:"workloadAnnotations,omitempty"`

	// Service configures the App's Service, which exists by default when the main container has a port.
	Service *Service `json:"service,omitempty"`

	// ExtraServices are further Services for the same pods. Each needs a name.
	// +kubebuilder:validation:MaxItems=50
	ExtraServices []Service `json:"extraServices,omitempty" patchMergeKey:"name"`

	// Routes bring HTTP traffic from outside the cluster to a Service of the App.
	// +kubebuilder:validation:MaxItems=200
	Routes []Route `json:"routes,omitempty"`

	// Routing holds the settings that routes share. A route's own settings win.
	Routing *Routing `json:"routing,omitempty"`

	// NetworkPolicy restricts the pods' traffic. Empty, it admits traffic to the declared ports only.
	NetworkPolicy *NetworkPolicy `json:"networkPolicy,omitempty"`

	// Autoscaling hands the number of pods to an autoscaler. Not with replicas.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// DisruptionBudget limits evictions. Empty, it allows one at a time, so it cannot block a node drain.
	DisruptionBudget *DisruptionBudget `json:"disruptionBudget,omitempty"`

	// Config holds inline files and variables. A change rolls the pods.
	// +kubebuilder:validation:MaxItems=50
	Config []Config `json:"config,omitempty" patchMergeKey:"name"`

	// Storage lists persistent volumes. No edit or deletion of the App deletes their data.
	// +kubebuilder:validation:MaxItems=50
	Storage []Storage `json:"storage,omitempty" patchMergeKey:"name"`

	// Secrets lists Secrets of generated values. No edit or deletion of the App deletes them.
	// +kubebuilder:validation:MaxItems=50
	Secrets []GeneratedSecret `json:"secrets,omitempty" patchMergeKey:"name"`
	// Objects lists further objects, of any kind that the platform allows and that runs no pods.
	// +kubebuilder:validation:MaxItems=100
	Objects []Object `json:"objects,omitempty" patchMergeKey:"name"`
	// ServiceAccount creates or names the pods' service account.
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`

	// Monitoring has Prometheus scrape the pods, through a PodMonitor.
	Monitoring *Monitoring `json:"monitoring,omitempty"`

	// Processes are further Deployments of the same release, such as workers. They roll out and back with the workload.
	// +kubebuilder:validation:MaxItems=20
	Processes []AppProcess `json:"processes,omitempty" patchMergeKey:"name"`

	// Jobs run once per release, side by side or in the order of after. Unless they say otherwise, they must succeed before the rollout starts.
	// +kubebuilder:validation:MaxItems=20
	Jobs []Job `json:"jobs,omitempty" patchMergeKey:"name"`

	// CronJobs run on a schedule beside the workload. Their pods get no traffic.
	// +kubebuilder:validation:MaxItems=50
	CronJobs []CronJob `json:"cronJobs,omitempty" patchMergeKey:"name"`

	// ReloadOn names ConfigMaps and Secrets of the namespace. A change of their data rolls the pods.
	// +kubebuilder:validation:MaxItems=50
	ReloadOn []ReloadSource `json:"reloadOn,omitempty"`

	// WorkloadName names the workload, and is the stem of the other objects'
	// names. Default: the name of the App or claim. Immutable.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	WorkloadName string `json:"workloadName,omitempty"`

	// SelectorLabels select the pods, and are put on them. Default:
	// workload.fn.crossplane.io/name with the workload's name. Immutable.
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=64
	SelectorLabels map[string]string `json:"selectorLabels,omitempty"`

	// SelectorExpressions are the matchExpressions of the workload's selector,
	// for adopting a workload that has them. Immutable.
	// +kubebuilder:validation:MaxItems=16
	SelectorExpressions []metav1.LabelSelectorRequirement `json:"selectorExpressions,omitempty"`
}

// Metadata holds the labels and annotations of one object.
type Metadata struct {
	// Labels to add.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations to add.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// NamedMetadata holds the name, labels and annotations of one composed object.
type NamedMetadata struct {
	// Name of the object. Default: derived from the workload's name.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`

	Metadata `json:",inline"`
}

// AppStatus reports what runs.
type AppStatus struct {
	WorkloadStatus `json:",inline"`

	// ObservedGeneration is the generation of the App that this status describes. It stays
	// behind after a fatal result. A claim has none, since its composite counts differently.
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// ObservedSpec is a digest of the spec that this status describes. It does for a claim what observedGeneration does for an App.
	ObservedSpec string `json:"observedSpec,omitempty"`

	// SpecCopy is that spec itself, up to 64 KiB, for the health checks of Flux and Argo CD. Only a claim has it.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +kubebuilder:validation:Type=object
	// +mapType=atomic
	SpecCopy *runtime.RawExtension `json:"specCopy,omitempty"`
	// Outcome is Pending, Serving or Stalled. Only a claim has it, and its conditions are outdated while they say otherwise.
	Outcome string `json:"outcome,omitempty"`

	// Release is the number of the release that the spec asks for, if the App keeps a history. Commands name it.
	Release int64 `json:"release,omitempty"`
	// Phase says where that release stands.
	Phase string `json:"phase,omitempty"`
	// Canary is set while a canary runs.
	Canary *CanaryStatus `json:"canary,omitempty"`

	// Steps holds the status of each named pipeline step.
	Steps map[string]WorkloadStatus `json:"steps,omitempty"`
}

// WorkloadStatus reports on one workload. These are also the fields that a
// Workload input's status mappings read.
type WorkloadStatus struct {
	// Replicas is the number of pods that exist.
	Replicas *int32 `json:"replicas,omitempty"`
	// ReadyReplicas is the number of pods that are ready.
	ReadyReplicas *int32 `json:"readyReplicas,omitempty"`
	// UpdatedReplicas is the number of pods of the newest version.
	UpdatedReplicas *int32 `json:"updatedReplicas,omitempty"`
	// Selector selects the pods, in the form that kubectl -l takes.
	Selector string `json:"selector,omitempty"`
	// Image is the main container's image in the workload. While a release is held or rolled back, it is the old one.
	Image string `json:"image,omitempty"`
	// URL is the address of the first route, or else the in-cluster address.
	URL string `json:"url,omitempty"`
	// InternalURL is the in-cluster address of the Service.
	InternalURL string `json:"internalURL,omitempty"`
	// WorkloadName is the name of the workload object.
	WorkloadName string `json:"workloadName,omitempty"`
}
