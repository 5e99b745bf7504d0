package app

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// rollout says how far the App's own workload has come. serves is false if it has no pods to protect.
func (c *composer) rollout() (progress health.Rollout, serves bool) {
	main, workload := c.items[c.s.in.Step.WorkloadKey()], c.s.workload
	if main == nil || wire.Int(workload, "status", "readyReplicas")+wire.Int(workload, "status", "numberReady") == 0 {
		return progress, false
	}
	if main.upToDate && c.blocker == nil && !c.routeAwaits() {
		progress = health.Progress(wire.String(workload, "kind"), workload, c.s.facts.Now)
	}
	return progress, !progress.Complete
}

// waitsForPods leaves the old pods their traffic until the new ones can take it, which they may never do.
func (c *composer) waitsForPods(s *subject) bool {
	isNewPolicy := s.own == "network-policy" && s.observed == nil // It would admit the new ports alone.
	if s.kind != kinds.Service && !s.kind.IsRoute() && !isNewPolicy {
		return false
	}
	if progress, serves := c.rollout(); !serves || progress.TookOver {
		return false
	}
	if s.kind == kinds.Service {
		return c.redirects(s.key)
	}
	for key := range c.s.objects {
		if c.redirects(key) && (s.observed != nil || isNewPolicy) {
			return true
		}
	}
	return false
}

func (c *composer) redirects(key string) bool {
	observed, part := c.s.objects[key], c.b.parts[key]
	switch {
	case kinds.Of(observed) != kinds.Service || !exists(observed) || c.s.isCanary(key):
		return false
	case part == nil:
		return !c.isHeld(&subject{kind: kinds.Service})
	}
	body, _ := live.KeepImmutable(part.Body, observed)
	return !part.of.blocked[key] && live.Redirects(body, observed)
}

// withOldRules leaves old pods what their network policy lets through, since the new release may never replace them.
func (c *composer) withOldRules(s *subject, body *structpb.Struct) *structpb.Struct {
	if s.kind != kinds.NetworkPolicy || s.observed == nil {
		return body
	}
	progress, serves := c.rollout()
	if s.own == "network-policy" && serves && !progress.OldPodsGone || c.hasOldPods(c.s.in.Step.Key(string(s.own.Process()))) {
		return live.WithOldRules(body, s.observed)
	}
	return body
}

func (c *composer) hasOldPods(key string) bool {
	observed, it := c.s.objects[key], c.items[key]
	if _, available := health.Size(observed); available == 0 || it == nil {
		return false
	}
	return it.kept != "" || !it.upToDate || !health.Progress(kinds.Deployment.Name, observed, c.s.facts.Now).OldPodsGone
}

func (c *composer) routeAwaits() bool {
	for key, p := range c.b.parts {
		if c.awaited(&subject{key: key, own: c.s.own(key), observed: c.s.objects[key], part: p}) != nil {
			return true
		}
	}
	return false
}
