package diff

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/kubectl/pkg/util"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// compareTargetPorts warns of a Service that names its pods' port by a number which changes: one number cannot reach both old and new pods.
func (ch *change) compareTargetPorts(before, after []*unstructured.Unstructured) {
	for _, is := range after {
		was := findLike(before, is)
		if manifest.KindOf(is) != kinds.Service.GroupKind() || was == nil || !ch.RestartsPods {
			continue
		}
		old, edited := serviceSpec(was), serviceSpec(is)
		for _, port := range old.Ports {
			i := slices.IndexFunc(edited.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port })
			if i < 0 {
				i = slices.IndexFunc(edited.Ports, func(p corev1.ServicePort) bool { return p.Name == port.Name })
			}
			if i < 0 || port.TargetPort.StrVal != "" {
				continue
			}
			if from, to := targetOf(port, nil, nil), targetOf(edited.Ports[i], edited.Selector, after); to != 0 && from != to {
				ch.effect("can lose requests while %s moves from the pods' port %d to %d. To avoid that, first release a name for port %[2]d, "+
					"with that name as the Service's targetPort, and then change only the containerPort", named(is), from, to)
			}
		}
	}
}

func serviceSpec(u *unstructured.Unstructured) (spec corev1.ServiceSpec) {
	_ = manifest.Decode(u.Object["spec"], &spec) // The function or the API server has checked it.
	return spec
}

// targetOf returns the number of the pods' port, or 0 for a name that none of the selected pods has.
func targetOf(port corev1.ServicePort, selector map[string]string, objects []*unstructured.Unstructured) int32 {
	if port.TargetPort.StrVal == "" {
		return cmp.Or(port.TargetPort.IntVal, port.Port)
	}
	for _, u := range objects {
		if !rollsPods(u) || !includes(templateOf(u).Labels, selector) {
			continue
		}
		if number, err := util.LookupContainerPortNumberByName(corev1.Pod{Spec: templateOf(u).Spec}, port.TargetPort.StrVal); err == nil {
			return number
		}
	}
	return 0
}
