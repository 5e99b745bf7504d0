package v1beta1

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// A Job runs a command with the App's image, variables, volumes, resources and
// pod settings, but without its probes, ports, lifecycle and plain sidecars.
// Its env, envFrom and volumeMounts add to the App's; other fields replace.
type Job struct {
	// Name of the job.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`
	// Image replaces the App's image.
	// +kubebuilder:validation:Pattern=`^\S+$`
	Image string `json:"image,omitempty"`

	Process `json:",inline"`

	// RestartPolicy of the job's pods: Never (the default) or OnFailure.
	// +kubebuilder:validation:Enum=OnFailure;Never
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy,omitempty"`
	// Pod adds labels and annotations to the job's pods.
	Pod *Metadata `json:"pod,omitempty"`

	Metadata  `json:",inline"`
	JobLimits `json:",inline"`

	// When is BeforeRollout (the default), or AfterRollout: once the release
	// serves. The failure of such a job shows, and rolls nothing back.
	When JobTiming `json:"when,omitempty"`
	// After names the jobs that must succeed first. When one of them runs again, so does this job.
	// +kubebuilder:validation:MaxItems=20
	After []string `json:"after,omitempty"`

	PodOverrides `json:",inline"`
}

// JobTiming says when in a release a job runs.
//
// +kubebuilder:validation:Enum=BeforeRollout;AfterRollout
type JobTiming string

// The timings of a job.
const (
	BeforeRollout JobTiming = "BeforeRollout"
	AfterRollout  JobTiming = "AfterRollout"
)

// A CronJob is a job that runs on a schedule.
type CronJob struct {
	Job `json:",inline"`

	// Schedule in cron format.
	// +kubebuilder:validation:MinLength=1
	Schedule string `json:"schedule"`

	CronSettings `json:",inline"`
}

// JobLimits bounds a job's retries and lifetime.
type JobLimits struct {
	// BackoffLimit is the number of retries. Kubernetes' default: 6.
	// +kubebuilder:validation:Minimum=0
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`
	// ActiveDeadlineSeconds fails the job after this long.
	// +kubebuilder:validation:Minimum=1
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`
	// TTLSecondsAfterFinished is how long a finished Job stays. A release's job is deleted only after success, and does not run again.
	// +kubebuilder:validation:Minimum=0
	TTLSecondsAfterFinished *int32 `json:"ttlSecondsAfterFinished,omitempty"`
	// PodFailurePolicy decides by exit code or condition whether to retry.
	PodFailurePolicy *batchv1.PodFailurePolicy `json:"podFailurePolicy,omitempty"`
}

// CronSettings is Kubernetes' CronJobSpec without its schedule and template.
type CronSettings struct {
	// TimeZone of the schedule, such as Europe/Berlin.
	TimeZone *string `json:"timeZone,omitempty"`
	// StartingDeadlineSeconds is how late a run may still start.
	// +kubebuilder:validation:Minimum=0
	StartingDeadlineSeconds *int64 `json:"startingDeadlineSeconds,omitempty"`
	// ConcurrencyPolicy is Allow, Forbid or Replace.
	// +kubebuilder:validation:Enum=Allow;Forbid;Replace
	ConcurrencyPolicy batchv1.ConcurrencyPolicy `json:"concurrencyPolicy,omitempty"`
	// Suspend stops further runs.
	Suspend *bool `json:"suspend,omitempty"`
	// SuccessfulJobsHistoryLimit is the number of successful Jobs to keep.
	// +kubebuilder:validation:Minimum=0
	SuccessfulJobsHistoryLimit *int32 `json:"successfulJobsHistoryLimit,omitempty"`
	// FailedJobsHistoryLimit is the number of failed Jobs to keep.
	// +kubebuilder:validation:Minimum=0
	FailedJobsHistoryLimit *int32 `json:"failedJobsHistoryLimit,omitempty"`
}

// CronJobWorkload holds the settings of a CronJob workload and of the Jobs that it starts.
type CronJobWorkload struct {
	CronSettings `json:",inline"`
	JobLimits    `json:",inline"`

	// JobMetadata holds the labels and annotations of the Jobs.
	JobMetadata *Metadata `json:"jobMetadata,omitempty"`
	// Parallelism is the number of pods that run at once.
	// +kubebuilder:validation:Minimum=0
	Parallelism *int32 `json:"parallelism,omitempty"`
	// Completions is the number of pods that must succeed.
	// +kubebuilder:validation:Minimum=0
	Completions *int32 `json:"completions,omitempty"`
	// CompletionMode is NonIndexed or Indexed.
	CompletionMode *batchv1.CompletionMode `json:"completionMode,omitempty"`
	// BackoffLimitPerIndex is the number of retries for each index.
	BackoffLimitPerIndex *int32 `json:"backoffLimitPerIndex,omitempty"`
	// MaxFailedIndexes fails the Job once more indexes have failed.
	MaxFailedIndexes *int32 `json:"maxFailedIndexes,omitempty"`
	// SuccessPolicy says which indexes must succeed.
	SuccessPolicy *batchv1.SuccessPolicy `json:"successPolicy,omitempty"`
	// PodReplacementPolicy is TerminatingOrFailed or Failed.
	PodReplacementPolicy *batchv1.PodReplacementPolicy `json:"podReplacementPolicy,omitempty"`
	// ManagedBy names another controller for the Jobs.
	ManagedBy *string `json:"managedBy,omitempty"`
	// Scheduling says how the pods of a Job are scheduled together.
	Scheduling *batchv1.JobSchedulingConfiguration `json:"scheduling,omitempty"`
}
