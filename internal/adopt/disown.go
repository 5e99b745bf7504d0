package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

func planDisowning(ctx context.Context, c *cluster, arg string) (*plan, error) {
	h, err := readHolding(ctx, c, arg)
	if err != nil {
		return nil, err
	}
	m := h.move()
	var owners namespaces
	p := &plan{done: "Done. The objects are yours to apply again."}
	if m.any() {
		p.done = "Done. Commit the manifests in place of the App. Once they have synced, take the guards off with kubectl app adopt --finish --apply."
		if owners, err = readNamespaces(ctx, c, h.objects); err != nil {
			return nil, err
		}
	}
	var kept []importer.Note
	for _, o := range h.objects {
		kept = append(kept, importer.Note{Text: manifest.IDOf(o).String()})
		if o.GetKind() == "Secret" || o.GetKind() == "Job" { // A Secret must not go to Git, and a Job would run again.
			continue
		}
		plain := o.DeepCopy()
		h.letGo(plain)
		if err := writeManifest(&p.manifests, plain); err != nil {
			return nil, err
		}
	}
	p.section("What stays, and keeps running", kept)
	p.section("Notes", h.notes())

	// A reconcile that is under way could otherwise put an owner reference back, and the deletion would take that object along.
	for _, owner := range h.owners {
		p.step(fmt.Sprintf("Pause %s.", manifest.IDOf(owner)), func(ctx context.Context, dryRun bool) error { return pause(ctx, c, owner, dryRun) })
	}
	h.addReturn(p, c, func(o *object) {
		if h.letGo(o); m.any() && o.GetKind() != "Job" {
			m.guard(o, owners, true)
		}
	})
	for _, o := range h.ledgers {
		p.step(fmt.Sprintf("Delete %s, the history of releases.", manifest.IDOf(o)), func(ctx context.Context, dryRun bool) error {
			return c.remove(ctx, dryRun, o)
		})
	}
	for _, owner := range slices.Backward(h.owners) { // The claim goes last, since a second run starts from it.
		p.step(fmt.Sprintf("Delete %s.", manifest.IDOf(owner)), func(ctx context.Context, dryRun bool) error { return dissolve(ctx, c, owner, dryRun) })
	}
	return p, nil
}

// move returns the one that is open, or that opens because Git has the App. It has no tools if there is none.
func (h *holding) move() (m move) {
	guarded := slices.DeleteFunc(slices.Clone(h.objects), func(o *object) bool { return !isGuarded(o) && helmReleaseOf(o).Name == "" })
	m.tools = toolsOf(slices.Concat(h.owners, guarded)...)
	if len(h.owners) > 0 {
		m.App = keyOf(h.owners[0])
	} else {
		m.App = appOf(h.objects[0])
	}
	m.Apps = []string{m.App}
	for _, o := range guarded {
		m.Apps = append(m.Apps, withoutValues(moveOf(o).Apps, m.Apps)...)
	}
	slices.Sort(m.Apps)
	return m
}

// addReturn adds the steps that make the objects plain ones again.
func (h *holding) addReturn(p *plan, c *cluster, letGo func(*object)) {
	p.step("Take the App's owner reference and marks off "+names(h.objects)+", and put back what adopt removed.", func(ctx context.Context, dryRun bool) error {
		return c.edit(ctx, dryRun, letGo, h.objects...)
	})
	if r := h.release; r != nil && h.forHelm && len(h.siblings) == 0 {
		p.step(fmt.Sprintf("Give the release %s back to Helm.", r.name), func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, setOwner(ownerHelm), r.records...)
		})
	}
	p.step("Hand Crossplane's fields to the tool that applies the objects, or else to kubectl.", func(ctx context.Context, dryRun bool) error {
		return c.edit(ctx, dryRun, h.handBack, h.objects...)
	})
}

func pause(ctx context.Context, c *cluster, owner *object, dryRun bool) error {
	if err := c.edit(ctx, dryRun, func(o *object) { setAnnotation(o, "crossplane.io/paused", "true") }, owner); err != nil || dryRun {
		return unlessAbsent(err) // An interrupted run may have begun its deletion.
	}
	return c.await(ctx, func() (string, error) {
		now, err := c.reread(ctx, owner)
		if err != nil || condition(now, "Synced").Reason == "ReconcilePaused" {
			return "", unlessAbsent(err)
		}
		return fmt.Sprintf("Crossplane has not paused %s; kubectl app doctor checks that it runs", manifest.IDOf(owner)), nil
	})
}

// letGo also drops the reference to an App that is gone, with which the garbage collector would delete an object that has no other owner.
func (h *holding) letGo(o *object) {
	dropsNamespace := outlivesApp(o) && !isMoving(o)
	dropOwners(o, func(ref metav1.OwnerReference) bool {
		isHolder := slices.ContainsFunc(h.owners, func(owner *object) bool { return owner.GetUID() == ref.UID })
		return isHolder || isNamespace(ref) && dropsNamespace || len(h.owners) == 0 && ref.Kind == appKind.Kind
	})
	unmark(o)
}

// dissolve deletes a paused composite or claim, and removes its finalizer, which Crossplane leaves on while it is paused.
func dissolve(ctx context.Context, c *cluster, owner *object, dryRun bool) error {
	err := c.edit(ctx, dryRun, func(o *object) {
		if rest := slices.DeleteFunc(o.GetFinalizers(), func(name string) bool {
			return strings.HasSuffix(name, ".apiextensions.crossplane.io")
		}); len(rest) < len(o.GetFinalizers()) {
			o.SetFinalizers(rest)
		}
	}, owner)
	if unlessAbsent(err) != nil {
		return err
	}
	if err := c.remove(ctx, dryRun, owner); err != nil || dryRun {
		return err
	}
	return c.await(ctx, func() (string, error) {
		now, err := c.reread(ctx, owner)
		if errors.Is(err, errRecreated) { // By Flux or Argo CD. The new one has no consent to take anything.
			return "", nil
		} else if err != nil {
			return "", unlessAbsent(err)
		}
		return fmt.Sprintf("%s still has the finalizers %v", manifest.IDOf(owner), now.GetFinalizers()), nil
	})
}

func (h *holding) notes() (notes []importer.Note) {
	if len(h.owners) > 0 && toolsOf(h.owners[0]).any() {
		notes = append(notes, note(manifest.IDOf(h.owners[0]), "Flux or Argo CD will create it again, with no objects: remove it from Git afterwards"))
	}
	if h.release != nil && len(h.siblings) > 0 {
		notes = append(notes, note("Helm", "to get the release %s back, disown %s too", h.release.name, strings.Join(h.siblings, ", ")))
	} else if i := slices.IndexFunc(h.objects, func(o *object) bool { return helmReleaseOf(o).Name != "" }); i >= 0 {
		notes = append(notes, note(helmReleaseOf(h.objects[i]), "it stays suspended until you finish the move"))
	}
	return notes
}
