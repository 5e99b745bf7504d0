package v1beta1

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// FailureAction is what happens when a rollout misses its deadline.
//
// +kubebuilder:validation:Enum=Stay;Rollback
type FailureAction string

// The actions on failure.
const (
	OnFailureStay     FailureAction = "Stay"
	OnFailureRollback FailureAction = "Rollback"
)

// Rollout says how a new version replaces the old one.
type Rollout struct {
	// Strategy is a Deployment's strategy, or the updateStrategy of a StatefulSet or DaemonSet.
	Strategy *Strategy `json:"strategy,omitempty"`
	// MinReadySeconds is how long a new pod must be ready before it counts.
	// +kubebuilder:validation:Minimum=0
	MinReadySeconds int32 `json:"minReadySeconds,omitempty"`
	// ProgressDeadlineSeconds is how long a Deployment may go without progress. Kubernetes' default: 600.
	// +kubebuilder:validation:Minimum=1
	ProgressDeadlineSeconds *int32 `json:"progressDeadlineSeconds,omitempty"`
	// RevisionHistoryLimit is the number of old revisions to keep.
	// +kubebuilder:validation:Minimum=0
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
	// Paused stops a Deployment from rolling out.
	Paused bool `json:"paused,omitempty"`
	// OnFailure: Rollback returns a Deployment that misses its deadline to the
	// last release that was Ready, until an edit changes what failed, or it is retried. Default: Stay.
	OnFailure FailureAction `json:"onFailure,omitempty"`
	// History is the number of releases to remember, for the rollback command.
	// Default: 5 with jobs, processes, a canary or onFailure: Rollback, and otherwise none.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=25
	History *int32 `json:"history,omitempty"`
	// Canary tries a Deployment's new pods on a part of the traffic before they replace the old ones.
	Canary *Canary `json:"canary,omitempty"`
}

// Strategy joins the update strategies of Kubernetes' workloads.
type Strategy struct {
	// Type is RollingUpdate, Recreate (Deployment) or OnDelete (StatefulSet, DaemonSet).
	// +kubebuilder:validation:Enum=RollingUpdate;Recreate;OnDelete
	Type string `json:"type,omitempty"`
	// RollingUpdate sets the pace of a rolling update.
	RollingUpdate *RollingUpdate `json:"rollingUpdate,omitempty"`
}

// RollingUpdate sets the pace of a rolling update.
type RollingUpdate struct {
	// MaxUnavailable is the number or percentage of pods that may be missing.
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	// MaxSurge is the number or percentage of extra pods (Deployment, DaemonSet).
	MaxSurge *intstr.IntOrString `json:"maxSurge,omitempty"`
	// Partition is the lowest ordinal that gets the update (StatefulSet).
	// +kubebuilder:validation:Minimum=0
	Partition *int32 `json:"partition,omitempty"`
}

// StatefulSetWorkload holds the settings that only a StatefulSet has.
type StatefulSetWorkload struct {
	// ServiceName names the Service that gives the pods their DNS names: one of
	// the App's, or an existing one. Default: the App's Service if that is
	// headless, or else a headless Service composed for the purpose.
	ServiceName *string `json:"serviceName,omitempty"`
	// PodManagementPolicy is OrderedReady or Parallel.
	// +kubebuilder:validation:Enum=OrderedReady;Parallel
	PodManagementPolicy appsv1.PodManagementPolicyType `json:"podManagementPolicy,omitempty"`
	// Ordinals sets the number of the first pod.
	Ordinals *appsv1.StatefulSetOrdinals `json:"ordinals,omitempty"`
	// PersistentVolumeClaimRetentionPolicy takes only Retain: an App never deletes data.
	PersistentVolumeClaimRetentionPolicy *appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy `json:"persistentVolumeClaimRetentionPolicy,omitempty"`
}

// Autoscaling hands the number of pods to an autoscaler.
//
// +kubebuilder:validation:XValidation:rule="(has(self.external) && self.external) != has(self.maxReplicas)",message="set maxReplicas, or external: true"
// +kubebuilder:validation:XValidation:rule="!has(self.minReplicas) || !has(self.maxReplicas) || self.minReplicas <= self.maxReplicas",message="minReplicas must not exceed maxReplicas"
type Autoscaling struct {
	// External leaves replicas to an autoscaler of your own, such as KEDA. No HorizontalPodAutoscaler is composed.
	External bool `json:"external,omitempty"`

	NamedMetadata `json:",inline"`

	// MinReplicas is the lower bound, and the size of a new workload. Default: 1.
	// +kubebuilder:validation:Minimum=0
	MinReplicas *int32 `json:"minReplicas,omitempty"`
	// MaxReplicas is the upper bound.
	// +kubebuilder:validation:Minimum=1
	MaxReplicas *int32 `json:"maxReplicas,omitempty"`
	// CPUPercent is the target CPU use, as a percentage of the request.
	// +kubebuilder:validation:Minimum=1
	CPUPercent *int32 `json:"cpuPercent,omitempty"`
	// MemoryPercent is the target memory use, as a percentage of the request.
	// +kubebuilder:validation:Minimum=1
	MemoryPercent *int32 `json:"memoryPercent,omitempty"`
	// Metrics are further targets, in Kubernetes' own form.
	Metrics []autoscalingv2.MetricSpec `json:"metrics,omitempty"`
	// Behavior sets the pace of scaling up and down.
	Behavior *autoscalingv2.HorizontalPodAutoscalerBehavior `json:"behavior,omitempty"`
}

// DisruptionBudget limits how many pods an eviction may take.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.minAvailable) && has(self.maxUnavailable))",message="set minAvailable or maxUnavailable, not both"
// +structType=atomic
type DisruptionBudget struct {
	NamedMetadata `json:",inline"`

	// MinAvailable is the number or percentage of pods that must remain.
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitempty"`
	// MaxUnavailable is the number or percentage of pods that may be missing. Default: 1.
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	// UnhealthyPodEvictionPolicy is IfHealthyBudget or AlwaysAllow. It defaults to AlwaysAllow when neither bound is set.
	// +kubebuilder:validation:Enum=IfHealthyBudget;AlwaysAllow
	UnhealthyPodEvictionPolicy *policyv1.UnhealthyPodEvictionPolicyType `json:"unhealthyPodEvictionPolicy,omitempty"`
}
