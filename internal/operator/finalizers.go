package operator

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

const compositeFinalizer = "composite." + crossplaneAPIs

// finalizers tells the operator's finalizers on its resources from those of other controllers.
// One is the operator's if it is named after the API, or was set by a field manager that also wrote the objects.
func (p *plan) finalizers() (own, others []string) {
	writers, ours, all := sets.New[string](), sets.New[string](), sets.New[string]()
	for _, e := range p.all {
		for _, o := range e.objects {
			writers = writers.Union(writersOf(o))
		}
	}
	for _, e := range p.all {
		for _, finalizer := range e.resource.GetFinalizers() {
			if all.Insert(finalizer); p.isNamedAfterAPI(finalizer) {
				ours.Insert(finalizer)
			}
			for _, entry := range e.resource.GetManagedFields() {
				if writers.Has(entry.Manager) && entry.FieldsV1 != nil && strings.Contains(entry.FieldsV1.String(), `v:\"`+finalizer+`\"`) {
					ours.Insert(finalizer)
				}
			}
		}
	}
	return sets.List(ours), sets.List(all.Difference(ours))
}

func (d *definition) isNamedAfterAPI(finalizer string) bool {
	labels := strings.Split(d.Spec.Group, ".")
	domain := strings.Join(labels[max(0, len(labels)-2):], ".")
	if domain == "k8s.io" || domain == "kubernetes.io" || domain == "crossplane.io" {
		domain = d.Spec.Group
	}
	parts := sets.New(strings.FieldsFunc(strings.ToLower(finalizer), func(r rune) bool { return strings.ContainsRune("./-_", r) })...)
	return strings.Contains(finalizer, domain) || parts.HasAny(strings.ToLower(d.Spec.Names.Kind), d.Spec.Names.Plural)
}
