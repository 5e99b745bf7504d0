package adopt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// An ending is some open moves, and where Git stands. At most one HelmRelease has installed their objects.
type ending struct {
	// apps has the live App for each namespace/name. It is nil for one that was disowned or reverted.
	apps map[string]*object
	// objects are the guarded ones.
	objects     []*object
	helmRelease *object

	sources  sources
	presence map[*object]presence
}

// appOf returns the App that an object has moved into or out of, as namespace/name, or "".
func appOf(o *object) string {
	if m := moveOf(o); m.any() {
		return m.App
	}
	name := cmp.Or(originOf(o).App, o.GetLabels()["crossplane.io/composite"])
	if controller := metav1.GetControllerOf(o); controller != nil && controller.Kind != appKind.Kind {
		return ""
	} else if controller != nil { // The label names the outermost composite.
		name = controller.Name
	}
	if name == "" {
		return ""
	}
	return o.GetNamespace() + "/" + name
}

func planFinish(ctx context.Context, c *cluster, s selection) (*plan, error) {
	all, notes, err := readEnding(ctx, c, s)
	if err != nil {
		return nil, err
	}
	endings := all.byHelmRelease()
	var errs []error
	for _, e := range endings {
		if err := e.readGit(ctx, c); err != nil {
			return nil, err
		}
		for _, key := range slices.Sorted(maps.Keys(e.apps)) {
			errs = append(errs, e.check(ctx, c, key))
		}
		errs = append(errs, e.checkComposed(), e.checkHelmRelease())
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("nothing was changed, since Git has not caught up; if it has just synced, try again:\n%w", cmp.Or(all.sources.checkCompared(), err))
	}

	p := &plan{done: "Done. The move is finished, so removing an App or a manifest from Git now deletes its objects."}
	directions, hasApps := all.directions()
	if p.section("How each move ends", directions); hasApps {
		p.done += "\nSo does a revert of the commit that brought an App: to go back, run kubectl app disown first."
	}
	var unmanaged []importer.Note
	for _, e := range endings {
		if err := e.addSteps(ctx, p, c); err != nil {
			return nil, err
		}
		unmanaged = append(unmanaged, e.unmanaged()...)
	}
	if len(p.steps) == 0 {
		p.done = "No move is open."
	}
	p.section("Not in Git, so nothing manages these; they stay", unmanaged)
	p.section("Edits of the old manifests that the Apps may lack", all.missedEdits())
	p.section("Notes", append(all.unchecked(), notes...))
	return p, nil
}

