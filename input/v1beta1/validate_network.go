package v1beta1

import (
	"math"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"
	"k8s.io/utils/ptr"
)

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
		c.routeProcess(at.Child("process"), route, s)
		c.routing(at, &route.Routing)
		served := &route.Routing
		if served.Gateway == nil && served.IngressClassName == nil && s.Routing != nil {
			served = s.Routing
		}
		c.require(ptr.Deref(served.IngressClassName, "unset") != "", at.Child("ingressClassName"), "name a class, or remove the field")
		c.routePath(at.Child("path"), route, served.Gateway != nil)
	}
}

var gatewayPath = regexp.MustCompile(`^([-A-Za-z0-9/._~!$&'()*+,;=:@]|%[0-9a-fA-F]{2})*$`)

func (c *checker) routePath(path *field.Path, route *Route, byGateway bool) {
	if route.PathType == networkingv1.PathTypeImplementationSpecific {
		return
	}
	holds := func(part string) bool { return strings.Contains(route.Path, part) }
	odd := slices.ContainsFunc([]string{"//", "/./", "/../", "%2f", "%2F"}, holds) ||
		strings.HasSuffix(route.Path, "/.") || strings.HasSuffix(route.Path, "/..")
	c.invalid(odd, path, route.Path, "must be a clean path, without //, %2F, or . and .. as parts")
	if byGateway {
		c.invalid(!gatewayPath.MatchString(route.Path), path, route.Path, "a gateway takes only the characters of a URL's path, and no regular expression")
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

var prometheusDuration = regexp.MustCompile(`^([0-9]+y)?([0-9]+w)?([0-9]+d)?([0-9]+h)?([0-9]+m)?([0-9]+s)?([0-9]+ms)?$`)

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
			c.add(field.Invalid(path.Child(name), duration, "must be a duration, such as 30s or 1m30s"))
		}
	}
}

func (c *checker) networkPolicy(path *field.Path, p *NetworkPolicy) {
	if p == nil {
		return
	}
	c.namedMetadata(path, p.NamedMetadata)
	c.most(path.Child("policyTypes"), len(p.PolicyTypes), 2)
	for i, policyType := range p.PolicyTypes {
		chosen(c, path.Child("policyTypes").Index(i), policyType, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
	for i, rule := range p.Ingress {
		c.policyPorts(path.Child("ingress").Index(i).Child("ports"), rule.Ports)
		c.peers(path.Child("ingress").Index(i).Child("from"), rule.From)
	}
	for i, rule := range p.Egress {
		c.policyPorts(path.Child("egress").Index(i).Child("ports"), rule.Ports)
		c.peers(path.Child("egress").Index(i).Child("to"), rule.To)
	}
}

func (c *checker) policyPorts(path *field.Path, ports []networkingv1.NetworkPolicyPort) {
	for i, port := range ports {
		at := path.Index(i)
		chosenIfSet(c, at.Child("protocol"), port.Protocol, corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
		c.portReference(at.Child("port"), port.Port)
		if port.Port != nil && port.Port.Type == intstr.Int {
			between(c, at.Child("endPort"), port.EndPort, port.Port.IntVal, math.MaxUint16)
		} else {
			c.forbid(port.EndPort != nil, at.Child("endPort"), "a range needs a number in port")
		}
	}
}

func (c *checker) peers(path *field.Path, peers []networkingv1.NetworkPolicyPeer) {
	for i, peer := range peers {
		at := path.Index(i)
		c.require((peer.IPBlock != nil) != (peer.PodSelector != nil || peer.NamespaceSelector != nil), at,
			"set either ipBlock, or podSelector and namespaceSelector")
		c.labelSelector(at.Child("podSelector"), peer.PodSelector)
		c.labelSelector(at.Child("namespaceSelector"), peer.NamespaceSelector)
		if peer.IPBlock != nil {
			c.ipBlock(at.Child("ipBlock"), peer.IPBlock)
		}
	}
}

func (c *checker) ipBlock(path *field.Path, block *networkingv1.IPBlock) {
	whole := c.network(path.Child("cidr"), block.CIDR)
	for i, except := range block.Except {
		at := path.Child("except").Index(i)
		if part := c.network(at, except); whole != nil && part != nil {
			wholeBits, _ := whole.Mask.Size()
			partBits, _ := part.Mask.Size()
			c.invalid(!whole.Contains(part.IP) || partBits <= wholeBits, at, except, "must be a part of cidr")
		}
	}
}

// address is as lenient as the API server, which takes leading zeros.
func (c *checker) address(path *field.Path, text string) {
	c.invalid(netutils.ParseIPSloppy(text) == nil, path, text, "must be an IP address, such as 10.0.0.1")
}

// network returns nil for a text that is none.
func (c *checker) network(path *field.Path, text string) *net.IPNet {
	_, network, err := netutils.ParseCIDRSloppy(text)
	c.invalid(err != nil, path, text, "must be a network, such as 10.0.0.0/8, or 10.0.0.1/32 for one address")
	return network
}
