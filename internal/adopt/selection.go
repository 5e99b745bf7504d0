package adopt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A selection is the user's choice of objects, in one of three ways.
type selection struct {
	release, selector string
	names             []string
	// include names further kinds that may join an App.
	include []string
}

func (s selection) validate() error {
	ways := slices.DeleteFunc([]bool{s.release != "", strings.TrimSpace(s.selector) != "", len(s.names) > 0}, func(used bool) bool { return !used })
	if len(ways) != 1 {
		return errors.New("say what to adopt in one way: --helm RELEASE, -l SELECTOR, or KIND/NAME")
	}
	var errs []error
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

	chosen  []manifest.ID
	include importer.Include
	// release is set for --helm.
	release *release
}

func (f *found) isChosen(o *object) bool { return slices.Contains(f.chosen, manifest.IDOf(o)) }

func (f *found) get(id manifest.ID) *object {
	if i := slices.IndexFunc(f.objects, func(o *object) bool { return manifest.IDOf(o) == id }); i >= 0 {
		return f.objects[i]
	}
	return nil
}

func (s selection) read(ctx context.Context, c *cluster) (*found, error) {
	f := &found{}
	if err := f.findKinds(c, s.include); err != nil {
		return nil, err
	}
	if err := f.add(ctx, c, f.surveyed(), c.Namespace, ""); err != nil {
		return nil, err
	}
	switch {
	case s.release != "":
		return f, f.chooseRelease(ctx, c, s.release)
	case len(s.names) > 0:
		return f, f.chooseNames(ctx, c, s.names)
	}
	return f, f.chooseLabelled(ctx, c, s.selector)
}

func (f *found) chooseRelease(ctx context.Context, c *cluster, name string) (err error) {
	if f.release, err = readRelease(ctx, c, c.Namespace, name); err != nil {
		return err
	}
	if f.release == nil {
		return fmt.Errorf("there is no Helm release %q in namespace %s; helm list --all-namespaces shows them, "+
			"and what Argo CD or helm template has applied is adopted with -l", name, c.Namespace)
	}
	if err := f.release.decode(c); err != nil {
		return err
	}
	f.chosen = f.release.objects
	surveyed := []string{c.Namespace}
	for _, id := range f.chosen {
		if slices.Contains(adoptableKinds, id.GroupKind) && !slices.Contains(surveyed, id.Namespace) {
			surveyed = append(surveyed, id.Namespace)
			if err := f.add(ctx, c, f.surveyed(), id.Namespace, ""); err != nil {
				return err
			}
		}
	}
	return nil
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
	if err := f.add(ctx, c, without(passiveKinds, f.surveyed()), c.Namespace, written); err != nil {
		return err
	}
	selector, _ := labels.Parse(written) // It has been validated.
	for _, o := range f.objects {
		if selector.Matches(labels.Set(o.GetLabels())) && !slices.Contains(runKinds, manifest.KindOf(o)) && manifest.KindOf(o) != appKind {
			f.chosen = append(f.chosen, manifest.IDOf(o))
		}
	}
	if len(f.chosen) == 0 && len(f.unread) == 0 {
		return fmt.Errorf("no object in namespace %s matches %q", c.Namespace, written)
	}
	return nil
}
