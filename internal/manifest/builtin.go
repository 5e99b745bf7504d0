package manifest

import (
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func newOf[T any]() any { return new(T) }

// builtIn holds the kinds of Kubernetes that the function composes or reads.
var builtIn = map[schema.GroupKind]func() any{
	{Kind: "ConfigMap"}:             newOf[corev1.ConfigMap],
	{Kind: "PersistentVolumeClaim"}: newOf[corev1.PersistentVolumeClaim],
	{Kind: "Pod"}:                   newOf[corev1.Pod],
	{Kind: "Secret"}:                newOf[corev1.Secret],
	{Kind: "Service"}:               newOf[corev1.Service],
	{Kind: "ServiceAccount"}:        newOf[corev1.ServiceAccount],

	{Group: "apps", Kind: "DaemonSet"}:                      newOf[appsv1.DaemonSet],
	{Group: "apps", Kind: "Deployment"}:                     newOf[appsv1.Deployment],
	{Group: "apps", Kind: "StatefulSet"}:                    newOf[appsv1.StatefulSet],
	{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}: newOf[autoscalingv2.HorizontalPodAutoscaler],
	{Group: "batch", Kind: "CronJob"}:                       newOf[batchv1.CronJob],
	{Group: "batch", Kind: "Job"}:                           newOf[batchv1.Job],
	{Group: "networking.k8s.io", Kind: "Ingress"}:           newOf[networkingv1.Ingress],
	{Group: "networking.k8s.io", Kind: "NetworkPolicy"}:     newOf[networkingv1.NetworkPolicy],
	{Group: "policy", Kind: "PodDisruptionBudget"}:          newOf[policyv1.PodDisruptionBudget],
}

// NewTyped returns a pointer to a value of a kind's Go type, or nil for a kind that we have no type for.
func NewTyped(kind schema.GroupKind) any {
	if newValue := builtIn[kind]; newValue != nil {
		return newValue()
	}
	return nil
}

// checkSpelling refuses a built-in kind in the wrong case, which would count as an unrelated one.
func checkSpelling(kind schema.GroupKind) error {
	for known := range builtIn {
		if known != kind && strings.EqualFold(known.Group, kind.Group) && strings.EqualFold(known.Kind, kind.Kind) {
			return fmt.Errorf("kind: %s must be written %s", kind, known)
		}
	}
	return nil
}

// CheckTypes refuses a built-in object with a value that no API server would give, such as a count in quotes.
func (d *Document) CheckTypes() error {
	if typed := NewTyped(d.ID().GroupKind); typed != nil {
		if err := Decode(d.Object, typed); err != nil {
			return d.Errorf("%w", err)
		}
	}
	return nil
}
