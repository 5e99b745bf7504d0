// Package managers retires the field managers that an object had before Crossplane took it over.
// Kubernetes removes a field only when no manager holds it, so they would keep what an App drops.
package managers

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// Plugin is the manager of adopt and disown. It does not start with "kubectl", whose fields Flux removes.
const Plugin = "function-workload"

// ErrNotApplied means that Crossplane has not applied the object yet.
var ErrNotApplied = errors.New("it has not been applied by Crossplane yet")

// IsCrossplane reports whether an entry is that of a composite, on an object that it composes.
func IsCrossplane(entry metav1.ManagedFieldsEntry) bool {
	return strings.HasPrefix(entry.Manager, "apiextensions.crossplane.io/composed")
}

// Retire removes the entries of kubectl, of Helm, and of every manager that shares a field with Crossplane, and returns their names.
// It is idempotent, and changes no field. A field that only they held stays without a manager, like a server default.
func Retire(ctx context.Context, client dynamic.ResourceInterface, name string) (retired []string, err error) {
	err = retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		object, err := client.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		entries := object.GetManagedFields()
		if !slices.ContainsFunc(entries, IsCrossplane) {
			return ErrNotApplied
		}
		if entries, retired = withoutOld(entries); len(retired) == 0 {
			return nil
		}
		patch, err := json.Marshal(map[string]any{
			"metadata": map[string]any{"resourceVersion": object.GetResourceVersion(), "managedFields": entries},
		})
		if err == nil {
			_, err = client.Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
		}
		return err
	})
	return retired, err
}

// withoutOld keeps the entries for status and scale, the one that holds the guards of a move, and those of controllers that add fields of their own.
func withoutOld(entries []metav1.ManagedFieldsEntry) (kept []metav1.ManagedFieldsEntry, old []string) {
	ours := crossplaneFields(entries)
	for _, entry := range entries {
		byUser := strings.HasPrefix(entry.Manager, "kubectl") || entry.Manager == "helm"
		switch {
		case IsCrossplane(entry), entry.Manager == Plugin, entry.Subresource != "", !byUser && fieldsOf(entry).Intersection(ours).Empty():
			kept = append(kept, entry)
		case !slices.Contains(old, entry.Manager):
			old = append(old, entry.Manager)
		}
	}
	return kept, old
}

func crossplaneFields(entries []metav1.ManagedFieldsEntry) *fieldpath.Set {
	ours := fieldpath.NewSet()
	for _, entry := range entries {
		if IsCrossplane(entry) {
			ours = ours.Union(fieldsOf(entry))
		}
	}
	return ours.Leaves()
}

func fieldsOf(entry metav1.ManagedFieldsEntry) *fieldpath.Set {
	set := fieldpath.NewSet()
	if entry.FieldsV1 != nil {
		raw, _ := entry.FieldsV1.MarshalJSON()
		_ = set.FromJSON(bytes.NewReader(raw)) // The API server has written it.
	}
	return set
}
