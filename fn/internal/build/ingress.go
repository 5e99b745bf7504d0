package build

import (
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/fn/kinds"
)

func (b *builder) ingress(group *routeGroup) {
	spec := networkingv1.IngressSpec{IngressClassName: group.IngressClassName}
	for i := range group.routes {
		addRule(&spec, &group.routes[i])
		addCertificate(&spec, &group.routes[i])
	}
	b.add(Object{
		TypeMeta: typeOf(kinds.Ingress), Key: group.key, Typed: &networkingv1.Ingress{Spec: spec}, WantedName: group.name,
	}, group.Metadata)
}

func addRule(spec *networkingv1.IngressSpec, r *route) {
	i := slices.IndexFunc(spec.Rules, func(rule networkingv1.IngressRule) bool { return rule.Host == r.Host })
	if i < 0 {
		i, spec.Rules = len(spec.Rules), append(spec.Rules, networkingv1.IngressRule{Host: r.Host})
		spec.Rules[i].HTTP = &networkingv1.HTTPIngressRuleValue{}
	}
	port := networkingv1.ServiceBackendPort{Number: r.portNumber}
	if r.Port != nil && r.Port.Type == intstr.String && r.Port.StrVal != "" {
		port = networkingv1.ServiceBackendPort{Name: r.Port.StrVal}
	}
	spec.Rules[i].HTTP.Paths = append(spec.Rules[i].HTTP.Paths, networkingv1.HTTPIngressPath{
		Path: r.Path, PathType: &r.PathType,
		Backend: networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: r.Service, Port: port}},
	})
}

func addCertificate(spec *networkingv1.IngressSpec, r *route) {
	if r.TLS == nil {
		return
	}
	i := slices.IndexFunc(spec.TLS, func(tls networkingv1.IngressTLS) bool { return tls.SecretName == r.TLS.SecretName })
	if i < 0 {
		i, spec.TLS = len(spec.TLS), append(spec.TLS, networkingv1.IngressTLS{SecretName: r.TLS.SecretName})
	}
	if tls := &spec.TLS[i]; r.Host != "" && !slices.Contains(tls.Hosts, r.Host) {
		tls.Hosts = append(tls.Hosts, r.Host)
	}
}
