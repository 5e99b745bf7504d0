package build

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// podMonitor is the part of the Prometheus Operator's type that an App sets. Its own module links client-go.
type podMonitor struct {
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Selector  *metav1.LabelSelector `json:"selector"`
		Endpoints []metricsEndpoint     `json:"podMetricsEndpoints"`
	} `json:"spec"`
}

type metricsEndpoint struct {
	Port          string `json:"port,omitempty"`
	PortNumber    int32  `json:"portNumber,omitempty"`
	Path          string `json:"path,omitempty"`
	Scheme        string `json:"scheme,omitempty"`
	Interval      string `json:"interval,omitempty"`
	ScrapeTimeout string `json:"scrapeTimeout,omitempty"`
}

func (b *builder) monitor() {
	own := b.Spec.Monitoring
	if own == nil {
		return
	}
	port, ok := b.metricsPort(own.Port)
	if !ok {
		b.refuse(field.Required(specPath.Child("monitoring", "port"), "the main container has no port: name the one to scrape"))
		return
	}
	monitor := &podMonitor{}
	monitor.Spec.Selector = b.Selector
	monitor.Spec.Endpoints = []metricsEndpoint{{
		Port: port.StrVal, PortNumber: port.IntVal, Path: own.Path, Scheme: own.Scheme, Interval: own.Interval, ScrapeTimeout: own.ScrapeTimeout,
	}}
	b.add(Object{
		TypeMeta: kind("monitoring.coreos.com/v1", "PodMonitor"), CRD: "podmonitors.monitoring.coreos.com",
		Key: "monitor", Typed: monitor, WantedName: b.nameOr(own.Name),
	}, own.Metadata)
}

func (b *builder) metricsPort(named *intstr.IntOrString) (port intstr.IntOrString, ok bool) {
	main := b.pod.Spec.Containers[0].Ports
	switch {
	case named == nil && len(main) == 0:
		return port, false
	case named == nil && main[0].Name != "":
		return intstr.FromString(main[0].Name), true
	case named == nil:
		return intstr.FromInt32(main[0].ContainerPort), true
	}
	declares := func(container corev1.Container) bool {
		return slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool {
			return *named == intstr.FromString(p.Name) || *named == intstr.FromInt32(p.ContainerPort)
		})
	}
	// Not an error: a webhook may add the container that has it.
	if !slices.ContainsFunc(b.serving(), declares) {
		b.warn(v1beta1.ReasonUndeclaredMetricsPort, "no container declares monitoring.port "+named.String()+", so Prometheus finds nothing to scrape: add it to ports")
	}
	return *named, true
}
