package adopt

import (
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// An old manifest may be edited while its App exists. A change or an addition reaches the object, and the App reports it.
// A removal leaves no trace in the cluster: a server-side apply keeps what the App holds too, so Flux does not even send one.
// All that can be told is the revision of Git after which to look.

const unseenRemovals = "it may lack edits of its old manifests since the revision %s, and still have what has left them; look through those commits"

// readRevisions notes which Apps may lack a removal, and the revision at which the others begin.
func (d *adoption) readRevisions(ctx context.Context, c *cluster) {
	known := sources{}
	for _, a := range d.apps {
		first := a.objects[0]
		s, _ := known.of(ctx, c, first) // An adoption needs no right to read it.
		if s == nil {
			continue
		}
		if managers.GitManager(first.GetManagedFields()).Operation == metav1.ManagedFieldsOperationApply {
			a.revision = s.revision()
		}
		if since := originOf(first).Revision; since != "" && since != s.revision() && s.has(manifest.IDOf(first)) {
			d.notes = append(d.notes, note(a.id(), unseenRemovals, since))
		}
	}
}

// lacksEdit reports whether an App has seen its spec, and leaves an object as the old manifest has changed it.
func lacksEdit(app *object) bool {
	seen, _, _ := unstructured.NestedInt64(app.Object, "status", "observedGeneration")
	return seen == app.GetGeneration() && condition(app, v1beta1.ConditionWorkloadReady).Reason == v1beta1.ReasonEditedInGit
}

// wasPatchedFromGit reports whether a client-side apply has changed an object since adopt retired its managers. A server-side one leaves a trace in any case.
func wasPatchedFromGit(o *object) bool {
	return managers.GitManager(o.GetManagedFields()).Operation == metav1.ManagedFieldsOperationUpdate
}

// missedEdits names the additions that finishing removes, and where to look for removals.
func (e *ending) missedEdits() (notes []importer.Note) {
	for _, key := range slices.Sorted(maps.Keys(e.apps)) {
		app, objects := e.apps[key], e.objectsOf(key)
		if app == nil || len(objects) == 0 {
			continue
		}
		if held := condition(app, v1beta1.ConditionSpecApplied); held.Reason == v1beta1.ReasonFieldsHeldByOthers {
			notes = append(notes, note(manifest.IDOf(app), "what only the old manifests have set is removed, which may replace the pods (%s)", held.Message))
		}
		if i := slices.IndexFunc(objects, func(o *object) bool { return originOf(o).Revision != "" }); i >= 0 {
			notes = append(notes, note(manifest.IDOf(app), unseenRemovals, originOf(objects[i]).Revision))
		} else if edited := slices.DeleteFunc(objects, func(o *object) bool { return !wasPatchedFromGit(o) }); len(edited) > 0 {
			notes = append(notes, note(manifest.IDOf(app), "Git has changed %s since the adoption; check that the App has those edits", names(edited)))
		}
	}
	return notes
}
