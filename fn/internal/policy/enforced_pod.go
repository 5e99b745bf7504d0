package policy

import (
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

var (
	// mainContainersOwn say what the App's own container runs and serves. A job or process runs something else.
	mainContainersOwn = []string{
		"command", "args", "ports", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle",
		"resizePolicy", "restartPolicy", "restartPolicyRules", "stdin", "stdinOnce", "tty",
	}
	// placement is all that concerns the pod of a Prometheus check, which runs our program.
	placement = []string{"nodeSelector", "affinity", "tolerations", "priorityClassName", "runtimeClassName", "schedulerName", "imagePullSecrets"}
)

func (a *audit) pod(template *structpb.Struct) {
	pod, spec := a.root.at("pod"), wire.Object(template, "spec")
	labels := pod.at("labels")
	if !a.Part.IsWorkload() {
		a.noteDerived(spec)
		labels = labels.keeping(func(key string) bool { return !a.platformSelectsBy(key) })
	}
	a.in(wire.Get(template, "metadata", "labels"), labels)
	a.in(wire.Get(template, "metadata", "annotations"), pod.at("annotations"))
	if a.IsQuery {
		a.in(wire.Get(template, "spec"), pod.only(placement...))
		return
	}

	pod, main := sharedWith[corev1.PodSpec](pod), sharedWith[corev1.Container](a.root)
	if !a.isAppsOwnPod() {
		pod, main = pod.without("restartPolicy", "readinessGates"), main.without(mainContainersOwn...)
	}
	if a.Part.IsProcess() {
		pod = pod.without("activeDeadlineSeconds")
	}
	a.in(wire.Get(template, "spec"), pod)
	a.in(wire.Get(template, "spec"), a.root.only("initContainers", "volumes"))
	if a.isAppsOwnPod() || a.Part.IsProcess() { // A job would never end.
		a.in(wire.Get(spec, "containers"), a.root.at("sidecars"))
	}
	container := wire.List(spec, "containers")[0]
	a.in(container, main)
	a.in(wire.Get(container.GetStructValue(), "name"), a.root.at("containerName"))
	a.in(wire.Get(spec, "serviceAccountName"), a.root.at("serviceAccount", "name"))
	a.mounts(container.GetStructValue())
	a.overridden(spec)
}

func (a *audit) noteDerived(pod *structpb.Struct) {
	a.labels = a.PodLabels
	for _, storage := range a.Spec.Storage {
		if storage.Size != nil && wire.Find(wire.List(pod, "volumes"), "name", storage.Name) == nil && !a.isAppsOwnPod() {
			a.lostVolumes = append(a.lostVolumes, storage.Name)
		}
	}
}

// platformSelectsBy reports whether the platform itself has made a label the mark of the App's own pods.
func (a *audit) platformSelectsBy(key string) bool {
	var selectors v1beta1.AppSpec
	wire.Read(a.root.only("selectorLabels", "selectorExpressions", "service", "extraServices").Value, &selectors)
	return selectors.SelectsBy(key)
}

// mounts looks for those of the enforced config and storage, and for others that would hide the platform's files.
func (a *audit) mounts(container *structpb.Struct) {
	if !slices.ContainsFunc([]string{"config", "storage", "volumeMounts"}, func(list string) bool { return wire.Has(a.Values, list) }) {
		return
	}
	var got []corev1.VolumeMount
	wire.Read(wire.Get(container, "volumeMounts"), &got)
	enforced := a.enforcedMounts()
	for _, want := range enforced {
		isWanted := func(m corev1.VolumeMount) bool {
			return m.Name == want.Name && m.MountPath == want.MountPath && m.SubPath == want.SubPath && m.ReadOnly == want.ReadOnly
		}
		if !slices.Contains(a.lostVolumes, want.Name) && !slices.ContainsFunc(got, isWanted) {
			a.report("the mount at "+want.MountPath, "would lack it: remove what overrides it")
		}
		for _, other := range got {
			isPlatforms := slices.ContainsFunc(enforced, func(m corev1.VolumeMount) bool { return m.MountPath == other.MountPath })
			if !isPlatforms && a.hides(&other, &want) {
				a.report("the mount at "+want.MountPath, "would hide its files with the mount at %s: choose another path", other.MountPath)
			}
		}
	}
}

func (a *audit) enforcedMounts() (mounts []corev1.VolumeMount) {
	wire.Read(wire.Get(a.Values, "volumeMounts"), &mounts)
	isEnforced := func(list, name string) bool { return wire.Find(wire.List(a.Values, list), "name", name) != nil }
	for _, c := range a.Spec.Config {
		if isEnforced("config", c.Name) && c.MountPath != "" {
			mounts = append(mounts, corev1.VolumeMount{Name: c.VolumeName(), MountPath: c.MountPath, SubPath: c.SubPath})
		}
	}
	for _, s := range a.Spec.Storage {
		if isEnforced("storage", s.Name) && s.MountPath != "" {
			mounts = append(mounts, corev1.VolumeMount{Name: s.Name, MountPath: s.MountPath, SubPath: s.SubPath, ReadOnly: s.ReadOnly})
		}
	}
	return mounts
}

// hides reports whether a mount lies on another, or inside one whose files the App cannot write.
func (a *audit) hides(top, below *corev1.VolumeMount) bool {
	topPath, belowPath := path.Join("/", top.MountPath), path.Join("/", below.MountPath)
	isFiles := slices.ContainsFunc(a.Spec.Config, func(c v1beta1.Config) bool { return c.VolumeName() == below.Name }) ||
		slices.ContainsFunc(a.Spec.Volumes, func(v corev1.Volume) bool {
			return v.Name == below.Name && (v.ConfigMap != nil || v.Secret != nil || v.Projected != nil)
		})
	isInside := strings.HasPrefix(topPath, belowPath+"/") && (below.ReadOnly || isFiles)
	return topPath == belowPath || isInside
}

// overridden looks for the settings that Kubernetes lets win over an enforced one elsewhere.
func (a *audit) overridden(pod *structpb.Struct) {
	if Restricts(a.Values, "Egress") && wire.Bool(pod, "hostNetwork") && !wire.Has(a.Values, "pod", "hostNetwork") {
		a.report("networkPolicy.egress", "has hostNetwork, to which no network policy applies: remove it")
	}
	const automount = "automountServiceAccountToken"
	if want := a.root.at("serviceAccount", automount); wire.Has(pod, automount) && !wire.Has(a.Values, "pod", automount) {
		a.in(wire.Get(pod, automount), want)
	}
	platforms := slices.Concat(wire.List(a.Values, "initContainers"), wire.List(a.Values, "sidecars"))
	for i, item := range slices.Concat(wire.List(pod, "containers"), wire.List(pod, "initContainers")) {
		own, platform := item.GetStructValue(), a.Values
		if i > 0 {
			platform = wire.Find(platforms, "name", wire.String(own, "name"))
		}
		a.in(wire.Get(own, "securityContext"), a.root.at("pod", "securityContext").keeping(func(name string) bool {
			return wire.Has(own, "securityContext", name) && !wire.Has(platform, "securityContext", name)
		}))
	}
}
