package adopt

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

func planDisowning(ctx context.Context, c *cluster, arg string) (*plan, error) {
	h, err := readHolding(ctx, c, arg)
	if err != nil {
		return nil, err
	}
	p := &plan{done: "Done. The objects are yours to apply again."}
	var kept []importer.Note
	for _, o := range h.objects {
		kept = append(kept, importer.Note{Text: manifest.IDOf(o).String()})
		if o.GetKind() == "Secret" || o.GetKind() == "Job" { // A Secret must not go to Git, and a Job would run again.
			continue
		}
		plain := o.DeepCopy()
		h.letGo(plain)
		for _, key := range append([]string{annotationOrigin}, helmAnnotations...) {
			setAnnotation(plain, key, "")
		}
		if err := importer.WritePlain(&p.manifests, plain); err != nil {
			return nil, err
		}
	}
	p.section("What stays, and keeps running", kept)
	p.section("Notes", h.notes())

	// A reconcile that is under way could otherwise put an owner reference back, and the deletion would take that object along.
	for _, owner := range h.owners {
		p.step(fmt.Sprintf("Pause %s.", manifest.IDOf(owner)), func(ctx context.Context, dryRun bool) error { return pause(ctx, c, owner, dryRun) })
	}
	p.step("Take the owner reference and our marks off the objects, and put back what adopt removed.", func(ctx context.Context, dryRun bool) error {
		return c.edit(ctx, dryRun, h.letGo, h.objects...)
	})
	if r := h.release; r != nil && len(h.siblings) == 0 {
		p.step(fmt.Sprintf("Give the release %s back to Helm.", r.name), func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, setOwner(ownerHelm), r.records...)
		})
	}
	p.step("Hand Crossplane's fields to the objects' earlier manager, or else to kubectl.", func(ctx context.Context, dryRun bool) error {
		return c.edit(ctx, dryRun, handBack, h.objects...)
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

func (h *holding) letGo(o *object) {
	others := slices.DeleteFunc(o.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		keepsIt := ref.Kind == "Namespace" && target.KeptFor(o) != ""
		return keepsIt || slices.ContainsFunc(h.owners, func(owner *object) bool { return owner.GetUID() == ref.UID })
	})
	if len(others) == 0 {
		others = nil
	}
	o.SetOwnerReferences(others)
	unmark(o)
}

// handBack also drops this command's own field manager, with which the new manager's next apply would conflict.
func handBack(o *object) {
	heir := cmp.Or(originOf(o).Manager, managers.Manager{Name: "kubectl", Operation: metav1.ManagedFieldsOperationApply})
	setAnnotation(o, annotationOrigin, "")
	before := o.GetManagedFields()
	isOurs := func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == fieldManager }
	if slices.ContainsFunc(before, isOurs) || slices.ContainsFunc(before, managers.IsCrossplane) {
		o.SetManagedFields(managers.HandBack(slices.DeleteFunc(before, isOurs), heir))
	}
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
		if err != nil {
			return "", unlessAbsent(err)
		}
		return fmt.Sprintf("%s still has the finalizers %v", manifest.IDOf(owner), now.GetFinalizers()), nil
	})
}

func (h *holding) notes() (notes []importer.Note) {
	if len(h.owners) > 0 && appliedFromGit(h.owners[0]) {
		notes = append(notes, note(manifest.IDOf(h.owners[0]), "Flux or Argo CD will create it again: remove it from Git afterwards, "+
			"and not before, which would delete its objects"))
	}
	if slices.ContainsFunc(h.objects, appliedFromGit) {
		notes = append(notes, note("Flux or Argo CD", "the annotations %s and %s still forbid it to delete the objects: "+
			"remove them once the manifests are back in Git", fluxPrune, argoSync))
	}
	if h.release != nil && len(h.siblings) > 0 {
		notes = append(notes, note("Helm", "to get the release %s back, disown %s too", h.release.name, strings.Join(h.siblings, ", ")))
	} else if i := slices.IndexFunc(h.objects, func(o *object) bool { return helmReleaseOf(o).Name != "" }); i >= 0 {
		notes = append(notes, note(helmReleaseOf(h.objects[i]), "it stays suspended: resume it when you are ready for an upgrade"))
	}
	return notes
}
