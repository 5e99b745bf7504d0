package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

func planAdoption(ctx context.Context, c *cluster, s selection) (*plan, error) {
	f, err := s.read(ctx, c)
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(packages.Shipped, time.Now())
	if err == nil {
		err = f.include.Allow(renderer)
	}
	if err != nil {
		return nil, err
	}
	d := draft(f, renderer, len(s.names) > 0)
	if len(d.apps) == 0 && len(d.composed) == 0 {
		lines := []string{"none of these objects is a Deployment, StatefulSet, DaemonSet or CronJob that an App can take over:"}
		for _, n := range slices.Concat(d.behind(), d.unread) {
			lines = append(lines, n.Lines()...)
		}
		return nil, errors.New(strings.Join(lines, "\n  "))
	}
	if d.release != nil {
		if d.helmRelease, err = findHelmRelease(ctx, c, d.taken()...); err != nil {
			return nil, err
		}
	}
	if err := d.check(ctx, c, renderer); err != nil {
		return nil, err
	}

	if err := d.addNeeds(ctx, c); err != nil {
		return nil, err
	}
	d.readRevisions(ctx, c)

	p := &plan{done: "Done. Commit the Apps in place of the manifests of their objects, and keep those of what stays behind."}
	if d.release == nil {
		p.done += "\nIf Kustomize builds them, take out what an overlay adds, such as the namespace, and add our Component, or it will not change an App's image:" +
			" docs/environments.md has the steps, and package/integrations/kustomize the Component."
	}
	var taken []importer.Note
	for _, a := range d.apps {
		if err := importer.WriteApp(&p.manifests, a.manifest); err != nil {
			return nil, err
		}
		taken = append(taken, note(a.id(), "%s", names(a.objects)))
	}
	p.section("Apps, and the objects that they take over", taken)
	p.section("What stays behind, for you to keep", d.behind())
	p.section("Notes", slices.Concat(d.notes, d.toolNotes(s), d.unread))
	if p.files, err = d.files(ctx, c, s); err != nil {
		return nil, err
	}
	m := d.move()
	if m.any() {
		p.done += "\nIf other environments are built from the same manifests, adopt in each before you commit, or their objects are pruned." +
			"\nOnce the commit has synced, take the guards off with kubectl app adopt --finish --apply."
	}
	owners, err := readNamespaces(ctx, c, d.owned(m))
	if err != nil {
		return nil, err
	}
	d.addSteps(p, c, m, owners)
	return p, nil
}

// addSteps changes Helm's records last, because a run that resumes an interrupted one must still find them.
func (d *adoption) addSteps(p *plan, c *cluster, m move, owners namespaces) {
	if d.helmRelease != nil {
		text := fmt.Sprintf("Suspend %s, and guard it against pruning. Remove it from Git afterwards: --finish deletes it.", manifest.IDOf(d.helmRelease))
		p.step(text, func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, func(o *object) { hold(o, owners) }, d.helmRelease)
		})
	}
	if guarded := d.guarded(); m.any() && len(guarded) > 0 {
		p.step("Guard "+names(guarded)+" against deletion, until the move is finished.", func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, func(o *object) { d.moveOf(m, o).guard(o, owners, false) }, guarded...)
		})
	}
	if len(d.apps) > 0 {
		p.step("Let the Apps take their objects over.", d.eachApp(c, func(ctx context.Context, c *cluster, a *app, dryRun bool) error {
			return c.edit(ctx, dryRun, func(o *object) { consent(o, a, d.release, owners) }, a.adopted()...)
		}))
		p.step("Create the Apps.", d.eachApp(c, create))
		p.step("Wait until they control their objects, and serve.", d.eachApp(c, awaitTakeover))
	}
	p.step("Retire the old field managers, so that a field that leaves the spec leaves its object.", func(ctx context.Context, dryRun bool) error {
		return d.retire(ctx, c, dryRun)
	})
	for _, a := range d.apps {
		if live := d.get(a.id()); live != nil {
			p.leaveToGit(c, live)
		}
	}
	if d.release != nil {
		text := fmt.Sprintf("Make Helm forget the release %s. No hook runs, and its records stay, with the label owner=%s.", d.release.name, ownerSetAside)
		p.step(text, func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, setOwner(ownerSetAside), d.release.records...)
		})
	}
}

func (d *adoption) eachApp(c *cluster, do func(context.Context, *cluster, *app, bool) error) func(context.Context, bool) error {
	return func(ctx context.Context, dryRun bool) error {
		for _, a := range d.apps {
			if err := do(ctx, c, a, dryRun); err != nil {
				return err
			}
		}
		return nil
	}
}

// appManager is that of a client-side kubectl apply. Flux, Argo CD and kubectl each take its fields over, so a field that leaves Git leaves the App.
const appManager = "kubectl-client-side-apply"

func create(ctx context.Context, c *cluster, a *app, dryRun bool) error {
	written := withLastApplied(a.manifest)
	if a.redrafted {
		return c.editAs(ctx, appManager, dryRun, func(live *object) {
			spec := manifest.Child(written.DeepCopy().Object, "spec")
			if machinery := manifest.Child(live.Object, "spec", "crossplane"); machinery != nil {
				spec["crossplane"] = machinery
			}
			live.Object["spec"] = spec
			setAnnotation(live, kubectlAnnotations[0], written.GetAnnotations()[kubectlAnnotations[0]])
		}, a.manifest)
	}
	if a.exists {
		return nil
	}
	options := metav1.CreateOptions{FieldManager: appManager, FieldValidation: metav1.FieldValidationStrict, DryRun: dry(dryRun)}
	_, err := c.Resource(target.Apps, a.manifest.GetNamespace()).Create(ctx, written, options)
	if apierrors.IsAlreadyExists(err) { // Flux or Argo CD was quicker.
		return nil
	}
	if err != nil && unlessAbsent(err) == nil {
		return target.NotInstalled(err, target.Apps)
	}
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", a.id(), err)
	}
	return nil
}

// withLastApplied adds the annotation that a client-side kubectl apply needs to remove a field later.
func withLastApplied(o *object) *object {
	text, _ := o.MarshalJSON() // It came from JSON.
	o = o.DeepCopy()
	setAnnotation(o, kubectlAnnotations[0], string(text))
	return o
}

func (d *adoption) retire(ctx context.Context, c *cluster, dryRun bool) error {
	for _, a := range d.apps {
		isInGit := a.exists && toolsOf(d.get(a.id())).any()
		if err := retire(ctx, c, dryRun, isInGit, a.objects); err != nil {
			return err
		}
	}
	if err := retire(ctx, c, dryRun, false, d.composed); err != nil || dryRun {
		return err
	}
	return c.edit(ctx, false, func(o *object) {
		if originOf(o).App != "" {
			clearMarks(o)
		}
	}, d.taken()...)
}

func (d *adoption) taken() (objects []*object) {
	for _, a := range d.apps {
		objects = append(objects, a.objects...)
	}
	return objects
}

func names(objects []*object) string {
	var all []string
	for _, o := range objects {
		all = append(all, o.GetKind()+" "+o.GetName())
	}
	return strings.Join(all, ", ")
}
