package build

import (
	"fmt"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) autoscaler(pods *podSet) {
	own := pods.workload.Autoscaling
	if own == nil || own.External {
		return
	}
	workload := pods.workload
	spec := autoscalingv2.HorizontalPodAutoscalerSpec{
		ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: workload.APIVersion, Kind: workload.Kind, Name: workload.Name()},
		MinReplicas:    own.MinReplicas, MaxReplicas: *own.MaxReplicas, Behavior: own.Behavior,
	}
	if own.CPUPercent != nil {
		spec.Metrics = append(spec.Metrics, utilization(corev1.ResourceCPU, own.CPUPercent))
	}
	if own.MemoryPercent != nil {
		spec.Metrics = append(spec.Metrics, utilization(corev1.ResourceMemory, own.MemoryPercent))
	}
	spec.Metrics = append(spec.Metrics, own.Metrics...)
	b.checkRequests(pods, spec.Metrics)
	b.add(Object{
		TypeMeta: typeOf(kinds.Autoscaler), Key: pods.key("autoscaler"), Role: Running,
		Typed: &autoscalingv2.HorizontalPodAutoscaler{Spec: spec}, WantedName: pods.nameOr(own.Name),
	}, own.Metadata)
}

func utilization(name corev1.ResourceName, percent *int32) autoscalingv2.MetricSpec {
	return autoscalingv2.MetricSpec{Type: autoscalingv2.ResourceMetricSourceType, Resource: &autoscalingv2.ResourceMetricSource{
		Name: name, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: percent},
	}}
}

func (b *builder) checkRequests(pods *podSet, metrics []autoscalingv2.MetricSpec) {
	if len(metrics) == 0 { // Kubernetes then targets the CPU.
		b.checkRequest(pods, corev1.ResourceCPU, "")
	}
	for _, metric := range metrics {
		if m := metric.Resource; m != nil && m.Target.AverageUtilization != nil {
			b.checkRequest(pods, m.Name, "")
		}
		if m := metric.ContainerResource; m != nil && m.Target.AverageUtilization != nil {
			b.checkRequest(pods, m.Name, m.Container)
		}
	}
}

// checkRequest looks at one container, or at all if only is empty.
func (b *builder) checkRequest(pods *podSet, name corev1.ResourceName, only string) {
	requests := func(r *corev1.ResourceRequirements) bool {
		request, limit := r.Requests[name], r.Limits[name] // A limit is the default of its request.
		return !request.IsZero() || !limit.IsZero()
	}
	if shared := pods.pod.Resources; only == "" && shared != nil && requests(shared) {
		return
	}
	for _, container := range pods.serving() {
		if (only == "" || only == container.Name) && !requests(&container.Resources) {
			b.warnOf(pods, v1beta1.ReasonMissingResourceRequest, fmt.Sprintf(
				"autoscaling targets a percentage of the %s request, and container %q has neither request nor limit: set resources.requests.%[1]s", name, container.Name))
		}
	}
}
