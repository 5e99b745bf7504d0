package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// check refuses what would restart a pod, or leave an object for Helm to delete.
func (d *adoption) check(ctx context.Context, c *cluster, shipped *render.Renderer) error {
	installed, composition, err := installedRenderer(ctx, c)
	if apierrors.IsForbidden(err) {
		d.notes = append(d.notes, note("Composition", "not checked, so ask whether the cluster's changes pods: %v", target.Explain(err)))
	} else if err != nil {
		return err
	}
	errs := []error{d.checkHelm(ctx, c), d.checkRights(ctx, c), checkReplace(ctx, c, append(d.taken(), d.helmRelease)), checkSuspendable(d.helmRelease)}
	for _, a := range d.apps {
		if err := d.checkLive(a); err != nil || a.begun {
			errs = append(errs, err)
			continue
		}
		if a.exists {
			if differs, err := d.checkExisting(shipped, a); differs {
				errs = append(errs, err)
				continue
			}
		}
		if installed != nil {
			errs = append(errs, d.checkComposition(installed, composition, a))
		}
	}
	return errors.Join(errs...)
}

// checkExisting refuses an App that controls nothing, and differs from the live objects, unless it was disowned and Git has had edits of it since.
func (d *adoption) checkExisting(shipped *render.Renderer, a *app) (differs bool, err error) {
	changes, err := d.changes(shipped, a)
	if err == nil && len(changes) == 0 {
		return false, nil
	}
	isInGit := toolsOf(d.get(a.id())).any()
	if err == nil && isInGit && moveOf(a.objects[0]).App == keyOf(a.manifest) && !slices.Contains(changes, notComposed(a.objects[0])) {
		a.objects = slices.DeleteFunc(a.objects, func(o *object) bool { return slices.Contains(changes, notComposed(o)) })
		d.notes = append(d.notes, note(a.id(), "its edits in Git will apply, and may replace the pods: %s", strings.Join(changes, "; ")))
		return true, nil
	}
	fix := "it controls none of them, so delete it"
	if isInGit {
		fix = "correct it in Git, and edit it only after the adoption"
	}
	return true, fmt.Errorf("%s exists, and does not match the live objects (%w); %s", a.id(), cmp.Or(err, errors.New(strings.Join(changes, "; "))), fix)
}

func notComposed(o *object) string { return manifest.IDOf(o).String() + " would not be composed" }

// checkLive refuses to go on with an App that exists, if that would lose an object or an edit.
func (d *adoption) checkLive(a *app) error {
	live := d.get(a.id())
	switch {
	case live == nil:
	case live.GetDeletionTimestamp() != nil:
		return fmt.Errorf("%s is being deleted; wait until it is gone", a.id())
	case a.redrafted:
		if lost := slices.DeleteFunc(d.membersOf(live), func(o *object) bool { return slices.Contains(a.objects, o) }); len(lost) > 0 {
			return fmt.Errorf("%s would lose %s if it got the edits from Git; give the same --include as before, or disown it first", a.id(), names(lost))
		}
	case a.begun && condition(live, v1beta1.ConditionWorkloadReady).Reason == v1beta1.ReasonEditedInGit:
		return fmt.Errorf("%s differs from the old manifests in Git, and would undo them; make the same edit in it, or disown it first", a.id())
	}
	return nil
}

// checkComposition renders an App as the cluster would, where a platform may have set defaults and rules.
func (d *adoption) checkComposition(installed *render.Renderer, composition string, a *app) error {
	changes, err := d.changes(installed, a)
	if err != nil {
		return fmt.Errorf("the Composition %s would refuse %s: %w", composition, a.id(), err)
	}
	if slices.ContainsFunc(changes, func(change string) bool { return strings.Contains(change, "spec.template") }) {
		return fmt.Errorf("the Composition %s would restart the pods of %s (%s); make that change to the live workload first",
			composition, a.id(), strings.Join(changes, "; "))
	}
	for _, change := range changes {
		d.notes = append(d.notes, note(a.id(), "check what the Composition %s does: %s", composition, change))
	}
	return nil
}

