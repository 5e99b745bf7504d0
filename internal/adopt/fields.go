package adopt

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// Kubernetes removes a field only when its last manager drops it. So whoever is to decide about an object must hold its fields alone.

// retire leaves an App as the only manager of its objects. If Git has the App, what only the old manifests have is then removed.
func retire(ctx context.Context, c *cluster, dryRun, appIsInGit bool, objects []*object) error {
	if dryRun {
		return nil
	}
	for _, o := range objects {
		client, err := c.clientOf(o)
		if err == nil && appIsInGit && manifest.KindOf(o) != kinds.Claim.GroupKind() { // A claim's spec cannot change.
			err = c.edit(ctx, false, func(o *object) { o.SetManagedFields(managers.Absorb(o.GetManagedFields(), mayRemove)) }, o)
		}
		if err == nil {
			_, err = managers.Retire(ctx, client, o.GetName())
		}
		if err != nil {
			return fmt.Errorf("cannot retire the managers of %s: %w", manifest.IDOf(o), err)
		}
	}
	return nil
}

// mayRemove is false for the fields whose removal would scale or restart the pods, or take off a guard, though no edit has asked for it.
func mayRemove(path []string) bool {
	if slices.Equal(path, []string{"spec", "replicas"}) {
		return false
	}
	switch at := slices.Index(path, "metadata"); {
	case at < 0:
		return true
	case at+2 >= len(path):
		return false
	case at == 0:
		return path[1] == "labels" || path[1] == "annotations" && path[2] != corev1.LastAppliedConfigAnnotation
	default:
		return !importer.IsRestartMark(path[at+2])
	}
}

// handBack gives Crossplane's fields to the manager that is to apply an object next.
func (h *holding) handBack(o *object) {
	earlier, entries := originOf(o).Manager, o.GetManagedFields()
	setAnnotation(o, annotationOrigin, "")
	heir := cmp.Or(earlier, managers.Manager{Name: "kubectl", Operation: metav1.ManagedFieldsOperationApply})
	if !h.forHelm && len(h.owners) > 0 {
		heir = cmp.Or(managers.GitManager(h.owners[0].GetManagedFields()), heir)
	} else if !h.forHelm {
		heir = cmp.Or(managers.GitManager(entries), heir)
	}
	// Flux and Argo CD force their applies. Another heir's would conflict with this command's own manager.
	isOurs := func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == fieldManager && !isMoving(o) }
	if !slices.ContainsFunc(entries, isOurs) && !slices.ContainsFunc(entries, managers.IsCrossplane) {
		return
	}
	if entries = slices.DeleteFunc(entries, isOurs); !kinds.IsGitManager(heir.Name) {
		o.SetManagedFields(managers.HandBack(entries, heir))
		return
	}
	o.SetManagedFields(managers.Bequeath(entries, heir, mayRemove))
	if heir.Operation == metav1.ManagedFieldsOperationUpdate && !isSecret(o) {
		// A client-side apply removes only what this annotation has.
		applied := &object{Object: managers.Held(o, heir, mayRemove)}
		applied.SetGroupVersionKind(o.GroupVersionKind())
		applied.SetNamespace(o.GetNamespace())
		applied.SetName(o.GetName())
		text, _ := json.Marshal(applied) // It came from JSON.
		setAnnotation(o, corev1.LastAppliedConfigAnnotation, string(text))
	}
}

// leaveToGit adds a step for an App that kubectl has applied on the server's side, as earlier versions of adopt did, and that Argo CD applies now.
func (p *plan) leaveToGit(c *cluster, app *object) {
	if !managers.SharedWithKubectl(app.GetManagedFields()) {
		return
	}
	text := fmt.Sprintf("Let Git alone decide the spec of %s. What only kubectl has set is removed.", manifest.IDOf(app))
	p.step(text, func(ctx context.Context, dryRun bool) error {
		nothing := &object{}
		nothing.SetGroupVersionKind(app.GroupVersionKind())
		nothing.SetName(app.GetName())
		nothing.SetUID(app.GetUID())
		_, err := c.Resource(target.Apps, app.GetNamespace()).Apply(ctx, app.GetName(), nothing, metav1.ApplyOptions{FieldManager: "kubectl", DryRun: dry(dryRun)})
		return err
	})
}
