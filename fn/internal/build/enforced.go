package build

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// enforcedPod is empty if the platform enforces nothing of the pods.
func (b *builder) enforcedPod() v1beta1.Pod {
	if b.Enforced == nil {
		return v1beta1.Pod{}
	}
	return ptr.Deref(b.Enforced.Pod, v1beta1.Pod{})
}

func (b *builder) enforcesSidecar(name string) bool {
	return b.Enforced != nil && slices.ContainsFunc(b.Enforced.Sidecars, func(c corev1.Container) bool { return c.Name == name })
}

// contestedLabels returns the keys of the enforced pod labels that the App's author selects by.
func (b *builder) contestedLabels() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.enforcedPod().Labels)), func(key string) bool {
		return !b.Spec.SelectsBy(key) || b.Enforced.SelectsBy(key)
	})
}

// keptLabels returns those keys, unless they would get a derived pod selected. It then lacks them, and the App is refused.
func (b *builder) keptLabels() []string {
	keys := b.contestedLabels()
	if len(keys) == 0 {
		return nil
	}
	derived := maps.Clone(b.pod.Labels)
	maps.DeleteFunc(derived, func(key, _ string) bool { return b.Spec.SelectsBy(key) && !slices.Contains(keys, key) })
	selects := func(service v1beta1.Service) bool {
		return len(service.Selector) > 0 && recipe.Selects(&metav1.LabelSelector{MatchLabels: service.Selector}, derived)
	}
	if recipe.Selects(b.Selector, derived) || selects(ptr.Deref(b.Spec.Service, v1beta1.Service{})) || slices.ContainsFunc(b.Spec.ExtraServices, selects) {
		return nil
	}
	return keys
}

// noteForRun tells the plugin which labels its pods must keep.
func (b *builder) noteForRun() map[string]string {
	if keys := b.contestedLabels(); len(keys) > 0 {
		return map[string]string{recipe.AnnotationEnforcedLabels: strings.Join(keys, ",")}
	}
	return nil
}

// placeTool gives the pod of a program of ours the enforced metadata, and those rules of scheduling that it does not inherit.
func (b *builder) placeTool(template *corev1.PodTemplateSpec) {
	enforced, pod, kept := b.enforcedPod(), &template.Spec, b.keptLabels()
	labels := maps.Clone(enforced.Labels)
	maps.DeleteFunc(labels, func(key, _ string) bool { return b.Spec.SelectsBy(key) && !slices.Contains(kept, key) })
	template.Labels, template.Annotations = recipe.Merged(template.Labels, labels), recipe.Merged(template.Annotations, enforced.Annotations)
	pod.Affinity = cmp.Or(pod.Affinity, enforced.Affinity)
	pod.PriorityClassName, pod.RuntimeClassName, pod.SchedulerName = enforced.PriorityClassName, enforced.RuntimeClassName, enforced.SchedulerName
}
