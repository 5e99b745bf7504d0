package app

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationShared is on a canary's Deployment whose pods the stable Services select too.
const annotationShared = v1beta1.Group + "/shares-services"

// placeCanary adds the objects of the ledger's canary. Only the stage Removing drops them.
func (c *composer) placeCanary() {
	if !c.s.memory.inUse {
		return
	}
	canary := c.plan.Ledger.Canary
	for _, key := range c.plan.Canary.Keep {
		c.keep(key, "its result still counts")
	}
	if canary != nil && canary.Stage == ledger.StageRemoving {
		return
	}
	if v := c.s.canaryVersion(c.plan.Ledger); v != nil && !canary.Withdrawn() && len(v.blocked) == 0 {
		c.applyCanary(v)
	} else {
		for key, observed := range c.s.objects {
			if c.s.isCanary(key) && kinds.Of(observed) != kinds.Job {
				c.keep(key, "the canary may still have requests")
			}
		}
	}
	if canary != nil {
		c.holdAutoscaler(canary)
	}
}

func (c *composer) applyCanary(v *version) {
	plan, canary := c.plan.Canary, v.Canary
	for _, o := range v.Objects {
		if o.Role == build.Prerequisite && c.items[o.Key] == nil {
			c.apply(o, o.Body)
		}
	}
	for _, o := range canary.Objects() {
		if o != canary.Apart && (o != canary.Monitor || !plan.Shared) { // The stable monitor finds shared pods.
			c.apply(o, o.Body)
		}
	}
	// No pod may start outside the App's network policy.
	if canary.Policy == nil || c.s.objects[canary.Policy.Key] != nil || c.s.objects[canary.Apart.Key] != nil {
		c.applyCanaryPods(v)
	}
	for _, name := range plan.Start {
		if o := canary.Attempt(name, v.record.Release, plan.Attempt); o != nil {
			c.apply(o, o.Body)
		}
	}
}

func (c *composer) applyCanaryPods(v *version) {
	l, plan := c.plan.Ledger, c.plan.Canary
	o, notes := v.Canary.Apart, map[string]string{annotationSpecID: l.Find(l.Canary.Release).ID, ledger.AnnotationRelease: strconv.Itoa(l.Canary.Release)}
	if plan.Shared {
		o, notes[annotationShared] = v.Canary.Shared, "true"
	}
	body := store.WithSpecHash(store.WithMarks(o.Body, l.Marks), v.record.Workload+notes[annotationShared], l.Marks, &plan.Replicas)
	c.apply(o, live.WithReplicas(store.Annotate(body, notes), nil, &plan.Replicas, nil))
}

// holdAutoscaler keeps the stable pods whole, and keeps the canary's from driving their number up.
func (c *composer) holdAutoscaler(canary *ledger.Canary) {
	key := c.s.in.Step.Key("autoscaler")
	if it := c.items[key]; it != nil && it.kept == "" {
		var shared int32
		if c.plan.Canary.Shared {
			shared = c.plan.Canary.Replicas
		}
		it.body = build.BesideCanary(it.body, canary.Stable, shared)
	}
}

// splitRoutes gives every HTTPRoute the ledger's split, also one that is otherwise kept as it is.
func (c *composer) splitRoutes() {
	var split ledger.Split
	if canary := c.plan.Ledger.Canary; canary != nil {
		split = canary.Split
	}
	for _, it := range c.items {
		if kinds.Of(it.body) == kinds.HTTPRoute {
			it.body = live.WithSplit(it.body, split, c.canaryBackend)
		}
	}
}

// canaryBackend finds the counterpart of a stable backend, though the canary's release may have renamed the Service or moved the port.
func (c *composer) canaryBackend(stable live.Backend) live.Backend {
	var own, namesake, first *structpb.Struct
	for _, key := range slices.Sorted(maps.Keys(c.s.objects)) {
		switch obj := c.s.objects[key]; {
		case kinds.Of(obj) != kinds.Service:
		case !c.s.isCanary(key) && wire.Name(obj) == stable.Service:
			own = obj
		case !c.s.isCanary(key):
		case wire.Name(obj) == build.CanaryName(stable.Service):
			namesake = obj
		case first == nil || key == c.s.in.Step.Key(build.CanaryKey+"-service"):
			first = obj
		}
	}
	service := cmp.Or(namesake, first)
	ports := wire.List(service, "spec", "ports")
	if len(ports) == 0 {
		return stable
	}
	numbered := func(ports []*structpb.Value) *structpb.Struct {
		if i := slices.IndexFunc(ports, func(p *structpb.Value) bool { return wire.Int(p.GetStructValue(), "port") == int64(stable.Port) }); i >= 0 {
			return ports[i].GetStructValue()
		}
		return nil
	}
	name := wire.String(numbered(wire.List(own, "spec", "ports")), "name")
	port := cmp.Or(wire.Find(ports, "name", name), numbered(ports), ports[0].GetStructValue())
	return live.Backend{Service: wire.Name(service), Port: int32(wire.Int(port, "port"))}
}
