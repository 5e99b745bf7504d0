package app

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Traffic follows available pods. Until the new pods of a workload have taken over, which they may never do,
// each way in leads where it did for the old ones. Nothing remembers that it has moved, so it returns if they go.

// oldTraffic is the Services, routes and network policies that the old pods had.
type oldTraffic struct {
	// former is their release, or nil if the observed objects have to stand in for it.
	former *version
	// objects are by key, and services by name.
	objects, services map[string]*structpb.Struct
	ways              []live.Way
}

// followPods leaves the old pods their traffic in the blueprint.
func (o *observer) followPods(b *blueprint, plan *release.Plan) {
	if b.running == nil || o.facts.Main == nil {
		return
	}
	// Until a workload has the new spec, all its pods are old, whatever its controller says.
	isChanging := o.memory.carriedPods != b.running.record.Workload
	hasOldPods := func(w *release.Workload) bool {
		return w != nil && w.Pods > 0 && (isChanging || !w.Seen || w.OldPods > 0)
	}
	main := o.facts.Main
	waits := main.Pods > 0 && (isChanging || !main.TookOver)
	if !waits && !hasOldPods(main) && !slices.ContainsFunc(slices.Collect(maps.Values(o.facts.Processes)), hasOldPods) {
		return
	}
	// While the controller's word is out of date, everything stays as it is.
	old := o.oldTraffic(plan, !isChanging && !main.Seen)
	if waits {
		o.holdServicesAndRoutes(b, old)
	}
	for _, key := range slices.Clone(b.keys) {
		p, own := b.parts[key], o.own(key)
		pods := main
		if own != "network-policy" {
			pods = o.facts.Processes[o.in.Step.Key(string(own.Process()))]
		}
		switch {
		case p.Kind != kinds.NetworkPolicy.Name || !hasOldPods(pods):
		case old.objects[key] != nil:
			b.revise(key, live.WithOldRules(p.Body, old.objects[key]))
		case b.holdsTraffic && pods == main && o.objects[key] == nil:
			b.remove(key) // It would admit the new ports alone.
		}
	}
}

func (o *observer) oldTraffic(plan *release.Plan, asObserved bool) *oldTraffic {
	old := &oldTraffic{objects: map[string]*structpb.Struct{}, services: map[string]*structpb.Struct{}}
	if l := plan.Ledger; !asObserved || len(o.missingWays(plan)) > 0 {
		old.former = o.earlier(l.Find(l.Former), asServed)
	}
	for _, object := range old.former.objects() {
		old.objects[object.Key] = object.Body
	}
	for key, obj := range o.objects {
		kind := kinds.Of(obj)
		if carries := kind == kinds.Service || kind == kinds.NetworkPolicy || kind.IsRoute(); old.former == nil && carries && exists(obj) && !o.isCanary(key) {
			old.objects[key] = live.LastApplied(obj)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(old.objects)) {
		if obj := old.objects[key]; kinds.Of(obj) == kinds.Service {
			old.services[wire.Name(obj)] = obj
		} else if kinds.Of(obj).IsRoute() {
			old.ways = append(old.ways, live.Ways(obj)...)
		}
	}
	return old
}

// missingWays lists the running version's Services and routes that do not exist, and so cannot stay as they are.
func (o *observer) missingWays(plan *release.Plan) []*build.Object {
	return slices.DeleteFunc(slices.Clone(o.runningVersion(plan).objects()), func(object *build.Object) bool {
		kind := kinds.Named(object.Kind)
		return exists(o.objects[object.Key]) || kind != kinds.Service && !kind.IsRoute()
	})
}

func (o *observer) holdServicesAndRoutes(b *blueprint, old *oldTraffic) {
	services := map[string]*part{}
	var routes []*part
	for _, key := range b.keys {
		switch p := b.parts[key]; {
		case o.isCanary(key):
		case p.Kind == kinds.Service.Name:
			if services[p.Name()] = p; old.services[p.Name()] != nil && live.Moves(p.Body, old.services[p.Name()]) {
				b.hold(key, live.WithOldTargets(p.Body, old.services[p.Name()]))
			}
		case kinds.Named(p.Kind).IsRoute():
			routes = append(routes, p)
		}
	}
	serves := func(way live.Way) bool {
		return services[way.Service] != nil && old.reaches(services[way.Service].Body, way)
	}
	// A way that waits needs its old Service and port, even if the spec has removed them.
	for _, route := range routes {
		for _, way := range live.Ways(route.Body) {
			if was := old.wayFor(way); was != nil && !serves(way) && !serves(*was) {
				o.keepServiceFor(b, old, services, was.Service)
			}
		}
	}
	for _, route := range routes {
		if !slices.ContainsFunc(live.Ways(route.Body), func(way live.Way) bool { return !serves(way) }) {
			continue
		}
		b.hold(route.Key, live.Reroute(route.Body, func(way live.Way) *live.Backend {
			if serves(way) {
				return backendOf(services[way.Service].Body, way)
			}
			if was := old.wayFor(way); was != nil {
				return backendOf(old.services[was.Service], *was)
			}
			b.standIns = old.ways
			return nil
		}))
	}
}

func (o *observer) keepServiceFor(b *blueprint, old *oldTraffic, services map[string]*part, name string) {
	if p := services[name]; p != nil && old.services[name] != nil {
		b.hold(p.Key, live.WithOldTargets(p.Body, old.services[name]))
		return
	}
	for _, object := range old.former.objects() {
		if object.Kind == kinds.Service.Name && object.Name() == name && b.parts[object.Key] == nil && !exists(o.objects[object.Key]) {
			o.add(b, old.former, object)
		}
	}
}

// standsIn reports whether a route would lose an old way, while a new one has to wait that may be meant to replace it.
func (c *composer) standsIn(s *subject) bool {
	return len(c.b.standIns) > 0 && s.kind.IsRoute() && slices.ContainsFunc(lostWays(s), func(way live.Way) bool {
		isReplaced := slices.ContainsFunc(c.b.keys, func(key string) bool { return slices.ContainsFunc(live.Ways(c.b.parts[key].Body), way.SameAddress) })
		return !isReplaced && slices.ContainsFunc(c.b.standIns, way.SameAddress)
	})
}

// reaches reports whether a way through a Service leads to a port that the old pods serve.
func (old *oldTraffic) reaches(service *structpb.Struct, way live.Way) bool {
	port := live.ServicePort(service, way.Port)
	return port != nil && slices.ContainsFunc(slices.Collect(maps.Values(old.services)), func(other *structpb.Struct) bool {
		return live.SameTarget(service, port, other)
	})
}

// wayFor returns the old way that took the requests of a new one, or nil.
func (old *oldTraffic) wayFor(way live.Way) (best *live.Way) {
	for i, was := range old.ways {
		if was.Host == way.Host && strings.HasPrefix(way.Path, was.Path) && (best == nil || len(was.Path) > len(best.Path)) {
			best = &old.ways[i]
		}
	}
	return best
}

func backendOf(service *structpb.Struct, way live.Way) *live.Backend {
	port := live.ServicePort(service, way.Port)
	if port == nil {
		return nil
	}
	return &live.Backend{Service: way.Service, Port: int32(wire.Int(port, "port"))}
}
