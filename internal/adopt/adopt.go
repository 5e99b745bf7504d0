package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/adopt/managers"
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
	if err := d.check(ctx, c, renderer); err != nil {
		return nil, err
	}

	p := &plan{done: "Done. Commit the Apps in place of the manifests of their objects, and keep those of what stays behind."}
	if d.release == nil {
		p.done += " If Kustomize builds them, add the Component package/integrations/kustomize too, or it will not change an App's image."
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
	p.section("Notes", slices.Concat(d.notes, d.gitNotes(), d.unread))
	if d.release != nil && len(d.apps) > 0 {
		if err := p.suspendFlux(ctx, c, d.apps[0].objects[0]); err != nil {
			return nil, err
		}
	}
	d.addSteps(p, c)
	return p, nil
}

// addSteps changes Helm's records last, because a run that resumes an interrupted one must still find them.
func (d *adoption) addSteps(p *plan, c *cluster) {
	if guarded := d.guarded(); len(guarded) > 0 {
		p.step("Tell Flux or Argo CD never to delete "+names(guarded)+".", func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, guard, guarded...)
		})
	}
	if len(d.apps) > 0 {
		p.step("Let the Apps take their objects over.", d.eachApp(c, d.consent))
		p.step("Create the Apps.", d.eachApp(c, create))
		p.step("Wait until they control their objects, and serve.", d.eachApp(c, awaitTakeover))
	}
	p.step("Retire the old field managers, so that a field that leaves the spec leaves its object.", func(ctx context.Context, dryRun bool) error {
		if dryRun {
			return nil
		}
		return d.retire(ctx, c)
	})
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

func (d *adoption) consent(ctx context.Context, c *cluster, a *app, dryRun bool) error {
	return c.edit(ctx, dryRun, func(o *object) {
		if !a.begun || hasConsented(o) { // Not what the App has created itself.
			consent(o, a.manifest, d.release)
		}
	}, a.objects...)
}

func create(ctx context.Context, c *cluster, a *app, dryRun bool) error {
	if a.exists {
		return nil
	}
	// Apply as kubectl's field manager, so that a later apply of the printed YAML has no conflict. Flux takes over kubectl's fields too.
	options := metav1.ApplyOptions{FieldManager: "kubectl", DryRun: dry(dryRun)}
	_, err := c.Resource(target.Apps, a.manifest.GetNamespace()).Apply(ctx, a.manifest.GetName(), withLastApplied(a.manifest), options)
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

func (d *adoption) retire(ctx context.Context, c *cluster) error {
	for _, o := range slices.Concat(d.taken(), d.composed) {
		client, err := c.clientOf(o)
		if err == nil {
			_, err = managers.Retire(ctx, client, o.GetName())
		}
		if err != nil {
			return fmt.Errorf("cannot retire the managers of %s: %w", manifest.IDOf(o), err)
		}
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

// left returns the chosen objects that are in no App.
func (d *adoption) left() []manifest.ID {
	taken := slices.Concat(d.taken(), d.composed)
	return slices.DeleteFunc(slices.Clone(d.chosen), func(id manifest.ID) bool { return slices.Contains(taken, d.get(id)) })
}

// guarded returns the objects that Flux or Argo CD could delete, in an App or not.
func (d *adoption) guarded() []*object {
	objects := slices.Concat(d.taken(), d.composed)
	for _, id := range d.left() {
		objects = append(objects, d.get(id))
	}
	return slices.DeleteFunc(objects, func(o *object) bool { return o == nil || !appliedFromGit(o) })
}

func (d *adoption) behind() (notes []importer.Note) {
	for _, id := range d.left() {
		switch {
		case d.reasons[id] != "":
			notes = append(notes, note(id, "%s", d.reasons[id]))
		case d.get(id) == nil && slices.Contains(slices.Concat(adoptableKinds, d.include), id.GroupKind):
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

func (d *adoption) gitNotes() (notes []importer.Note) {
	if slices.ContainsFunc(d.taken(), appliedByFlux) {
		notes = append(notes, note("Flux", "it stops applying the Apps' objects: replace their manifests in Git with the Apps"))
	}
	if slices.ContainsFunc(d.taken(), appliedByArgo) {
		notes = append(notes, note("Argo CD", "it goes on applying the manifests in Git: replace them with the Apps before you edit an App, "+
			"and then run this command once more"))
	}
	return notes
}

func names(objects []*object) string {
	var all []string
	for _, o := range objects {
		all = append(all, o.GetKind()+" "+o.GetName())
	}
	return strings.Join(all, ", ")
}
