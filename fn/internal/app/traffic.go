package app

import (
	"cmp"
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// Traffic follows available pods. Until the new pods of a workload have taken over, which they may never do,
// each way in leads where it did for the old ones. Nothing remembers that it has moved, so it returns if they go.

// A target is a workload that Services send to: the App's own, or a process.
type target struct {
	// pods is nil if the workload does not exist yet.
	pods *release.Workload
	// waits is true while its old pods have the traffic, and old is then theirs.
	waits bool
	old   *oldTraffic
	// isDown is true if a release is under way, and it has no available pod.
	isDown bool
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
	h := &handover{observer: o, b: b}
	mayHold := h.findTargets(isChanging, len(plan.Ledger.Formers) > 0)
	if !mayHold && !hasOldPods(o.facts.Main) && !slices.ContainsFunc(slices.Collect(maps.Values(o.facts.Processes)), hasOldPods) {
		return
	}
	h.formers = o.formerTraffic(plan.Ledger)
	for process, t := range h.targets {
		if t.waits {
			t.old = o.servingTraffic(h.formers, b.running, process)
		}
	}
	if mayHold {
		h.holdServices()
		h.holdRoutes()
	}
	for _, key := range slices.Clone(b.keys) {
		p, own := b.parts[key], o.own(key)
		pods, process := o.facts.Main, ""
		if own != "network-policy" {
			pods = o.facts.Processes[o.in.Step.Key(string(own.Process()))]
			_, process = own.Process().Split()
		}
		if kinds.Of(p.Body) != kinds.NetworkPolicy || !hasOldPods(pods) {
			continue
		}
		for _, old := range h.formers {
			b.revise(key, live.WithOldRules(p.Body, old.objects[key]))
		}
		t := h.targets[process]
		isNew := t != nil && t.waits && t.old.objects[key] == nil && o.objects[key] == nil
		if isNew && b.holdsTraffic && !wire.Has(b.running.from.Enforced, "networkPolicy") {
			b.remove(key) // It would admit the new ports alone.
		}
	}
}

// A handover points a blueprint's ways in at the pods that serve.
type handover struct {
	*observer

	b       *blueprint
	formers []*oldTraffic
	// targets are by process, with "" for the App's own workload. processes says where the blueprint has each Service send, by its name.
	targets   map[string]*target
	processes map[string]string
	// wanted are the blueprint's ways, before any is held.
	wanted []live.Way
}

// findTargets reports whether a way in may have to wait.
func (h *handover) findTargets(mainIsChanging, isUnderWay bool) (mayHold bool) {
	h.targets, h.processes = map[string]*target{"": {pods: h.facts.Main}}, map[string]string{}
	for key, pods := range h.facts.Processes {
		if _, process := h.own(key).Split(); pods.Serves {
			h.targets[process] = &target{pods: pods}
		}
	}
	for _, p := range h.b.parts {
		if process := processOf(p.Body); process != "" && kinds.Of(p.Body) == kinds.Service {
			h.targets[process], h.processes[p.Name()] = &target{pods: h.facts.Processes[h.workloadKey(process)]}, process
		}
	}
	for process, t := range h.targets {
		isChanging := mainIsChanging
		if key := h.workloadKey(process); process != "" {
			isChanging = !store.HasSpec(h.objects[key], h.b.running.record.Hashes[key])
		}
		if t.pods != nil {
			t.waits = t.pods.Pods > 0 && (isChanging || !t.pods.TookOver)
		}
		if t.waits && !isChanging && !t.pods.Seen { // While the controller's word is out of date, traffic stays where it is.
			t.waits = !h.hasMoved(process)
		}
		hasNone := t.pods == nil || t.pods.Available == 0 && !t.pods.Complete
		t.isDown = hasNone && isUnderWay && len(h.targets) > 1
		mayHold = mayHold || t.waits || t.isDown
	}
	return mayHold
}

// hasMoved reports whether the Services and routes of one target already lead where the running version has them.
func (h *handover) hasMoved(process string) bool {
	return !slices.ContainsFunc(h.b.keys, func(key string) bool {
		body, observed := h.b.parts[key].Body, h.objects[key]
		if kinds.Of(body) == kinds.Service && !h.isCanary(key) {
			return processOf(body) == process && (observed == nil || live.Moves(body, observed))
		}
		wanted := live.Ways(body)
		isAnothers := func(way live.Way) bool {
			if i := slices.IndexFunc(wanted, way.SameAddress); i >= 0 {
				way = wanted[i]
			}
			return h.processes[way.Service] != process
		}
		return !slices.Equal(slices.DeleteFunc(live.Ways(body), isAnothers), slices.DeleteFunc(live.Ways(observed), isAnothers))
	})
}

func (h *handover) holdServices() {
	for _, key := range h.b.keys {
		p := h.b.parts[key]
		if kinds.Of(p.Body) != kinds.Service {
			continue
		}
		process := h.processes[p.Name()]
		var was *structpb.Struct
		if t := h.targets[process]; t.waits {
			was = t.old.services[p.Name()]
		} else if other := h.formers[0].services[p.Name()]; t.isDown && processOf(other) != process && h.hasPods(processOf(other)) {
			was = other
		}
		if was != nil && live.Moves(p.Body, was) {
			h.b.hold(key, live.WithOldTargets(p.Body, was))
		}
	}
}

func (h *handover) hasPods(process string) bool {
	t := h.targets[process]
	return t != nil && t.pods != nil && t.pods.Pods > 0
}

func (h *handover) holdRoutes() {
	var routes []*part
	for _, key := range h.b.keys {
		if p := h.b.parts[key]; kinds.Of(p.Body).IsRoute() {
			routes, h.wanted = append(routes, p), append(h.wanted, live.Ways(p.Body)...)
		}
	}
	var leftOut []*oldTraffic
	for _, way := range h.wanted {
		if to, waits := h.detourOf(way); to != nil {
			h.keepWay(to)
		} else if waits {
			leftOut = append(leftOut, h.targets[h.processes[way.Service]].old)
		}
	}
	for _, route := range routes {
		if slices.ContainsFunc(live.Ways(route.Body), func(way live.Way) bool { _, waits := h.detourOf(way); return waits }) {
			h.b.hold(route.Key, live.Reroute(route.Body, func(way live.Way) *live.Backend {
				if to, waits := h.detourOf(way); waits {
					return h.backendOf(to)
				}
				return backendOf(h.b.service(way.Service).body(), way)
			}))
		}
	}
	for _, old := range slices.Compact(leftOut) {
		h.keepReplacedRoutes(old)
	}
}

// keepReplacedRoutes is for a way that has to wait. It may be meant to replace one that the spec has removed, so that is no plain removal.
func (h *handover) keepReplacedRoutes(old *oldTraffic) {
	for _, key := range slices.Sorted(maps.Keys(old.objects)) {
		ways := live.Ways(old.objects[key])
		if !slices.ContainsFunc(ways, func(way live.Way) bool { return !slices.ContainsFunc(h.wanted, way.SameAddress) }) {
			continue
		}
		hasMovedOn := false
		for _, way := range ways {
			to := h.follow(old, way)
			h.keepWay(to)
			hasMovedOn = hasMovedOn || to == nil || to.Way != way
		}
		if h.keepOld(h.b, old, key); hasMovedOn && !old.denied[key] {
			h.b.hold(key, live.Reroute(old.objects[key], func(way live.Way) *live.Backend { return h.backendOf(h.follow(old, way)) }))
		}
	}
}

// A detour is the way that takes the requests of another for now.
type detour struct {
	live.Way

	// old has its Service, or is nil if the blueprint does.
	old *oldTraffic
}

// detourOf reports whether a way has to wait for its pods. If it has no detour, it is left out until then.
func (h *handover) detourOf(way live.Way) (_ *detour, waits bool) {
	process := h.processes[way.Service]
	t := h.targets[process]
	for _, old := range h.formers {
		was := narrowest(old.ways, way)
		if !t.isDown || was == nil || processOf(old.services[was.Service]) == process {
			continue
		}
		if to := h.follow(old, way); to != nil {
			return to, true
		}
	}
	if !t.waits || t.old.reaches(h.b.service(way.Service).body(), way) {
		return nil, false
	}
	return h.follow(t.old, way), true
}

// follow finds the workload that an earlier release gave the requests of a way, and returns how they reach its pods today, or nil.
func (h *handover) follow(old *oldTraffic, way live.Way) *detour {
	was := narrowest(old.ways, way)
	if was == nil {
		return nil
	}
	process := processOf(old.services[was.Service])
	if !h.hasPods(process) {
		return nil
	}
	ways, today := h.wanted, h.targets[process].old
	if today != nil {
		ways = today.ways
	}
	isDead := func(way live.Way) bool {
		to := &detour{way, today}
		return h.backendOf(to) == nil || processOf(h.serviceOf(to)) != process
	}
	if isDead(*was) {
		was = narrowest(slices.DeleteFunc(slices.Clone(ways), isDead), way)
	}
	if was == nil {
		return nil
	}
	return &detour{*was, today}
}

func (h *handover) serviceOf(to *detour) *structpb.Struct {
	if to.old != nil {
		return to.old.services[to.Service]
	}
	return h.b.service(to.Service).body()
}

func (h *handover) backendOf(to *detour) *live.Backend {
	if to == nil {
		return nil
	}
	return backendOf(h.serviceOf(to), to.Way)
}

// keepWay gives a detour to old pods its Service and port, even if the spec has removed them.
func (h *handover) keepWay(to *detour) {
	if to != nil && to.old != nil && !to.old.reaches(h.b.service(to.Service).body(), to.Way) {
		h.keepService(h.b, to.old, to.Service)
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
