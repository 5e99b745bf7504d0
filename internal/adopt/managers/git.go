package managers

import (
	"bytes"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/function-workload/function-workload/fn/kinds"
)

// A Filter picks fields by the names on their path.
type Filter func(path []string) bool

func (keep Filter) of(set *fieldpath.Set) *fieldpath.Set {
	kept := fieldpath.NewSet()
	set.Iterate(func(path fieldpath.Path) {
		var names []string
		for _, step := range path {
			if step.FieldName != nil {
				names = append(names, *step.FieldName)
			}
		}
		if keep(names) {
			kept.Insert(path)
		}
	})
	return kept
}

// isGit leaves out Argo CD's server, which writes for the users of its web page.
func isGit(entry metav1.ManagedFieldsEntry) bool {
	return kinds.IsGitManager(entry.Manager) && entry.Manager != "argocd-server" && entry.Subresource == ""
}

func (m Manager) is(entry metav1.ManagedFieldsEntry) bool {
	return entry.Subresource == "" && m == Manager{entry.Manager, entry.Operation}
}

// GitManager returns that of Flux or Argo CD, or the zero value. One that applies on the server's side comes first.
func GitManager(entries []metav1.ManagedFieldsEntry) (found Manager) {
	for _, entry := range entries {
		if isGit(entry) && found.Operation != metav1.ManagedFieldsOperationApply {
			found = Manager{entry.Manager, entry.Operation}
		}
	}
	return found
}

// GitHolds reports whether Flux or Argo CD holds a field of the spec.
func GitHolds(entries []metav1.ManagedFieldsEntry, path ...any) bool {
	return slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
		return isGit(entry) && fieldsOf(entry).Has(fieldpath.MakePathOrDie(path...))
	})
}

// Holds reports whether a manager holds a field.
func Holds(entries []metav1.ManagedFieldsEntry, manager string, path ...any) bool {
	return slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager == manager && fieldsOf(entry).Has(fieldpath.MakePathOrDie(path...))
	})
}

// IsInjected reports whether someone other than an object's author holds a field of that name.
func IsInjected(entries []metav1.ManagedFieldsEntry, name string) bool {
	author, named := Author(entries), Filter(func(path []string) bool { return slices.Contains(path, name) })
	return slices.ContainsFunc(entries, func(entry metav1.ManagedFieldsEntry) bool {
		return !author.is(entry) && !named.of(fieldsOf(entry)).Empty()
	})
}

// SharedWithKubectl reports whether Flux or Argo CD applies an object on the server's side, and kubectl has done so too. A field that leaves Git then stays.
func SharedWithKubectl(entries []metav1.ManagedFieldsEntry) bool {
	return GitManager(entries).Operation == metav1.ManagedFieldsOperationApply &&
		slices.ContainsFunc(entries, Manager{"kubectl", metav1.ManagedFieldsOperationApply}.is)
}

// Absorb gives Crossplane the fields of Flux and Argo CD, so that its next apply removes those that it does not set.
func Absorb(entries []metav1.ManagedFieldsEntry, keep Filter) []metav1.ManagedFieldsEntry {
	at := slices.IndexFunc(entries, IsCrossplane)
	if at < 0 {
		return entries
	}
	return transfer(entries, isGit, Manager{entries[at].Manager, entries[at].Operation}, keep)
}

// Bequeath gives Flux or Argo CD the fields of Crossplane, so that its next apply removes those that Git lacks.
func Bequeath(entries []metav1.ManagedFieldsEntry, heir Manager, keep Filter) []metav1.ManagedFieldsEntry {
	return transfer(entries, IsCrossplane, heir, keep)
}

// transfer removes entries, and adds what the filter keeps of their fields to the heir's.
func transfer(entries []metav1.ManagedFieldsEntry, from func(metav1.ManagedFieldsEntry) bool, heir Manager, keep Filter) []metav1.ManagedFieldsEntry {
	first := slices.IndexFunc(entries, from)
	if first < 0 {
		return entries
	}
	inherited, fields := entries[first], fieldpath.NewSet()
	inherited.Manager, inherited.Operation = heir.Name, heir.Operation
	var rest []metav1.ManagedFieldsEntry
	for _, entry := range entries {
		switch {
		case from(entry):
			fields = fields.Union(keep.of(fieldsOf(entry)))
		case heir.is(entry):
			inherited, fields = entry, fields.Union(fieldsOf(entry))
		default:
			rest = append(rest, entry)
		}
	}
	var raw bytes.Buffer
	_ = fields.ToJSONStream(&raw) // A buffer takes every write.
	inherited.FieldsV1 = &metav1.FieldsV1{}
	_ = inherited.FieldsV1.UnmarshalJSON(raw.Bytes()) // It only copies them.
	return append(rest, inherited)
}

// Held returns the part of an object that a manager holds, as far as the filter keeps it.
func Held(o *unstructured.Unstructured, m Manager, keep Filter) map[string]any {
	entries := o.GetManagedFields()
	held := map[string]any{}
	if at := slices.IndexFunc(entries, m.is); at >= 0 {
		held, _ = extract(o.DeepCopy().Object, keep.of(fieldsOf(entries[at]))).(map[string]any)
	}
	return held
}

func extract(from any, held *fieldpath.Set) any {
	part := func(child any, step fieldpath.PathElement) (any, bool) {
		if below, ok := held.Children.Get(step); ok {
			return extract(child, below), true
		}
		return child, held.Members.Has(step)
	}
	if fields, ok := from.(map[string]any); ok {
		out := map[string]any{}
		for name, child := range fields {
			if own, ok := part(child, fieldpath.PathElement{FieldName: &name}); ok {
				out[name] = own
			}
		}
		return out
	}
	items, _ := from.([]any)
	out := []any{}
	for _, item := range items {
		step := stepTo(item, held)
		own, ok := part(item, step)
		if fields, isObject := own.(map[string]any); ok && isObject && step.Key != nil {
			for _, key := range *step.Key { // Another manager may hold what names the item.
				fields[key.Name] = key.Value.Unstructured()
			}
		}
		if ok {
			out = append(out, own)
		}
	}
	return out
}

// stepTo returns how a list's set names an item: by its keys, or else by its value.
func stepTo(item any, list *fieldpath.Set) fieldpath.PathElement {
	found := fieldpath.PathElement{Value: new(value.NewValueInterface(item))}
	fields, _ := item.(map[string]any)
	match := func(step fieldpath.PathElement) {
		differs := func(key value.Field) bool { return !value.Equals(value.NewValueInterface(fields[key.Name]), key.Value) }
		if step.Key != nil && !slices.ContainsFunc(*step.Key, differs) {
			found = step
		}
	}
	list.Members.Iterate(match)
	list.Children.Iterate(match)
	return found
}
