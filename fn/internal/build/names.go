package build

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Every name and hash here is stored in users' clusters. A change to one replaces or restarts their workloads.
const (
	maxName = 63
	// Kubernetes adds eleven characters to a CronJob's name for its Jobs, and to a StatefulSet's for a label.
	maxParentName = 52
	hashLength    = 8
)

func (b *builder) workloadName() string {
	if b.Spec.WorkloadName != "" {
		return b.Spec.WorkloadName
	}
	name := b.Step.Key(b.Owner)
	switch b.Spec.Kind() {
	case v1beta1.KindStatefulSet:
		return dotless(name, maxParentName)
	case v1beta1.KindCronJob:
		return recipe.Fit(name, maxParentName)
	default:
		return recipe.Fit(name, maxName)
	}
}

func (b *builder) selector() *metav1.LabelSelector {
	s := b.Spec
	switch {
	case len(s.SelectorLabels) > 0 || len(s.SelectorExpressions) > 0:
		return &metav1.LabelSelector{MatchLabels: s.SelectorLabels, MatchExpressions: s.SelectorExpressions}
	case s.Kind() == v1beta1.KindCronJob && s.NetworkPolicy == nil && s.Monitoring == nil:
		return nil // A CronJob has no selector, so an adopted one keeps its pods' labels as they are.
	default:
		return &metav1.LabelSelector{MatchLabels: map[string]string{v1beta1.LabelName: recipe.Fit(b.stem, maxName)}}
	}
}

// nameOr returns the name that the user gave an object, or else the workload's.
func (b *builder) nameOr(own string) string { return cmp.Or(own, b.stem) }

// liveName is the name that the object with a key has, or will get.
func (b *builder) liveName(key, wanted string) string {
	return cmp.Or(b.LiveName(b.Step.Key(key)), wanted)
}

// versioned names one version of a ConfigMap or Job. The hash stays readable at the end.
func (b *builder) versioned(entry, hash string) string {
	return recipe.Fit(b.stem+"-"+entry, maxName-len(hash)-1) + "-" + hash
}

// dotless makes a DNS label of a name.
func dotless(name string, limit int) string {
	if !strings.Contains(name, ".") {
		return recipe.Fit(name, limit)
	}
	return recipe.Marked(strings.ReplaceAll(name, ".", "-"), name, limit)
}

// serviceName makes a DNS label that starts with a letter.
func serviceName(name string) string {
	if name == "" || name[0] >= 'a' {
		return dotless(name, maxName)
	}
	return recipe.Marked("svc-"+strings.ReplaceAll(name, ".", "-"), name, maxName)
}
