package app

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// What a way in replaces drains first: a gateway goes on sending to it for a while after it has reported the change.
const (
	// annotationDrains is the time until which a Service or a route stays as it is, or notYet while it has no successor.
	annotationDrains = v1beta1.Group + "/drains-until"
	notYet           = "replaced"
	// nextSuffix ends the key and name of the route that tries another's new gateway.
	nextSuffix = "-next"
)

// A drain is the state of one such object.
type drain struct {
	// until is the value of annotationDrains, or "" if nothing has to stay.
	until string
	// awaits is the successor that does not work yet, if any.
	awaits *part
	// successors take over from a route.
	successors []*part
}

func (c *composer) drainOf(s *subject) drain {
	switch {
	case s.observed == nil, c.plan.Frozen, s.own.IsCanary():
		return drain{}
	case s.kind.IsRoute():
		return c.drainOfRoute(s)
	case s.kind.Retention != kinds.WhileRoutesUseIt, s.part != nil:
		return drain{}
	case c.isUsed(s.observed):
		return drain{until: notYet}
	case wire.Annotation(s.observed, annotationDrains) != "":
		return drain{until: c.drainsUntil(s.observed)}
	}
	return drain{}
}

// tryNewGateways adds a second route for each that moves to another gateway. One route with both would
// not do: a controller may report that it accepts them all, if only one of them exists.
func (o *observer) tryNewGateways(b *blueprint) {
	for _, key := range slices.Clone(b.keys) {
		if p := b.parts[key]; changesGateway(p.Body, o.objects[key]) && !p.of.blocked[key] {
			body := wire.With(p.Body, structpb.NewStringValue(p.Name()+nextSuffix), "metadata", "name")
			o.add(b, p.of, objectOf(key+nextSuffix, body))
		}
	}
}

func changesGateway(desired, observed *structpb.Struct) bool {
	return kinds.Of(desired) == kinds.HTTPRoute && exists(observed) && works(observed, observed) && !live.SameEntrance(observed, desired)
}

func (c *composer) drainOfRoute(s *subject) (d drain) {
	if next := c.b.parts[s.key+nextSuffix]; next != nil && changesGateway(s.body, s.observed) {
		d.successors = []*part{next}
	} else if works(s.observed, s.observed) {
		d.successors = c.successorsOf(s)
	}
	if len(d.successors) == 0 {
		return d
	}
	for _, next := range d.successors {
		if observed := c.s.objects[next.Key]; !exists(observed) || !works(observed, next.Body) || !hasWaysOf(observed, next.Body) {
			d.until, d.awaits = notYet, next
			return d
		}
	}
	d.until = c.drainsUntil(s.observed)
	return d
}

// awaitsGateway reports whether a route stays because its successor does not work yet.
func (s *snapshot) awaitsGateway() bool {
	for _, obj := range s.objects {
		if kinds.Of(obj).IsRoute() && wire.Annotation(obj, annotationDrains) == notYet {
			return true
		}
	}
	return false
}

// successorsOf returns the other routes that take over requests from a route.
func (c *composer) successorsOf(s *subject) (successors []*part) {
	lost, isDraining := waysOnlyOf(s.observed, s.body), wire.Annotation(s.observed, annotationDrains) != ""
	for _, key := range c.b.keys {
		next, observed := c.b.parts[key], c.s.objects[key]
		if key == s.key || !kinds.Of(next.Body).IsRoute() {
			continue
		}
		// A wider or narrower way replaces one only if it comes with the edit. Otherwise the edit is a plain removal.
		fresh := live.Ways(next.Body)
		if !isDraining {
			fresh = waysOnlyOf(next.Body, observed)
		}
		switch {
		case !anyPair(lost, live.Ways(next.Body), live.Way.SameAddress) && !anyPair(lost, fresh, live.Way.Overlaps):
		case s.kind == kinds.Ingress && live.SameEntrance(s.observed, next.Body): // Its controller may refuse two Ingresses with one path.
		case anyPair(live.Ways(s.body), waysOnlyOf(observed, next.Body), live.Way.Overlaps) && !hasWaysOf(observed, next.Body): // Each would wait for the other.
		default:
			successors = append(successors, next)
		}
	}
	return successors
}

