package v1beta1

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

func (c *checker) containers(path *field.Path, s *AppSpec, volumes map[string]bool) {
	c.format(path.Child("containerName"), s.ContainerName, validation.IsDNS1123Label)
	if s.Port != nil {
		c.port(path.Child("port"), *s.Port)
		c.forbid(s.Ports != nil, path.Child("port"), "set port or ports, not both")
	}
	main := s.Container()
	main.Ports = s.Ports
	c.container(path, &main, volumes)

	names := map[string]bool{main.Name: true}
	check := func(list *field.Path, containers []corev1.Container) {
		for i := range containers {
			c.name(list.Index(i).Child("name"), containers[i].Name, names)
			c.container(list.Index(i), &containers[i], volumes)
		}
	}
	check(path.Child("initContainers"), s.InitContainers)
	check(path.Child("sidecars"), s.Sidecars)
}

func (c *checker) container(path *field.Path, container *corev1.Container, volumes map[string]bool) {
	c.require(container.Image != "", path.Child("image"), "name the image to run")
	c.image(path.Child("image"), container.Image)
	c.process(path, &Process{
		Env: container.Env, EnvFrom: container.EnvFrom, Resources: &container.Resources,
		VolumeMounts: container.VolumeMounts, ImagePullPolicy: container.ImagePullPolicy,
	}, volumes)
	c.containerPorts(path.Child("ports"), container.Ports)
	c.probe(path.Child("livenessProbe"), container.LivenessProbe)
	c.probe(path.Child("readinessProbe"), container.ReadinessProbe)
	c.probe(path.Child("startupProbe"), container.StartupProbe)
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

func (c *checker) process(path *field.Path, p *Process, volumes map[string]bool) {
	oneOf(c, path.Child("imagePullPolicy"), p.ImagePullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever)
	names := make(map[string]bool, len(p.Env))
	for i := range p.Env {
		env, at := &p.Env[i], path.Child("env").Index(i)
		c.require(env.Name != "", at.Child("name"), "give the variable a name")
		c.format(at.Child("name"), env.Name, validation.IsRelaxedEnvVarName)
		c.unique(at.Child("name"), env.Name, names)
		c.forbid(env.Value != "" && env.ValueFrom != nil, at, "set value or valueFrom, not both")
	}
	for i, source := range p.EnvFrom {
		c.require((source.ConfigMapRef == nil) != (source.SecretRef == nil), path.Child("envFrom").Index(i), "set one of configMapRef and secretRef")
	}
	c.most(path.Child("volumeMounts"), len(p.VolumeMounts), maxPodItems)
	paths := map[string]bool{}
	for i, mount := range p.VolumeMounts {
		at := path.Child("volumeMounts").Index(i)
		c.require(mount.MountPath != "", at.Child("mountPath"), "say where to mount the volume")
		c.unique(at.Child("mountPath"), mount.MountPath, paths)
		c.volumeReference(at.Child("name"), mount.Name, volumes)
	}
	c.resources(path.Child("resources"), p.Resources)
}

func (c *checker) volumeReference(path *field.Path, name string, volumes map[string]bool) {
	if !volumes[name] {
		c.add(field.Invalid(path, name, "the pod has no such volume: add it to volumes, storage or config"))
	}
}

func (c *checker) resources(path *field.Path, r *corev1.ResourceRequirements) {
	if r == nil {
		return
	}
	for name, limit := range r.Limits {
		c.forbid(limit.Sign() < 0, path.Child("limits").Key(string(name)), "must not be negative")
	}
	for name, request := range r.Requests {
		at := path.Child("requests").Key(string(name))
		c.forbid(request.Sign() < 0, at, "must not be negative")
		if limit, ok := r.Limits[name]; ok && request.Cmp(limit) > 0 {
			c.add(field.Invalid(at, request.String(), "must not exceed the limit of "+limit.String()))
		}
	}
}

func (c *checker) containerPorts(path *field.Path, ports []corev1.ContainerPort) {
	c.most(path, len(ports), maxPodItems)
	names, numbers := map[string]bool{}, map[string]bool{}
	for i, port := range ports {
		at := path.Index(i)
		c.port(at.Child("containerPort"), port.ContainerPort)
		c.portIdentity(at, port.ContainerPort, port.Protocol, numbers)
		c.format(at.Child("name"), port.Name, validation.IsValidPortName)
		c.unique(at.Child("name"), port.Name, names)
	}
}

func (c *checker) portIdentity(path *field.Path, number int32, protocol corev1.Protocol, seen map[string]bool) {
	oneOf(c, path.Child("protocol"), protocol, corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
	c.unique(path, fmt.Sprintf("%d/%s", number, cmp.Or(protocol, corev1.ProtocolTCP)), seen)
}

func (c *checker) probe(path *field.Path, p *corev1.Probe) {
	if p != nil {
		c.require(countTrue(p.Exec != nil, p.HTTPGet != nil, p.TCPSocket != nil, p.GRPC != nil) == 1, path, "set exactly one of httpGet, tcpSocket, grpc and exec")
	}
}

func (c *checker) pod(spec *field.Path, s *AppSpec) {
	c.serviceAccount(spec.Child("serviceAccount"), s)
	p, path := s.Pod, spec.Child("pod")
	if p == nil {
		return
	}
	c.metadata(path, p.Metadata)
	c.add(metavalidation.ValidateLabels(p.NodeSelector, path.Child("nodeSelector"))...)
	c.format(path.Child("serviceAccountName"), p.ServiceAccountName, validation.IsDNS1123Subdomain)
	c.resources(path.Child("resources"), p.Resources)
	oneOf(c, path.Child("restartPolicy"), p.RestartPolicy, corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever)
	uniqueBy(c, path.Child("imagePullSecrets"), p.ImagePullSecrets, func(s corev1.LocalObjectReference) string { return s.Name })
	uniqueBy(c, path.Child("hostAliases"), p.HostAliases, func(a corev1.HostAlias) string { return a.IP })
	uniqueBy(c, path.Child("schedulingGates"), p.SchedulingGates, func(g corev1.PodSchedulingGate) string { return g.Name })
	uniqueBy(c, path.Child("resourceClaims"), p.ResourceClaims, func(r corev1.PodResourceClaim) string { return r.Name })
	uniqueBy(c, path.Child("topologySpreadConstraints"), p.TopologySpreadConstraints, func(t corev1.TopologySpreadConstraint) string {
		return t.TopologyKey + ", " + string(t.WhenUnsatisfiable)
	})
}

func uniqueBy[T any](c *checker, path *field.Path, items []T, key func(T) string) {
	seen := map[string]bool{}
	for i, item := range items {
		c.unique(path.Index(i), key(item), seen)
	}
}

func (c *checker) serviceAccount(path *field.Path, s *AppSpec) {
	a := s.ServiceAccount
	if a == nil {
		return
	}
	c.namedMetadata(path, a.NamedMetadata)
	pod := ptr.Deref(s.Pod, Pod{})
	named := cmp.Or(pod.ServiceAccountName, pod.DeprecatedServiceAccount)
	c.forbid(named != "" && named != a.Name && (a.Create || a.Name != ""), path, "pod.serviceAccountName names another account: keep one of the two")
	c.require(a.Create || a.Labels == nil && a.Annotations == nil && a.ImagePullSecrets == nil && a.AutomountServiceAccountToken == nil,
		path.Child("create"), "only an account that the App creates can be configured: set create: true, or keep only name")
}
