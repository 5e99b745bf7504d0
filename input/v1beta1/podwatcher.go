package v1beta1

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A PodWatcher reports containers that keep restarting in its namespace, and
// sends alerts about them by email and webhook.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="PODS",type=integer,JSONPath=".status.watchedPods"
// +kubebuilder:printcolumn:name="STATE",type=string,JSONPath=".status.conditions[?(@.type=='PodsStable')].reason"
// +kubebuilder:printcolumn:name="LAST-RESTART",type=date,JSONPath=".status.lastPodRestartTime"
// +kubebuilder:printcolumn:name="ALERTS",type=string,JSONPath=".status.conditions[?(@.type=='AlertsDelivered')].reason"
type PodWatcher struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec PodWatcherSpec `json:"spec"`

	// +optional
	Status PodWatcherStatus `json:"status,omitempty"`
}

// PodWatcherSpec says which pods to watch and whom to tell.
type PodWatcherSpec struct {
	// LabelSelector picks the pods of this namespace that have all of these
	// labels. Without it, every pod of the namespace is watched.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	LabelSelector map[string]string `json:"labelSelector,omitempty"`

	// RestartThreshold is how many restarts of one container are tolerated.
	// Each count above it gives one alert. The default is 1.
	// +optional
	// +kubebuilder:validation:Minimum=0
	RestartThreshold *int32 `json:"restartThreshold,omitempty"`

	// Window is how long a restart counts as recent, such as 90s or 1h. Older
	// restarts are listed but do not alert, and PodsStable turns True once a
	// window passes quietly. The default is 10m, the minimum 30s.
	// +optional
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('30s')",message="must be a duration of at least 30s, such as 10m"
	Window *metav1.Duration `json:"window,omitempty"`

	// EmailAddress receives the alerts, through the SMTP server that the Secret
	// of secretName describes.
	// +optional
	// +kubebuilder:validation:MaxLength=254
	EmailAddress string `json:"emailAddress,omitempty"`

	// SecretName names a Secret of this namespace that says where alerts go.
	// Its keys are smtp-host, smtp-port, smtp-tls, smtp-username, smtp-password
	// and smtp-from for email, webhook-url for a Slack-compatible webhook, and
	// ca.crt for a private certificate authority. Without it, alerts are events
	// and status only.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*)?$`
	SecretName string `json:"secretName,omitempty"`

	// DeliveryInterval is the least time between two deliveries. Alerts that
	// arise in between go out together. The default is 1m, the minimum 10s.
	// +optional
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('10s')",message="must be a duration of at least 10s, such as 1m"
	DeliveryInterval *metav1.Duration `json:"deliveryInterval,omitempty"`
}

// Threshold returns restartThreshold or its default.
func (s *PodWatcherSpec) Threshold() int32 {
	if s.RestartThreshold == nil {
		return 1
	}
	return *s.RestartThreshold
}

// RecentFor returns window or its default.
func (s *PodWatcherSpec) RecentFor() time.Duration {
	return durationOr(s.Window, 10*time.Minute)
}

// DeliverEvery returns deliveryInterval or its default.
func (s *PodWatcherSpec) DeliverEvery() time.Duration {
	return durationOr(s.DeliveryInterval, time.Minute)
}

func durationOr(d *metav1.Duration, fallback time.Duration) time.Duration {
	if d == nil {
		return fallback
	}
	return d.Duration
}
