package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Service is a Service for the App's pods: its metadata, and Kubernetes' ServiceSpec.
type Service struct {
	// Enabled, when false, leaves the Service out.
	Enabled *bool `json:"enabled,omitempty"`

	NamedMetadata `json:",inline"`

	// Type is ClusterIP (the default), NodePort or LoadBalancer.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	Type corev1.ServiceType `json:"type,omitempty"`
	// Headless gives the Service no address of its own: its name resolves to the pods.
	Headless bool `json:"headless,omitempty"`
	// Ports of the Service. Default: those of the main container.
	// +kubebuilder:validation:MaxItems=1000
	Ports []corev1.ServicePort `json:"ports,omitempty" patchMergeKey:"port"`
	// Selector replaces the workload's selector labels. The App's pods must match it.
	Selector map[string]string `json:"selector,omitempty"`
	// ClusterIP asks for a certain address.
	ClusterIP string `json:"clusterIP,omitempty"`
	// ClusterIPs asks for certain addresses, one per IP family.
	ClusterIPs []string `json:"clusterIPs,omitempty"`
	// ExternalIPs are refused unless the platform's policy allows them.
	ExternalIPs []string `json:"externalIPs,omitempty"`
	// SessionAffinity is None or ClientIP.
	// +kubebuilder:validation:Enum=None;ClientIP
	SessionAffinity corev1.ServiceAffinity `json:"sessionAffinity,omitempty"`
	// SessionAffinityConfig sets how long a client sticks to a pod.
	SessionAffinityConfig *corev1.SessionAffinityConfig `json:"sessionAffinityConfig,omitempty"`
	// LoadBalancerIP asks the load balancer for a certain address.
	LoadBalancerIP string `json:"loadBalancerIP,omitempty"`
	// LoadBalancerSourceRanges lists the networks that the load balancer admits.
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
	// LoadBalancerClass picks the load balancer.
	LoadBalancerClass *string `json:"loadBalancerClass,omitempty"`
	// AllocateLoadBalancerNodePorts says whether a LoadBalancer Service gets node ports.
	AllocateLoadBalancerNodePorts *bool `json:"allocateLoadBalancerNodePorts,omitempty"`
	// ExternalTrafficPolicy is Cluster or Local.
	// +kubebuilder:validation:Enum=Cluster;Local
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`
	// InternalTrafficPolicy is Cluster or Local.
	// +kubebuilder:validation:Enum=Cluster;Local
	InternalTrafficPolicy *corev1.ServiceInternalTrafficPolicy `json:"internalTrafficPolicy,omitempty"`
	// HealthCheckNodePort is the node port that a load balancer probes.
	HealthCheckNodePort int32 `json:"healthCheckNodePort,omitempty"`
	// PublishNotReadyAddresses sends traffic to pods that are not ready, too.
	PublishNotReadyAddresses bool `json:"publishNotReadyAddresses,omitempty"`
	// IPFamilies lists IPv4, IPv6 or both.
	IPFamilies []corev1.IPFamily `json:"ipFamilies,omitempty"`
	// IPFamilyPolicy is SingleStack, PreferDualStack or RequireDualStack.
	IPFamilyPolicy *corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	// TrafficDistribution prefers near endpoints.
	TrafficDistribution *string `json:"trafficDistribution,omitempty"`
}

// A Route sends the requests for a host and path to a Service of the App. It
// becomes part of an Ingress, or of an HTTPRoute when a gateway is named.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.service) && has(self.process))",message="set service or process, not both"
type Route struct {
	// Host to serve. It may start with "*.". Default: any.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^(\*\.)?[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Host string `json:"host,omitempty"`
	// Path to serve. Default: /.
	// +kubebuilder:validation:Pattern=`^/`
	Path string `json:"path,omitempty"`
	// PathType is Prefix (the default), Exact or, for an Ingress, ImplementationSpecific.
	// +kubebuilder:validation:Enum=Prefix;Exact;ImplementationSpecific
	PathType networkingv1.PathType `json:"pathType,omitempty"`
	// Service names one of the App's Services. Default: the first.
	Service string `json:"service,omitempty"`
	// Process names a process, whose Service gets the requests instead.
	Process string `json:"process,omitempty"`
	// Port is the name or number of a port of that Service. Default: the first.
	Port *intstr.IntOrString `json:"port,omitempty"`
	// TLS serves the host over HTTPS.
	TLS *RouteTLS `json:"tls,omitempty"`
	// Name of the Ingress or HTTPRoute. Routes with the same name share one
	// object, and so its class, labels and annotations. By default all routes
	// share one Ingress, or one HTTPRoute per host.
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`

	Routing `json:",inline"`
}

// Routing says what serves a route.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.gateway) && has(self.ingressClassName))",message="set gateway or ingressClassName, not both"
type Routing struct {
	// IngressClassName picks the ingress controller.
	IngressClassName *string `json:"ingressClassName,omitempty"`
	// Gateway names a Gateway API gateway, which makes the route an HTTPRoute.
	Gateway *GatewayRef `json:"gateway,omitempty"`

	Metadata `json:",inline"`
}

// GatewayRef names a Gateway.
type GatewayRef struct {
	// Name of the Gateway.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`
	// Namespace of the Gateway. Default: the App's.
	Namespace string `json:"namespace,omitempty"`
	// SectionName picks one listener.
	SectionName string `json:"sectionName,omitempty"`
}

// RouteTLS serves a route over HTTPS.
type RouteTLS struct {
	// SecretName names the Secret with the certificate of an Ingress. Default:
	// the controller's own. A gateway holds its certificates itself.
	SecretName string `json:"secretName,omitempty"`
}

// NetworkPolicy is Kubernetes' NetworkPolicySpec for the App's pods.
//
// +structType=atomic
type NetworkPolicy struct {
	NamedMetadata `json:",inline"`

	// Ingress lists the traffic to admit. With neither ingress nor policyTypes,
	// the pods' declared ports are open to all. An empty list admits nothing.
	Ingress []networkingv1.NetworkPolicyIngressRule `json:"ingress,omitempty"`
	// Egress lists the traffic to let out, of the jobs' pods too. Unset, all may leave. An empty list lets nothing out.
	Egress []networkingv1.NetworkPolicyEgressRule `json:"egress,omitempty"`
	// PolicyTypes lists Ingress, Egress or both. Default: Ingress, and Egress when egress is set.
	// +kubebuilder:validation:items:Enum=Ingress;Egress
	PolicyTypes []networkingv1.PolicyType `json:"policyTypes,omitempty"`
}

// Monitoring has Prometheus scrape the pods.
//
// +structType=atomic
type Monitoring struct {
	NamedMetadata `json:",inline"`

	// Port is the name or number of a container port. Default: the main container's first.
	Port *intstr.IntOrString `json:"port,omitempty"`
	// Path of the metrics. Prometheus' default: /metrics.
	Path string `json:"path,omitempty"`
	// Scheme is http or https.
	// +kubebuilder:validation:Enum=http;https
	Scheme string `json:"scheme,omitempty"`
	// Interval between scrapes, such as 30s.
	// +kubebuilder:validation:Pattern=`^([0-9]+(y|w|d|h|m|s|ms))+$`
	Interval string `json:"interval,omitempty"`
	// ScrapeTimeout limits one scrape, such as 10s.
	// +kubebuilder:validation:Pattern=`^([0-9]+(y|w|d|h|m|s|ms))+$`
	ScrapeTimeout string `json:"scrapeTimeout,omitempty"`
}
