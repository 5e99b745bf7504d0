package build

import (
	"math"

	"google.golang.org/protobuf/types/known/structpb"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

const (
	// These are the autoscaler's own defaults.
	defaultCPUPercent = 80
	tolerance         = 0.1
)

// BesideCanary returns the body of the App's autoscaler for the time of a canary.
// It keeps the stable pods that an abort needs. shared is the number of the canary's pods that it selects too.
func BesideCanary(autoscaler *structpb.Struct, stable, shared int32) *structpb.Struct {
	var spec autoscalingv2.HorizontalPodAutoscalerSpec
	wire.Read(wire.Get(autoscaler, "spec"), &spec)
	if floor := min(stable, spec.MaxReplicas); floor > ptr.Deref(spec.MinReplicas, 1) {
		spec.MinReplicas = &floor
	}
	if shared > 0 && stable > 0 {
		// It multiplies its ratio by all the pods that it selects, and gives the result to the stable ones alone.
		// Its tolerance does not cover that product, so the targets rise by both.
		raiseTargets(&spec, (1+tolerance)*float64(stable+shared)/float64(stable))
	}
	return wire.With(autoscaler, wire.EncodeValue(spec), "spec")
}

func raiseTargets(spec *autoscalingv2.HorizontalPodAutoscalerSpec, factor float64) {
	if len(spec.Metrics) == 0 {
		spec.Metrics = []autoscalingv2.MetricSpec{utilization(corev1.ResourceCPU, new(int32(defaultCPUPercent)))}
	}
	raise := func(q *resource.Quantity) {
		if q != nil {
			*q = *resource.NewMilliQuantity(int64(math.Ceil(q.AsApproximateFloat64()*1000*factor)), resource.DecimalSI)
		}
	}
	raiseAverage := func(target *autoscalingv2.MetricTarget) {
		if raise(target.AverageValue); target.AverageUtilization != nil {
			*target.AverageUtilization = int32(min(math.Ceil(float64(*target.AverageUtilization)*factor), math.MaxInt32))
		}
	}
	for _, metric := range spec.Metrics {
		switch {
		case metric.Resource != nil:
			raiseAverage(&metric.Resource.Target)
		case metric.ContainerResource != nil:
			raiseAverage(&metric.ContainerResource.Target)
		case metric.Pods != nil:
			raiseAverage(&metric.Pods.Target)
		case metric.Object != nil: // Its average is over the Deployment's own count, which needs no correction.
			raise(metric.Object.Target.Value)
		case metric.External != nil:
			raise(metric.External.Target.Value)
		}
	}
}

// ForCanary returns the body of a canary's own autoscaler, which never takes away the pods that the step needs.
func ForCanary(autoscaler *structpb.Struct, pods int32) *structpb.Struct {
	least := min(int64(pods), wire.Int(autoscaler, "spec", "maxReplicas"))
	return wire.With(autoscaler, structpb.NewNumberValue(float64(least)), "spec", "minReplicas")
}
