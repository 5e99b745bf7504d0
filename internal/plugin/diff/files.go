package diff

import (
	"cmp"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// compareFiles needs no cluster: the end state of the old file stands in for it.
func (c *command) compareFiles() (changes []*change, err error) {
	oldDocs, oldCompositions := c.from.docs, c.compositions.docs
	if !c.from.given() {
		oldDocs = c.files.docs
	}
	if c.fromCompositions.given() {
		oldCompositions = overlay(definitions(c.compositions.docs), c.fromCompositions.docs)
	}
	if namespace, given, _ := c.factory.ToRawKubeConfigLoader().Namespace(); given { // Only the flag counts, so no kubeconfig is needed.
		for _, d := range slices.Concat(oldDocs, c.files.docs) {
			d.SetNamespace(cmp.Or(d.GetNamespace(), namespace))
		}
	}
	oldRenderer, oldErr := c.newRenderer(oldCompositions)
	newRenderer, newErr := c.newRenderer(overlay(definitions(c.fromCompositions.docs), c.compositions.docs))
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}

	old := map[manifest.ID]*manifest.Document{}
	for _, d := range oldDocs {
		old[d.ID()] = d
	}
	oldLookup, newLookup := withSettings(lookupIn(oldDocs), settingsIn(oldDocs)), withSettings(lookupIn(c.files.docs), settingsIn(c.files.docs))
	var errs []error
	for _, d := range c.files.docs {
		before := side{oldRenderer, old[d.ID()], oldLookup, nil}
		delete(old, d.ID())
		if newRenderer.Runs(d) || newRenderer.Composes(d) && oldRenderer.Runs(d) {
			changes = append(changes, c.compareSides(d, before, side{newRenderer, d, newLookup, nil}))
		} else if err := newRenderer.CheckUnrelated(d); err != nil && !newRenderer.Composes(d) {
			errs = append(errs, d.Errorf("%w", err))
		} else if !render.IsSettings(d) {
			c.leaveOut(d)
		}
	}
	for _, d := range oldDocs {
		if old[d.ID()] != nil && oldRenderer.Runs(d) {
			changes = append(changes, c.compareSides(d, side{oldRenderer, d, oldLookup, nil}, side{}))
		}
	}
	if len(changes)+len(errs) == 0 {
		return nil, errNothingToCompare
	}
	return changes, errors.Join(errs...)
}

var errNothingToCompare = errors.New("the files have no App, claim or composite of this function; a kind of your own may need --composition")

// compareSides compares two versions of a composite, of which one may be missing.
func (c *command) compareSides(subject *manifest.Document, before, after side) *change {
	ch := newChange(&subject.Unstructured)
	start := c.withObserved(render.Start{})
	var old outcome
	if before.doc != nil {
		course, err := before.settle(start)
		switch {
		case err != nil:
			ch.note("the old version counts as absent, since it is refused: %v", err)
		case len(course.Gaps) > 0:
			ch.cannotTell(render.Explain(course.Gaps, contextFlag))
			return ch
		default:
			start, old = course.End, outcome{doc: before.doc, first: course.Objects, end: course.Objects, course: course}
		}
	}
	if after.doc == nil {
		ch.remove(old)
	} else {
		c.judge(ch, ch.compare(start, old, after))
	}
	return ch
}

// lookupIn answers from files, as a cluster would that has them and every optional kind.
func lookupIn(docs []*manifest.Document) lookup {
	byID := map[manifest.ID]*unstructured.Unstructured{}
	for _, d := range docs {
		if isConfig(d) {
			byID[d.ID()] = stored(&d.Unstructured)
		}
	}
	return func(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
		if kind == kindCRD {
			return installed
		}
		id := manifest.ID{GroupKind: schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind(), Name: name}
		return cmp.Or(byID[manifest.ID{GroupKind: id.GroupKind, Namespace: namespace, Name: name}], byID[id])
	}
}
