package build

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// An UndeclaredPort is a reference to a port by name, without which the pods cannot serve.
type UndeclaredPort struct {
	// Injectable is the name, if a container that a webhook adds could declare it.
	Injectable string
	// Workload runs the pods that would have that container.
	Workload *Object
	Text     string
}

// check looks for what Kubernetes accepts, and what is a mistake all the same.
func (b *builder) check(pods *podSet) {
	for _, container := range slices.Concat(pods.pod.InitContainers, pods.pod.Containers) {
		b.checkQuantities(pods, container.Name, &container.Resources)
		b.checkProbePorts(pods, &container)
	}
	b.checkServicePorts(pods)
	if pods.process == "" {
		b.checkPolicyPorts(pods)
		b.checkSurge()
	}
}

// checkQuantities finds 128m, which is 0.128 bytes.
func (b *builder) checkQuantities(pods *podSet, container string, r *corev1.ResourceRequirements) {
	for _, list := range []corev1.ResourceList{r.Limits, r.Requests} {
		for _, name := range []corev1.ResourceName{corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
			if q := list[name]; q.Sign() > 0 && q.Cmp(*resource.NewQuantity(1<<20, resource.BinarySI)) < 0 {
				b.warnOf(pods, v1beta1.ReasonSuspiciousQuantity, fmt.Sprintf(
					"container %q has %s %s, which is less than 1Mi: write Mi or Gi, since m means thousandths of a byte and no unit means bytes", container, name, &q))
			}
		}
	}
}

func declares(containers []corev1.Container, port intstr.IntOrString) bool {
	return slices.ContainsFunc(containers, func(container corev1.Container) bool {
		return slices.ContainsFunc(container.Ports, func(p corev1.ContainerPort) bool {
			return port == intstr.FromString(p.Name) || port == intstr.FromInt32(p.ContainerPort)
		})
	})
}

// checkProbePorts only warns of a liveness probe or a hook: the kubelet skips those, and the pod serves.
func (b *builder) checkProbePorts(pods *podSet, container *corev1.Container) {
	check := func(user string, needed bool, get *corev1.HTTPGetAction, socket *corev1.TCPSocketAction) {
		var port intstr.IntOrString
		if get != nil {
			port = get.Port
		} else if socket != nil {
			port = socket.Port
		}
		if port.Type != intstr.String || declares([]corev1.Container{*container}, port) {
			return
		}
		text := fmt.Sprintf("%s: the %s of container %q names the port %q, which that container does not declare: add it to its ports, or give a number",
			pods.workload, user, container.Name, port.StrVal)
		if needed {
			b.UndeclaredPorts = append(b.UndeclaredPorts, UndeclaredPort{Text: text})
		} else {
			b.warn(v1beta1.ReasonUndeclaredPort, text)
		}
	}
	probe := func(user string, needed bool, p *corev1.Probe) {
		if p != nil {
			check(user, needed, p.HTTPGet, p.TCPSocket)
		}
	}
	hook := func(user string, h *corev1.LifecycleHandler) {
		if h != nil {
			check(user, false, h.HTTPGet, h.TCPSocket)
		}
	}
	probe("readinessProbe", true, container.ReadinessProbe)
	probe("startupProbe", true, container.StartupProbe)
	probe("livenessProbe", false, container.LivenessProbe)
	if container.Lifecycle != nil {
		hook("postStart hook", container.Lifecycle.PostStart)
		hook("preStop hook", container.Lifecycle.PreStop)
	}
}

func (b *builder) checkServicePorts(pods *podSet) {
	for _, service := range pods.services {
		for _, port := range service.Spec.Ports {
			if target := port.TargetPort; target.Type == intstr.String && target.StrVal != "" && !declares(pods.serving(), target) {
				b.UndeclaredPorts = append(b.UndeclaredPorts, UndeclaredPort{Injectable: target.StrVal, Workload: pods.workload, Text: fmt.Sprintf(
					"Service %s sends port %d to the port %q, which no container declares: give that name in ports, or a number in targetPort",
					service.Name, port.Port, target.StrVal)})
			}
		}
	}
}

func (b *builder) checkPolicyPorts(pods *podSet) {
	if own := b.Spec.NetworkPolicy; own != nil {
		for _, rule := range own.Ingress {
			for _, port := range rule.Ports {
				if port.Port != nil && port.Port.Type == intstr.String && !declares(pods.serving(), *port.Port) && !b.aProcessDeclares(*port.Port) {
					b.warn(v1beta1.ReasonUndeclaredPort, fmt.Sprintf(
						"networkPolicy admits traffic to the port %q, which no container declares: give that name in ports, or a number", port.Port.StrVal))
				}
			}
		}
	}
}

func (b *builder) aProcessDeclares(port intstr.IntOrString) bool {
	return slices.ContainsFunc(b.Spec.Processes, func(p v1beta1.AppProcess) bool {
		own := podSet{pod: &corev1.PodSpec{InitContainers: p.InitContainers, Containers: append([]corev1.Container{{Ports: p.ContainerPorts()}}, p.Sidecars...)}}
		return declares(own.serving(), port)
	})
}
