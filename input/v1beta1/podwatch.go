package v1beta1

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PodWatch is the input of a step that treats its composite as a PodWatcher.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=crossplane
type PodWatch struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Image runs the delivery Jobs. Its entry point must be this function's
	// binary. The packaged Compositions name the function's own image. Without
	// one, nothing is delivered.
	// +optional
	Image string `json:"image,omitempty"`

	// ImagePullSecrets name Secrets of each PodWatcher's namespace with which
	// to pull the image.
	// +optional
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// PodLabels go on the delivery pods, say for a network policy or to keep a
	// service mesh's sidecar out.
	// +optional
	PodLabels map[string]string `json:"podLabels,omitempty"`

	// PodAnnotations go on the delivery pods.
	// +optional
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`

	// RecheckInterval is how often the pods are read when no change prompts
	// it, which bounds the delay while Crossplane's circuit breaker is open.
	// The default is 10s, the minimum 1s.
	// +optional
	RecheckInterval *metav1.Duration `json:"recheckInterval,omitempty"`

	// Namespace is the one to watch for a cluster-scoped composite that has no
	// claim. Any other composite watches its own.
	// +optional
	Namespace string `json:"namespace,omitempty"`
}

// RecheckEvery returns recheckInterval or its default.
func (in *PodWatch) RecheckEvery() time.Duration {
	return durationOr(in.RecheckInterval, 10*time.Second)
}
