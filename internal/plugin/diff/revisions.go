package diff

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// revision returns a renderer for one revision of a Composition. It reads each only once.
func (k *cluster) revision(ctx context.Context, name string) (*render.Renderer, error) {
	type loader = func() (*render.Renderer, error)
	stored, _ := k.revisions.LoadOrStore(name, sync.OnceValues(func() (*render.Renderer, error) {
		revision, err := k.client.Dynamic.Resource(extensions("v1", "compositionrevisions")).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		revision.SetKind(kindComposition)
		return k.newRenderer(append(slices.Clone(k.xrds), &manifest.Document{Unstructured: *revision, Source: "the cluster"}))
	}))
	load, _ := stored.(loader)
	return load()
}

func machinery(s *side, path ...string) any {
	return (&target.Target{Object: &s.doc.Unstructured}).Machinery(path...)
}

// useOwnRevision has the old side run the revision that the composite is on, which may not be the latest. The new side
// stays on it, unless something moves it. The result says why the old side is not known, or is "".
func (k *cluster) useOwnRevision(ctx context.Context, t *target.Target, before, after *side) (unknown string, _ error) {
	name, _ := t.Machinery("compositionRevisionRef", "name").(string)
	if name == "" || k.fromCompositions.given() || k.unread != "" {
		return "", nil
	}
	own, err := k.revision(ctx, name)
	switch {
	case apierrors.IsForbidden(err) && t.Machinery("compositionRevisionSelector") != nil:
		return "you lack the right to " + target.MissingRight(err) + "; give the Composition as the revision " + name + " has it with --from-composition", nil
	case apierrors.IsForbidden(err), apierrors.IsNotFound(err): // Crossplane moves it to the latest.
		return "", nil
	case err != nil:
		return "", err
	}
	before.renderer = own
	isRechosen := slices.ContainsFunc([]string{"compositionRef", "compositionRevisionSelector", "compositionUpdatePolicy"}, func(field string) bool {
		return !reflect.DeepEqual(machinery(before, field), machinery(after, field))
	})
	if !isRechosen && !k.editsCompositionOf(t) {
		after.renderer = own
	}
	return "", nil
}

// editsCompositionOf reports whether --composition has the composite's Composition, or a new one that may replace it.
func (k *cluster) editsCompositionOf(t *target.Target) bool {
	return slices.ContainsFunc(ofKind(k.compositions.docs, kindComposition), func(given *manifest.Document) bool {
		isLive := slices.ContainsFunc(k.known, func(d *manifest.Document) bool { return d.ID() == given.ID() })
		return !isLive || t.Machinery("compositionRef", "name") == given.GetName()
	})
}

// pin keeps a composite that does not follow its Composition on the revision that it has.
func (k *cluster) pin(ctx context.Context, t *target.Target, ch *change, sides ...*side) error {
	for _, s := range sides {
		name, _ := cmp.Or(machinery(s, "compositionRevisionRef", "name"), t.Machinery("compositionRevisionRef", "name")).(string)
		if machinery(s, "compositionUpdatePolicy") != "Manual" || name == "" {
			continue
		}
		pinned, err := k.revision(ctx, name)
		if apierrors.IsForbidden(err) {
			s.renderer = sides[0].renderer
			ch.note("it stays on the revision %s, which you may not read, so the Composition stands in for that", name)
			continue
		} else if err != nil {
			return err
		}
		s.renderer = pinned
		ch.note("it stays on the revision %s, since its compositionUpdatePolicy is Manual", name)
	}
	return nil
}
