package build

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// TemplatePath is where an object of a kind has its pod template.
func TemplatePath(kind string) []string {
	if kind == string(v1beta1.KindCronJob) {
		return []string{"spec", "jobTemplate", "spec", "template"}
	}
	return []string{"spec", "template"}
}

func (b *builder) workload() *Object {
	s := b.Spec
	o := Object{TypeMeta: kind("apps/v1", string(s.Kind())), Key: "workload", Role: Running, WantedName: b.stem}
	template := b.hardened(b.pod, o.Kind+" "+b.stem)
	rollout := ptr.Deref(s.Rollout, v1beta1.Rollout{})
	keepZeros := wire.KeepZeros[appsv1.DaemonSetSpec] // A StatefulSet has the same of rollout's fields.

	switch s.Kind() {
	case v1beta1.KindDeployment:
		keepZeros = wire.KeepZeros[appsv1.DeploymentSpec]
		o.Typed = &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
			Replicas: s.Replicas, Selector: b.Selector, Template: template,
			Strategy:        convert[appsv1.DeploymentStrategy](rollout.Strategy),
			MinReadySeconds: rollout.MinReadySeconds, RevisionHistoryLimit: rollout.RevisionHistoryLimit,
			ProgressDeadlineSeconds: rollout.ProgressDeadlineSeconds, Paused: rollout.Paused,
		}}
	case v1beta1.KindDaemonSet:
		o.Typed = &appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{
			Selector: b.Selector, Template: template,
			UpdateStrategy:  convert[appsv1.DaemonSetUpdateStrategy](rollout.Strategy),
			MinReadySeconds: rollout.MinReadySeconds, RevisionHistoryLimit: rollout.RevisionHistoryLimit,
		}}
	case v1beta1.KindStatefulSet:
		o.Typed = b.statefulSet(template, rollout)
	case v1beta1.KindCronJob:
		o.APIVersion, o.Typed = "batch/v1", b.cronJobWorkload(template)
	}

	workload := b.encode(o, v1beta1.Metadata{Labels: s.WorkloadLabels, Annotations: s.WorkloadAnnotations})
	keepZeros(wire.Object(workload.Body, "spec"), wire.Object(b.written, "rollout"))
	b.keepPodZeros(wire.Object(workload.Body, append(TemplatePath(o.Kind), "spec")...))
	return workload
}
