package app

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// published is what later steps find in the pipeline's context.
type published struct {
	Name      string            `json:"name"`
	Namespace string            `json:"namespace,omitempty"`
	Kind      string            `json:"kind"`
	Selector  map[string]string `json:"selector,omitempty"`
	Ready     bool              `json:"ready"`
	// ServiceName and Ports are those of the first Service.
	ServiceName string               `json:"serviceName,omitempty"`
	Ports       []corev1.ServicePort `json:"ports,omitempty"`
	URL         string               `json:"url,omitempty"`
	InternalURL string               `json:"internalURL,omitempty"`
	// Keys lists the step's resources in the desired state.
	Keys []string `json:"keys,omitempty"`
	// Kept says, by key, why an object stays as it is for now.
	Kept map[string]string `json:"kept,omitempty"`
}

func (r *reporter) publish(v *version, ready bool) {
	p := published{
		Name: v.Workload().Name(), Namespace: r.s.namespace, Kind: v.Workload().Kind, Ready: ready,
		URL: r.out.url(v), InternalURL: v.InternalURL, Keys: slices.Sorted(maps.Keys(r.out.items)),
	}
	for key, it := range r.out.items {
		if it.kept != "" {
			if p.Kept == nil {
				p.Kept = map[string]string{}
			}
			p.Kept[key] = it.kept
		}
	}
	if v.Selector != nil {
		p.Selector = v.Selector.MatchLabels
	}
	if len(v.Services) > 0 {
		p.ServiceName, p.Ports = v.Services[0].Name, v.Services[0].Spec.Ports
	}
	r.call.SetContext(r.step.ContextKey("workload"), wire.EncodeValue(p))
}
