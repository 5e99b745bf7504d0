// Package recipe says what a pod gets that is derived from an App's own: that of a job, cron job,
// process, check or canary, or of the plugin's run command. No function here changes its arguments' contents.
package recipe

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// HasDataPath is where the pod of a watched query answers its startup probe.
const HasDataPath = "/has-data"

// A Source is a pod that others are derived from.
type Source struct {
	Pod       corev1.PodTemplateSpec
	Namespace string
	// SelectsBy reports whether the workload or a Service selects by a label. Derived pods lack those, so that they get no traffic and count in no budget.
	SelectsBy func(key string) bool
	// Enforced has the keys of the labels that they keep nonetheless.
	Enforced []string
	// Improve is asked before each change that would restart pods of the first recipe, and is told what those lack. If it is nil, all are made.
	Improve func(lack string) bool
}

// Overrides are what a derived pod sets for itself, with the field names of a job.
type Overrides struct {
	Image string `json:"image,omitempty"`

	v1beta1.Process      `json:",inline"`
	v1beta1.PodOverrides `json:",inline"`

	Pod *v1beta1.Metadata `json:"pod,omitempty"`
}

// Job returns a pod that runs to its end, with marks among its labels. Its variables still need InOrderOfUse.
func (s Source) Job(own Overrides, marks map[string]string) corev1.PodTemplateSpec {
	return s.derive(own, marks, nil)
}

// Parts are what a process's pod has beyond a job's. Each item replaces the inherited one of its name.
type Parts struct {
	// Inherited are those of the App's sidecars that it runs.
	Inherited, Sidecars, InitContainers []corev1.Container
	Volumes                             []corev1.Volume
	// SkipEnv names the variables, and the Secrets of envFrom, that its main container does not inherit.
	SkipEnv []string
	// Account names its service account, or is empty for the App's.
	Account string
}

// Process returns the pod of a further Deployment, which selects by marks.
func (s Source) Process(own Overrides, parts Parts, marks map[string]string) corev1.PodTemplateSpec {
	base, byName := &s.Pod.Spec, func(c corev1.Container) string { return c.Name }
	base.InitContainers = overlaid(base.InitContainers, parts.InitContainers, byName)
	base.Volumes = overlaid(base.Volumes, parts.Volumes, func(v corev1.Volume) string { return v.Name })
	if len(parts.SkipEnv) > 0 {
		main := base.Containers[0]
		main.Env = without(main.Env, func(v corev1.EnvVar) bool { return slices.Contains(parts.SkipEnv, v.Name) })
		main.EnvFrom = without(main.EnvFrom, func(from corev1.EnvFromSource) bool {
			return from.SecretRef != nil && slices.Contains(parts.SkipEnv, from.SecretRef.Name)
		})
		base.Containers = []corev1.Container{main}
	}
	if parts.Account != "" {
		base.ServiceAccountName, base.DeprecatedServiceAccount = parts.Account, ""
	}
	template := s.derive(own, marks, overlaid(parts.Inherited, parts.Sidecars, byName))
	pod := &template.Spec
	pod.RestartPolicy, pod.ActiveDeadlineSeconds = "", nil // A CronJob's, which a Deployment must not have.
	pod.Containers[0].Env = InOrderOfUse(pod.Containers[0].Env, own.Env)

	// The process's own rules mean what they say.
	inherited := &corev1.PodSpec{}
	if own.Affinity == nil {
		pod.Affinity = pod.Affinity.DeepCopy()
		inherited.Affinity = pod.Affinity
	}
	if own.TopologySpreadConstraints == nil {
		pod.TopologySpreadConstraints = slices.Clone(pod.TopologySpreadConstraints)
		inherited.TopologySpreadConstraints = pod.TopologySpreadConstraints
	}
	rules := slices.DeleteFunc(s.spreadRules(inherited, template.Labels), func(r spreadRule) bool { return r.elsewhere })
	if len(rules) > 0 && s.improve("a process's spread and anti-affinity rules count the App's pods in place of its own") {
		retarget(rules, marks)
	}
	return template
}

// Canary returns the whole pod, set apart from the stable ones. Its Deployment selects by marks.
func (s Source) Canary(marks map[string]string) corev1.PodTemplateSpec {
	template := *s.Pod.DeepCopy()
	template.Labels = Merged(s.unselectedLabels(), marks)
	s.keepLabelValues(&template)
	retarget(slices.DeleteFunc(s.spreadRules(&template.Spec, template.Labels), func(r spreadRule) bool {
		return r.elsewhere && s.improve("a canary loses the anti-affinity to pods of other namespaces")
	}), marks)
	return template
}

// Tool returns the pod of a program of ours, which has nothing of the App's but its nodes and pull secrets.
func (s Source) Tool(container corev1.Container, own Overrides, marks map[string]string) corev1.PodTemplateSpec {
	app := &s.Pod.Spec
	tool := Source{}
	tool.Pod.Spec = corev1.PodSpec{
		Containers: []corev1.Container{container}, ImagePullSecrets: app.ImagePullSecrets, NodeSelector: app.NodeSelector, Tolerations: app.Tolerations,
	}
	return tool.Job(own, marks)
}

