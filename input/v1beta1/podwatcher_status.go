package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// PodWatcherStatus is the record of what a PodWatcher saw and sent. Its size
// does not grow with the number of pods.
type PodWatcherStatus struct {
	// WatchedPods is how many pods match, terminating ones aside.
	// +optional
	WatchedPods int32 `json:"watchedPods"`

	// LastPodRestartTime is when a watched container last restarted, as its
	// node reported it. It outlives the pod.
	// +optional
	LastPodRestartTime *metav1.Time `json:"lastPodRestartTime,omitempty"`

	// LastOffenceTime is the same for containers above the threshold. The
	// window runs from here.
	// +optional
	LastOffenceTime *metav1.Time `json:"lastOffenceTime,omitempty"`

	// OffenderCount is how many containers are above the threshold.
	// +optional
	OffenderCount int32 `json:"offenderCount,omitempty"`

	// Offenders lists the ten worst of them: recent ones first, then by count.
	// +optional
	// +listType=atomic
	Offenders []ContainerRestart `json:"offenders,omitempty"`

	// Pending holds the alerts that wait for the next delivery.
	// +optional
	Pending *AlertBatch `json:"pending,omitempty"`

	// Delivery describes the latest delivery.
	// +optional
	Delivery *AlertDelivery `json:"delivery,omitempty"`

	// Seen is the function's memory of the counts that it has dealt with.
	// +optional
	Seen *SeenRestarts `json:"seen,omitempty"`
}

// A ContainerRestart is a container at one restart count.
type ContainerRestart struct {
	// Pod is the pod's name.
	Pod string `json:"pod"`

	// Container is the name of the container or init container.
	Container string `json:"container"`

	// RestartCount is how often the container has restarted.
	RestartCount int32 `json:"restartCount"`

	// Reason is why it last stopped, such as Error or OOMKilled.
	// +optional
	Reason string `json:"reason,omitempty"`

	// ExitCode is the code with which it last stopped.
	// +optional
	ExitCode *int32 `json:"exitCode,omitempty"`

	// Time is when it came back or, while it waits to, when it stopped.
	// +optional
	Time *metav1.Time `json:"time,omitempty"`
}

// An AlertBatch is the alerts of one message.
type AlertBatch struct {
	// Alerts holds up to twenty alerts, in the order in which they arose.
	// +optional
	// +listType=atomic
	Alerts []ContainerRestart `json:"alerts,omitempty"`

	// More counts the alerts for which there was no room.
	// +optional
	More int32 `json:"more,omitempty"`
}

// An AlertDelivery is one run of the Job that sends a batch.
type AlertDelivery struct {
	// Number counts the PodWatcher's deliveries.
	Number int64 `json:"number"`

	// Job is the Job's name. It is removed once it has finished.
	Job string `json:"job"`

	// Time is when the Job was created.
	// +optional
	Time *metav1.Time `json:"time,omitempty"`

	// State is Sending, Delivered or Failed.
	State AlertDeliveryState `json:"state"`

	// Message says what went wrong, if anything did.
	// +optional
	Message string `json:"message,omitempty"`
}

// AlertDeliveryState is how far a delivery has come.
// +kubebuilder:validation:Enum=Sending;Delivered;Failed
type AlertDeliveryState string

// The states of a delivery.
const (
	AlertsSending   AlertDeliveryState = "Sending"
	AlertsDelivered AlertDeliveryState = "Delivered"
	AlertsFailed    AlertDeliveryState = "Failed"
)

// SeenRestarts keeps a restart count from alerting twice.
type SeenRestarts struct {
	// Counts holds "digest:count" for the containers that restarted last.
	// +optional
	Counts string `json:"counts,omitempty"`

	// Until stands in for the containers that counts has no room for: their
	// restarts up to this time have been dealt with.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`
}
