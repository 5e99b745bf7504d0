package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

func extensions(version, resource string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: "apiextensions.crossplane.io", Version: version, Resource: resource}
}

// A cluster compares with what is live.
type cluster struct {
	*command

	client *target.Client
	// xrds are the cluster's and the given ones, and old and new know the Compositions before and after.
	xrds     []*manifest.Document
	old, new *render.Renderer
	// unread is the right without which the cluster's Compositions are unknown, or "".
	unread string
	// known are the cluster's XRDs and Compositions. revisions has a function that gives a renderer, by name.
	known     []*manifest.Document
	revisions sync.Map
	// oldSettings and newSettings are nil where the platform has none. unreadSettings is like unread.
	oldSettings, newSettings *manifest.Document
	unreadSettings           string
}

// An edit is a live target, a file for it, or both.
type edit struct {
	mapping *meta.RESTMapping
	live    *target.Target
	file    *manifest.Document
}

func (c *command) compareLive(ctx context.Context) ([]*change, error) {
	client, err := target.Connect(c.factory)
	if err != nil {
		return nil, err
	}
	k := &cluster{command: c, client: client}
	if err := k.loadCompositions(ctx); err != nil {
		return nil, err
	}
	if err := k.loadSettings(ctx); err != nil {
		return nil, err
	}
	find := k.editsOfFiles
	if !c.files.given() {
		find = k.usersOfCompositions
	}
	edits, err := find(ctx)
	if err != nil {
		return nil, err
	}

	changes := make([]*change, len(edits))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for i, e := range edits {
		group.Go(func() (err error) {
			changes[i], err = k.compare(ctx, e)
			return err
		})
	}
	return changes, group.Wait()
}

func (k *cluster) loadCompositions(ctx context.Context) error {
	var known []*manifest.Document
	for _, resource := range []schema.GroupVersionResource{extensions("v2", "compositeresourcedefinitions"), extensions("v1", "compositions")} {
		list, err := k.client.Dynamic.Resource(resource).List(ctx, metav1.ListOptions{})
		switch {
		case apierrors.IsForbidden(err) && resource.Resource == "compositions":
			k.unread = target.MissingRight(err)
		case apierrors.IsForbidden(err):
		case apierrors.IsNotFound(err):
			return errors.New("the cluster has no Crossplane 2; to compare without a cluster, use --from")
		case err != nil:
			return err
		default:
			for _, item := range list.Items {
				known = append(known, &manifest.Document{Unstructured: item, Source: "the cluster"})
			}
		}
	}
	after := overlay(known, k.compositions.docs)
	k.known, k.xrds = known, definitions(after)
	var errs [2]error
	k.old, errs[0] = k.newRenderer(overlay(overlay(definitions(k.compositions.docs), known), k.fromCompositions.docs))
	k.new, errs[1] = k.newRenderer(after)
	return cmp.Or(errs[:]...)
}

// compare returns an error only if the cluster cannot be read. A refusal is part of the change.
func (k *cluster) compare(ctx context.Context, e edit) (*change, error) {
	var liveDoc *manifest.Document
	if e.live != nil {
		liveDoc = &manifest.Document{Unstructured: *e.live.Object, Source: "the cluster"}
	}
	ch := newChange(&cmp.Or(e.file, liveDoc).Unstructured)
	newDoc, err := k.afterApply(ctx, e)
	if isRefusal(err) {
		ch.refuse(err)
		return ch, nil
	} else if err != nil {
		return nil, err
	}
	newDoc = cmp.Or(newDoc, liveDoc)
	if !k.new.Composes(newDoc) {
		ch.compareSpecs(liveDoc, newDoc, k.needsComposition())
		return ch, nil
	}

	reader := &reader{client: k.client, change: ch, files: k.files.docs, lists: map[string]*unstructured.UnstructuredList{}}
	before := side{k.old, liveDoc, withSettings(reader.lookup(ctx, false), k.oldSettings), reader.selection(ctx)}
	after := side{k.new, newDoc, withSettings(reader.lookup(ctx, true), k.newSettings), reader.selection(ctx)}
	k.noteUnread(ch, &before)
	if e.live == nil {
		k.judgeLive(ch, ch.compare(k.withObserved(render.Start{}), outcome{}, after))
	} else if err := k.compareWithLive(ctx, e, ch, before, after); err != nil {
		return nil, err
	}
	if isPaused(newDoc) {
		ch.note("it is paused, so this happens only once the annotation crossplane.io/paused is removed")
	}
	return ch, reader.err
}

