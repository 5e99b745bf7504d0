package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// whyUnshareable says why a stable Service could not reach the canary's pods if they joined it, or returns "".
func (s *snapshot) whyUnshareable(canary *build.Canary) string {
	template := canary.Shared.Typed.(*appsv1.Deployment).Spec.Template //nolint:forcetypeassert // Only a Deployment has a canary.
	var wanted, stable []intstr.IntOrString
	for _, o := range canary.Services {
		if service, ok := o.Typed.(*corev1.Service); ok {
			wanted = append(wanted, targetPorts(&service.Spec)...)
		}
	}
	var unserved string
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		obj := s.objects[key]
		if kinds.Of(obj) != kinds.Service || s.isCanary(key) || processOf(obj) != "" {
			continue
		}
		var spec corev1.ServiceSpec
		wire.Read(wire.Get(obj, "spec"), &spec)
		if !labels.SelectorFromSet(spec.Selector).Matches(labels.Set(template.Labels)) {
			return live.Describe(obj) + " selects by a label that the new pods lack"
		}
		for _, target := range targetPorts(&spec) {
			if stable = append(stable, target); unserved == "" && !slices.Contains(wanted, target) && !hasPort(&template.Spec, target) {
				unserved = fmt.Sprintf("%s sends to the port %s, which the new pods have moved", live.Describe(obj), target.String())
			}
		}
	}
	// A release that only removes a port means its requests to fail.
	if !slices.ContainsFunc(wanted, func(target intstr.IntOrString) bool { return !slices.Contains(stable, target) }) {
		return ""
	}
	return unserved
}

func targetPorts(spec *corev1.ServiceSpec) (targets []intstr.IntOrString) {
	for _, port := range spec.Ports {
		targets = append(targets, cmp.Or(port.TargetPort, intstr.FromInt32(port.Port)))
	}
	return targets
}

func hasPort(pod *corev1.PodSpec, target intstr.IntOrString) bool {
	return slices.ContainsFunc(slices.Concat(pod.Containers, pod.InitContainers), func(container corev1.Container) bool {
		return slices.ContainsFunc(container.Ports, func(port corev1.ContainerPort) bool {
			return target == intstr.FromInt32(port.ContainerPort) || target == intstr.FromString(port.Name)
		})
	})
}
