package v1beta1

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
)

func (c *checker) appProcess(path *field.Path, p *AppProcess, s *AppSpec, names, inherited map[string]bool) {
	fits := c.most(path.Child("initContainers"), len(p.InitContainers), maxContainers)
	fits = c.most(path.Child("sidecars"), len(p.Sidecars), maxContainers) && fits
	if !c.most(path.Child("volumes"), len(p.Volumes), maxPodItems) || !fits {
		return
	}
	own := c.volumeList(path.Child("volumes"), p.Volumes)
	volumes := maps.Clone(inherited)
	maps.Copy(volumes, own)
	// The process's volume takes the place of a claim template, too.
	app := *s
	app.Storage = slices.DeleteFunc(slices.Clone(s.Storage), func(storage Storage) bool { return own[storage.Name] })

	c.job(path, &Job{Name: p.Name, Image: p.Image, Process: p.Process, Pod: p.Pod, Metadata: p.Metadata, PodOverrides: p.PodOverrides}, &app, names, volumes)
	c.scaling(path, &AppSpec{Replicas: p.Replicas, Autoscaling: p.Autoscaling, DisruptionBudget: p.DisruptionBudget})
	c.serviceAccount(path.Child("serviceAccount"), &AppSpec{ServiceAccount: p.ServiceAccount})
	c.processContainers(path, p, &app, volumes)
	c.processService(path.Child("service"), p)
	c.processStrategy(path, p.Strategy)
	c.skipEnv(path.Child("skipEnv"), p.SkipEnv, s)

	const fix = "this also leaves out the process's own, which replaces the App's anyway: remove it"
	for i, name := range p.SkipVolumes {
		c.invalid(own[name], path.Child("skipVolumes").Index(i), name, fix)
	}
	for i, name := range p.SkipInitContainers {
		c.invalid(hasContainer(p.InitContainers, name), path.Child("skipInitContainers").Index(i), name, fix)
	}
}

func (c *checker) processContainers(path *field.Path, p *AppProcess, s *AppSpec, volumes map[string]bool) {
	c.onePort(path, p.Port, p.Ports)
	pod := &podParts{initContainers: p.InitContainers, sidecars: p.Sidecars, settings: ptr.Deref(s.Pod, Pod{}), volumes: maps.Clone(volumes)}
	pod.main = corev1.Container{
		Name: s.Container().Name, Ports: p.Ports, Lifecycle: p.Lifecycle,
		LivenessProbe: p.LivenessProbe, ReadinessProbe: p.ReadinessProbe, StartupProbe: p.StartupProbe,
	}
	pod.settings.TerminationGracePeriodSeconds = cmp.Or(p.TerminationGracePeriodSeconds, pod.settings.TerminationGracePeriodSeconds)
	for _, name := range p.SkipVolumes {
		delete(pod.volumes, name)
	}
	for i := range s.Storage {
		if s.Kind() == KindStatefulSet && s.Storage[i].Size != nil {
			delete(pod.volumes, s.Storage[i].Name)
		}
	}
	for _, init := range s.InitContainers {
		if !hasContainer(p.InitContainers, init.Name) && !slices.Contains(p.SkipInitContainers, init.Name) {
			pod.inherited = append(pod.inherited, init.Name)
		}
	}
	for _, sidecar := range s.Sidecars {
		if ptr.Deref(p.InheritSidecars, false) && !hasContainer(p.Sidecars, sidecar.Name) {
			pod.inherited = append(pod.inherited, sidecar.Name)
		}
	}
	c.podContainers(path, pod)
}

func (c *checker) skipEnv(path *field.Path, names []string, s *AppSpec) {
	if !c.most(path, len(names), maxSkipped) {
		return
	}
	for i, name := range names {
		c.invalid(!s.HasEnv(name), path.Index(i), name, "the App has no such variable or Secret: name an entry of env, or a secretRef of envFrom")
	}
}

func hasContainer(containers []corev1.Container, name string) bool {
	return slices.ContainsFunc(containers, func(container corev1.Container) bool { return container.Name == name })
}

func (c *checker) processService(path *field.Path, p *AppProcess) {
	if p.Service == nil {
		return
	}
	alone := &AppSpec{Port: p.Port, MainContainer: MainContainer{Ports: p.Ports}}
	c.service(path, p.Service, alone)
	c.require(!p.HasService() || alone.Composes(p.Service), path.Child("ports"),
		"a Service needs a port: set port or ports on the process, or ports on the Service")
	c.forbid(len(p.Service.Selector) > 0, path.Child("selector"), "the Service selects the process's pods: remove it")
}

func (c *checker) processStrategy(path *field.Path, strategy *Strategy) {
	if strategy == nil {
		return
	}
	c.rollout(path, &Rollout{Strategy: strategy})
	c.pace(path, &AppSpec{Rollout: &Rollout{Strategy: strategy}})
	c.forbid(strategy.Type == "OnDelete", path.Child("strategy", "type"), "a process is a Deployment: use RollingUpdate or Recreate")
	c.forbid(ptr.Deref(strategy.RollingUpdate, RollingUpdate{}).Partition != nil, path.Child("strategy", "rollingUpdate", "partition"),
		"a process is a Deployment, which has no partition: remove it")
}

func (c *checker) routeProcess(path *field.Path, route *Route, s *AppSpec) {
	if route.Process == "" {
		return
	}
	c.forbid(route.Service != "", path, "set service or process, not both")
	i := slices.IndexFunc(s.Processes, func(p AppProcess) bool { return p.Name == route.Process })
	c.invalid(i < 0, path, route.Process, "the App has no such process: name an entry of processes, or remove it")
	c.invalid(i >= 0 && !s.Processes[i].HasService(), path, route.Process, "that process has no Service: give it a port and service: {}")
}
