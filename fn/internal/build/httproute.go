package build

import (
	"fmt"
	"reflect"
	"slices"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxHTTPRouteItems is Gateway API's limit on an HTTPRoute's rules, and on its hosts.
const maxHTTPRouteItems = 16

func (b *builder) httpRoute(group *routeGroup) {
	var spec gatewayv1.HTTPRouteSpec
	spec.ParentRefs = []gatewayv1.ParentReference{convert[gatewayv1.ParentReference](group.Gateway)}
	var secure []string
	rulesByHost := map[string][]gatewayv1.HTTPRouteRule{}
	for i := range group.routes {
		r := &group.routes[i]
		if rulesByHost[r.Host] == nil && r.Host != "" {
			spec.Hostnames = append(spec.Hostnames, gatewayv1.Hostname(r.Host))
		}
		rulesByHost[r.Host] = append(rulesByHost[r.Host], b.httpRule(r))
		if r.TLS != nil && r.Host != "" && !slices.Contains(secure, r.Host) {
			secure = append(secure, r.Host)
		}
	}

	first := &group.routes[0]
	spec.Rules = rulesByHost[first.Host]
	for host, rules := range rulesByHost {
		if !reflect.DeepEqual(rules, spec.Rules) || host == "" && len(spec.Hostnames) > 0 {
			b.refuse(field.Forbidden(first.at.Child("name"),
				"an HTTPRoute serves the same paths on all its hosts: give each host's routes a name of their own, or none"))
			break
		}
	}
	if max(len(spec.Rules), len(spec.Hostnames)) > maxHTTPRouteItems {
		b.refuse(field.Forbidden(first.at, fmt.Sprintf("an HTTPRoute takes %d paths and as many hosts: give further routes another name", maxHTTPRouteItems)))
	}
	b.add(Object{
		TypeMeta: typeOf(kinds.HTTPRoute),
		Key:      group.key, Typed: &gatewayv1.HTTPRoute{Spec: spec}, WantedName: group.name, HTTPSHosts: secure,
	}, group.Metadata)
}

func (b *builder) httpRule(r *route) gatewayv1.HTTPRouteRule {
	match := gatewayv1.PathMatchPathPrefix
	switch r.PathType {
	case networkingv1.PathTypeExact:
		match = gatewayv1.PathMatchExact
	case networkingv1.PathTypeImplementationSpecific:
		b.refuse(field.Invalid(r.at.Child("pathType"), r.PathType, "only an Ingress has it: use Prefix or Exact with a gateway"))
	}
	if r.TLS != nil && r.TLS.SecretName != "" {
		b.warn(v1beta1.ReasonUnusedTLSSecret, r.at.Child("tls", "secretName").String()+" has no effect, since a gateway holds its own certificates: remove it")
	}
	var backend gatewayv1.HTTPBackendRef
	backend.Name, backend.Port = gatewayv1.ObjectName(r.Service), new(r.portNumber)
	return gatewayv1.HTTPRouteRule{
		Matches:     []gatewayv1.HTTPRouteMatch{{Path: &gatewayv1.HTTPPathMatch{Type: &match, Value: &r.Path}}},
		BackendRefs: []gatewayv1.HTTPBackendRef{backend},
	}
}
