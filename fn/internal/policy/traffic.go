package policy

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// ingressClassAnnotation predates ingressClassName, and controllers still obey it.
const ingressClassAnnotation = "kubernetes.io/ingress.class"

func (c *checker) service(service *corev1.ServiceSpec) {
	if len(service.ExternalIPs) > 0 && !c.AllowExternalIPs {
		c.report(v1beta1.RuleAllowExternalIPs, "sets externalIPs: remove them, or ask for policy.allowExternalIPs in the Composition")
	}
	kind := cmp.Or(service.Type, corev1.ServiceTypeClusterIP)
	if c.AllowedServiceTypes != nil && !slices.Contains(c.AllowedServiceTypes, kind) {
		c.report(v1beta1.RuleAllowedServiceTypes, "has type %s: %s", kind, choose(c.AllowedServiceTypes))
	}
}

// ForbidsServiceType reports whether a policy would refuse a Service for its type.
func ForbidsServiceType(p *v1beta1.Policy, kind corev1.ServiceType) bool {
	isEnforced := p != nil && p.AllowedServiceTypes != nil && !slices.Contains(p.WarnOnly, v1beta1.RuleAllowedServiceTypes)
	return isEnforced && !slices.Contains(p.AllowedServiceTypes, kind)
}

func (c *checker) ingress(ingress *networkingv1.Ingress) {
	for _, rule := range ingress.Spec.Rules {
		c.host(rule.Host)
	}
	for _, tls := range ingress.Spec.TLS {
		for _, host := range tls.Hosts {
			c.host(host)
		}
	}
	if ingress.Spec.DefaultBackend != nil {
		c.host("")
	}

	annotated, isAnnotated := ingress.Annotations[ingressClassAnnotation]
	if isAnnotated {
		c.ingressClass(annotated)
	}
	if class := ingress.Spec.IngressClassName; class != nil {
		c.ingressClass(*class)
	} else if !isAnnotated {
		c.ingressClass("")
	}
}

func (c *checker) ingressClass(class string) {
	switch {
	case allows(c.AllowedIngressClasses, class, matchesGlob):
	case class == "":
		c.report(v1beta1.RuleAllowedIngressClasses, "names no class: %s", choose(c.AllowedIngressClasses))
	default:
		c.report(v1beta1.RuleAllowedIngressClasses, "has class %q: %s", class, choose(c.AllowedIngressClasses))
	}
}

func (c *checker) httpRoute(route *gatewayv1.HTTPRoute) {
	if len(route.Spec.Hostnames) == 0 {
		c.host("")
	}
	for _, host := range route.Spec.Hostnames {
		c.host(string(host))
	}

	inNamespace := func(entry, gateway string) bool {
		if !strings.Contains(entry, "/") {
			entry = route.Namespace + "/" + entry
		}
		return matchesGlob(entry, gateway)
	}
	for _, parent := range route.Spec.ParentRefs {
		namespace := route.Namespace
		if parent.Namespace != nil {
			namespace = string(*parent.Namespace)
		}
		if name := namespace + "/" + string(parent.Name); !allows(c.AllowedGateways, name, inNamespace) {
			c.report(v1beta1.RuleAllowedGateways, "attaches to gateway %q: %s", name, choose(c.AllowedGateways))
		}
	}
}

func (c *checker) host(host string) {
	switch {
	case allows(c.AllowedHosts, host, matchesGlob):
	case host == "":
		c.report(v1beta1.RuleAllowedHosts, "has a route for every host: %s", choose(c.AllowedHosts))
	default:
		c.report(v1beta1.RuleAllowedHosts, "serves host %q: %s", host, choose(c.AllowedHosts))
	}
}
