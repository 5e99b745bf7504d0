package app

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// A fate says whether an object changes, stays or goes.
type fate struct {
	action action
	// why says why it stays, or is not yet as the spec has it.
	why string
}

type action int

const (
	// dropped objects are left out, so Crossplane deletes them or does not create them. Only data stays, through KeepData.
	dropped action = iota
	applied
	kept
)

var drop, apply = fate{action: dropped}, fate{action: applied}

func keep(why string) fate { return fate{kept, why} }

// A subject is one resource key, with all that decides its fate.
type subject struct {
	key  string
	own  kinds.Key
	kind *kinds.Kind
	// observed is nil if the object does not exist, and part if the blueprint lacks it.
	observed *structpb.Struct
	part     *part
	// fitted is the part as it would be applied.
	fitted
	drain drain
}

// runsRelease reports whether the object is the App's own workload, or a process.
func (s *subject) runsRelease() bool { return s.own.IsWorkload() || s.own.IsProcess() }

// isReturning reports, while no other version is built, whether an abort takes the object back to its earlier pods.
func (s *subject) isReturning() bool { return s.part != nil && s.runsRelease() }

// fateOf is the one table of what becomes of an object. The first row that matches decides.
func (c *composer) fateOf(s *subject) fate {
	switch {
	case c.s.isRestored && s.part == nil && s.observed != nil && live.Controller(s.observed) == nil:
		return keep("it was restored without its owner, and Crossplane deletes only what it controls")
	case s.own.IsLedger():
		return c.fateOfOldLedger()
	case c.plan.Frozen:
		return keep("the API server has refused an object")
	case c.s.unknownSettings != nil && !s.own.IsCanary() && !s.isReturning():
		return keep("the platform's settings are not known")
	case c.plan.Jobs[s.key] == release.JobKeep:
		return keep("a job is never withdrawn while it runs, or while its release is held or rolled back")
	case slices.Contains(c.plan.Canary.Keep, s.key):
		return keep("its result still counts")
	case s.drain.until != "":
		return keep("what replaces it must work first, and its last requests must end")

	// The blueprint has it.
	case s.part != nil && s.part.of.blocked[s.key]:
		return keep("today's policy or storage rules out the running release")
	case s.part != nil && !s.part.isFree() && s.part.NamedBySpec:
		return keep("it cannot be applied")
	case s.part != nil && !s.part.isFree():
		return drop
	case s.editedBy != "":
		return keep("its own manifest in Git was edited later than the App")
	case c.isAheadOfRelease(s):
		return keep("new enforced values wait for the release")
	case s.awaits != nil:
		return keep(s.awaits.String() + " does not exist yet")
	case s.first != nil:
		return keep("its rollout strategy changes first")
	case c.lacksPolicy(s), c.makesWayForStorage(s), c.bindsMissingRole(s):
		return drop
	case s.part != nil && s.part.isHeld:
		return fate{applied, "it leads to the old pods until the new ones are available"}
	case s.part != nil:
		return apply

	// The blueprint lacks it.
	case s.kind == kinds.Job, c.isUnusedData(s):
		return drop
	case s.own.IsCanary() && c.canaryLingers():
		return keep("the canary may still have requests")
	case s.own.IsCanary():
		return drop
	case s.runsRelease() && c.running == nil:
		return keep("the running release cannot be built again")
	case s.own.IsProcess() && c.plan.RunsLatest && c.plan.Ledger.Stable != c.plan.Ledger.Running:
		return keep("the release that removes it is not Ready yet")
	case s.own.IsProcess() && c.s.getsRequests(s.key):
		return keep("its last requests must end")
	case c.isHeld(s):
		return keep("the release is held")
	case c.outlivesRelease(s.own.Process()) && !c.breaksEnforced(s):
		return keep("its process still runs")
	case s.kind.Retention == kinds.WhilePodsUseIt && c.podsMayUse(s):
		return keep("old pods may still use it")
	}
	return drop
}

