package v1beta1

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

func (c *checker) containers(path *field.Path, s *AppSpec, volumes map[string]bool) {
	c.format(path.Child("containerName"), s.ContainerName, validation.IsDNS1123Label)
	c.require(s.Image != "", path.Child("image"), "name the image to run")
	c.onePort(path, s.Port, s.Ports)
	main := s.Container()
	main.Ports = s.Ports
	c.podContainers(path, &podParts{
		main: main, initContainers: s.InitContainers, sidecars: s.Sidecars, settings: ptr.Deref(s.Pod, Pod{}), volumes: volumes,
	})
}

func (c *checker) onePort(path *field.Path, port *int32, ports []corev1.ContainerPort) {
	if port != nil {
		c.port(path.Child("port"), *port)
		c.forbid(ports != nil, path.Child("port"), "set port or ports, not both")
	}
}

// podParts are what the App, or one of its processes, writes of a pod.
type podParts struct {
	main                     corev1.Container
	initContainers, sidecars []corev1.Container
	// inherited are the names of the pod's other containers.
	inherited []string
	settings  Pod
	volumes   map[string]bool
}

func (c *checker) podContainers(path *field.Path, pod *podParts) {
	c.container(path, &pod.main, pod.volumes)
	names := map[string]bool{pod.main.Name: true}
	for _, name := range pod.inherited {
		names[name] = true
	}
	check := func(list *field.Path, containers []corev1.Container) {
		for i := range containers {
			c.name(list.Index(i).Child("name"), containers[i].Name, names)
			c.container(list.Index(i), &containers[i], pod.volumes)
		}
	}
	check(path.Child("initContainers"), pod.initContainers)
	check(path.Child("sidecars"), pod.sidecars)

	hostPorts := map[string]bool{}
	c.inPod(path, &pod.main, &pod.settings, hostPorts)
	for i := range pod.sidecars {
		c.inPod(path.Child("sidecars").Index(i), &pod.sidecars[i], &pod.settings, hostPorts)
	}
	for i := range pod.initContainers {
		c.initContainer(path.Child("initContainers").Index(i), &pod.initContainers[i], &pod.settings)
	}
}

// containerNames lists the main container, the init containers and the given ones.
func (s *AppSpec) containerNames(sidecars []corev1.Container) []string {
	names := []string{cmp.Or(s.ContainerName, "app")}
	for _, container := range slices.Concat(s.InitContainers, sidecars) {
		names = append(names, container.Name)
	}
	return names
}

// inPod checks a container against the pod's settings, and against the host ports of those that run beside it.
func (c *checker) inPod(path *field.Path, container *corev1.Container, pod *Pod, hostPorts map[string]bool) {
	c.sleeps(path, container.Lifecycle, pod)
	for i, port := range container.Ports {
		if port.HostPort != 0 {
			at := path.Child("ports").Index(i).Child("hostPort")
			c.unique(at, fmt.Sprintf("%s:%d/%s", port.HostIP, port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP)), hostPorts)
			c.invalid(pod.HostNetwork && port.HostPort != port.ContainerPort, at, port.HostPort, "must equal containerPort with pod.hostNetwork")
		}
	}
}

func (c *checker) initContainer(path *field.Path, container *corev1.Container, pod *Pod) {
	if ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
		c.sleeps(path, container.Lifecycle, pod)
		return
	}
	const fix = "an init container has it only as a sidecar: remove it, or set restartPolicy: Always"
	c.forbid(container.Lifecycle != nil, path.Child("lifecycle"), fix)
	c.forbid(container.LivenessProbe != nil, path.Child("livenessProbe"), fix)
	c.forbid(container.ReadinessProbe != nil, path.Child("readinessProbe"), fix)
	c.forbid(container.StartupProbe != nil, path.Child("startupProbe"), fix)
}

func (c *checker) container(path *field.Path, container *corev1.Container, volumes map[string]bool) {
	c.image(path.Child("image"), container.Image)
	c.process(path, &Process{
		Env: container.Env, EnvFrom: container.EnvFrom, Resources: &container.Resources,
		VolumeMounts: container.VolumeMounts, ImagePullPolicy: container.ImagePullPolicy, SecurityContext: container.SecurityContext,
	}, volumes)
	c.propagation(path, container.VolumeMounts, container.SecurityContext)
	c.containerPorts(path.Child("ports"), container.Ports)
	c.probes(path, container)
	c.lifecycle(path, container.Lifecycle)
	oneOf(c, path.Child("terminationMessagePolicy"), container.TerminationMessagePolicy,
		corev1.TerminationMessageReadFile, corev1.TerminationMessageFallbackToLogsOnError)
	devices := map[string]bool{}
	for i, device := range container.VolumeDevices {
		c.unique(path.Child("volumeDevices").Index(i).Child("devicePath"), device.DevicePath, devices)
		c.volumeReference(path.Child("volumeDevices").Index(i).Child("name"), device.Name, volumes)
	}
}

func (c *checker) image(path *field.Path, image string) {
	if strings.ContainsFunc(image, unicode.IsSpace) {
		c.add(field.Invalid(path, image, "must not contain white space"))
	}
}

func (c *checker) volumeReference(path *field.Path, name string, volumes map[string]bool) {
	if !volumes[name] {
		c.add(field.Invalid(path, name, "the pod has no such volume: add it to volumes, storage or config"))
	}
}

func (c *checker) containerPorts(path *field.Path, ports []corev1.ContainerPort) {
	c.most(path, len(ports), maxPodItems)
	names, numbers := map[string]bool{}, map[string]bool{}
	for i, port := range ports {
		at := path.Index(i)
		c.port(at.Child("containerPort"), port.ContainerPort)
		between(c, at.Child("hostPort"), &port.HostPort, 0, math.MaxUint16)
		c.portIdentity(at, port.ContainerPort, port.Protocol, numbers)
		c.format(at.Child("name"), port.Name, validation.IsValidPortName)
		c.unique(at.Child("name"), port.Name, names)
	}
}

func (c *checker) portIdentity(path *field.Path, number int32, protocol corev1.Protocol, seen map[string]bool) {
	oneOf(c, path.Child("protocol"), protocol, corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
	c.unique(path, fmt.Sprintf("%d/%s", number, cmp.Or(protocol, corev1.ProtocolTCP)), seen)
}
