package managers

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// A Manager is the identity of an entry in managedFields.
type Manager struct {
	Name      string                            `json:"name"`
	Operation metav1.ManagedFieldsOperationType `json:"operation"`
}

// Author returns the manager that holds most of an object, Crossplane aside, or the zero value.
func Author(entries []metav1.ManagedFieldsEntry) (author Manager) {
	most := 0
	for _, entry := range entries {
		if size := fieldsOf(entry).Size(); size > most && entry.Subresource == "" && !IsCrossplane(entry) {
			author, most = Manager{entry.Manager, entry.Operation}, size
		}
	}
	return author
}

// HandBack returns the entries with Crossplane's fields given to another manager, the heir, whose next apply can then change and remove them.
// If an earlier manager still holds them, they stay with that one.
func HandBack(entries []metav1.ManagedFieldsEntry, heir Manager) []metav1.ManagedFieldsEntry {
	ours := crossplaneFields(entries)
	rest := slices.DeleteFunc(slices.Clone(entries), IsCrossplane)
	at := slices.IndexFunc(entries, IsCrossplane)
	if at < 0 || slices.ContainsFunc(rest, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Subresource == "" && (Manager{entry.Manager, entry.Operation} == heir || !fieldsOf(entry).Intersection(ours).Empty())
	}) {
		return rest
	}
	inherited := entries[at]
	inherited.Manager, inherited.Operation = heir.Name, heir.Operation
	return append(rest, inherited)
}

// CrossplaneSets reports whether Crossplane holds a key of an object's "labels" or "annotations".
func CrossplaneSets(entries []metav1.ManagedFieldsEntry, in, key string) bool {
	return crossplaneFields(entries).Has(fieldpath.MakePathOrDie("metadata", in, key))
}

// CrossplaneSetsOnlyMetadata reports whether Crossplane holds no other field of an object.
func CrossplaneSetsOnlyMetadata(entries []metav1.ManagedFieldsEntry) bool {
	return crossplaneFields(entries).RecursiveDifference(fieldpath.NewSet(fieldpath.MakePathOrDie("metadata"))).Empty()
}
