package plugin

import (
	"cmp"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// workloadOf returns the workload of a runner's step, or else the runner.
func (s *scene) workloadOf(part runner) runner {
	for _, r := range s.runners(target.Workload) {
		if r.Step == part.Step {
			return r
		}
	}
	return part
}

// oneOffPod derives a job's pod from a live template.
func (s *scene) oneOffPod(from runner, own recipe.Overrides) (*corev1.Pod, error) {
	workload, template := s.workloadOf(from), from.template()
	if err := checkSkippedNames(&template.Spec, own); err != nil {
		return nil, fmt.Errorf("--overrides: %s %w", from, err)
	}
	if main := template.Spec.Containers[0]; own.Command == nil { // A job's own command holds for another image too.
		own.Command, own.Args = main.Command, main.Args
	}
	template = s.derive(from, own)
	if recipe.Selects(workload.selector(), template.Labels) {
		return nil, fmt.Errorf("%s would select the pod: give it other labels, with pod.labels in --overrides", workload)
	}

	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Spec.RestartPolicy, pod.Spec.ReadinessGates = corev1.RestartPolicyNever, []corev1.PodReadinessGate{{ConditionType: gateNoTraffic}}
	if from.Role == target.Canary || from.Role == target.Job { // The command must outlast it.
		from = workload
	}
	stem := from.GetName()[:min(len(from.GetName()), 52)]
	pod.Name, pod.Namespace = strings.TrimRight(stem, "-.")+"-run-"+rand.String(5), from.GetNamespace()
	// Should this program be killed, the pod at least goes with the App.
	pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: from.GetAPIVersion(), Kind: from.GetKind(), Name: from.GetName(), UID: from.GetUID()}}
	return pod, nil
}

func (s *scene) derive(from runner, own recipe.Overrides) corev1.PodTemplateSpec {
	workload := s.workloadOf(from)
	source := recipe.Source{Pod: from.template(), Namespace: from.GetNamespace(), SelectsBy: s.selectedLabels(from, workload).Has}
	source.Enforced = recipe.EnforcedLabels(workload.GetAnnotations())
	template := source.Job(own, recipe.JobMarks(workload.GetName()))
	template.Spec.Containers[0].Env = recipe.InOrderOfUse(template.Spec.Containers[0].Env, own.Env)
	return template
}

// selectedLabels returns the keys by which the live objects select a runner's pods.
func (s *scene) selectedLabels(from, workload runner) sets.Set[string] {
	keys := sets.New(batchv1.JobNameLabel, batchv1.ControllerUidLabel, "job-name", "controller-uid")
	for _, r := range []runner{from, workload} {
		selector := cmp.Or(r.selector(), &metav1.LabelSelector{})
		keys = keys.Union(sets.KeySet(selector.MatchLabels))
		for _, expression := range selector.MatchExpressions {
			keys.Insert(expression.Key)
		}
	}
	for _, object := range s.Objects {
		// A StatefulSet's headless Service may select by every label, and a job keeps those.
		if part := target.PartOf(object); object.GetKind() == "Service" && part.Step == from.Step && part.Role != "headless" {
			selector, _, _ := unstructured.NestedStringMap(object.Object, "spec", "selector")
			keys = keys.Union(sets.KeySet(selector))
		}
	}
	// A derived pod has lost the App's already, so any that it has under these keys are its own.
	if from.Role == target.Process || from.Role == target.Job || from.Role == target.CronJob {
		app := workload.template().Labels
		for key, value := range from.template().Labels {
			if inApp, shared := app[key]; shared && inApp != value {
				keys.Delete(key)
			}
		}
	}
	return keys
}

// checkSkippedNames refuses a misspelt name, which would otherwise leave out nothing.
func checkSkippedNames(pod *corev1.PodSpec, own recipe.Overrides) error {
	containers, volumes := sets.New(own.SkipInitContainers...), sets.New(own.SkipVolumes...)
	for _, container := range pod.InitContainers {
		containers.Delete(container.Name)
	}
	for _, volume := range pod.Volumes {
		volumes.Delete(volume.Name)
	}
	var lacks []string
	for _, name := range sets.List(containers) {
		lacks = append(lacks, fmt.Sprintf("no init container %q", name))
	}
	for _, name := range sets.List(volumes) {
		lacks = append(lacks, fmt.Sprintf("no volume %q", name))
	}
	if len(lacks) > 0 {
		return fmt.Errorf("has %s to skip; correct the name, or remove it", strings.Join(lacks, " and "))
	}
	return nil
}

// literal keeps the kubelet from reading $(NAME) and $$ in what the user typed.
func literal(words []string) []string {
	escaped := make([]string, len(words))
	for i, word := range words {
		escaped[i] = strings.ReplaceAll(word, "$", "$$")
	}
	return escaped
}