func (k *cluster) needsComposition() string {
	return fmt.Sprintf("you lack the right to %s; give the Composition and its XRD with --composition", k.unread)
}

func (k *cluster) compareWithLive(ctx context.Context, e edit, ch *change, before, after side) error {
	unknown, err := k.useOwnRevision(ctx, e.live, &before, &after)
	if err != nil {
		return err
	}
	if e.file == nil && k.unread != "" && !k.fromCompositions.given() {
		unknown = fmt.Sprintf("you lack the right to %s; give the live Composition with --from-composition", k.unread)
	}
	if unknown != "" {
		ch.cannotTell(unknown)
		return nil
	}
	if err := k.pin(ctx, e.live, ch, &before, &after); err != nil {
		return err
	}
	start, err := k.start(ctx, e.live, ch)
	if err != nil {
		return err
	}
	start = k.withObserved(start)
	old := before.baseline(start)
	if k.unread != "" && !k.compositions.given() && !hasSameSteps(start.Objects, old.end) {
		ch.compareSpecs(before.doc, after.doc, k.needsComposition())
		return nil
	}
	k.judgeLive(ch, ch.compare(start, old, after))
	if k.unreadSettings != "" && slices.ContainsFunc(start.Objects, wasBuiltUnderSettings) {
		why := "you lack the right to " + k.unreadSettings
		if ch.note("the platform's settings are not seen, since %s", why); !ch.Changed {
			ch.compareSpecs(before.doc, after.doc, why)
		}
	}
	return nil
}

// hasSameSteps is false where a Composition that stands in is plainly not the one that made the live objects.
func hasSameSteps(live, composed []*unstructured.Unstructured) bool {
	return !slices.ContainsFunc(live, func(u *unstructured.Unstructured) bool {
		return target.PartOf(u).Role == target.Workload && !slices.ContainsFunc(composed, func(c *unstructured.Unstructured) bool {
			return target.Key(c) == target.Key(u)
		})
	})
}

func (k *cluster) start(ctx context.Context, t *target.Target, ch *change) (render.Start, error) {
	composed, err := k.client.Composed(ctx, t)
	for _, forbidden := range composed.Forbidden {
		right := target.MissingRight(forbidden)
		if strings.Contains(right, ".apps ") || strings.Contains(right, "jobs.batch ") || strings.Contains(right, " configmaps ") {
			return render.Start{}, forbidden // Without these, the App would seem to be new.
		}
		if strings.Contains(right, " secrets ") {
			forgetGenerated(composed.Objects)
		}
		if t.Composite != nil { // A claim's objects are searched for by kind, and may well not exist.
			ch.note("an object is left out, since you lack the right to %s", right)
		}
	}
	return render.Start{Composite: t.Composite, Objects: composed.Objects}, err
}

// noteUnread says what stands in for a Composition that the user may not read.
func (k *cluster) noteUnread(ch *change, before *side) {
	switch {
	case before.doc != nil && !k.old.Composes(before.doc):
		before.renderer = k.new
		ch.note("the given Composition stands in for the live one, since you lack the right to %s; give that with --from-composition", k.unread)
	case k.unread != "" && !k.fromCompositions.given():
		ch.note("the shipped Composition stands in for the live one, since you lack the right to %s; a platform's defaults and policy are not seen", k.unread)
	}
}

func isPaused(d *manifest.Document) bool { return d.GetAnnotations()["crossplane.io/paused"] == "true" }
