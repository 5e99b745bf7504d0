package build

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) statefulSet(template corev1.PodTemplateSpec, rollout v1beta1.Rollout) *appsv1.StatefulSet {
	own := ptr.Deref(b.Spec.StatefulSet, v1beta1.StatefulSetWorkload{})
	spec := appsv1.StatefulSetSpec{
		Replicas: b.Spec.Replicas, Selector: b.Selector, Template: template,
		ServiceName:         b.governingService(own.ServiceName),
		PodManagementPolicy: own.PodManagementPolicy, Ordinals: own.Ordinals,
		UpdateStrategy:  convert[appsv1.StatefulSetUpdateStrategy](rollout.Strategy),
		MinReadySeconds: rollout.MinReadySeconds, RevisionHistoryLimit: rollout.RevisionHistoryLimit,

		PersistentVolumeClaimRetentionPolicy: own.PersistentVolumeClaimRetentionPolicy,
	}
	for i := range b.Spec.Storage {
		if storage := &b.Spec.Storage[i]; storage.Size != nil {
			spec.VolumeClaimTemplates = append(spec.VolumeClaimTemplates, claimTemplate(storage))
		}
	}
	return &appsv1.StatefulSet{Spec: spec}
}

// governingService returns the name of the Service that gives the pods their DNS names.
func (b *builder) governingService(named *string) string {
	const key = "headless-service"
	mainIsHeadless := len(b.Services) > 0 && b.Services[0].Spec.ClusterIP == corev1.ClusterIPNone
	// serviceName is immutable, so a Service that was composed for it stays.
	if composed := b.liveName(key, "") != ""; composed || named == nil && !mainIsHeadless {
		own := &v1beta1.Service{Headless: true, Selector: b.Selector.MatchLabels}
		if len(own.Selector) == 0 {
			own.Selector = b.pod.Labels
		}
		return ptr.Deref(named, b.service(key, serviceName(b.stem+"-headless"), own, nil).Name)
	}
	if named != nil {
		return *named
	}
	return b.Services[0].Name
}

func claimTemplate(storage *v1beta1.Storage) corev1.PersistentVolumeClaim {
	spec := convert[corev1.PersistentVolumeClaimSpec](storage)
	spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: *storage.Size}
	if len(spec.AccessModes) == 0 {
		spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
	}
	return corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: storage.Name, Labels: storage.Labels, Annotations: storage.Annotations}, Spec: spec,
	}
}
