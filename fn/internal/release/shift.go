package release

import (
	"cmp"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/ledger"
)

// This file gives a canary its traffic, and takes it back when the requests could not be answered.

// shift sets the step's weight once the gateway has accepted the canary as a backend, and reports whether it has moved on.
func shift(c *ledger.Canary, f *Facts, forced bool) bool {
	target := splitOf(c, f.Wanted.Canary)
	// Without traffic there is nothing for a gateway to get wrong, so a preview need not wait for it.
	if target.HasTraffic() {
		// Crossplane may have applied a route, and not yet the ledger that goes with it.
		isAhead := slices.ContainsFunc(f.Canary.Routes, func(r Route) bool { return r.Split == target })
		isAccepted := isAhead || c.Split.HasTraffic() || routesFollow(c, f, forced)
		isHeld := !forced && target.Weight > c.Split.Weight && failingWatch(c, f) != ""
		isPrepared := isAccepted && obstacle(c, f) == "" && !isHeld
		if isPrepared && c.Split != target {
			if c.Split, c.Shifted = target, (time.Time{}); !forced { // The gateway's deadline does not count a wait for a watch.
				enterStage(c, f, ledger.StageShifting)
			}
		}
		if !isPrepared || !routesFollow(c, f, forced) {
			return false
		}
	}
	if enterStage(c, f, ledger.StagePausing); c.Shifted.IsZero() {
		c.Shifted = c.Since
	}
	return true
}

func splitOf(c *ledger.Canary, spec *WantedCanary) ledger.Split {
	if !c.Routed {
		return ledger.Split{}
	}
	return ledger.Split{Weight: c.Target, HeaderName: spec.HeaderName, HeaderValue: spec.HeaderValue}
}

// routesFollow lets a forced promotion pass a gateway that refuses or stays silent, since the release may be what repairs the route.
func routesFollow(c *ledger.Canary, f *Facts, forced bool) bool {
	if forced && f.Now.Sub(c.Since) > f.Canary.Deadline {
		return true
	}
	return len(f.Canary.Routes) > 0 && !slices.ContainsFunc(f.Canary.Routes, func(r Route) bool {
		isUnaccepted := r.Refusal+r.Silence != "" && !forced
		return r.Split != c.Split || !r.Seen || isUnaccepted
	})
}

// obstacle says why the requests that a gateway sends to the canary would fail, or returns "".
func obstacle(c *ledger.Canary, f *Facts) string {
	if !c.Routed {
		return ""
	}
	why := f.Canary.Uncovered
	for _, r := range f.Canary.Routes {
		why = cmp.Or(why, r.Unresolved)
	}
	return why
}

// isSetBack reports whether a step has to start again. cause is empty if nothing suggests that it will again, as after an eviction.
func isSetBack(c *ledger.Canary, f *Facts) (cause string, is bool) {
	hasBegun := c.Stage != ledger.StageStarting || c.Split != ledger.Split{}
	hasAllObjects := f.Canary.Pods != nil && !f.Canary.LacksService
	switch {
	case !isDown(f):
		cause = obstacle(c, f)
		is = cause != "" && c.Split.HasTraffic()
		if wasDeleted := !c.Shifted.IsZero() && f.Canary.NewestService.After(c.Shifted); wasDeleted {
			cause = ""
		}
		return cause, is
	case hasAllObjects && f.Canary.PodsUnread && c.Stable > 0:
		cause = "it has lost all its available pods"
	}
	return cause, hasBegun
}

// restartStep returns the traffic. A gateway answers 503 for a backend without pods, and the step has proven nothing about the next ones.
func restartStep(c *ledger.Canary, f *Facts, cause string) {
	c.Split, c.Shifted, c.Setback = ledger.Split{}, time.Time{}, cmp.Or(clip(cause), c.Setback)
	c.Checks, c.Started, c.Stuck, c.NoData = nil, nil, nil, ""
	enterStage(c, f, ledger.StageStarting)
}