func (s Source) derive(own Overrides, marks map[string]string, sidecars []corev1.Container) corev1.PodTemplateSpec {
	metadata := ptr.Deref(own.Pod, v1beta1.Metadata{})
	template := corev1.PodTemplateSpec{Spec: s.Pod.Spec}
	template.Labels, template.Annotations = Merged(s.unselectedLabels(), metadata.Labels, marks), Merged(s.Pod.Annotations, metadata.Annotations)

	pod := &template.Spec
	pod.ReadinessGates = nil
	pod.Containers = append([]corev1.Container{mainContainer(&own, &pod.Containers[0])}, sidecars...)
	override(pod, &own.PodOverrides)
	pod.InitContainers, pod.Containers = withinVolumes(pod.InitContainers, pod.Volumes), withinVolumes(pod.Containers, pod.Volumes)
	s.keepLabelValues(&template)
	return template
}

func (s Source) improve(lack string) bool { return s.Improve == nil || s.Improve(lack) }

func override(pod *corev1.PodSpec, own *v1beta1.PodOverrides) {
	if own.NodeSelector != nil {
		pod.NodeSelector = own.NodeSelector
	}
	if own.Tolerations != nil {
		pod.Tolerations = without(own.Tolerations, nil)
	}
	if own.TopologySpreadConstraints != nil {
		pod.TopologySpreadConstraints = without(own.TopologySpreadConstraints, nil)
	}
	if own.Affinity != nil {
		if pod.Affinity = own.Affinity; *own.Affinity == (corev1.Affinity{}) {
			pod.Affinity = nil
		}
	}
	pod.TerminationGracePeriodSeconds = cmp.Or(own.TerminationGracePeriodSeconds, pod.TerminationGracePeriodSeconds)
	pod.InitContainers = without(pod.InitContainers, func(c corev1.Container) bool { return slices.Contains(own.SkipInitContainers, c.Name) })
	pod.Volumes = without(pod.Volumes, func(v corev1.Volume) bool { return slices.Contains(own.SkipVolumes, v.Name) })
}

func mainContainer(own *Overrides, main *corev1.Container) corev1.Container {
	container := corev1.Container{
		Name: main.Name, Image: cmp.Or(own.Image, main.Image), Command: own.Command, Args: own.Args,
		WorkingDir:      cmp.Or(own.WorkingDir, main.WorkingDir),
		Env:             WithVariables(main.Env, own.Env),
		EnvFrom:         slices.Concat(main.EnvFrom, own.EnvFrom),
		Resources:       ptr.Deref(own.Resources, main.Resources),
		VolumeMounts:    overlaid(main.VolumeMounts, own.VolumeMounts, func(m corev1.VolumeMount) string { return m.MountPath }),
		VolumeDevices:   main.VolumeDevices,
		ImagePullPolicy: cmp.Or(own.ImagePullPolicy, main.ImagePullPolicy),
		SecurityContext: cmp.Or(own.SecurityContext, main.SecurityContext),

		TerminationMessagePath: main.TerminationMessagePath, TerminationMessagePolicy: main.TerminationMessagePolicy,
	}
	// The App's command means nothing to another image, nor its arguments to another command.
	if own.Command == nil && container.Image == main.Image {
		container.Command = main.Command
		if own.Args == nil {
			container.Args = main.Args
		}
	}
	return container
}

// overlaid returns base with the items of top, which replace those with the same key in place.
func overlaid[T any](base, top []T, key func(T) string) []T {
	if len(top) == 0 {
		return base
	}
	out, positions := slices.Clone(base), make(map[string]int, len(base))
	for i, item := range base {
		positions[key(item)] = i
	}
	for _, item := range top {
		if i, ok := positions[key(item)]; ok {
			out[i] = item
		} else {
			out = append(out, item)
		}
	}
	return out
}

// withinVolumes drops what refers to a volume that the pod lacks: one that it skips, or a claim template, which only a StatefulSet's own pods have.
func withinVolumes(containers []corev1.Container, volumes []corev1.Volume) []corev1.Container {
	has := make(map[string]bool, len(volumes))
	for i := range volumes {
		has[volumes[i].Name] = true
	}
	readsLostFile := func(v corev1.EnvVar) bool {
		return v.ValueFrom != nil && v.ValueFrom.FileKeyRef != nil && !has[v.ValueFrom.FileKeyRef.VolumeName]
	}
	containers = slices.Clone(containers)
	for i := range containers {
		c := &containers[i]
		c.VolumeMounts = without(c.VolumeMounts, func(m corev1.VolumeMount) bool { return !has[m.Name] })
		c.VolumeDevices = without(c.VolumeDevices, func(d corev1.VolumeDevice) bool { return !has[d.Name] })
		if slices.ContainsFunc(c.Env, readsLostFile) {
			c.Env = without(c.Env, readsLostFile)
		}
	}
	return containers
}

// without returns nil rather than an empty list. drop may be nil.
func without[T any](items []T, drop func(T) bool) (out []T) {
	for _, item := range items {
		if drop == nil || !drop(item) {
			out = append(out, item)
		}
	}
	return out
}

// Merged returns a new map in which later layers win, or nil if all are empty.
func Merged(layers ...map[string]string) (out map[string]string) {
	for _, layer := range layers {
		if out == nil && len(layer) > 0 {
			out = make(map[string]string, len(layer))
		}
		maps.Copy(out, layer)
	}
	return out
}
