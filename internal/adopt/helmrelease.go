package adopt

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/manifest"
)

// helmReleaseOf names the HelmRelease for which Flux has installed an object. The name is empty if there is none.
func helmReleaseOf(o *object) manifest.ID {
	return manifest.ID{
		GroupKind: schema.GroupKind{Group: "helm.toolkit.fluxcd.io", Kind: "HelmRelease"},
		Namespace: o.GetLabels()[helmReleaseNamespace], Name: o.GetLabels()[helmReleaseName],
	}
}

// findHelmRelease returns nil if none has installed the objects, or it is gone.
func findHelmRelease(ctx context.Context, c *cluster, objects ...*object) (*object, error) {
	i := slices.IndexFunc(objects, func(o *object) bool { return helmReleaseOf(o).Name != "" })
	if i < 0 {
		return nil, nil
	}
	helmRelease, err := c.find(ctx, helmReleaseOf(objects[i]))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s, which would install the release again: %w", helmReleaseOf(objects[i]), err)
	}
	return helmRelease, nil
}

// storageNamespace returns where the records of an installed object's release are. Flux keeps them beside the HelmRelease by default.
func storageNamespace(ctx context.Context, c *cluster, o *object) (string, error) {
	helmRelease, err := findHelmRelease(ctx, c, o)
	if helmRelease == nil {
		return cmp.Or(helmReleaseOf(o).Namespace, o.GetAnnotations()[helmAnnotations[1]], o.GetNamespace()), err
	}
	used, _, _ := unstructured.NestedString(helmRelease.Object, "status", "storageNamespace")
	wanted, _, _ := unstructured.NestedString(helmRelease.Object, "spec", "storageNamespace")
	return cmp.Or(used, wanted, helmRelease.GetNamespace()), nil
}

// checkSuspendable refuses a HelmRelease that Argo CD would resume at once. Flux can be told not to.
func checkSuspendable(helmRelease *object) error {
	if helmRelease == nil || isSuspended(helmRelease) || !toolsOf(helmRelease).Argo || !managers.GitHolds(helmRelease.GetManagedFields(), "spec", "suspend") {
		return nil
	}
	return fmt.Errorf("%s has suspend: false in Git, so Argo CD would resume it, and it would install the release again; remove that line first",
		manifest.IDOf(helmRelease))
}

func isSuspended(helmRelease *object) bool {
	suspended, _, _ := unstructured.NestedBool(helmRelease.Object, "spec", "suspend")
	return suspended
}

// isSuspendedByUs also knows the suspension of earlier versions, which kept no record but their field manager.
func isSuspendedByUs(helmRelease *object) bool {
	if m := moveOf(helmRelease); m.any() {
		return !m.WasSuspended
	}
	return managers.Holds(helmRelease.GetManagedFields(), fieldManager, "spec", "suspend")
}

// hold suspends a HelmRelease, and has Flux neither apply nor prune it, and Argo CD not prune it. A suspend: false
// in Git, or its removal and a revert, would otherwise install the chart again, with its hooks and new passwords.
func hold(helmRelease *object, owners namespaces) {
	m := moveOf(helmRelease)
	if !m.any() {
		m.WasSuspended = isSuspended(helmRelease) && !isSuspendedByUs(helmRelease)
	}
	m.tools = tools{Flux: true, Argo: toolsOf(helmRelease).Argo}
	restoreAnnotations(helmRelease)
	m.annotate(helmRelease, append(m.argoKeys(helmRelease, false), fluxReconcile)...)
	if m.Argo {
		owners.addTo(helmRelease)
	}
	suspend(helmRelease)
}

func suspend(helmRelease *object) {
	_ = unstructured.SetNestedField(helmRelease.Object, true, "spec", "suspend") // Its spec is an object.
}

func resume(helmRelease *object) {
	if isSuspendedByUs(helmRelease) {
		unstructured.RemoveNestedField(helmRelease.Object, "spec", "suspend")
	}
	if moveOf(helmRelease).Argo {
		dropOwners(helmRelease, isNamespace)
	}
	unguard(helmRelease)
}
