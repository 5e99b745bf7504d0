package build

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/recipe"
)

// source is a form of the App's pod, for the recipe to derive others from.
func (b *builder) source(pod corev1.PodTemplateSpec) recipe.Source {
	return recipe.Source{Pod: pod, Namespace: b.Namespace, SelectsBy: b.Spec.SelectsBy, Enforced: b.keptLabels(), Improve: b.improve}
}

// checkDerived looks at the pod of a job, cron job, check or process, which user names.
func (b *builder) checkDerived(template *corev1.PodTemplateSpec, user string, at *field.Path) {
	if recipe.Selects(b.Selector, template.Labels) {
		b.refuse(field.Forbidden(at.Child("pod", "labels"), "selectorExpressions match the job's pods too: give them a label that does not match"))
	}
	b.checkInheritedClaims(&template.Spec, user)
}