// followSuccessors has a route that stays lead where the spec now sends its requests, since its own port may be gone. A way that is only removed goes.
func (c *composer) followSuccessors(s *subject, body *structpb.Struct) *structpb.Struct {
	wanted := live.Ways(s.body)
	for _, next := range s.drain.successors {
		wanted = append(wanted, live.Ways(next.Body)...)
	}
	isMoved := false
	rerouted := live.Reroute(live.WithSplit(body, ledger.Split{}, nil), func(way live.Way) *live.Backend {
		if isShared := len(wire.List(body, "spec", "hostnames")) > 1; !isShared && !slices.ContainsFunc(wanted, way.Overlaps) {
			isMoved = true
			return nil
		}
		backend := backendOf(c.s.service(way.Service), way)
		if to := narrowest(wanted, way); to != nil && c.s.service(to.Service) != nil {
			next := cmp.Or(backendOf(c.b.service(to.Service).body(), *to), backend)
			isMoved = isMoved || !ptr.Equal(next, backend)
			return next
		}
		return backend
	})
	if !isMoved || rerouted == nil {
		return body
	}
	return rerouted
}

// service returns the observed Service with a name, or nil.
func (s *snapshot) service(name string) *structpb.Struct {
	for _, obj := range s.objects {
		if kinds.Of(obj) == kinds.Service && wire.Name(obj) == name {
			return obj
		}
	}
	return nil
}

// waysOnlyOf returns the ways of a route whose address another lacks. Either may be nil.
func waysOnlyOf(route, other *structpb.Struct) []live.Way {
	others := live.Ways(other)
	return slices.DeleteFunc(live.Ways(route), func(way live.Way) bool { return slices.ContainsFunc(others, way.SameAddress) })
}

func anyPair(a, b []live.Way, match func(a, b live.Way) bool) bool {
	return slices.ContainsFunc(a, func(way live.Way) bool {
		return slices.ContainsFunc(b, func(other live.Way) bool { return match(way, other) })
	})
}

func hasWaysOf(observed, desired *structpb.Struct) bool {
	return len(waysOnlyOf(desired, observed)) == 0
}

// works reports whether the gateway that desired names has accepted a route. Nothing reports on an Ingress.
func works(observed, desired *structpb.Struct) bool {
	return kinds.Of(observed) == kinds.Ingress || live.AcceptedBy(observed, live.Gateway(desired))
}

// notWorking says why an observed object that runs no pods does not work yet, or returns "".
func notWorking(observed *structpb.Struct) string {
	why := health.NotReady(observed)
	if why == "" && kinds.Of(observed).IsRoute() && live.Gateway(observed) != nil && !works(observed, observed) {
		return notAcceptedYet(observed) // A gateway that does not exist reports nothing.
	}
	return why
}

func notAcceptedYet(route *structpb.Struct) string {
	gateway := live.Gateway(route)
	return fmt.Sprintf("gateway %q has not accepted it: see that the gateway exists in the namespace %s, and that its controller runs",
		wire.String(gateway, "name"), cmp.Or(wire.String(gateway, "namespace"), wire.String(route, "metadata", "namespace")))
}

// drainsUntil starts an object's drain, or goes on with it. It returns "" once that is over.
func (c *composer) drainsUntil(observed *structpb.Struct) string {
	until, err := time.Parse(time.RFC3339, wire.Annotation(observed, annotationDrains))
	if err != nil {
		seconds := int32(release.DefaultDrainSeconds)
		if c.running != nil && c.running.rollout().Canary != nil {
			seconds = ptr.Deref(c.running.rollout().Canary.DrainSeconds, seconds)
		}
		until = c.s.facts.Now.Add(time.Duration(seconds) * time.Second).Truncate(time.Second)
	}
	left := until.Sub(c.s.facts.Now)
	if left <= 0 {
		return ""
	}
	c.recheck.In(left.Truncate(time.Second) + time.Second)
	return until.UTC().Format(time.RFC3339)
}
