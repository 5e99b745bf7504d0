package live

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// WithReplicas sets the count of a workload whose spec has none. Sending a
// count fights whoever scales it, but dropping one that only we own resets it to 1.
func WithReplicas(desired, existing *structpb.Struct, spec *v1beta1.AppSpec) *structpb.Struct {
	if spec.Replicas != nil || spec.Kind() != v1beta1.KindDeployment && spec.Kind() != v1beta1.KindStatefulSet {
		return desired
	}
	start := firstCount(spec.Autoscaling)
	count := wire.Get(existing, "spec", "replicas")
	switch {
	case existing == nil:
		count = start
	case count == nil || !onlyOurs(existing, "spec", "replicas"):
		count = nil
	case count.GetNumberValue() == 0 && spec.Autoscaling != nil && !spec.Autoscaling.External:
		count = start // An autoscaler leaves a workload at 0 alone.
	case count.GetNumberValue() == 1 && start == nil:
		count = nil
	}
	return wire.With(desired, count, "spec", "replicas")
}

// firstCount is the size of a new workload, or nil for Kubernetes' default.
func firstCount(scaling *v1beta1.Autoscaling) *structpb.Value {
	if scaling == nil || scaling.MinReplicas == nil || *scaling.MinReplicas == 0 && !scaling.External {
		return nil
	}
	return structpb.NewNumberValue(float64(*scaling.MinReplicas))
}

// onlyOurs reports whether a field would go if we stopped sending it. Without managedFields it might.
func onlyOurs(obj *structpb.Struct, path ...string) bool {
	managers := wire.Managers(obj)
	ours := len(managers) == 0
	for _, m := range managers {
		if m.Owns(path...) {
			if !m.IsCrossplane() {
				return false
			}
			ours = true
		}
	}
	return ours
}