func readEnding(ctx context.Context, c *cluster, s selection) (*ending, []importer.Note, error) {
	f, err := s.read(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	marked, unread, err := discover(ctx, c, kinds.LabelMoving)
	if err != nil {
		return nil, nil, err
	}
	all := slices.DeleteFunc(marked, hasCopiedLabels)
	for _, o := range slices.Concat(f.objects, f.outside) {
		if !isMoving(o) {
			all = append(all, o)
		}
	}
	isSelected := func(o *object) bool { return f.isChosen(o) || s.isEmpty() && o.GetNamespace() == c.Namespace }

	e := &ending{apps: map[string]*object{}, sources: sources{}, presence: map[*object]presence{}}
	for _, key := range selectedApps(all, isSelected) {
		namespace, name, _ := strings.Cut(key, "/")
		if e.apps[key], err = c.find(ctx, manifest.ID{GroupKind: appKind, Namespace: namespace, Name: name}); err != nil {
			return nil, nil, err
		}
	}
	has := func(key string) bool { _, found := e.apps[key]; return found }
	for _, o := range all {
		m := moveOf(o)
		isOfMove := has(appOf(o)) || slices.ContainsFunc(m.Apps, has) || isSelected(o) && appOf(o) == ""
		// The function takes its own marks off what an App has made.
		isMadeByApp := isMoving(o) && !m.any() && e.apps[appOf(o)] != nil
		if isGuarded(o) && isOfMove && !isMadeByApp {
			e.objects = append(e.objects, o)
		}
	}
	return e, unread, nil
}

// byHelmRelease splits an ending, since each HelmRelease is resumed or deleted by what has become of its own Apps.
func (e *ending) byHelmRelease() (parts []*ending) {
	byID := map[manifest.ID]*ending{}
	partOf := func(objects ...*object) *ending {
		var id manifest.ID
		if i := slices.IndexFunc(objects, func(o *object) bool { return helmReleaseOf(o).Name != "" }); i >= 0 {
			id = helmReleaseOf(objects[i])
		}
		if byID[id] == nil {
			byID[id] = &ending{apps: map[string]*object{}, sources: e.sources, presence: e.presence}
			parts = append(parts, byID[id])
		}
		return byID[id]
	}
	for _, key := range slices.Sorted(maps.Keys(e.apps)) {
		part := partOf(e.objectsOf(key)...)
		part.apps[key], part.objects = e.apps[key], append(part.objects, e.objectsOf(key)...)
	}
	for _, o := range e.objects {
		if _, isOfApp := e.apps[appOf(o)]; !isOfApp {
			part := partOf(o)
			part.objects = append(part.objects, o)
		}
	}
	return parts
}

func (e *ending) readGit(ctx context.Context, c *cluster) (err error) {
	if e.helmRelease, err = findHelmRelease(ctx, c, e.objects...); err != nil || len(e.objects) == 0 {
		return err
	}
	for _, o := range slices.Concat(e.objects, slices.Collect(maps.Values(e.apps)), []*object{e.helmRelease}) {
		if o == nil {
			continue
		}
		if e.presence[o], err = e.sources.presenceOf(ctx, c, o); err != nil {
			return err
		}
	}
	return nil
}

// hasCopiedLabels reports whether an object is marked as moving only because a controller passes labels on, as from a Service to its endpoints.
func hasCopiedLabels(o *object) bool {
	controller := metav1.GetControllerOf(o)
	return !moveOf(o).any() && (o.GetKind() == "Endpoints" || controller != nil && controller.Kind != appKind.Kind)
}

// selectedApps also returns the Apps that have moved together with a selected one.
func selectedApps(all []*object, isSelected func(*object) bool) (apps []string) {
	for _, o := range all {
		switch {
		case !isSelected(o):
		case manifest.KindOf(o) == appKind:
			apps = append(apps, keyOf(o))
		case isGuarded(o) || originOf(o).App != "":
			apps = append(append(apps, appOf(o)), moveOf(o).Apps...)
		}
	}
	for _, o := range all {
		if together := moveOf(o).Apps; slices.ContainsFunc(together, func(key string) bool { return slices.Contains(apps, key) }) {
			apps = append(apps, together...)
		}
	}
	slices.Sort(apps)
	return withoutValues(slices.Compact(apps), []string{""})
}

func (e *ending) objectsOf(key string) []*object {
	return slices.DeleteFunc(slices.Clone(e.objects), func(o *object) bool { return appOf(o) != key })
}

// check requires that Git has either an App, which controls its objects, or those objects.
func (e *ending) check(ctx context.Context, c *cluster, key string) error {
	app, objects := e.apps[key], e.objectsOf(key)
	_, name, _ := strings.Cut(key, "/")
	switch {
	case len(objects) == 0:
		return nil
	case app == nil:
		return e.checkReturned(ctx, c, name, objects)
	case app.GetDeletionTimestamp() != nil:
		return fmt.Errorf("%s is being deleted: wait until it is gone", manifest.IDOf(app))
	case e.presence[app] == notInGit:
		return fmt.Errorf("%s is not in Git: commit it and let it sync, or go back with kubectl app disown %s --apply", manifest.IDOf(app), name)
	case lacksEdit(app):
		return fmt.Errorf("%s would undo an edit of the old manifests (%s); make that edit in it, and let that sync", manifest.IDOf(app), state(app))
	}
	var errs []error
	for _, o := range objects {
		if e.presence[o] == inGit {
			errs = append(errs, fmt.Errorf("%s is in Git beside its App: remove one of the two, and let that sync", manifest.IDOf(o)))
		} else if !metav1.IsControlledBy(o, app) {
			errs = append(errs, fmt.Errorf("%s is in Git, and does not control %s: adopt that with --apply, or put its manifest in the App's place",
				manifest.IDOf(app), manifest.IDOf(o)))
		}
	}
	return errors.Join(errs...)
}

// checkComposed refuses to take the guards off what a claim has taken over, while the removal of its old manifest could still prune it.
func (e *ending) checkComposed() error {
	var errs []error
	for _, o := range e.objects {
		if appOf(o) == "" && isComposed(o) && e.presence[o] == inGit {
			errs = append(errs, fmt.Errorf("%s is in Git beside its composite: remove its manifest, and let that sync", manifest.IDOf(o)))
		}
	}
	return errors.Join(errs...)
}

func (e *ending) checkReturned(ctx context.Context, c *cluster, name string, objects []*object) error {
	var errs []error
	for _, o := range objects {
		if !slices.Contains(workloadKinds, manifest.KindOf(o)) {
			continue
		}
		app := manifest.ID{GroupKind: appKind, Namespace: o.GetNamespace(), Name: name}
		switch s, err := e.sources.of(ctx, c, o); {
		case err != nil:
			return err
		case s != nil && s.has(app):
			return fmt.Errorf("%s is still in Git: put the manifests of its objects in its place, and let that sync", app)
		case e.presence[o] == notInGit && !e.resumesHelm():
			errs = append(errs, fmt.Errorf("neither %s nor its App is in Git: commit one of them and let it sync, or delete it", manifest.IDOf(o)))
		}
	}
	return errors.Join(errs...)
}

// resumesHelm reports whether the move ends with the HelmRelease that it began with. One whose objects only stayed behind was never stopped.
func (e *ending) resumesHelm() bool {
	if e.helmRelease == nil || slices.ContainsFunc(e.objects, func(o *object) bool { return e.apps[appOf(o)] != nil }) {
		return false
	}
	return len(e.apps) == 0 || e.presence[e.helmRelease] != notInGit || sourceOf(e.helmRelease).Name == ""
}

func (e *ending) checkHelmRelease() error {
	switch {
	case e.helmRelease == nil || e.presence[e.helmRelease] == notInGit || e.resumesHelm():
		return nil
	case e.presence[e.helmRelease] == perhapsInGit:
		return fmt.Errorf("%s may still be in Git, since %s cannot be read here: once it is not, delete it yourself, which uninstalls nothing",
			manifest.IDOf(e.helmRelease), sourceOf(e.helmRelease))
	}
	return fmt.Errorf("%s is in Git beside its Apps: remove it or them, and let that sync", manifest.IDOf(e.helmRelease))
}

// directions says on which side each move ends, and whether any ends with its App.
func (e *ending) directions() (notes []importer.Note, hasApps bool) {
	for _, key := range slices.Sorted(maps.Keys(e.apps)) {
		switch {
		case len(e.objectsOf(key)) == 0:
		case e.apps[key] == nil:
			notes = append(notes, note("App "+key, "Git has gone back, so the move ends without it"))
		default:
			notes, hasApps = append(notes, note("App "+key, "Git has it, so it keeps its objects")), true
		}
	}
	return notes, hasApps
}

// addSteps takes the guards off last, because a run that resumes an interrupted one finds the objects by them.
func (e *ending) addSteps(ctx context.Context, p *plan, c *cluster) error {
	for _, key := range slices.Sorted(maps.Keys(e.apps)) {
		app, objects := e.apps[key], e.objectsOf(key)
		if app != nil {
			p.leaveToGit(c, app)
		}
		if len(objects) == 0 {
			continue
		}
		if app != nil {
			p.step(fmt.Sprintf("Let %s alone decide the fields of %s.", manifest.IDOf(app), names(objects)), func(ctx context.Context, dryRun bool) error {
				return retire(ctx, c, dryRun, true, objects)
			})
			continue
		}
		h := &holding{objects: objects, forHelm: e.resumesHelm()}
		if err := h.addRelease(ctx, c); err != nil {
			return err
		}
		h.addReturn(p, c, h.letGo)
	}
	switch helmRelease := e.helmRelease; {
	case helmRelease == nil, helmRelease.GetDeletionTimestamp() != nil, len(e.apps) == 0 && !moveOf(helmRelease).any():
	case e.resumesHelm():
		p.step(fmt.Sprintf("Resume %s.", manifest.IDOf(helmRelease)), func(ctx context.Context, dryRun bool) error {
			return c.edit(ctx, dryRun, resume, helmRelease)
		})
	default:
		p.step(fmt.Sprintf("Delete %s. It is suspended, so it uninstalls nothing.", manifest.IDOf(helmRelease)), func(ctx context.Context, dryRun bool) error {
			if err := c.edit(ctx, dryRun, suspend, helmRelease); err != nil {
				return err
			}
			return c.remove(ctx, dryRun, helmRelease)
		})
	}
	if len(e.objects) > 0 {
		p.step("Take the guards off "+names(e.objects)+".", func(ctx context.Context, dryRun bool) error {
			for _, o := range e.objects {
				if err := c.edit(ctx, dryRun, e.release(o), o); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return nil
}

// release returns the change that ends the move for an object. What Git may lack must not be pruned once its guards are off.
func (e *ending) release(planned *object) func(*object) {
	return func(o *object) {
		isInApp, isManaged := e.apps[appOf(planned)] != nil, e.isManaged(planned)
		isTrackedByChartLabel := sourceOf(o).GroupKind == applicationKind && sourceOf(o).Name != "" && !isMarkedByArgo(o)
		unguard(o)
		if isInApp && originOf(o).App != "" {
			clearMarks(o)
		}
		if isInApp || e.presence[planned] != inGit {
			untrack(o)
		}
		if isInApp || !isManaged {
			dropHelmRelease(o)
		}
		if !isManaged && isTrackedByChartLabel { // Others select by that label, so it stays.
			for _, key := range []string{argoSync, argoCompare} {
				setAnnotation(o, key, withGuard(key, o.GetAnnotations()[key]))
			}
		}
	}
}

func (e *ending) isManaged(o *object) bool {
	isComposedByOther := appOf(o) == "" && isComposed(o)
	isOfHelm := e.resumesHelm() && helmReleaseOf(o).Name != ""
	return e.apps[appOf(o)] != nil || e.presence[o] == inGit || isComposedByOther || isOfHelm
}

func (e *ending) unmanaged() (notes []importer.Note) {
	for _, o := range e.objects {
		if !e.isManaged(o) && e.presence[o] == notInGit {
			notes = append(notes, importer.Note{Text: manifest.IDOf(o).String()})
		}
	}
	return notes
}

func (e *ending) unchecked() (notes []importer.Note) {
	for id, s := range e.sources {
		if s == nil {
			notes = append(notes, note(id, "it cannot be read here, so check yourself that it is synced, and has either the Apps or their objects"))
		}
	}
	slices.SortFunc(notes, func(a, b importer.Note) int { return strings.Compare(a.About, b.About) })
	return notes
}
