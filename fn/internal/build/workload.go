package build

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) workload() *Object {
	s := b.Spec
	o := Object{
		TypeMeta: typeOf(kinds.Named(string(s.Kind()))), Key: "workload", Role: Workload, WantedName: b.stem,
		Replicas: s.Replicas, Autoscaling: s.Autoscaling,
	}
	template := b.hardened(b.pod, o.Kind+" "+b.stem)
	rollout := ptr.Deref(s.Rollout, v1beta1.Rollout{})
	keepZeros := wire.KeepZeros[appsv1.DaemonSetSpec] // A StatefulSet takes the same fields of rollout.

	switch s.Kind() {
	case v1beta1.KindDeployment:
		keepZeros = wire.KeepZeros[appsv1.DeploymentSpec]
		seconds := minReadySeconds(rollout, &podSet{pod: &template.Spec})
		if seconds != rollout.MinReadySeconds && b.improve("pods without a probe count as Ready as soon as they start, so a crash is not rolled back") {
			rollout.MinReadySeconds = seconds
		}
		o.Typed = deployment(s.Replicas, b.Selector, template, rollout)
	case v1beta1.KindDaemonSet:
		o.Typed = &appsv1.DaemonSet{Spec: appsv1.DaemonSetSpec{
			Selector: b.Selector, Template: template,
			UpdateStrategy:  convert[appsv1.DaemonSetUpdateStrategy](rollout.Strategy),
			MinReadySeconds: rollout.MinReadySeconds, RevisionHistoryLimit: rollout.RevisionHistoryLimit,
		}}
	case v1beta1.KindStatefulSet:
		o.Typed = b.statefulSet(template, rollout)
	case v1beta1.KindCronJob:
		o.Typed = b.cronJobWorkload(template)
	}

	workload := b.encode(o, v1beta1.Metadata{Labels: s.WorkloadLabels, Annotations: recipe.Merged(s.WorkloadAnnotations, b.noteForRun())})
	keepZeros(wire.Object(workload.Body, "spec"), wire.Object(b.written, "rollout"))
	b.keepPodZeros(wire.Object(workload.Body, kinds.Named(o.Kind).InTemplate("spec")...))
	return workload
}
