package app

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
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
	blocker := cmp.Or(s.refusals.object, plan.Blocker, out.blocker)
	verdict := r.judgeWorkloads(blocker != nil)
	trouble := r.composeParts()
	if blocker == nil {
		blocker = r.undeclaredPorts(verdict.Ready)
	}
	// A Job or a canary that is refused would otherwise read as one that is slow.
	slow := blocker != nil && (blocker.Reason == v1beta1.ReasonJobRunning || blocker.Reason == v1beta1.ReasonCanaryProgressing)
	if blocker == nil && verdict.Ready || slow && trouble != nil && trouble.Reason == v1beta1.ReasonUpdateRefused {
		blocker = trouble
	}
	if blocker != nil {
		verdict.Ready, verdict.Reason, verdict.Message, verdict.Overdue = false, blocker.Reason, blocker.Text, plan.Overdue || r.jobIsOverdue(blocker)
	}

	shown := cmp.Or(out.running, s.wanted)
	if recounted := r.writeStatus(shown, verdict); recounted {
		r.countsFirst(&verdict)
	}
	if main := out.items[s.in.Step.WorkloadKey()]; main != nil {
		c.Compose(s.in.Step.WorkloadKey(), main.body, verdict.Ready)
	}
	if out.items[s.in.Step.WorkloadKey()] == nil || s.refusals.object != nil {
		c.NotReady() // This form of Ready has no message to change, and so tells how long a refusal has lasted.
	}

	r.set(call.Condition{Type: v1beta1.ConditionWorkloadReady, True: verdict.Ready, Reason: verdict.Reason, Message: verdict.Message})
	r.setStalled(isStalled(verdict), verdict.Reason, verdict.Message)
	unapplied := r.reportFindings(shown)
	if shown != nil {
		r.publish(shown, verdict.Ready)
	}
	c.RecheckIn(plan.Recheck)
	c.RecheckIn(out.recheck)
	if verdict.Ready && !unapplied {
		c.Rest()
	}
}

// reportLookingUp changes nothing. Crossplane discards it if a lookup is pending, and otherwise lists our objects again.
func reportLookingUp(c *call.Call, s *snapshot) {
	r := &reporter{conditions: conditions{c, s.in.Step}, s: s}
	for key, observed := range s.objects {
		c.Compose(key, live.LastApplied(observed), false)
	}
	for key, found := range s.unlisted {
		c.Compose(key, live.LastApplied(found), false)
	}
	c.NotReady()
	r.keepStatus()
	r.set(call.Condition{Type: v1beta1.ConditionWorkloadReady, Reason: v1beta1.ReasonLookingUp, Message: "looking up the objects that the App names"})
	c.RecheckIn(5 * time.Second)
}

// judgeWorkloads returns the counts of the App's own workload, and the reason of the one that is worst off.
func (r *reporter) judgeWorkloads(blocked bool) (verdict health.Verdict) {
	judge := func(key string) health.Verdict {
		it := r.out.items[key]
		subject := r.s.podsOf(r.call, key, it.body)
		subject.Current = it.upToDate
		subject.ReadPods = subject.ReadPods && !blocked // The message is about what blocks it.
		return health.Assess(r.call, subject)
	}
	if r.out.items[r.s.in.Step.WorkloadKey()] != nil {
		verdict = judge(r.s.in.Step.WorkloadKey())
	}
	if r.out.running == nil {
		return verdict
	}
	for _, o := range r.out.running.Objects[1:] {
		if o.Role != build.Workload || r.out.items[o.Key] == nil {
			continue
		}
		process := judge(o.Key)
		if !process.Ready && (verdict.Ready || reasons.Of(process.Reason).Rank < reasons.Of(verdict.Reason).Rank) {
			verdict.Ready, verdict.Reason, verdict.Message = false, process.Reason, process.Message
		}
		verdict.Overdue = verdict.Overdue || process.Overdue
	}
	return verdict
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
		ready, notReady := observed != nil, health.NotReady
		switch {
		case r.s.isLedger(key):
			ready = true // The workload has the other copy.
		case health.Refused(r.call, key):
			ready = false
			trouble = append(trouble, reasons.Finding{Reason: v1beta1.ReasonUpdateRefused, Text: live.Describe(body) + ": " + health.Refusal(r.call)})
		case ready && notReady(observed) != "":
			ready = false
			trouble = append(trouble, reasons.Finding{Reason: v1beta1.ReasonWaitingForObject, Text: live.Describe(body) + ": " + notReady(observed)})
		case kinds.Of(body) == kinds.Job:
			succeeded, _ := health.Finished(observed)
			ready = succeeded || r.plan.Blocker == nil
		case creating:
			ready = true
		}
		r.call.Compose(key, body, ready)
	}
	return reasons.Join(trouble)
}

// undeclaredPorts waits for the pods before it blames a port that a webhook's container may yet declare.
func (r *reporter) undeclaredPorts(podsReady bool) *reasons.Finding {
	return portFinding(slices.DeleteFunc(slices.Clone(r.s.undeclared), func(port build.UndeclaredPort) bool { return port.Injectable != "" && !podsReady }))
}

// jobIsOverdue reports whether a job has been unable to start for as long as a rollout may stand still.
func (r *reporter) jobIsOverdue(blocker *reasons.Finding) bool {
	return blocker.Reason == v1beta1.ReasonJobRunning && r.s.wanted != nil && slices.ContainsFunc(r.s.facts.Jobs, func(job release.Job) bool {
		since := wire.Time(r.s.objects[job.Key], "metadata", "creationTimestamp")
		return job.State == release.JobNotStarted && r.plan.Jobs[job.Key] == release.JobApply && !since.IsZero() &&
			r.call.Now.Sub(since) > health.Deadline(r.s.wanted.Workload().Body)
	})
}

// reportFindings sets SpecApplied and WarningFree, and reports whether a part of the spec has no effect.
func (r *reporter) reportFindings(shown *version) bool {
	running := cmp.Or(r.out.running, &version{})
	unapplied := slices.Concat(running.unapplied, r.out.unapplied, r.s.badCommands)
	if hold := r.plan.Blocker; hold != nil && hold.Reason == v1beta1.ReasonImmutableField {
		unapplied = append(unapplied, *hold)
	}
	if i := slices.IndexFunc(unapplied, func(f reasons.Finding) bool { return f.Reason == v1beta1.ReasonLedgerRefused }); i > 0 {
		unapplied[0], unapplied[i] = unapplied[i], unapplied[0] // Must come first: observeRefusals reads it.
	}
	for _, why := range r.plan.Ignored {
		r.call.Warn(v1beta1.ReasonCommandIgnored, why)
	}
	if shown == nil && len(unapplied) == 0 && r.call.Previous(r.step.Condition(v1beta1.ConditionSpecApplied)).Reason == "" {
		return false
	}
	r.setFindings(v1beta1.ConditionSpecApplied, v1beta1.ReasonApplied, unapplied)
	if v := cmp.Or(r.s.wanted, shown); v != nil {
		r.setFindings(v1beta1.ConditionWarningFree, v1beta1.ReasonNoWarnings, slices.Concat(v.Warnings, running.missingSources, noMatchingNode(r.s.workload)))
	}
	return len(unapplied) > 0
}
