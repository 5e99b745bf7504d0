package operator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// An App has fields of its own for more kinds, but only these take part in running its workload.
// Any other object is an entry of objects, which holds every form of it: no edit then moves an object to another key.
var typedKinds = []string{"Service", "ServiceAccount", autoscalerKind}

const autoscalerKind = "HorizontalPodAutoscaler.autoscaling"

// carry makes an object an entry of objects, or of secrets if the operator has generated its values.
func (p *plan) carry(e *example, u *unstructured.Unstructured) error {
	body, err := importer.Plain(u)
	if err != nil {
		return err
	}
	list, entry := "objects", fields{"manifest": body}
	if isSecret(u) && hasHidden(u.Object) {
		if entry, err = p.generated(e, body); err != nil {
			return err
		}
		list = "secrets"
	}
	name := entryName(u, e.resource)
	entry["name"] = name
	for n := 2; slices.ContainsFunc(listOf(e.entries[list]), func(other any) bool { return nameOf(other) == entry["name"] }); n++ {
		entry["name"] = fmt.Sprint(name, "-", n)
	}
	e.entries[list], e.loose = append(listOf(e.entries[list]), entry), append(e.loose, u)
	return nil
}

func nameOf(item any) string {
	object, _ := item.(fields)
	return text(object["name"])
}

var notInLabel = regexp.MustCompile(`[^a-z0-9]+`)

// entryName is the same for the objects that play one part in different resources: their kind, and what is fixed in their names.
// An object that is made for an item of a list keeps that item's text.
func entryName(u, resource *unstructured.Unstructured) string {
	name := withoutName(u.GetName(), resource.GetName())
	for _, own := range textsOutsideLists(resource.Object["spec"]) {
		if !strings.Contains(name, "%s") && strings.HasPrefix(name, own) {
			name = withoutName(name, own)
		}
	}
	name = notInLabel.ReplaceAllString(strings.ToLower(u.GetKind()+"-"+strings.ReplaceAll(name, "%s", "")), "-")
	return strings.Trim(name[:min(len(name), maxEntryName)], "-")
}

const maxEntryName = 50

func textsOutsideLists(value any) (all []string) {
	if own, isText := value.(string); isText {
		return []string{own}
	}
	object, _ := value.(fields)
	for _, key := range sets.List(sets.KeySet(object)) {
		all = append(all, textsOutsideLists(object[key])...)
	}
	return all
}

// inSpecOrder puts the objects of a kind that are named after a list's items last, in the order of those items.
func inSpecOrder(resource *unstructured.Unstructured) func(a, b *unstructured.Unstructured) int {
	spec := resource.Object["spec"]
	others := textsOutsideLists(spec)
	position := func(u *unstructured.Unstructured) int {
		name := withoutName(u.GetName(), resource.GetName())
		return slices.IndexFunc(textsIn(spec), func(own string) bool { return indexAlone(name, own) >= 0 && !slices.Contains(others, own) })
	}
	return func(a, b *unstructured.Unstructured) int {
		return cmp.Or(cmp.Compare(a.GetKind(), b.GetKind()), cmp.Compare(position(a), position(b)), cmp.Compare(entryName(a, resource), entryName(b, resource)))
	}
}

// envelope matches the places of an entry that say what it is. No field of a resource stands there by design.
var envelope = regexp.MustCompile(`^(objects|secrets)\[name=[^\]]*\]\.(name|manifest\.(apiVersion|kind))( |$)`)

// acceptsInEntry reports whether an entry's manifest is the same object with another value in one place.
func (e *example) acceptsInEntry(at []any, value any) bool {
	if len(at) < 4 || at[2] != "manifest" {
		return false
	}
	i, _ := at[1].(int)
	entry, _ := listOf(e.entries["objects"])[i].(fields)
	body := child(entry, "manifest")
	changed, _ := with(runtime.DeepCopyJSON(body), at[3:], runtime.DeepCopyJSONValue(value)).(fields)
	found, err := importer.Differences(&unstructured.Unstructured{Object: body}, &unstructured.Unstructured{Object: changed})
	return err == nil && len(found) == 0
}

// outlivesItsApp reports whether an object is data, which only a user deletes.
func outlivesItsApp(u *unstructured.Unstructured) bool {
	return u.GetKind() == "PersistentVolumeClaim" || hasHidden(u.Object)
}

// allowedKinds returns the kinds in the examples' objects, as a policy names them.
func allowedKinds(examples []*example) []string {
	all := sets.New[string]()
	for _, e := range examples {
		for _, u := range filter(e.loose, func(u *unstructured.Unstructured) bool { return !hasHidden(u.Object) }) {
			all.Insert(manifest.KindOf(u).String())
		}
	}
	return sets.List(all)
}

// whyNotComposed says what keeps a composite from composing an object, whatever its fields are.
func (e *example) whyNotComposed(o *unstructured.Unstructured) string {
	hasNamespace := func(u *unstructured.Unstructured) bool { return u.GetNamespace() != "" }
	switch {
	case slices.Contains([]string{"Pod", "Job.batch", "ReplicaSet.apps", "ReplicationController"}, manifest.KindOf(o).String()):
		return "nothing shows when the operator runs a " + o.GetKind()
	case !hasNamespace(o) && slices.ContainsFunc(e.objects, hasNamespace):
		return "a step composes nothing that is cluster-scoped"
	}
	return ""
}
