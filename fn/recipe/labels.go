package recipe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// AnnotationLabels begins the keys that hold what a downwardAPI volume would have read from the labels.
	AnnotationLabels = v1beta1.Group + "/labels"
	// AnnotationEnforcedLabels lists, on a workload, the enforced pod labels that the App selects by.
	AnnotationEnforcedLabels = v1beta1.Group + "/enforced-labels"
)

// EnforcedLabels reads that list from a workload's annotations.
func EnforcedLabels(annotations map[string]string) []string {
	return strings.Split(annotations[AnnotationEnforcedLabels], ",")
}

func (s Source) unselectedLabels() map[string]string {
	kept := maps.Clone(s.Pod.Labels)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		return s.SelectsBy(key) && (!slices.Contains(s.Enforced, key) || !s.improve("its other pods lack an enforced label that the App selects by"))
	})
	return kept
}

// keepLabelValues lets a derived pod read the labels that it has lost. A variable gets
// the value itself. A file cannot, and so reads an annotation.
func (s Source) keepLabelValues(template *corev1.PodTemplateSpec) {
	lost := s.lostValues(template.Labels)
	isLost := func(ref *corev1.ObjectFieldSelector) bool { return ref != nil && lost[ref.FieldPath] != "" }
	variableIsLost := func(v *corev1.EnvVar) bool { return isLost(v.ValueFrom.FieldRef) }
	readsLost := slices.ContainsFunc(fieldVariables(&template.Spec), variableIsLost) || slices.ContainsFunc(fieldFiles(&template.Spec), isLost)
	if !readsLost || !s.improve("a fieldRef to a label that the App selects by finds nothing in its other pods") {
		return
	}
	template.Spec = *template.Spec.DeepCopy()
	for _, variable := range fieldVariables(&template.Spec) {
		if variableIsLost(variable) {
			variable.Value, variable.ValueFrom = lost[variable.ValueFrom.FieldRef.FieldPath], nil
		}
	}
	for _, ref := range fieldFiles(&template.Spec) {
		if isLost(ref) {
			key := AnnotationLabels + "-" + hash(ref.FieldPath)
			template.Annotations = Merged(template.Annotations, map[string]string{key: lost[ref.FieldPath]})
			ref.FieldPath = "metadata.annotations['" + key + "']"
		}
	}
}

// lostValues returns, by field path, what the source's pod can read and a pod with these labels cannot.
func (s Source) lostValues(own map[string]string) map[string]string {
	lost, lostUsersLabel := map[string]string{}, false
	for key, value := range s.Pod.Labels {
		if _, has := own[key]; !has {
			lost["metadata.labels['"+key+"']"] = value
			lostUsersLabel = lostUsersLabel || !strings.HasPrefix(key, v1beta1.Group+"/")
		}
	}
	// A file of all labels then no longer follows the live pod, which is too high a price for a label of ours.
	if lostUsersLabel {
		all := Merged(s.Pod.Labels, own)
		var lines []string
		for _, key := range slices.Sorted(maps.Keys(all)) {
			lines = append(lines, fmt.Sprintf("%s=%q", key, all[key])) // As the kubelet writes them.
		}
		lost["metadata.labels"] = strings.Join(lines, "\n")
	}
	return lost
}

func fieldVariables(pod *corev1.PodSpec) (found []*corev1.EnvVar) {
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			for j := range containers[i].Env {
				if v := &containers[i].Env[j]; v.ValueFrom != nil && v.ValueFrom.FieldRef != nil {
					found = append(found, v)
				}
			}
		}
	}
	return found
}

func fieldFiles(pod *corev1.PodSpec) (found []*corev1.ObjectFieldSelector) {
	add := func(files []corev1.DownwardAPIVolumeFile) {
		for _, file := range files {
			found = append(found, file.FieldRef)
		}
	}
	for i := range pod.Volumes {
		volume := &pod.Volumes[i]
		if volume.DownwardAPI != nil {
			add(volume.DownwardAPI.Items)
		}
		if volume.Projected == nil {
			continue
		}
		for _, source := range volume.Projected.Sources {
			if source.DownwardAPI != nil {
				add(source.DownwardAPI.Items)
			}
		}
	}
	return found
}

// A spreadRule is a spread constraint or a term of anti-affinity.
type spreadRule struct {
	selector **metav1.LabelSelector
	// elsewhere is true if it looks only at other namespaces.
	elsewhere bool
}

// spreadRules returns the rules of a pod that select the source's pods, and not those with its own labels.
func (s Source) spreadRules(pod *corev1.PodSpec, own map[string]string) (rules []spreadRule) {
	for i := range pod.TopologySpreadConstraints {
		rules = append(rules, spreadRule{selector: &pod.TopologySpreadConstraints[i].LabelSelector})
	}
	add := func(term *corev1.PodAffinityTerm) {
		elsewhere := term.NamespaceSelector == nil && len(term.Namespaces) > 0 && !slices.Contains(term.Namespaces, s.Namespace)
		rules = append(rules, spreadRule{&term.LabelSelector, elsewhere})
	}
	if pod.Affinity != nil && pod.Affinity.PodAntiAffinity != nil {
		anti := pod.Affinity.PodAntiAffinity
		for i := range anti.RequiredDuringSchedulingIgnoredDuringExecution {
			add(&anti.RequiredDuringSchedulingIgnoredDuringExecution[i])
		}
		for i := range anti.PreferredDuringSchedulingIgnoredDuringExecution {
			add(&anti.PreferredDuringSchedulingIgnoredDuringExecution[i].PodAffinityTerm)
		}
	}
	return slices.DeleteFunc(rules, func(r spreadRule) bool { return !Selects(*r.selector, s.Pod.Labels) || Selects(*r.selector, own) })
}

// retarget has the pods with marks spread among themselves, as the App's own do.
func retarget(rules []spreadRule, marks map[string]string) {
	for _, rule := range rules {
		*rule.selector = &metav1.LabelSelector{MatchLabels: marks}
	}
}

// Selects reports whether a selector, which may be nil, matches a pod's labels.
func Selects(selector *metav1.LabelSelector, podLabels map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(podLabels))
}
