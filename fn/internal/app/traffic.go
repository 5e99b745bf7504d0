package app

import (
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// protectTraffic leaves the old pods their traffic until the new ones can take it, which they may never do.
func (c *composer) protectTraffic() {
	main := c.items[c.s.in.Step.WorkloadKey()]
	workload := c.s.workload
	if main == nil || wire.Int(workload, "status", "readyReplicas")+wire.Int(workload, "status", "numberReady") == 0 {
		return
	}
	var progress health.Rollout
	if main.upToDate && c.blocker == nil {
		progress = health.Progress(wire.String(workload, "kind"), workload, c.s.facts.Now)
	}
	if progress.Complete {
		return
	}

	redirected := !progress.TookOver && c.keepRedirected()
	for key, it := range c.items {
		if kinds.Of(it.body) != kinds.NetworkPolicy || it.kept != "" || key != c.s.in.Step.Key("network-policy") {
			continue
		}
		if observed := c.s.objects[key]; observed == nil && redirected {
			delete(c.items, key) // It would admit the new ports alone.
		} else if observed != nil && !progress.OldPodsGone {
			it.body = live.WithOldRules(it.body, observed)
		}
	}
}

// keepRedirected keeps the Services that would stop reaching the old pods and, if there are any, all routes.
func (c *composer) keepRedirected() (redirected bool) {
	const why = "the old pods serve until the new ones are ready"
	for key, observed := range c.s.objects {
		if kinds.Of(observed) == kinds.Service && exists(observed) && !c.s.isCanary(key) && live.Redirects(c.items[key].bodyOrNil(), observed) {
			c.keep(key, why)
			redirected = true
		}
	}
	for key, observed := range c.s.objects {
		if kind := kinds.Of(observed); redirected && (kind == kinds.Ingress || kind == kinds.HTTPRoute) {
			c.keep(key, why)
		}
	}
	return redirected
}
