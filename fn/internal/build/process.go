package build

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A podSet is the pods of one workload: the App's own, or those of a process.
type podSet struct {
	workload *Object
	selector *metav1.LabelSelector
	pod      *corev1.PodSpec
	// process is "" for the App's own.
	process string
	// services are those that send to the pods.
	services []*corev1.Service
	at       *field.Path
}

// key is the resource key of an object that goes with the pods.
func (s *podSet) key(stem string) string {
	if s.process == "" {
		return stem
	}
	return stem + "-process-" + s.process
}

// nameOr returns the name that the user gave such an object, or else the workload's.
func (s *podSet) nameOr(own string) string { return cmp.Or(own, s.workload.WantedName) }

// serving returns the containers that run as long as the pods do.
func (s *podSet) serving() (containers []corev1.Container) {
	containers = append(containers, s.pod.Containers...)
	for _, container := range s.pod.InitContainers {
		if ptr.Deref(container.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			containers = append(containers, container)
		}
	}
	return containers
}

func (s *podSet) probed() bool {
	return slices.ContainsFunc(s.serving(), func(c corev1.Container) bool { return c.ReadinessProbe != nil || c.StartupProbe != nil })
}

// provenAfter is the minReadySeconds of pods without a probe, in a release that can be rolled back or aborted.
func provenAfter(deadline *int32) int32 {
	const seconds = 5
	return min(seconds, ptr.Deref(deadline, 2*seconds)/2)
}

// minReadySeconds keeps a pod that crashes at once from counting as Ready before it does, which would rule out a rollback.
func minReadySeconds(rollout v1beta1.Rollout, pods *podSet) int32 {
	if rollout.OnFailure == v1beta1.OnFailureRollback && rollout.MinReadySeconds == 0 && !pods.probed() {
		return provenAfter(rollout.ProgressDeadlineSeconds)
	}
	return rollout.MinReadySeconds
}

func (b *builder) processes() {
	for i := 0; i < len(b.Spec.Processes) && b.size <= maxBytes; i++ {
		own := &b.Spec.Processes[i]
		pods := b.process(own, specPath.Child("processes").Index(i))
		b.autoscaler(pods)
		b.budget(pods, own.DisruptionBudget)
		b.networkPolicy(pods)
		b.monitor(pods)
		b.check(pods)
	}
}

func (b *builder) processName(process string) string { return recipe.Fit(b.stem+"-"+process, maxName) }

func (b *builder) processSelector(process string) map[string]string {
	return map[string]string{v1beta1.LabelProcessOf: recipe.Fit(b.stem, maxName), v1beta1.LabelProcess: process}
}

func (b *builder) process(own *v1beta1.AppProcess, at *field.Path) *podSet {
	selector, name := b.processSelector(own.Name), b.processName(own.Name)
	overrides := recipe.Overrides{Image: own.Image, Process: own.Process, Pod: own.Pod, PodOverrides: own.PodOverrides}
	template := b.source(b.pod).Process(overrides, recipe.Parts{
		Inherited: b.sidecarsOf(own), Sidecars: b.withImages(own.Sidecars), InitContainers: b.withImages(own.InitContainers),
		Volumes: own.Volumes, SkipEnv: own.SkipEnv, Account: b.serviceAccount(own.ServiceAccount, name),
	}, selector)
	b.checkDerived(&template, "process "+own.Name, at)

	container := &template.Spec.Containers[0]
	container.Ports, container.Lifecycle = own.ContainerPorts(), own.Lifecycle
	container.LivenessProbe, container.ReadinessProbe, container.StartupProbe = own.LivenessProbe, own.ReadinessProbe, own.StartupProbe

	rollout := ptr.Deref(b.Spec.Rollout, v1beta1.Rollout{})
	if own.Strategy != nil || b.Spec.Kind() != v1beta1.KindDeployment {
		rollout.Strategy = own.Strategy
	}
	pods := &podSet{selector: &metav1.LabelSelector{MatchLabels: maps.Clone(selector)}, pod: &template.Spec, process: own.Name, at: at}
	if service := b.processServices[own.Name]; service != nil {
		pods.services = []*corev1.Service{service}
	}
	// The probe of a sidecar says nothing of the process.
	alone := podSet{pod: &corev1.PodSpec{InitContainers: template.Spec.InitContainers, Containers: template.Spec.Containers[:1]}}
	rollout.MinReadySeconds = minReadySeconds(rollout, &alone)
	pods.workload = b.add(Object{
		TypeMeta: typeOf(kinds.Deployment), Key: "process-" + own.Name, Role: Workload, Entry: own.Name,
		Typed:      deployment(own.Replicas, pods.selector, b.hardened(template, "process "+own.Name), rollout),
		WantedName: name, Replicas: own.Replicas, Autoscaling: own.Autoscaling,
	}, own.Metadata)
	return pods
}

// sidecarsOf returns all of the App's sidecars if a process asks for them, and otherwise the enforced ones.
func (b *builder) sidecarsOf(own *v1beta1.AppProcess) (sidecars []corev1.Container) {
	var lacking []string
	for _, sidecar := range b.pod.Spec.Containers[1:] {
		if ptr.Deref(own.InheritSidecars, false) || b.enforcesSidecar(sidecar.Name) {
			sidecars = append(sidecars, sidecar)
		} else if !slices.ContainsFunc(own.Sidecars, func(c corev1.Container) bool { return c.Name == sidecar.Name }) {
			lacking = append(lacking, sidecar.Name)
		}
	}
	if own.InheritSidecars != nil {
		return sidecars
	}
	if len(lacking) > 0 {
		b.warn(v1beta1.ReasonSidecarsNotInherited, fmt.Sprintf(
			"process %s runs without the App's sidecars (%s): set its inheritSidecars to true if it needs them, and otherwise to false",
			own.Name, strings.Join(lacking, ", ")))
	}
	if len(sidecars) > 0 && !b.improve("the processes lack the platform's enforced sidecars") {
		return nil
	}
	return sidecars
}

func deployment(replicas *int32, selector *metav1.LabelSelector, template corev1.PodTemplateSpec, rollout v1beta1.Rollout) *appsv1.Deployment {
	if rollout.Strategy == nil && hasNodeClaim(&template) { // Two pods of a database on one volume would corrupt it.
		rollout.Strategy = &v1beta1.Strategy{Type: "Recreate"}
	}
	return &appsv1.Deployment{Spec: appsv1.DeploymentSpec{
		Replicas: replicas, Selector: selector, Template: template,
		Strategy:        convert[appsv1.DeploymentStrategy](rollout.Strategy),
		MinReadySeconds: rollout.MinReadySeconds, RevisionHistoryLimit: rollout.RevisionHistoryLimit,
		ProgressDeadlineSeconds: rollout.ProgressDeadlineSeconds, Paused: rollout.Paused,
	}}
}
