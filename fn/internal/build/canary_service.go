package build

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/kinds"
)

func (b *builder) isBehindGateway(service *corev1.Service) bool {
	return slices.ContainsFunc(b.Objects, func(o *Object) bool {
		return kinds.Of(o.Body) == kinds.HTTPRoute && slices.Contains(kinds.Uses(o.Body), kinds.Ref{Kind: kinds.Service.Name, Name: service.Name})
	})
}

// canaryService returns the counterpart of a Service. Behind a gateway it has all that tells the gateway how to reach
// the pods, but nothing that only one Service can have: an address, a DNS name or a load balancer.
func (b *builder) canaryService(stable *corev1.Service) *corev1.Service {
	service := &corev1.Service{Spec: corev1.ServiceSpec{
		Selector: b.canarySelector(), Ports: slices.Clone(stable.Spec.Ports), SessionAffinity: stable.Spec.SessionAffinity,
		SessionAffinityConfig: stable.Spec.SessionAffinityConfig, IPFamilies: stable.Spec.IPFamilies, IPFamilyPolicy: stable.Spec.IPFamilyPolicy,
	}}
	spec := &service.Spec
	if stable.Spec.ClusterIP == corev1.ClusterIPNone {
		spec.ClusterIP = corev1.ClusterIPNone
	}
	for i := range spec.Ports {
		spec.Ports[i].NodePort = 0
	}
	if !b.isBehindGateway(stable) {
		return service
	}
	service.Annotations = maps.Clone(stable.Annotations)
	maps.DeleteFunc(service.Annotations, claimsName)
	spec.TrafficDistribution, spec.PublishNotReadyAddresses = stable.Spec.TrafficDistribution, stable.Spec.PublishNotReadyAddresses
	if hasNodePorts(&stable.Spec) && !b.NoNodePorts { // A gateway outside the cluster may send to them.
		spec.Type, spec.ExternalTrafficPolicy = corev1.ServiceTypeNodePort, stable.Spec.ExternalTrafficPolicy
	}
	return service
}

func hasNodePorts(spec *corev1.ServiceSpec) bool {
	allocates := spec.AllocateLoadBalancerNodePorts == nil || *spec.AllocateLoadBalancerNodePorts
	return spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer && allocates
}

// claimingWords are in the keys of the annotations with which a Service gets a name, an address or a Secret of its own.
var claimingWords = []string{
	"external-dns", "hostname", "load-balancer", "loadbalancer", "metallb", "lbipam", "tailscale.com/", "serving-cert",
	"getambassador.io/config", "consul.hashicorp.com/service-name",
}

func claimsName(key, value string) bool {
	namesEndpointGroup := key == "cloud.google.com/neg" && strings.Contains(value, `"name"`)
	return namesEndpointGroup || slices.ContainsFunc(claimingWords, func(word string) bool { return strings.Contains(strings.ToLower(key), word) })
}
