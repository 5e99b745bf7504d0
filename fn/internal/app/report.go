package app

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A reporter is the only writer of the response: objects, conditions, events, status, context and TTL.
type reporter struct {
	conditions

	s    *snapshot
	plan *release.Plan
	out  *output
}

func report(c *call.Call, s *snapshot, plan *release.Plan, out *output) {
	r := &reporter{conditions: conditions{c, s.in.Step}, s: s, plan: plan, out: out}
	verdict := r.readiness(r.composeParts())
	shown := cmp.Or(out.running, s.wanted)
	if recounted := r.writeStatus(shown, verdict); recounted {
		r.countsFirst(&verdict)
	}
	if main := out.items[s.in.Step.WorkloadKey()]; main != nil {
		c.Compose(s.in.Step.WorkloadKey(), main.body, verdict.Ready)
	}
	if out.items[s.in.Step.WorkloadKey()] == nil || plan.Frozen {
		c.NotReady() // This form of Ready has no message to change, and so tells how long a refusal has lasted.
	}

	r.set(call.Condition{Type: v1beta1.ConditionWorkloadReady, True: verdict.Ready, Reason: verdict.Reason, Message: verdict.Message})
	r.setStalled(isStalled(verdict), verdict.Reason, verdict.Message)
	if shown != nil {
		r.publish(shown, verdict.Ready)
	}
	unapplied := r.reportFindings(shown, r.computeStatus())
	if s.renamed != nil {
		c.Warn(s.renamed.Reason, s.renamed.Text)
	}
	for _, event := range plan.Events {
		c.Warn(event.Reason, event.Text)
	}
	c.RecheckIn(time.Duration(plan.Recheck))
	c.RecheckIn(time.Duration(out.recheck))
	if verdict.Ready && !unapplied {
		c.Rest()
	}
}

// reportLookingUp changes nothing. Crossplane discards it if a lookup is pending, and otherwise lists our objects again.
func reportLookingUp(c *call.Call, o *observer) {
	s := o.snapshot
	r := &reporter{conditions: conditions{c, s.in.Step}, s: s}
	for key, observed := range s.objects {
		c.Compose(key, o.asSent(key, observed), false)
	}
	for key, found := range s.unlisted {
		c.Compose(key, o.asSent(key, found), false)
	}
	c.NotReady()
	r.keepStatus()
	r.set(call.Condition{Type: v1beta1.ConditionWorkloadReady, Reason: v1beta1.ReasonLookingUp, Message: "looking up the objects that the App names"})
	c.RecheckIn(5 * time.Second)
}

// composeParts adds all but the App's own workload to the desired state, and returns what is wrong with them.
func (r *reporter) composeParts() *reasons.Finding {
	var trouble []reasons.Finding
	// A workload that is being created keeps the composite from Ready by itself. Ready's message lists what
	// is not ready, and to name the other new objects for one reconcile would cost several more.
	creating := r.s.workload == nil && r.out.items[r.s.in.Step.WorkloadKey()] != nil
	for _, key := range slices.Sorted(maps.Keys(r.out.items)) {
		if key == r.s.in.Step.WorkloadKey() {
			continue
		}
		body, observed := r.out.items[key].body, r.s.objects[key]
		ready := observed != nil
		switch {
		case r.s.isLedger(key):
			ready = true // The workload has the other copy.
		case health.Refused(r.call, key):
			ready = false
			trouble = append(trouble, reasons.Finding{Reason: v1beta1.ReasonUpdateRefused, Text: live.Describe(body) + ": " + health.Refusal(r.call)})
		case ready && notWorking(observed) != "":
			ready = false
			trouble = append(trouble, reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: live.Describe(body) + ": " + notWorking(observed)})
		case kinds.Of(body) == kinds.Job:
			succeeded, _ := health.Finished(observed)
			ready = succeeded || r.plan.Blocker == nil
		case creating:
			ready = true
		}
		r.call.Compose(key, body, ready)
	}
	trouble = append(trouble, r.out.unreplaced...)
	slices.SortStableFunc(trouble, func(a, b reasons.Finding) int { return reasons.Of(a.Reason).Rank - reasons.Of(b.Reason).Rank })
	return reasons.Join(trouble)
}

// reportFindings sets SpecApplied and WarningFree, and reports whether a part of the spec has no effect.
func (r *reporter) reportFindings(shown *version, unwritten []reasons.Finding) bool {
	running := cmp.Or(r.out.running, &version{})
	unapplied := slices.Concat(running.unapplied, r.out.unapplied, r.s.badCommands)
	if hold := r.plan.Blocker; hold != nil && hold.Reason == v1beta1.ReasonImmutableField {
		unapplied = append(unapplied, *hold)
	}
	if i := slices.IndexFunc(unapplied, func(f reasons.Finding) bool { return f.Reason == v1beta1.ReasonLedgerRefused }); i > 0 {
		unapplied[0], unapplied[i] = unapplied[i], unapplied[0] // Must come first: observeRefusals reads it.
	}
	if wanted := r.s.facts.Wanted; wanted != nil && wanted.Unapplied != "" && r.plan.Ledger.Phase == ledger.PhaseRolledBack {
		text := "the last edit waits for the rollback to end, since it does not fit the release that runs: " + wanted.Unapplied
		unapplied = append(unapplied, reasons.Finding{Reason: v1beta1.ReasonRolledBack, Text: text})
	}
	if shown == nil && len(unapplied) == 0 && r.call.Previous(r.step.Condition(v1beta1.ConditionSpecApplied)).Reason == "" {
		return false
	}
	r.setFindings(v1beta1.ConditionSpecApplied, v1beta1.ReasonApplied, unapplied)
	if v := cmp.Or(r.s.wanted, shown); v != nil {
		warnings := slices.Concat(v.Warnings, running.missingSources, noMatchingNode(r.s.workload), r.out.plainHostWarnings(), unwritten)
		r.setFindings(v1beta1.ConditionWarningFree, v1beta1.ReasonNoWarnings, warnings)
	}
	return len(unapplied) > 0
}
