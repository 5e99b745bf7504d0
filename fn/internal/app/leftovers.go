package app

import (
	"slices"
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	// Crossplane takes a response of at most 4 MiB. Beside the ledger and the config of three versions, this much is left for others.
	leftoverBudget  = 768 << 10
	leftoverMinCost = 8 << 10

	// annotationGrace remembers on a leftover how long its pods may take to stop, since their template is gone by then.
	annotationGrace = v1beta1.Group + "/grace-period"
	usualGrace      = 30
	// graceMargin covers the kubelet's delay, and the extra seconds that it gives a preStop hook.
	graceMargin = 5 * time.Second
)

// leftovers says what may still need the objects that the spec has left behind.
type leftovers struct {
	used map[kinds.Ref]bool
	// stopped is when the last old pod was told to stop, if allStopped.
	stopped    time.Time
	allStopped bool
	budget     int
}

func (c *composer) leftoverState() *leftovers {
	if c.leftovers == nil {
		c.leftovers = &leftovers{used: c.used(), budget: leftoverBudget}
		c.leftovers.stopped, c.leftovers.allStopped = c.oldPodsStopped()
	}
	return c.leftovers
}

func (c *composer) isUsed(obj *structpb.Struct) bool { return c.leftoverState().used[kinds.RefTo(obj)] }

// podsMayUse reports whether a template or a pod may still use a leftover. One that no template needs takes from the budget.
func (c *composer) podsMayUse(s *subject) bool {
	if wire.Deleting(s.observed) {
		return false
	}
	state := c.leftoverState()
	left := state.stopped.Add(time.Duration(c.gracePeriod(s.observed))*time.Second + graceMargin).Sub(c.s.facts.Now)
	if state.allStopped {
		c.recheck.In(left)
	}
	switch {
	case c.isUsed(s.observed), c.inPlay(s.key):
		return true
	case state.allStopped && left <= 0:
		return false
	}
	state.budget -= max(wire.Size(live.LastApplied(s.observed)), leftoverMinCost)
	return state.budget >= 0
}

func (c *composer) withGracePeriod(body, observed *structpb.Struct) *structpb.Struct {
	if grace := c.gracePeriod(observed); grace > usualGrace {
		return store.Annotate(body, map[string]string{annotationGrace: strconv.FormatInt(grace, 10)})
	}
	return body
}

// used is what the objects that stay refer to, before the response is applied and after. A finished Job needs nothing.
func (c *composer) used() map[kinds.Ref]bool {
	used := map[kinds.Ref]bool{}
	for key, it := range c.items {
		if succeeded, failed := health.Finished(c.s.objects[key]); succeeded || failed {
			continue
		}
		for _, ref := range slices.Concat(kinds.Uses(it.body), kinds.Uses(c.s.objects[key])) {
			used[ref] = true
		}
	}
	return used
}

// inPlay reports whether a ConfigMap belongs to a release that runs, or that would be rolled back to. It may be too large for the ledger.
func (c *composer) inPlay(key string) bool {
	l, m := c.plan.Ledger, c.s.memory
	if target := l.RollbackTarget(); m.inUse && target != nil && target.Config[key] != "" && !store.Has(m.onWorkload.Contents, target.Config[key]) {
		return true
	}
	return slices.ContainsFunc(l.InPlay(), func(r *ledger.Release) bool {
		_, has := r.Config[key]
		return has
	})
}

// oldPodsStopped reports whether every pod of an earlier spec has been told to stop, and by when.
// Kubernetes does not count terminating pods, and asking for them would have Crossplane cache every pod of the cluster.
func (c *composer) oldPodsStopped() (by time.Time, ok bool) {
	by, ok = c.plan.Ledger.CanaryEnded, c.plan.RunsLatest || c.plan.Ledger.Phase == ledger.PhaseRolledBack
	for key, observed := range c.s.objects {
		switch kind, it := kinds.Of(observed), c.items[key]; {
		case kind == kinds.CronJob:
			ok = ok && len(wire.List(observed, "status", "active")) == 0
		case kind == kinds.Job:
			ok = ok && wire.Int(observed, "status", "active")+wire.Int(observed, "status", "terminating") == 0
		case kind.RunsPods():
			progress := health.Progress(observed)
			ok = ok && it != nil && it.kept == "" && it.upToDate && progress.WasComplete && progress.OldPods == 0
			if last := health.LastProgress(observed); last.After(by) {
				by = last
			}
		}
	}
	return by, ok && c.s.workload != nil
}

// gracePeriod is the longest that a pod which uses a leftover may take to stop.
func (c *composer) gracePeriod(leftover *structpb.Struct) int64 {
	longest, _ := strconv.ParseInt(wire.Annotation(leftover, annotationGrace), 10, 32) // None is 0.
	for _, observed := range c.s.objects {
		if kinds.Of(observed).RunsPods() {
			longest = max(longest, int64(health.GracePeriod(observed).Seconds()))
		}
	}
	return max(longest, usualGrace)
}
