package adopt

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// An app is an App, and the live objects that it takes over.
type app struct {
	manifest *object
	objects  []*object
	// exists is set if the cluster has the App, and begun if that controls an object.
	exists, begun bool
	// redrafted is set if the manifest is to replace the live App's spec.
	redrafted bool
	// revision is that of Git at the last sync of the old manifests, if they are applied on the server's side.
	revision string
}

func (a *app) id() manifest.ID { return manifest.IDOf(a.manifest) }

// adopted leaves out the objects that the App has made itself.
func (a *app) adopted() []*object {
	return slices.DeleteFunc(slices.Clone(a.objects), func(o *object) bool { return a.begun && !hasConsented(o) && metav1.GetControllerOf(o) != nil })
}

// An adoption is what becomes of the chosen objects.
type adoption struct {
	*found

	apps []*app
	// composed objects were taken over by a claim or another composite. Only their old managers are left to retire.
	composed []*object
	reasons  map[manifest.ID]string
	notes    []importer.Note
	// lastingHooks are not in the release's manifest, though its pods may need them.
	lastingHooks []manifest.ID
	// helmRelease has installed the release, if Flux has.
	helmRelease *object
}

// draft goes on with the Apps that have begun to take over, and imports the other objects.
func draft(f *found, renderer *render.Renderer, byName bool) *adoption {
	d := &adoption{found: f}
	in := importer.Input{Include: f.include}
	if f.release != nil {
		in.Hooks = f.release.hooks
	}
	begun := map[manifest.ID]*object{}
	var again []*object
	for _, live := range f.objects {
		if members := f.membersOf(live); slices.ContainsFunc(members, f.isChosen) && mayLackEdits(live, members) {
			again = append(again, members...)
		} else if len(members) > 0 {
			in.Around = append(in.Around, live) // So that no new App gets its name.
			for _, o := range members {
				begun[manifest.IDOf(o)] = live
			}
			if slices.ContainsFunc(members, func(o *object) bool { return f.isChosen(o) && (byName || hasConsented(o)) }) {
				d.apps = append(d.apps, &app{manifest: asWritten(live), objects: members, exists: true, begun: true})
			}
		}
	}
	for _, o := range f.objects {
		switch owner := begun[manifest.IDOf(o)]; {
		case manifest.KindOf(o) == appKind:
		case slices.Contains(again, o):
			o = f.forApp(o)
			dropOwners(o, func(ref metav1.OwnerReference) bool { return ref.Kind == appKind.Kind })
			in.Chosen = append(in.Chosen, o)
		case !f.isChosen(o) && owner == nil && f.isOffered(o):
			in.Offered = append(in.Offered, f.forApp(o))
		case !f.isChosen(o) && owner == nil:
			in.Around = append(in.Around, o)
		case owner != nil:
			o = o.DeepCopy()
			o.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
			in.Chosen = append(in.Chosen, o)
		case isComposed(o) && (byName || hasConsented(o)):
			d.composed, in.Around = append(d.composed, o), append(in.Around, o)
		default:
			in.Chosen = append(in.Chosen, f.forApp(o))
		}
	}
	d.take(importer.NewPlan(renderer, in))
	return d
}

func (d *adoption) take(p *importer.Plan) {
	d.reasons, d.notes, d.lastingHooks = p.Reasons, p.Notes, p.LastingHooks
	for _, planned := range p.Apps {
		a := &app{manifest: planned.Manifest}
		for _, id := range planned.Objects {
			a.objects = append(a.objects, d.get(id))
		}
		if live := d.get(a.id()); live != nil && len(d.membersOf(live)) > 0 {
			a.exists, a.begun, a.redrafted = true, true, true
		} else if live != nil { // It came from Git, or from an interrupted run.
			a.manifest, a.exists = asWritten(live), true
		}
		d.apps = append(d.apps, a)
	}
	slices.SortStableFunc(d.apps, func(a, b *app) int { return strings.Compare(a.id().String(), b.id().String()) })
}

// mayLackEdits reports whether an App is as adopt has made it, and Flux or Argo CD has applied the old manifests since.
func mayLackEdits(live *object, members []*object) bool {
	isAsMade := slices.ContainsFunc(members, func(o *object) bool { return originOf(o).Spec == specHash(asWritten(live)) })
	return isAsMade && !toolsOf(live).any() && slices.ContainsFunc(members, func(o *object) bool {
		return isMoving(o) && managers.GitManager(o.GetManagedFields()).Name != ""
	})
}

// membersOf returns the objects that an App controls and, if there are any, those that it is about to.
// A canary's objects were never anyone else's, and may be gone before the adoption ends.
func (f *found) membersOf(live *object) (members []*object) {
	if manifest.KindOf(live) != appKind || !slices.ContainsFunc(f.objects, func(o *object) bool { return metav1.IsControlledBy(o, live) }) {
		return nil
	}
	for _, o := range f.objects {
		promised := metav1.GetControllerOf(o) == nil && o.GetNamespace() == live.GetNamespace() && originOf(o).App == live.GetName()
		isPart := slices.Contains(adoptableKinds, manifest.KindOf(o)) && !target.PartOf(o).OfCanary() || isEntry(o)
		if promised || isPart && metav1.IsControlledBy(o, live) {
			members = append(members, o)
		}
	}
	return members
}

func hasConsented(o *object) bool { return o.GetAnnotations()[v1beta1.AnnotationAdoptBy] != "" }

func isComposed(o *object) bool {
	return metav1.GetControllerOf(o) != nil && slices.ContainsFunc(o.GetManagedFields(), managers.IsCrossplane)
}

// asWritten returns a live App without what Crossplane and the API server have added.
func asWritten(live *object) *object {
	written := &object{Object: map[string]any{"apiVersion": live.GetAPIVersion(), "kind": live.GetKind(), "spec": live.DeepCopy().Object["spec"]}}
	written.SetName(live.GetName())
	written.SetNamespace(live.GetNamespace())
	unstructured.RemoveNestedField(written.Object, "spec", "crossplane")
	return written
}

// forApp returns an object as its App should compose it: without the labels that say that Helm manages it, unless something selects by them.
// Its pods keep theirs, or they would restart.
func (f *found) forApp(o *object) *object {
	o = o.DeepCopy()
	dropOwners(o, isNamespace)
	for _, key := range helmLabels {
		if f.release != nil && !slices.ContainsFunc(f.objects, func(other *object) bool { return selectsBy(other.Object["spec"], key) }) {
			setLabel(o, key, "")
		}
	}
	return o
}

func selectsBy(value any, key string) bool {
	switch v := value.(type) {
	case []any:
		return slices.ContainsFunc(v, func(item any) bool { return selectsBy(item, key) })
	case map[string]any:
		if labels, _ := v["matchLabels"].(map[string]any); labels[key] != nil || v["key"] == key {
			return true
		}
		for name, item := range v {
			if name != "template" && name != "jobTemplate" && name != "affinity" && selectsBy(item, key) { // These fields select pods, not objects.
				return true
			}
		}
	}
	return false
}
