package adopt

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// addNeeds also chooses what the Apps' objects need from their own Kustomization or Application.
// A chart's claim or Secret may lack the selected labels, and is pruned with the chart all the same.
func (d *adoption) addNeeds(ctx context.Context, c *cluster) error {
	taken := slices.Concat(d.taken(), d.composed)
	for _, user := range taken {
		if sourceOf(user).Name == "" {
			continue
		}
		ids := slices.DeleteFunc(importer.Needs(user), func(id manifest.ID) bool { return slices.Contains(d.chosen, id) })
		if err := d.fetch(ctx, c, ids); err != nil {
			return err
		}
		for _, id := range ids {
			if o := d.get(id); o != nil && sourceOf(o) == sourceOf(user) && !slices.Contains(taken, o) && !isDerived(o, d.objects) {
				d.chosen, d.reasons[id] = append(d.chosen, id), "it is not selected, and "+names([]*object{user})+" needs it"
			}
		}
	}
	return nil
}

// left returns the chosen objects that are in no App.
func (d *adoption) left() []manifest.ID {
	taken := slices.Concat(d.taken(), d.composed)
	return slices.DeleteFunc(slices.Clone(d.chosen), func(id manifest.ID) bool {
		o := d.get(id)
		return o != nil && (slices.Contains(taken, o) || importer.IsHook(o))
	})
}

// rest returns what stays behind and has a manifest of its own.
func (d *adoption) rest() (objects []*object) {
	for _, id := range slices.Concat(d.left(), d.lastingHooks) {
		if o := d.get(id); o != nil && !isDerived(o, d.objects) {
			objects = append(objects, o)
		}
	}
	return objects
}

func (d *adoption) behind() (notes []importer.Note) {
	for _, id := range d.left() {
		switch {
		case d.reasons[id] != "":
			notes = append(notes, note(id, "%s", d.reasons[id]))
		case slices.Contains(d.absent, id):
			notes = append(notes, note(id, "it was not found in the cluster"))
		default:
			notes = append(notes, importer.Note{Text: id.String()})
		}
	}
	for _, id := range d.lastingHooks {
		notes = append(notes, note(id, "Helm creates it as a hook"))
	}
	return notes
}

// move returns the one that the adoption opens. It has no tools if none applies the objects, or an earlier move was finished.
func (d *adoption) move() (m move) {
	applied := slices.Concat(d.taken(), d.composed)
	for _, a := range d.apps {
		m.Apps = append(m.Apps, keyOf(a.manifest))
		if live := d.get(a.id()); live != nil && !a.begun {
			applied = append(applied, live)
		}
	}
	if d.helmRelease != nil {
		applied = append(applied, d.helmRelease)
	}
	m.tools = toolsOf(applied...)
	return m
}

// moveOf returns the move as one of its objects has it.
func (d *adoption) moveOf(m move, o *object) move {
	for _, a := range d.apps {
		if slices.Contains(a.objects, d.get(manifest.IDOf(o))) {
			m.App = keyOf(a.manifest)
		}
	}
	m.Apps = slices.Concat(m.Apps, withoutValues(moveOf(o).Apps, m.Apps)) // It may be shared with an earlier move.
	slices.Sort(m.Apps)
	return m
}

// guarded returns the objects that Flux or Argo CD could delete, now or once they are committed.
func (d *adoption) guarded() (objects []*object) {
	for _, a := range d.apps {
		objects = append(objects, a.adopted()...)
	}
	return slices.Concat(objects, d.composed, d.rest())
}

// owned returns the objects that get a Namespace as an owner.
func (d *adoption) owned(m move) []*object {
	objects := slices.DeleteFunc(d.guarded(), func(o *object) bool {
		own := d.moveOf(m, o)
		isKept := own.App != "" && isSpared(o)
		return !isKept && (!m.any() || !own.needsOwner(o))
	})
	if d.helmRelease != nil && toolsOf(d.helmRelease).Argo {
		objects = append(objects, d.helmRelease)
	}
	return objects
}

func (d *adoption) toolNotes(s selection) (notes []importer.Note) {
	for _, a := range d.apps {
		if a.redrafted {
			notes = append(notes, note(a.id(), "it is made anew, with any edits that the old manifests have had since"))
		}
	}
	for _, o := range d.guarded() {
		if asksForPruning(o) {
			notes = append(notes, note(manifest.IDOf(o), "its manifest sets %s, so Flux is told not to apply it until the move is finished", fluxPrune))
		}
		if asksForReplace(o) {
			notes = append(notes, note(manifest.IDOf(o), "its manifest sets %s, so a sync takes its guards off: keep it in Git at every commit", argoReplace))
		}
	}
	if len(d.rest()) > 0 && s.restFile == "" {
		notes = append(notes, note("--rest FILE", "writes what stays behind as manifests"))
	}
	if d.release != nil && s.valuesFile == "" {
		notes = append(notes, note("Helm", "helm get values will no longer find the release; --values FILE writes its values, also later"))
	}
	return notes
}

// files returns the content of those that the flags name.
func (d *adoption) files(ctx context.Context, c *cluster, s selection) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	if s.restFile != "" {
		if files[s.restFile], err = restOf(d.rest(), d.secrets()); err != nil {
			return nil, err
		}
	}
	if s.valuesFile == "" {
		return files, nil
	}
	var secrets []*object
	for _, id := range slices.Concat(d.release.objects, d.lastingHooks, valueSources(d.helmRelease)) {
		if id.GroupKind != secretKind {
			continue
		}
		if o, err := c.find(ctx, id); err != nil {
			return nil, fmt.Errorf("--values: cannot read %s, whose data must be left out: %w", id, err)
		} else if o != nil {
			secrets = append(secrets, o)
		}
	}
	files[s.valuesFile], err = valuesOf(d.release.values, slices.Concat(secrets, d.release.secrets))
	return files, err
}

// secrets returns those that were read, and those in the release's records.
func (d *adoption) secrets() []*object {
	secrets := slices.DeleteFunc(slices.Concat(d.objects, d.outside), func(o *object) bool { return !isSecret(o) })
	if d.release != nil {
		secrets = append(secrets, d.release.secrets...)
	}
	return secrets
}

// valueSources names the Secrets that a HelmRelease reads values from.
func valueSources(helmRelease *object) (ids []manifest.ID) {
	if helmRelease == nil {
		return nil
	}
	refs, _, _ := unstructured.NestedSlice(helmRelease.Object, "spec", "valuesFrom")
	for _, item := range refs {
		if ref, _ := item.(map[string]any); ref["kind"] == secretKind.Kind {
			ids = append(ids, manifest.ID{GroupKind: secretKind, Namespace: helmRelease.GetNamespace(), Name: fmt.Sprint(ref["name"])})
		}
	}
	return ids
}
