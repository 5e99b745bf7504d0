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

const unseenRemovals = "whatever has left its old manifests since the revision %s is still in it, unless you have taken it out too; look through those commits"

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
		}
	}
	return notes
}
