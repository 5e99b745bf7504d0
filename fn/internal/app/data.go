package app

import (
	"fmt"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Data outlives the App. Its Namespace is a second owner, which covers the App's deletion, and KeepData covers every response that lacks it.

// KeepData sends the kept objects that no step has sent so far, marked as unused. It runs last, on every path.
// It goes by no step's name, since that step may have been renamed or removed. A later step that uses one sends it again.
func KeepData(c *call.Call) {
	var left []string
	for key, observed := range c.Request.GetObserved().GetResources() {
		if c.Response.GetDesired().GetResources()[key] == nil && kinds.IsKept(observed.GetResource()) && exists(observed.GetResource()) {
			left = append(left, key)
		}
	}
	slices.Sort(left)
	for _, key := range left {
		observed := c.Observed(key)
		body := store.Annotate(live.LastApplied(observed), map[string]string{kinds.AnnotationUnused: "true"})
		if live.NamespaceOwner(observed) == nil { // A restore from a backup drops the owners.
			cluster := &cluster{call: c, namespace: wire.String(observed, "metadata", "namespace")}
			owner, why := cluster.namespaceOwner()
			if why != nil && live.Controller(observed) == nil {
				continue // Crossplane leaves it alone, and would make the App its only owner.
			}
			body = live.WithOwner(body, owner)
		}
		c.Compose(key, body, true)
	}
}

// isUnusedData reports whether a kept object that the blueprint lacks is known to be in no spec that matters.
func (c *composer) isUnusedData(s *subject) bool {
	knowsSpecs := c.s.wanted != nil && (c.running != nil || c.s.workload == nil)
	return knowsSpecs && kinds.IsKept(s.observed) && c.s.wanted.Find(s.key) == nil
}

// takenByEarlierStep is false for an object that such a step only keeps.
func takenByEarlierStep(c *call.Call, key string) bool {
	desired := c.Request.GetDesired().GetResources()[key]
	return desired != nil && wire.Annotation(desired.GetResource(), kinds.AnnotationUnused) == ""
}

// inUse counts the observed objects apart from unused data that is not among a step's own.
func inUse(c *call.Call, own map[string]*structpb.Struct) (n int) {
	for key, observed := range c.Request.GetObserved().GetResources() {
		if own[key] != nil || wire.Annotation(observed.GetResource(), kinds.AnnotationUnused) == "" {
			n++
		}
	}
	return n
}

// wasKeptFor reports whether an object has outlived the entry that now asks for it.
func wasKeptFor(existing *structpb.Struct, o *build.Object) bool {
	return kinds.IsKept(existing) && wire.Annotation(existing, kinds.AnnotationKeptFor) == o.KeptFor
}

// endangersData refuses an entry that could be applied only at the cost of a kept object.
func endangersData(o *build.Object, at site) *reasons.Finding {
	switch {
	case !kinds.IsKept(at.live) || !kinds.IsEntry(o.Body):
	case wire.Annotation(at.live, kinds.AnnotationGenerated) != "":
		return &reasons.Finding{Reason: v1beta1.ReasonNameConflict, Text: fmt.Sprintf(
			"%s holds generated values, which an entry of objects would replace: choose another name, or give them up with %s", o, live.DeleteCommand(at.live))}
	case changesRole(o, at.live):
		return &reasons.Finding{Reason: v1beta1.ReasonImmutableField, Text: fmt.Sprintf(
			"%s is kept, and cannot change its roleRef: undo the edit, or replace it with %s", o, live.DeleteCommand(at.live))}
	}
	return nil
}

func changesRole(o *build.Object, existing *structpb.Struct) bool {
	isBinding := o.GroupVersionKind().GroupKind() == kinds.RoleBinding.GroupKind()
	return isBinding && existing != nil && refOf(wire.Object(existing, "roleRef")) != refOf(wire.Object(o.Body, "roleRef"))
}

// isDeletedComposite reports whether a controller is an earlier composite of our kind. The garbage collector
// removes the reference late, and not at all while the XRD is gone.
func (c *cluster) isDeletedComposite(controller *structpb.Struct) bool {
	composite, name := c.call.Composite(), wire.String(controller, "name")
	if kinds.GroupKindOf(controller) != kinds.GroupKindOf(composite) {
		return false
	}
	found := composite
	if name != wire.Name(composite) {
		found = c.lookUp(wire.String(composite, "apiVersion"), wire.String(composite, "kind"), wire.String(composite, "metadata", "namespace"), name)
	}
	return wire.String(found, "metadata", "uid") != wire.String(controller, "uid")
}

// secondOwner returns the reference that a kept object needs, or why it cannot be had.
func (c *cluster) secondOwner(o *build.Object, observed *structpb.Struct) (*structpb.Struct, *reasons.Finding) {
	if owner := live.NamespaceOwner(observed); owner != nil || !o.Kept {
		return owner, nil
	}
	owner, why := c.namespaceOwner()
	if why != nil {
		why = &reasons.Finding{Reason: why.Reason, Text: o.String() + " could not be kept beyond the App, since " + why.Text}
	}
	return owner, why
}

// withOwners gives a kept object its second owner. Only the spec can end the keeping, and an earlier release cannot.
func (c *composer) withOwners(s *subject, body *structpb.Struct) *structpb.Struct {
	p := s.part
	if !p.Kept && (p.of == c.s.wanted || !kinds.IsKept(p.live)) {
		return body
	}
	body = live.WithOwner(store.Annotate(body, map[string]string{kinds.AnnotationKeptFor: p.KeptFor}), p.owner)
	body = wire.With(body, structpb.NewStringValue("true"), "metadata", "labels", kinds.LabelKept)
	if wire.Annotation(p.live, kinds.AnnotationUnused) != "" {
		// Leaving the mark out would not remove it if the field manager of a claim's earlier composite holds it.
		body = wire.With(body, structpb.NewStringValue(""), "metadata", "annotations", kinds.AnnotationUnused)
	}
	if former := live.Controller(p.live); former != nil && wire.String(former, "uid") != c.s.compositeUID && s.observed == nil {
		body = live.WithOwner(body, wire.With(former, structpb.NewBoolValue(false), "controller")) // An object has only one controller.
	}
	return body
}

// placeEntries gives a key to each object that is named by the spec. Crossplane pins a name to its key, and deletes
// an object that moves to another. So one that exists keeps its key, whichever entry or step had it, and a new one gets a free key.
func (b *versions) placeEntries(app *build.App) {
	entries := slices.DeleteFunc(slices.Clone(app.Objects), func(o *build.Object) bool { return !o.NamedBySpec })
	var unplaced []*build.Object
	for _, o := range entries {
		if key := b.keyOfExisting(app, o); key != "" {
			o.Key = key
		} else {
			unplaced = append(unplaced, o)
		}
	}
	for _, o := range unplaced {
		if b.call.Observed(o.Key) != nil {
			o.Key += "-" + wire.Hash([]byte(o.GroupVersionKind().GroupKind().String()+"/"+o.Name()), 8)
		}
	}
}

func (b *versions) keyOfExisting(app *build.App, o *build.Object) string {
	if is(b.objects[o.Key], o) {
		return o.Key
	}
	for _, key := range slices.Sorted(maps.Keys(b.call.Request.GetObserved().GetResources())) {
		observed, own := b.call.Observed(key), b.in.Step.Own(key)
		if !is(observed, o) || takenByEarlierStep(b.call, key) {
			continue
		}
		other := app.Find(key)
		isOurs := b.objects[key] != nil && !own.IsCanary() && !own.IsVersioned() && (other == nil || other.NamedBySpec)
		if isOurs || wasKeptFor(observed, o) {
			return key
		}
	}
	return ""
}

// bindsMissingRole holds a RoleBinding back until its Role is ours. The API server refuses it before that, and cannot change its Role.
func (c *composer) bindsMissingRole(s *subject) bool {
	if s.part == nil || s.part.GroupVersionKind().GroupKind() != kinds.RoleBinding.GroupKind() {
		return false
	}
	if changesRole(s.part.Object, s.observed) {
		return true
	}
	role := refOf(wire.Object(s.part.Body, "roleRef"))
	return slices.ContainsFunc(c.b.keys, func(key string) bool { return kinds.RefTo(c.b.parts[key].Body) == role && !exists(c.s.objects[key]) })
}

// awaitedEntry says what a job or rollout still needs of an entry of `objects` or `secrets`, or returns nil.
func (o *observer) awaitedEntry(entry *build.Object, at site) *reasons.Finding {
	isDue := func(value v1beta1.GeneratedValue) bool { return live.IsDue(value, at.live, o.generated[entry.Name()]) }
	switch {
	case kinds.IsEntry(entry.Body) && !at.exists():
		return &reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: "waiting for " + entry.String() + " to be created"}
	case wire.Annotation(entry.Body, kinds.AnnotationManifest) != wire.Annotation(at.live, kinds.AnnotationManifest) && kinds.IsEntry(entry.Body):
		return &reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: "waiting for " + entry.String() + " to be updated"}
	case at.exists() && slices.ContainsFunc(entry.Generate, isDue):
		return &reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: "waiting for " + entry.String() + " to get its new values"}
	}
	return nil
}

// awaitedByJobs is what a job must not start without, since it would fail or read an old value, and not wait.
func (o *observer) awaitedByJobs() *reasons.Finding {
	for _, object := range o.wanted.Objects {
		if object.Role == build.Prerequisite && object.NamedBySpec {
			if awaited := o.awaitedEntry(object, o.cluster.siteOf(object)); awaited != nil {
				return awaited
			}
		}
	}
	return nil
}
