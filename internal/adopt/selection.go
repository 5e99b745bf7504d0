package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// A selection is the user's choice of objects, in one of three ways.
type selection struct {
	release, selector string
	names             []string
	// include names further kinds that may join an App.
	include []string
	// restFile and valuesFile are where to write what stays behind, and a release's values.
	restFile, valuesFile string
	// finish ends the move. The selection may then be empty.
	finish bool
}

func (s selection) ways() int {
	return len(slices.DeleteFunc([]bool{s.release != "", strings.TrimSpace(s.selector) != "", len(s.names) > 0}, func(used bool) bool { return !used }))
}

func (s selection) isEmpty() bool { return s.ways() == 0 }

func (s selection) validate() error {
	if s.ways() > 1 || s.isEmpty() && !s.finish {
		return errors.New("say what to adopt in one way: --helm RELEASE, -l SELECTOR, or KIND/NAME")
	}
	var errs []error
	if s.finish && s.restFile+s.valuesFile != "" {
		errs = append(errs, errors.New("--finish writes no files; use --rest and --values in a run without it"))
	}
	if s.valuesFile != "" && s.release == "" {
		errs = append(errs, errors.New("--values: only a Helm release has values; add --helm RELEASE"))
	}
	if s.valuesFile != "" && s.valuesFile == s.restFile {
		errs = append(errs, errors.New("--rest and --values name the same file; give each its own"))
	}
	if s.release != "" && len(validation.IsValidLabelValue(s.release)) > 0 {
		errs = append(errs, fmt.Errorf("--helm: %q is not the name of a release; helm list shows them", s.release))
	}
	if _, err := labels.Parse(s.selector); err != nil {
		errs = append(errs, fmt.Errorf("--selector: %w", err))
	}
	for _, arg := range s.names {
		if kind, name, _ := strings.Cut(arg, "/"); kind == "" || name == "" || strings.Contains(name, "/") {
			errs = append(errs, fmt.Errorf("%q is not KIND/NAME, such as deployment/web", arg))
		}
	}
	return errors.Join(errs...)
}

// found is what a selection gives.
type found struct {
	// The survey has the chosen objects, and those around them.
	survey

	// outside has the chosen objects that can join no App, for their kind or their namespace.
	outside []*object
	// absent are those of a release that the cluster lacks.
	absent []manifest.ID

	chosen  []manifest.ID
	include importer.Include
	// release is set for --helm.
	release *release
}

func (f *found) isChosen(o *object) bool { return slices.Contains(f.chosen, manifest.IDOf(o)) }

func (f *found) get(id manifest.ID) *object {
	for _, objects := range [][]*object{f.objects, f.outside} {
		if i := slices.IndexFunc(objects, func(o *object) bool { return manifest.IDOf(o) == id }); i >= 0 {
			return objects[i]
		}
	}
	return nil
}

func (s selection) read(ctx context.Context, c *cluster) (*found, error) {
	f := &found{}
	if err := f.findKinds(c, s.include); err != nil {
		return nil, err
	}
	if err := f.add(ctx, c, f.surveyed(), c.Namespace); err != nil {
		return nil, err
	}
	switch {
	case s.isEmpty():
		return f, nil
	case s.release != "":
		return f, f.chooseRelease(ctx, c, s.release)
	case len(s.names) > 0:
		return f, f.chooseNames(ctx, c, s.names)
	}
	return f, f.chooseLabelled(ctx, c, s.selector)
}

func (f *found) chooseRelease(ctx context.Context, c *cluster, name string) (err error) {
	if f.release, err = f.findRelease(ctx, c, name); err != nil {
		return err
	}
	if err := f.release.checkSettled(); err != nil {
		return err
	}
	f.chosen = f.release.objects
	surveyed := []string{c.Namespace}
	for _, id := range f.chosen {
		if slices.Contains(adoptableKinds, id.GroupKind) && !slices.Contains(surveyed, id.Namespace) {
			surveyed = append(surveyed, id.Namespace)
			if err := f.add(ctx, c, f.surveyed(), id.Namespace); err != nil {
				return err
			}
		}
	}
	ids := slices.Clone(f.chosen)
	for _, hook := range f.release.hooks {
		if !importer.IsHook(&hook.Unstructured) {
			ids = append(ids, hook.ID())
		}
	}
	return f.fetch(ctx, c, ids)
}

// fetch reads the objects that the survey lacks.
func (f *found) fetch(ctx context.Context, c *cluster, ids []manifest.ID) error {
	for _, id := range ids {
		if f.get(id) != nil {
			continue
		}
		switch o, err := c.find(ctx, id); {
		case apierrors.IsForbidden(err):
			f.unread = append(f.unread, note(id, "not looked at: %v", target.Explain(err)))
		case err != nil:
			return err
		case o != nil:
			f.outside = append(f.outside, o)
		default:
			f.absent = append(f.absent, id)
		}
	}
	return nil
}

// findRelease goes by the installed objects if the records are not in the namespace. It also takes the name of a HelmRelease.
func (f *found) findRelease(ctx context.Context, c *cluster, name string) (*release, error) {
	i := slices.IndexFunc(f.objects, func(o *object) bool { return releaseNameOf(o) == name })
	if i < 0 {
		if r, err := readRelease(ctx, c, c.Namespace, name, ""); r != nil || err != nil {
			return r, err
		}
		i = slices.IndexFunc(f.objects, func(o *object) bool { return helmReleaseOf(o).Name == name && releaseNameOf(o) != "" })
	}
	if i >= 0 {
		return releaseOf(ctx, c, f.objects[i])
	}
	return nil, fmt.Errorf("there is no Helm release %q in namespace %s; helm list --all-namespaces shows them, "+
		"and what Argo CD or helm template has applied is adopted with -l", name, c.Namespace)
}

func (f *found) chooseNames(ctx context.Context, c *cluster, names []string) error {
	var errs []error
	for _, arg := range names {
		kind, name, _ := strings.Cut(arg, "/")
		mapping, err := c.MappingOf(kind)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		o, err := c.Resource(mapping, c.Namespace).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			errs = append(errs, fmt.Errorf("cannot read %s in namespace %s: %w", arg, c.Namespace, err))
			continue
		}
		if f.get(manifest.IDOf(o)) == nil {
			f.objects = append(f.objects, o)
		}
		if !f.isChosen(o) {
			f.chosen = append(f.chosen, manifest.IDOf(o))
		}
	}
	return errors.Join(errs...)
}

func (f *found) chooseLabelled(ctx context.Context, c *cluster, written string) error {
	matching, unread, err := discover(ctx, c, written)
	if err != nil {
		return err
	}
	f.unread = unread // It has those of the survey too.
	for _, o := range ofInstallation(matching, c.Namespace) {
		id := manifest.IDOf(o)
		mayJoin := slices.Contains(slices.Concat(adoptableKinds, f.include), id.GroupKind) && id.Namespace == c.Namespace
		if id.GroupKind == appKind || !mayJoin && isDerived(o, f.objects) {
			continue
		}
		if f.chosen = append(f.chosen, id); f.get(id) == nil {
			f.outside = append(f.outside, o)
		}
	}
	if len(f.chosen) == 0 && len(f.unread) == 0 {
		return fmt.Errorf("no object in namespace %s matches %q", c.Namespace, written)
	}
	return nil
}