// changes names the differences between what an App composes and its live objects.
func (d *adoption) changes(renderer *render.Renderer, a *app) (changes []string, err error) {
	result, err := importer.Compose(renderer, a.manifest.DeepCopy())
	if err != nil {
		return nil, err
	}
	missing := slices.Clone(a.objects)
	for _, composed := range result.Objects {
		id := manifest.IDOf(composed)
		i := slices.IndexFunc(missing, func(o *object) bool { return manifest.IDOf(o) == id })
		if i < 0 {
			if !importer.IsJobsPolicy(composed) {
				changes = append(changes, fmt.Sprintf("%s would be added", id))
			}
			continue
		}
		live := d.forApp(missing[i])
		if _, scaled, _ := unstructured.NestedMap(a.manifest.Object, "spec", "autoscaling"); scaled {
			unstructured.RemoveNestedField(live.Object, "spec", "replicas")
		}
		fields, err := importer.Differences(live, d.forApp(composed))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", id, err)
		}
		for _, field := range fields {
			changes = append(changes, id.Kind+" "+field)
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, o := range missing {
		changes = append(changes, notComposed(o))
	}
	return changes, nil
}

// installedRenderer returns a renderer with the Composition that a new App gets, and its name. It returns nil if the XRD names none.
func installedRenderer(ctx context.Context, c *cluster) (*render.Renderer, string, error) {
	read := func(kind, name string) (*object, error) {
		return c.find(ctx, manifest.ID{GroupKind: schema.GroupKind{Group: "apiextensions.crossplane.io", Kind: kind}, Name: name})
	}
	xrd, err := read("CompositeResourceDefinition", target.Apps.Resource.GroupResource().String())
	if err != nil || xrd == nil {
		return nil, "", err
	}
	enforced, _, _ := unstructured.NestedString(xrd.Object, "spec", "enforcedCompositionRef", "name")
	byDefault, _, _ := unstructured.NestedString(xrd.Object, "spec", "defaultCompositionRef", "name")
	name := cmp.Or(enforced, byDefault)
	if name == "" {
		return nil, "", nil
	}
	composition, err := read("Composition", name)
	if err != nil || composition == nil {
		return nil, "", cmp.Or(err, fmt.Errorf("the cluster lacks the Composition %s; kubectl app doctor checks the installation", name))
	}
	renderer, err := render.New(packages.Shipped, time.Now())
	if err == nil {
		err = renderer.Use([]*manifest.Document{{Unstructured: *composition, Source: "the cluster"}}, nil)
	}
	if err != nil {
		return nil, "", err
	}
	var required []*manifest.Document
	for _, id := range []manifest.ID{render.SettingsID, {GroupKind: schema.GroupKind{Kind: "Namespace"}, Name: c.Namespace}} {
		o, err := c.find(ctx, id)
		switch {
		case o != nil:
			required = append(required, &manifest.Document{Unstructured: *o, Source: "the cluster"})
		case id != render.SettingsID && apierrors.IsForbidden(err): // Few expressions read it, and render says if one does.
		case err != nil:
			return nil, "", err
		}
	}
	return renderer, name, renderer.UseRequired(required)
}

// checkHelm refuses to adopt only a part of a Helm release. helm uninstall deletes what its records list, whatever labels an object has.
func (d *adoption) checkHelm(ctx context.Context, c *cluster) error {
	var seen []string
	for _, o := range d.taken() {
		name := o.GetAnnotations()[helmAnnotations[0]]
		isOfChosenRelease := d.release != nil && slices.Contains(d.release.objects, manifest.IDOf(o))
		if name == "" || isOfChosenRelease || slices.Contains(seen, name) {
			continue
		}
		seen = append(seen, name)
		r, err := releaseOf(ctx, c, o)
		if err != nil {
			return err
		}
		if r.knownToHelm() {
			return fmt.Errorf("%s belongs to a Helm release, which could still delete it; run kubectl app adopt --helm %s -n %s",
				manifest.IDOf(o), name, o.GetNamespace())
		}
	}
	return nil
}
