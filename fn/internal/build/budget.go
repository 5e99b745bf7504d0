package build

import (
	"cmp"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) budget() {
	own := b.Spec.DisruptionBudget
	if own == nil {
		return
	}
	spec := policyv1.PodDisruptionBudgetSpec{
		Selector: b.Selector, MinAvailable: own.MinAvailable, MaxUnavailable: own.MaxUnavailable, UnhealthyPodEvictionPolicy: own.UnhealthyPodEvictionPolicy,
	}
	if spec.MinAvailable == nil && spec.MaxUnavailable == nil {
		spec.MaxUnavailable = new(intstr.FromInt32(1))
		// Otherwise two crashing pods would block a drain.
		spec.UnhealthyPodEvictionPolicy = cmp.Or(spec.UnhealthyPodEvictionPolicy, new(policyv1.AlwaysAllow))
	}
	if b.Spec.Kind() != v1beta1.KindDaemonSet && blocksDrain(&spec, b.fewestPods()) {
		b.warn(v1beta1.ReasonBudgetBlocksDrain, "disruptionBudget allows no eviction, which blocks node drains: use maxUnavailable: 1, or more replicas")
	}
	b.add(Object{
		TypeMeta: kind("policy/v1", "PodDisruptionBudget"), Key: "disruption-budget",
		Typed: &policyv1.PodDisruptionBudget{Spec: spec}, WantedName: b.nameOr(own.Name),
	}, own.Metadata)
}

func (b *builder) fewestPods() int {
	if scaling := b.Spec.Autoscaling; scaling != nil {
		return int(ptr.Deref(scaling.MinReplicas, 1))
	}
	return int(ptr.Deref(b.Spec.Replicas, 1))
}

func blocksDrain(spec *policyv1.PodDisruptionBudgetSpec, pods int) bool {
	// The amounts are valid. Kubernetes rounds both up.
	bound, _ := intstr.GetScaledValueFromIntOrPercent(cmp.Or(spec.MinAvailable, spec.MaxUnavailable), pods, true)
	if spec.MinAvailable != nil {
		bound = pods - bound
	}
	return pods > 0 && bound <= 0
}
