package v1beta1

import (
	"net/netip"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

const needPorts = "a Service needs a port: set port or ports on the App, or ports on the Service"

func (c *checker) services(path *field.Path, s *AppSpec) {
	names := map[string]bool{}
	main := ptr.Deref(s.Service, Service{})
	c.service(path.Child("service"), &main, s)
	// A platform's defaults may hold a service block for every App, so only a clear wish is an error.
	wanted := ptr.Deref(main.Enabled, main.Name != "" || exposed(main.Type))
	c.require(!wanted || s.Composes(&main), path.Child("service", "ports"), needPorts)
	for i := range s.ExtraServices {
		service, at := &s.ExtraServices[i], path.Child("extraServices").Index(i)
		c.require(service.Name != "", at.Child("name"), "give the Service a name")
		c.unique(at.Child("name"), service.Name, names)
		c.require(!ptr.Deref(service.Enabled, true) || s.Composes(service), at.Child("ports"), needPorts)
		c.service(at, service, s)
	}
}

func exposed(t corev1.ServiceType) bool {
	return t == corev1.ServiceTypeNodePort || t == corev1.ServiceTypeLoadBalancer
}

func (c *checker) service(path *field.Path, service *Service, s *AppSpec) {
	c.format(path.Child("name"), service.Name, validation.IsDNS1035Label)
	c.metadata(path, service.Metadata)
	oneOf(c, path.Child("type"), service.Type, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer)
	oneOf(c, path.Child("sessionAffinity"), service.SessionAffinity, corev1.ServiceAffinityNone, corev1.ServiceAffinityClientIP)
	oneOf(c, path.Child("externalTrafficPolicy"), service.ExternalTrafficPolicy, "Cluster", "Local")
	oneOf(c, path.Child("internalTrafficPolicy"), ptr.Deref(service.InternalTrafficPolicy, ""), "Cluster", "Local")
	c.forbid(service.IsHeadless() && exposed(service.Type), path.Child("type"), "a headless Service must be of type ClusterIP")
	c.forbid(service.Headless && service.ClusterIP != "" && service.ClusterIP != corev1.ClusterIPNone, path.Child("clusterIP"), "a headless Service has no address: remove it")

	for key, value := range service.Selector {
		if own, ok := s.podLabels()[key]; !ok || own != value {
			c.add(field.Invalid(path.Child("selector").Key(key), value, "the App's pods lack this label: add it to pod.labels"))
		}
	}
	byExpressionsAlone := len(s.SelectorExpressions) > 0 && len(s.SelectorLabels) == 0
	c.require(!byExpressionsAlone || len(service.Selector) > 0 || !s.Composes(service), path.Child("selector"), "a Service cannot select by selectorExpressions")

	c.most(path.Child("ports"), len(service.Ports), maxPodItems)
	names, numbers := map[string]bool{}, map[string]bool{}
	for i, port := range service.Ports {
		at := path.Child("ports").Index(i)
		c.port(at.Child("port"), port.Port)
		c.portIdentity(at, port.Port, port.Protocol, numbers)
		c.format(at.Child("name"), port.Name, validation.IsDNS1123Label)
		c.unique(at.Child("name"), port.Name, names)
		if port.TargetPort != (intstr.IntOrString{}) {
			c.portReference(at.Child("targetPort"), &port.TargetPort)
		}
		if port.NodePort != 0 {
			c.port(at.Child("nodePort"), port.NodePort)
			c.forbid(!exposed(service.Type), at.Child("nodePort"), "only the types NodePort and LoadBalancer have one: set type, or remove it")
		}
	}
}

func (c *checker) portReference(path *field.Path, port *intstr.IntOrString) {
	switch {
	case port == nil:
	case port.Type == intstr.Int:
		c.port(path, port.IntVal)
	default:
		c.format(path, port.StrVal, validation.IsValidPortName)
	}
}

func (c *checker) routes(path *field.Path, s *AppSpec) {
	if s.Routing != nil {
		c.routing(path.Child("routing"), s.Routing)
	}
	for i := range s.Routes {
		route, at := &s.Routes[i], path.Child("routes").Index(i)
		c.format(at.Child("host"), route.Host, hostProblems)
		if route.Path != "" && !strings.HasPrefix(route.Path, "/") {
			c.add(field.Invalid(at.Child("path"), route.Path, "must start with /"))
		}
		oneOf(c, at.Child("pathType"), route.PathType, networkingv1.PathTypePrefix, networkingv1.PathTypeExact, networkingv1.PathTypeImplementationSpecific)
		c.format(at.Child("name"), route.Name, validation.IsDNS1123Subdomain)
		c.format(at.Child("tls", "secretName"), ptr.Deref(route.TLS, RouteTLS{}).SecretName, validation.IsDNS1123Subdomain)
		c.routing(at, &route.Routing)
	}
}

func hostProblems(host string) []string {
	if _, err := netip.ParseAddr(host); err == nil {
		return []string{"must be a DNS name, not an address"}
	}
	if strings.HasPrefix(host, "*") {
		return validation.IsWildcardDNS1123Subdomain(host)
	}
	return validation.IsDNS1123Subdomain(host)
}

func (c *checker) routing(path *field.Path, r *Routing) {
	c.metadata(path, r.Metadata)
	c.format(path.Child("ingressClassName"), ptr.Deref(r.IngressClassName, ""), validation.IsDNS1123Subdomain)
	if r.Gateway == nil {
		return
	}
	at := path.Child("gateway")
	c.forbid(r.IngressClassName != nil, at, "set gateway or ingressClassName, not both")
	c.require(r.Gateway.Name != "", at.Child("name"), "name the Gateway")
	c.format(at.Child("name"), r.Gateway.Name, validation.IsDNS1123Subdomain)
	c.format(at.Child("namespace"), r.Gateway.Namespace, validation.IsDNS1123Label)
	c.format(at.Child("sectionName"), r.Gateway.SectionName, validation.IsDNS1123Subdomain)
}

func (c *checker) networkPolicy(path *field.Path, p *NetworkPolicy) {
	if p == nil {
		return
	}
	c.namedMetadata(path, p.NamedMetadata)
	for i, policyType := range p.PolicyTypes {
		oneOf(c, path.Child("policyTypes").Index(i), policyType, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
}

var prometheusDuration = regexp.MustCompile(`^([0-9]+(y|w|d|h|m|s|ms))+$`)

func (c *checker) monitoring(path *field.Path, s *AppSpec) {
	m := s.Monitoring
	if m == nil {
		return
	}
	c.namedMetadata(path, m.NamedMetadata)
	c.portReference(path.Child("port"), m.Port)
	oneOf(c, path.Child("scheme"), m.Scheme, "http", "https")
	for name, duration := range map[string]string{"interval": m.Interval, "scrapeTimeout": m.ScrapeTimeout} {
		if duration != "" && !prometheusDuration.MatchString(duration) {
			c.add(field.Invalid(path.Child(name), duration, "must be a duration, such as 30s or 1m"))
		}
	}
}
