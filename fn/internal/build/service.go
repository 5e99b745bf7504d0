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

// service adds one for the App's own pods.
func (b *builder) service(key, name string, own *v1beta1.Service, written *structpb.Struct) *corev1.Service {
	service := newService(own, b.Selector.MatchLabels, b.pod.Spec.Containers[0].Ports)
	b.addService(Object{Key: key, Typed: service, WantedName: name}, own, written)
	b.Services = append(b.Services, service)
	b.InternalURL = cmp.Or(b.InternalURL, internalURL(service))
	return service
}

// servicesOfProcesses adds those ahead of their Deployments, since routes need them.
func (b *builder) servicesOfProcesses() {
	for i := range b.Spec.Processes {
		process := &b.Spec.Processes[i]
		if !process.HasService() {
			continue
		}
		service := newService(process.Service, b.processSelector(process.Name), process.ContainerPorts())
		b.addService(Object{
			Key: "service-process-" + process.Name, Typed: service, WantedName: cmp.Or(process.Service.Name, serviceName(b.stem+"-"+process.Name)),
		}, process.Service, wire.Object(wire.List(b.written, "processes")[i].GetStructValue(), "service"))
		if b.processServices == nil {
			b.processServices = map[string]*corev1.Service{}
		}
		b.processServices[process.Name] = service
	}
}

func (b *builder) addService(o Object, own *v1beta1.Service, written *structpb.Struct) {
	o.TypeMeta = typeOf(kinds.Service)
	wire.KeepZeros[corev1.ServiceSpec](wire.Object(b.add(o, own.Metadata).Body, "spec"), written)
}

// newService takes the selector and the ports of the pods where the spec has none of its own.
func newService(own *v1beta1.Service, selector map[string]string, ports []corev1.ContainerPort) *corev1.Service {
	service := &corev1.Service{Spec: convert[corev1.ServiceSpec](own)}
	spec := &service.Spec
	if own.Headless {
		spec.ClusterIP = corev1.ClusterIPNone
	}
	if len(spec.Selector) == 0 {
		spec.Selector = selector
	}
	if own.Ports == nil {
		for _, port := range ports {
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
