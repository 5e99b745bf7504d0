package app

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// annotationShared is on a canary's Deployment whose pods the stable Services select too.
const annotationShared = v1beta1.Group + "/shares-services"

func (c *composer) canaryPods(p *part) *structpb.Struct {
	l, plan := c.plan.Ledger, c.plan.Canary
	notes := map[string]string{annotationSpecID: l.Find(l.Canary.Release).ID, ledger.AnnotationRelease: strconv.Itoa(l.Canary.Release)}
	if plan.Shared {
		notes[annotationShared] = "true"
	}
	body := store.WithSpecHash(store.WithMarks(p.Body, l.Marks), p.of.record.Workload+notes[annotationShared], l.Marks, &plan.Replicas)
	replicas := &plan.Replicas
	// Its autoscaler may have added pods. It would take seconds to add those of a new step.
	if plan.Scaled && p.exists() && health.Replicas(p.live) >= plan.Replicas {
		replicas = nil
	}
	return live.WithReplicas(store.Annotate(body, notes), p.live, replicas, &v1beta1.Autoscaling{MinReplicas: &plan.Replicas})
}

// withCanary gives an HTTPRoute the ledger's split. It has the autoscaler keep the stable pods whole, and keeps the canary's from driving their number up.
func (c *composer) withCanary(s *subject, body *structpb.Struct) *structpb.Struct {
	canary := c.plan.Ledger.Canary
	switch {
	case s.kind == kinds.HTTPRoute && (canary == nil || servesOnlyProcesses(body, c.nextService)):
		return live.WithSplit(body, ledger.Split{}, c.canaryBackend)
	case s.kind == kinds.HTTPRoute:
		return live.WithSplit(body, canary.Split, c.canaryBackend)
	case s.own == "canary-autoscaler":
		return build.ForCanary(body, c.plan.Canary.Replicas)
	case s.own == "canary-disruption-budget":
		return build.CanaryBudget(body, c.plan.Canary.Replicas, canary.Stable)
	case s.own != "autoscaler" || canary == nil || canary.Stage == ledger.StageRemoving:
		return body
	case c.plan.Canary.Shared:
		return build.BesideCanary(body, canary.Stable, c.plan.Canary.Replicas)
	}
	return build.BesideCanary(body, canary.Stable, 0)
}

// canaryBackend returns nil for a process, which has no canary.
func (c *composer) canaryBackend(stable live.Backend) *live.Backend {
	if processOf(c.nextService(stable.Service)) != "" {
		return nil
	}
	return c.s.counterpartOf(stable)
}

// counterpartOf finds that of a stable backend, though the canary's release may have renamed the Service or moved the port.
func (s *snapshot) counterpartOf(stable live.Backend) *live.Backend {
	var own, namesake, first *structpb.Struct
	for _, key := range slices.Sorted(maps.Keys(s.objects)) {
		switch obj := s.objects[key]; {
		case kinds.Of(obj) != kinds.Service:
		case !s.isCanary(key) && wire.Name(obj) == stable.Service:
			own = obj
		case !s.isCanary(key):
		case wire.Name(obj) == build.CanaryName(stable.Service):
			namesake = obj
		case first == nil || key == s.in.Step.Key(build.CanaryKey+"-service"):
			first = obj
		}
	}
	service := cmp.Or(namesake, first)
	ports := wire.List(service, "spec", "ports")
	if len(ports) == 0 {
		return &stable
	}
	numbered := func(ports []*structpb.Value) *structpb.Struct {
		if i := slices.IndexFunc(ports, func(p *structpb.Value) bool { return wire.Int(p.GetStructValue(), "port") == int64(stable.Port) }); i >= 0 {
			return ports[i].GetStructValue()
		}
		return nil
	}
	name := wire.String(numbered(wire.List(own, "spec", "ports")), "name")
	port := cmp.Or(wire.Find(ports, "name", name), numbered(ports), ports[0].GetStructValue())
	return &live.Backend{Service: wire.Name(service), Port: int32(wire.Int(port, "port"))}
}
