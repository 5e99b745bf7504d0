package v1beta1

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Canary runs new pods beside the untouched old ones, and moves traffic to them in steps.
type Canary struct {
	// Steps are taken in order, and the release is promoted after the last. Without steps there is no canary.
	// +kubebuilder:validation:MaxItems=20
	Steps []CanaryStep `json:"steps,omitempty"`
	// Header sends the requests that have it to the canary, whatever the weight. It needs a route with a gateway.
	Header *CanaryHeader `json:"header,omitempty"`
	// Watch names the checks that run from the first available pod until the promotion has finished.
	// +kubebuilder:validation:MaxItems=10
	Watch []string `json:"watch,omitempty"`
	// Checks are what the steps and watch can name.
	// +kubebuilder:validation:MaxItems=10
	Checks []CanaryCheck `json:"checks,omitempty" patchMergeKey:"name"`
	// DrainSeconds is how long pods stay after a gateway's route has stopped sending to them. Default: 30.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=3600
	DrainSeconds *int32 `json:"drainSeconds,omitempty"`
}

// A CanaryStep sets a weight, then pauses, then runs its checks, and then waits at its gate.
type CanaryStep struct {
	// Weight is the percentage of requests that the canary gets. It must not fall from one step to the next.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=100
	Weight int32 `json:"weight"`
	// Pause is how long to stay at this weight before the checks, such as 90s or 5m.
	// +kubebuilder:validation:MaxLength=20
	Pause string `json:"pause,omitempty"`
	// Checks names the checks that must pass.
	// +kubebuilder:validation:MaxItems=10
	Checks []string `json:"checks,omitempty"`
	// Manual makes the step wait for the promote command.
	Manual bool `json:"manual,omitempty"`
}

// CanaryHeader is an HTTP header with an exact value.
type CanaryHeader struct {
	// Name of the header.
	Name string `json:"name"`
	// Value of the header.
	Value string `json:"value"`
}

// A CanaryCheck passes, fails or has no data. Set job or prometheus.
type CanaryCheck struct {
	// Name of the check.
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`
	// Interval is the time between two runs, such as 10s. Default: 30s.
	// +kubebuilder:validation:MaxLength=20
	Interval string `json:"interval,omitempty"`
	// FailureLimit is how many runs may fail in all. The next aborts the canary. Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=1000
	FailureLimit int32 `json:"failureLimit,omitempty"`
	// Job runs a command. Exit code 0 passes, 75 means no data, and any other fails.
	Job *JobCheck `json:"job,omitempty"`
	// Prometheus compares the result of a query with bounds.
	Prometheus *PrometheusCheck `json:"prometheus,omitempty"`
}

// DefaultCheckInterval is that of a check which sets none.
const DefaultCheckInterval = 30 * time.Second

// Period returns the interval of a valid check.
func (c *CanaryCheck) Period() time.Duration {
	interval, _ := time.ParseDuration(c.Interval) // None is 0.
	return cmp.Or(interval, DefaultCheckInterval)
}

// A JobCheck inherits from the App as a job does, and has the canary's address in CANARY_URL.
type JobCheck struct {
	// Image replaces the App's image.
	Image string `json:"image,omitempty"`

	Process      `json:",inline"`
	PodOverrides `json:",inline"`

	// Pod adds labels and annotations to the check's pod.
	Pod *Metadata `json:"pod,omitempty"`
	// BackoffLimit is the number of retries. Default: 0.
	// +kubebuilder:validation:Minimum=0
	BackoffLimit *int32 `json:"backoffLimit,omitempty"`
	// ActiveDeadlineSeconds fails the check after this long. Default: 600.
	// +kubebuilder:validation:Minimum=1
	ActiveDeadlineSeconds *int64 `json:"activeDeadlineSeconds,omitempty"`
}

// AsJob returns the check as a job with a name.
func (c *JobCheck) AsJob(name string) *Job {
	return &Job{
		Name: name, Image: c.Image, Process: c.Process, PodOverrides: c.PodOverrides, Pod: c.Pod,
		JobLimits: JobLimits{BackoffLimit: c.BackoffLimit, ActiveDeadlineSeconds: c.ActiveDeadlineSeconds},
	}
}

// A PrometheusCheck passes if every value of an instant query is within its bounds.
type PrometheusCheck struct {
	// Address of the server, such as http://prometheus.monitoring:9090.
	Address string `json:"address"`
	// Query in PromQL.
	Query string `json:"query"`
	// Tenant is sent in the header X-Scope-OrgID, which Mimir and Cortex need.
	// +kubebuilder:validation:MaxLength=150
	// +kubebuilder:validation:Pattern=`^[!-~]+$`
	Tenant string `json:"tenant,omitempty"`
	// Min is the lowest value that passes, in quotes: "0.99".
	Min string `json:"min,omitempty"`
	// Max is the highest value that passes, in quotes: "0.01".
	Max string `json:"max,omitempty"`
	// SecretName names a Secret with any of the keys token, username, password and ca.crt.
	SecretName string `json:"secretName,omitempty"`
	// Resources replaces the requests (10m, 32Mi) and limits (250m, 64Mi) of the container that runs the query.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// Pod adds labels and annotations to the check's pod.
	Pod *Metadata `json:"pod,omitempty"`

	PodOverrides `json:",inline"`
}

// CanaryStatus says how far a canary has come.
type CanaryStatus struct {
	// Release is the number of the release that the canary runs.
	Release int64 `json:"release"`
	// Step is the current step, counted from 1.
	Step int32 `json:"step"`
	// Steps is the number of steps.
	Steps int32 `json:"steps"`
	// Weight is the percentage of requests that the step asks for.
	Weight int32 `json:"weight"`
	// Share is the percentage that the canary gets now.
	Share int32 `json:"share"`
	// State is Starting, Shifting, Pausing, Checking, AwaitingPromotion, Promoting, Returning, Draining or Removing.
	State string `json:"state,omitempty"`
	// Checks has the result of each check in use: Running, Passed, Failed, NoData or Inconclusive.
	Checks map[string]string `json:"checks,omitempty"`
	// Summary has the step and the share, for kubectl get.
	Summary string `json:"summary,omitempty"`
}
