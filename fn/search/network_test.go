package search_test

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

const (
	// realGateway is the only one that exists. A route for any other gets no status.
	realGateway = "edge"
	// routeDelay is how long a controller takes to notice a route.
	routeDelay instant = 1
)

func (o *object) hasController() bool {
	return o.kind == "Ingress" || slices.ContainsFunc(o.routeSpec.ParentRefs, func(p gatewayv1.ParentReference) bool { return p.Name == realGateway })
}

func (w *world) controlRoute(o *object) {
	switch {
	case !o.hasController() || o.accepted == o.generation:
	case w.now < o.written+routeDelay:
		w.wakeAt(o.written + routeDelay)
	default:
		o.accepted = o.generation
		if o.kind == "HTTPRoute" {
			w.statusChanged(o)
		}
	}
}

// routeStatus keeps the last report of a gateway that the route has left, as gateways do.
func routeStatus(o *object) tree {
	accepted := condition{kind: "Accepted", status: "True", reason: "Accepted", changed: o.statusWritten, generation: o.accepted}
	resolved := accepted
	resolved.kind, resolved.reason = "ResolvedRefs", "ResolvedRefs"
	return tree{"parents": []any{tree{"parentRef": tree{"name": realGateway}, "conditions": []any{accepted.tree(), resolved.tree()}}}}
}

// A backend is a port of a Service, by its number or its name.
type backend struct {
	service string
	port    intstr.IntOrString
}

// backends returns where a route sends requests that have no special header. One that is not in effect sends none.
func (o *object) backends() (all []backend) {
	if o.accepted == 0 || !o.hasController() {
		return nil
	}
	for _, rule := range o.ingressSpec.Rules {
		for _, path := range rule.HTTP.Paths {
			service := path.Backend.Service
			if service.Port.Name != "" {
				all = append(all, backend{service.Name, intstr.FromString(service.Port.Name)})
			} else {
				all = append(all, backend{service.Name, intstr.FromInt32(service.Port.Number)})
			}
		}
	}
	for _, rule := range o.routeSpec.Rules {
		for _, ref := range rule.BackendRefs {
			if ptr.Deref(ref.Weight, 1) > 0 {
				all = append(all, backend{string(ref.Name), intstr.FromInt32(*ref.Port)})
			}
		}
	}
	return all
}

// reaches reports whether one of a backend's endpoints is a good pod that listens there.
func (w *world) reaches(b backend) bool {
	service := w.find("Service", b.service)
	if service == nil {
		return false
	}
	i := slices.IndexFunc(service.serviceSpec.Ports, func(p corev1.ServicePort) bool {
		return b.port == intstr.FromInt32(p.Port) || b.port == intstr.FromString(p.Name)
	})
	selector := labels.SelectorFromValidatedSet(service.serviceSpec.Selector)
	return i >= 0 && slices.ContainsFunc(w.pods(), func(p livePod) bool {
		answers := p.isGood() || p.behaviour == flapping
		return p.ready() && answers && selector.Matches(labels.Set(p.Labels)) && slices.Contains(p.listens, p.targetOf(service.serviceSpec.Ports[i]))
	})
}

func (t *template) targetOf(port corev1.ServicePort) int32 {
	for _, declared := range t.Spec.Containers[0].Ports {
		if port.TargetPort == intstr.FromString(declared.Name) {
			return declared.ContainerPort
		}
	}
	if port.TargetPort == (intstr.IntOrString{}) {
		return port.Port
	}
	return port.TargetPort.IntVal
}

// servicePorts counts the ports of the App's Service, and those of them that work.
func (w *world) servicePorts() (all, working int) {
	if service := w.find("Service", appName); service != nil {
		for _, port := range service.serviceSpec.Ports {
			if all++; w.reaches(backend{appName, intstr.FromInt32(port.Port)}) {
				working++
			}
		}
	}
	return all, working
}

// routeBackends returns those of the App's only host.
func (w *world) routeBackends() (all []backend) {
	for _, o := range w.objects {
		all = append(all, o.backends()...)
	}
	return all
}
