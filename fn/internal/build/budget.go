package build

import (
	"cmp"

	"google.golang.org/protobuf/types/known/structpb"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) budget(pods *podSet, own *v1beta1.DisruptionBudget) {
	if own == nil {
		return
	}
	spec := policyv1.PodDisruptionBudgetSpec{
		Selector: pods.selector, MinAvailable: own.MinAvailable, MaxUnavailable: own.MaxUnavailable, UnhealthyPodEvictionPolicy: own.UnhealthyPodEvictionPolicy,
	}
	if spec.MinAvailable == nil && spec.MaxUnavailable == nil {
		spec.MaxUnavailable = new(intstr.FromInt32(1))
		// Otherwise two crashing pods would block a drain.
		spec.UnhealthyPodEvictionPolicy = cmp.Or(spec.UnhealthyPodEvictionPolicy, new(policyv1.AlwaysAllow))
	}
	switch name := pods.at.Child("disruptionBudget").String()[len("spec."):]; {
	case pods.workload.Kind != kinds.DaemonSet.Name:
		if blocksDrain(&spec, fewestPods(pods.workload)) {
			b.warn(v1beta1.ReasonBudgetBlocksDrain, name+" allows no eviction, which blocks node drains: use maxUnavailable: 1, or more replicas")
		}
	case spec.MinAvailable == nil || spec.MinAvailable.Type == intstr.String:
		b.warn(v1beta1.ReasonBudgetBlocksDrain,
			name+" allows no eviction, since Kubernetes cannot count a DaemonSet's pods for it: give minAvailable as a number, or remove the budget")
	}
	b.add(Object{
		TypeMeta: typeOf(kinds.DisruptionBudget), Key: pods.key("disruption-budget"),
		Typed: &policyv1.PodDisruptionBudget{Spec: spec}, WantedName: pods.nameOr(own.Name),
	}, own.Metadata)
}

func fewestPods(workload *Object) int {
	if scaling := workload.Autoscaling; scaling != nil {
		return int(ptr.Deref(scaling.MinReplicas, 1))
	}
	return int(ptr.Deref(workload.Replicas, 1))
}

func blocksDrain(spec *policyv1.PodDisruptionBudgetSpec, pods int) bool {
	// The amounts are valid. Kubernetes rounds both up.
	bound, _ := intstr.GetScaledValueFromIntOrPercent(cmp.Or(spec.MinAvailable, spec.MaxUnavailable), pods, true)
	if spec.MinAvailable != nil {
		bound = pods - bound
	}
	return pods > 0 && bound <= 0
}

// CanaryBudget returns the body of a canary's budget. A number of pods that must stay becomes the canary's part of that number.
func CanaryBudget(budget *structpb.Struct, pods, stable int32) *structpb.Struct {
	least := wire.Int(budget, "spec", "minAvailable")
	if least == 0 || stable == 0 { // It is a percentage, or not set.
		return budget
	}
	// Rounding down keeps a drain possible, but must not let it take all of several pods at once.
	part := max(least*int64(pods)/int64(stable), min(int64(pods)-1, 1))
	return wire.With(budget, structpb.NewNumberValue(float64(part)), "spec", "minAvailable")
}