// fateOfOldLedger keeps a ConfigMap until its successor is observed. After a refusal it goes: it may be what fills the quota, or be refused itself.
func (c *composer) fateOfOldLedger() fate {
	hasOtherCopy := c.s.memory.onWorkload.Ledger != nil
	switch {
	case c.plan.Frozen && c.s.refusals.configMapQuota && hasOtherCopy:
		return drop
	case c.plan.Frozen:
		return keep("the API server has refused an object")
	case !c.storesLedger():
		return drop
	case c.b.ledger != nil && c.s.objects[c.b.ledger.Key] != nil:
		return drop
	case c.b.ledgerRefused != nil && hasOtherCopy:
		return drop
	}
	return keep("the new ledger does not exist yet")
}

// isAheadOfRelease reports whether today's enforced values would roll the pods while the release that brings them has to wait.
func (c *composer) isAheadOfRelease(s *subject) bool {
	main, l := c.s.facts.Main, c.plan.Ledger
	if s.part == nil || s.part.of != c.running || s.observed == nil || !s.kind.RunsPods() {
		return false
	}
	if c.plan.RunsLatest || l.Phase == ledger.PhaseRolledBack || c.running.basis == asToday || main == nil || main.Release != l.Running {
		return false
	}
	return c.running.record.Workload != c.s.memory.carriedPods
}

// awaited returns an object that a live one is about to need, and that does not exist yet.
func (c *composer) awaited(s *subject) *build.Object {
	used := kinds.Uses(s.part.Body)
	if s.part.of != c.running || s.part.IsJob() || s.own.IsCanary() || s.observed == nil || len(used) == 0 {
		return nil
	}
	inUse := kinds.Uses(s.observed)
	for _, key := range c.b.keys {
		needed := c.b.parts[key]
		ref := kinds.Ref{Kind: needed.Kind, Name: needed.Name()}
		if slices.Contains(used, ref) && !slices.Contains(inUse, ref) && !needed.exists() && !exists(c.s.objects[key]) {
			return needed.Object
		}
	}
	return nil
}

// lacksPolicy keeps a canary's pods from starting outside the App's network policy.
func (c *composer) lacksPolicy(s *subject) bool {
	if s.part == nil || s.observed != nil || !s.own.IsCanary() || s.kind != kinds.Deployment {
		return false
	}
	policy := c.b.canary.Canary.Policy
	return policy != nil && c.s.objects[policy.Key] == nil
}

// makesWayForStorage leaves a StatefulSet deleted that was deleted for the wanted storage, while that release's jobs run.
func (c *composer) makesWayForStorage(s *subject) bool {
	isGone := s.own.IsWorkload() && s.part != nil && !exists(s.observed)
	return isGone && c.plan.Ledger.Phase == ledger.PhasePreparing && live.LostVolumes(c.s.wanted.Workload().Body, s.part.Body) != ""
}

// canaryLingers reports whether a canary that is not applied stays as it is. Only the stage Removing drops it.
func (c *composer) canaryLingers() bool {
	canary := c.plan.Ledger.Canary
	isRemoved := canary != nil && canary.Stage == ledger.StageRemoving
	return c.b.canary == nil && !isRemoved
}

// isHeld reports whether the plan has yet to move on from an object that the running version lacks.
func (c *composer) isHeld(s *subject) bool {
	switch {
	case c.plan.RunsLatest, s.own.Is("config"): // Old config has a budget.
		return false
	case c.running == nil:
		return true
	case c.running.enforcesWaysIn(s.kind):
		return false
	}
	return !c.plan.Returned && s.kind != kinds.Autoscaler // The running version has today's scaling.
}

// outlivesRelease reports whether a process stays although the running version lacks it.
func (c *composer) outlivesRelease(process kinds.Key) bool {
	key := c.s.in.Step.Key(string(process))
	return process != "" && c.items[key] != nil && c.running != nil && c.running.Find(key) == nil
}

// canStay is false for an object that is gone or being deleted, which an apply could create again.
func (s *subject) canStay() bool {
	return exists(s.observed) || s.observed != nil && s.own.IsWorkload()
}
