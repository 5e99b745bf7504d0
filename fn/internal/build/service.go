package build

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func (b *builder) services() {
	if main := cmp.Or(b.Spec.Service, &v1beta1.Service{}); b.Spec.Composes(main) {
		b.service("service", cmp.Or(main.Name, serviceName(b.stem)), main, wire.Object(b.written, "service"))
	}
	written := wire.List(b.written, "extraServices")
	for i := range b.Spec.ExtraServices {
		if extra := &b.Spec.ExtraServices[i]; b.Spec.Composes(extra) {
			b.service("extra-service-"+extra.Name, extra.Name, extra, written[i].GetStructValue())
		}
	}
}

func (b *builder) service(key, name string, own *v1beta1.Service, written *structpb.Struct) *corev1.Service {
	service := &corev1.Service{Spec: convert[corev1.ServiceSpec](own)}
	spec := &service.Spec
	if own.Headless {
		spec.ClusterIP = corev1.ClusterIPNone
	}
	if len(spec.Selector) == 0 {
		spec.Selector = b.Selector.MatchLabels
	}
	if own.Ports == nil {
		for _, port := range b.pod.Spec.Containers[0].Ports {
			spec.Ports = append(spec.Ports, corev1.ServicePort{
				Name: port.Name, Protocol: port.Protocol, Port: port.ContainerPort, TargetPort: intstr.FromInt32(port.ContainerPort),
			})
		}
	}
	// Kubernetes wants names once there are several ports.
	for i := range spec.Ports {
		if port := &spec.Ports[i]; port.Name == "" && len(spec.Ports) > 1 {
			port.Name = fmt.Sprintf("%s-%d", strings.ToLower(string(cmp.Or(port.Protocol, corev1.ProtocolTCP))), port.Port)
			for taken(spec.Ports, i) {
				port.Name += "-2"
			}
		}
	}

	o := b.add(Object{TypeMeta: typeOf(kinds.Service), Key: key, Typed: service, WantedName: name}, own.Metadata)
	wire.KeepZeros[corev1.ServiceSpec](wire.Object(o.Body, "spec"), written)
	b.Services = append(b.Services, service)
	b.InternalURL = cmp.Or(b.InternalURL, internalURL(service))
	return service
}

// taken reports whether another port has the name of the one at i.
func taken(ports []corev1.ServicePort, i int) bool {
	same := func(p corev1.ServicePort) bool { return p.Name == ports[i].Name }
	return slices.ContainsFunc(ports[:i], same) || slices.ContainsFunc(ports[i+1:], same)
}

func internalURL(service *corev1.Service) string {
	for _, port := range service.Spec.Ports {
		if cmp.Or(port.Protocol, corev1.ProtocolTCP) != corev1.ProtocolTCP {
			continue
		}
		scheme, number := "http", port.Port
		if number == 443 || cmp.Or(ptr.Deref(port.AppProtocol, ""), port.Name) == "https" {
			scheme = "https"
		}
		if service.Spec.ClusterIP == corev1.ClusterIPNone { // No proxy maps the port.
			number = cmp.Or(port.TargetPort.IntVal, number)
		}
		// Only a local render has no namespace.
		host := strings.TrimSuffix(service.Name+"."+service.Namespace+".svc", "..svc")
		return fmt.Sprintf("%s://%s:%d", scheme, host, number)
	}
	return ""
}
