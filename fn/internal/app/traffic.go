package app

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Traffic follows available pods. Until the new pods of a workload have taken over, which they may never do,
// each way in leads where it did for the old ones. Nothing remembers that it has moved, so it returns if they go.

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
	if !isChanging && !main.Seen { // While the controller's word is out of date, traffic stays where it is.
		waits = waits && !o.hasMoved(b)
	}
	if !waits && !hasOldPods(main) && !slices.ContainsFunc(slices.Collect(maps.Values(o.facts.Processes)), hasOldPods) {
		return
	}
	formers := o.formerTraffic(plan.Ledger)
	serving := formers[0]
	if waits {
		serving = o.servingTraffic(formers, b.running)
		o.holdServicesAndRoutes(b, serving)
	}
	for _, key := range slices.Clone(b.keys) {
		p, own := b.parts[key], o.own(key)
		pods := main
		if own != "network-policy" {
			pods = o.facts.Processes[o.in.Step.Key(string(own.Process()))]
		}
		if kinds.Of(p.Body) != kinds.NetworkPolicy || !hasOldPods(pods) {
			continue
		}
		for _, old := range formers {
			b.revise(key, live.WithOldRules(p.Body, old.objects[key]))
		}
		isNew := serving.objects[key] == nil && o.objects[key] == nil
		if isNew && b.holdsTraffic && pods == main && !wire.Has(b.running.from.Enforced, "networkPolicy") {
			b.remove(key) // It would admit the new ports alone.
		}
	}
}

// hasMoved reports whether the Services and routes already lead where the running version has them.
func (o *observer) hasMoved(b *blueprint) bool {
	return !slices.ContainsFunc(b.keys, func(key string) bool {
		body, observed := b.parts[key].Body, o.objects[key]
		if kinds.Of(body) == kinds.Service && !o.isCanary(key) {
			return observed == nil || live.Moves(body, observed)
		}
		return !slices.Equal(live.Ways(body), live.Ways(observed))
	})
}

func (o *observer) holdServicesAndRoutes(b *blueprint, old *oldTraffic) {
	var routes []*part
	var wanted []live.Way
	for _, key := range b.keys {
		p := b.parts[key]
		if was := old.services[p.Name()]; kinds.Of(p.Body) == kinds.Service && was != nil && live.Moves(p.Body, was) {
			b.hold(key, live.WithOldTargets(p.Body, was))
		} else if kinds.Of(p.Body).IsRoute() {
			routes, wanted = append(routes, p), append(wanted, live.Ways(p.Body)...)
		}
	}
	waits := func(way live.Way) bool { return !old.reaches(b.service(way.Service).body(), way) }
	// An old way needs its Service and port, even if the spec has removed them.
	keepWay := func(was live.Way) {
		if waits(was) {
			o.keepService(b, old, was.Service)
		}
	}
	isLeftOut := false
	for _, way := range wanted {
		if was := narrowest(old.ways, way); waits(way) && was != nil {
			keepWay(*was)
		} else if waits(way) {
			isLeftOut = true
		}
	}
	for _, route := range routes {
		if slices.ContainsFunc(live.Ways(route.Body), waits) {
			b.hold(route.Key, live.Reroute(route.Body, func(way live.Way) *live.Backend {
				if !waits(way) {
					return backendOf(b.service(way.Service).body(), way)
				}
				return old.backendFor(way)
			}))
		}
	}
	// A way that has to wait may be meant to replace one that the spec has removed, so that is no plain removal.
	for _, key := range slices.Sorted(maps.Keys(old.objects)) {
		ways := live.Ways(old.objects[key])
		if isLeftOut && slices.ContainsFunc(ways, func(way live.Way) bool { return !slices.ContainsFunc(wanted, way.SameAddress) }) {
			for _, way := range ways {
				keepWay(way)
			}
			o.keepOld(b, old, key)
		}
	}
}

func (o *observer) keepService(b *blueprint, old *oldTraffic, name string) {
	if p := b.service(name); p != nil && old.services[name] != nil {
		b.hold(p.Key, live.WithOldTargets(p.Body, old.services[name]))
		return
	}
	for key, obj := range old.objects {
		if obj == old.services[name] && b.parts[key] == nil {
			o.keepOld(b, old, key)
		}
	}
}

// keepOld puts an object of the old pods in the blueprint, so that it also comes back if it is deleted.
func (o *observer) keepOld(b *blueprint, old *oldTraffic, key string) {
	if old.denied[key] {
		return
	}
	body := old.objects[key]
	o.add(b, b.running, objectOf(key, body))
	b.hold(key, body)
}

func (old *oldTraffic) backendFor(way live.Way) *live.Backend {
	if was := narrowest(old.ways, way); was != nil {
		return backendOf(old.services[was.Service], *was)
	}
	return nil
}

// reaches reports whether a way through a Service leads to a port that the old pods serve.
func (old *oldTraffic) reaches(service *structpb.Struct, way live.Way) bool {
	port := live.ServicePort(service, way.Port)
	return port != nil && slices.ContainsFunc(slices.Collect(maps.Values(old.services)), func(other *structpb.Struct) bool {
		return live.SameTarget(service, port, other)
	})
}

// narrowest returns the one of some ways that takes the requests of another, or nil.
func narrowest(ways []live.Way, way live.Way) (best *live.Way) {
	for i, other := range ways {
		isNarrower := best == nil || cmp.Or(len(other.Host)-len(best.Host), len(other.Path)-len(best.Path)) > 0
		if other.Covers(way) && isNarrower {
			best = &ways[i]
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
