package app

import (
	"cmp"
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A cluster looks up what Crossplane does not send by itself.
type cluster struct {
	call      *call.Call
	namespace string

	// pending is true if Crossplane has yet to answer a lookup, and so will call again.
	pending bool
	// asked counts the lookups that it has not answered.
	asked     int
	generated generated
	// foundOurs is true if a lookup has found one of our objects that was not observed.
	foundOurs bool
	sites     map[*build.Object]site
}

// A site is what the cluster already has under the name of an object that is to be composed.
type site struct {
	// live is the observed object, or one that may be taken over, or nil.
	live *structpb.Struct
	// crd is that of an optional kind, if it was needed.
	crd *structpb.Struct
	// owner is the second owner of a kept object.
	owner *structpb.Struct
	// conflict says why the object must not be applied, such as that it is someone else's. missing is set if the cluster lacks the kind.
	conflict, missing *reasons.Finding
	// isKnown is false until Crossplane has said whether it can read the kind.
	isKnown bool
}

func (s site) exists() bool { return s.live != nil && !wire.Deleting(s.live) }

// isFree reports whether the object can be placed.
func (s site) isFree() bool { return s.conflict == nil && s.missing == nil }

// siteOf says what an object would be applied over, or why it must not be applied.
func (c *cluster) siteOf(o *build.Object) site {
	s := c.find(o)
	if s.conflict == nil && s.isKnown {
		s.conflict = cmp.Or(c.lostValues(o, s), endangersData(o, s))
	}
	return s
}

// find looks up an object that is not composed yet, since Crossplane would take over whatever has its name.
func (c *cluster) find(o *build.Object) site {
	observed := c.call.Observed(o.Key)
	if observed != nil && !o.NamedBySpec && !live.MonitorNeedsCRD(o.Body, observed) {
		return site{live: observed, isKnown: true}
	}
	if known, ok := c.sites[o]; ok {
		return known
	}
	s := site{live: observed, isKnown: true}
	if kind := kinds.Of(o.Body); kind.Optional {
		if s.crd = c.definition(kind); s.crd == nil && observed == nil {
			s.missing = &reasons.Finding{
				Reason: v1beta1.ReasonMissingCRD, Text: fmt.Sprintf("%s is left out: install the CRD %s, with version %s", o, kind.CRD(), kind.Version()),
			}
		}
	}
	if o.NamedBySpec {
		s = c.admit(o, s)
	}
	if observed == nil && s.isKnown && s.isFree() {
		existing := c.get(o.APIVersion, o.Kind, o.Name())
		if s.conflict = c.mayTake(o, existing); s.conflict == nil {
			s.live = existing
		}
	}
	if c.sites == nil {
		c.sites = map[*build.Object]site{}
	}
	c.sites[o] = s
	return s
}

// admit checks that Crossplane can compose an object's kind and, if it is data, keep it.
func (c *cluster) admit(o *build.Object, s site) site {
	if s.owner, s.conflict = c.secondOwner(o, s.live); wire.String(s.live, "apiVersion") == o.APIVersion {
		return s
	}
	var why *reasons.Finding
	if why, s.isKnown = c.access(o.GroupVersionKind()); why != nil && s.conflict == nil {
		s.conflict = &reasons.Finding{Reason: why.Reason, Text: o.String() + " cannot be created, since " + why.Text}
	}
	return s
}

// get returns an object of the App's namespace, or nil.
func (c *cluster) get(apiVersion, kind, name string) *structpb.Struct {
	return c.lookUp(apiVersion, kind, c.namespace, name)
}

func (c *cluster) lookUp(apiVersion, kind, namespace, name string) *structpb.Struct {
	obj, fetched := c.call.Lookup(apiVersion, kind, namespace, name)
	c.await(fetched)
	return obj
}

func (c *cluster) await(fetched bool) {
	if !fetched {
		c.pending, c.asked = true, c.asked+1
	}
}

// definition returns an optional kind's CRD if the cluster serves it. Asking for an unknown kind fails the whole reconcile.
func (c *cluster) definition(kind *kinds.Kind) *structpb.Struct {
	if crd := c.crd(kind.CRD()); serves(crd, kind.Version()) {
		return crd
	}
	return nil
}

func (c *cluster) crd(name string) *structpb.Struct {
	return c.lookUp("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", name)
}

func serves(crd *structpb.Struct, version string) bool {
	versions := wire.List(crd, "spec", "versions")
	isServed := versions == nil || wire.Bool(wire.Find(versions, "name", version), "served")
	return crd != nil && isServed && wire.String(wire.Condition(crd, "Established"), "status") != "False"
}

func (c *cluster) compositeUID() string { return wire.String(c.call.Composite(), "metadata", "uid") }

func (c *cluster) controls(obj *structpb.Struct) bool {
	return c.compositeUID() != "" && wire.String(live.Controller(obj), "uid") == c.compositeUID()
}

// belongsToOurClaim reports whether an object's controller is a composite of the same claim as ours.
func (c *cluster) belongsToOurClaim(obj *structpb.Struct) bool {
	composite := c.call.Composite()
	same := func(label string) bool {
		ours := wire.String(composite, "metadata", "labels", label)
		return ours != "" && ours == wire.String(obj, "metadata", "labels", label)
	}
	return same("crossplane.io/claim-name") && same("crossplane.io/claim-namespace") && wire.String(live.Controller(obj), "kind") == wire.String(composite, "kind")
}

// mayTake says why an existing object must be left alone, or returns nil.
func (c *cluster) mayTake(o *build.Object, existing *structpb.Struct) *reasons.Finding {
	if existing == nil {
		return nil
	}
	refuse := func(reason, format string, args ...any) *reasons.Finding {
		return &reasons.Finding{Reason: reason, Text: o.String() + " " + fmt.Sprintf(format, args...)}
	}
	controller, owner := live.Controller(existing), c.call.Owner().Name
	switch {
	case c.controls(existing):
		for _, observed := range c.call.Request.GetObserved().GetResources() {
			if is(observed.GetResource(), o) {
				return refuse(v1beta1.ReasonNameConflict, "belongs to another step of the pipeline: give one of them another name")
			}
		}
		if wire.Annotation(existing, kinds.AnnotationKey) != "" {
			c.foundOurs = c.foundOurs || !wire.Deleting(existing)
			return nil
		}
		// An operator made it for this resource, before an XRD took its kind over. That counts as consent, but the object must still match the spec.
	case wasKeptFor(existing, o) && (controller == nil || c.isDeletedComposite(controller)):
	case c.belongsToOurClaim(existing):
		return refuse(v1beta1.ReasonNameConflict, "belongs to %s %s, which this claim had before it lost its spec.resourceRef, as with kubectl replace: "+
			"set spec.resourceRef.name back to %[2]s, and then delete %[1]s %[3]s",
			wire.String(controller, "kind"), wire.String(controller, "name"), wire.Name(c.call.Composite()))
	case controller != nil:
		return refuse(v1beta1.ReasonNameConflict, "already exists, and belongs to %s %s: choose another name",
			wire.String(controller, "kind"), wire.String(controller, "name"))
	case wire.Annotation(existing, v1beta1.AnnotationAdoptBy) != owner:
		return refuse(v1beta1.ReasonNameConflict, "already exists: choose another name, or let it be taken over with kubectl annotate --overwrite -n %s %s %s %s=%s",
			c.namespace, strings.ToLower(o.Kind), o.Name(), v1beta1.AnnotationAdoptBy, owner)
	}
	if wire.Deleting(existing) {
		return refuse(v1beta1.ReasonAdoptionRefused, "cannot be adopted: it is being deleted")
	}
	if obstacles := append(live.Obstacles(o.Body, existing), c.rightsBeyond(existing)...); len(obstacles) > 0 {
		return refuse(v1beta1.ReasonAdoptionRefused, "cannot be adopted: %s", strings.Join(obstacles, "; "))
	}
	return nil
}
