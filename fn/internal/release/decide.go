package release

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Decide returns the plan for one call. It leaves the ledger that it is given as it is.
func Decide(stored *ledger.Ledger, f *Facts) *Plan {
	l := clone(stored)
	p := &Plan{Ledger: l}

	// First the ledger takes in what has happened.
	noteRollout(l, f)
	noteSpec(l, f)
	noteJobs(l, f)
	p.Ignored = obey(l, f)
	rollBackIfFailed(l, f)
	noteCanary(l, f)

	// Then it is in one phase, which has one action.
	jobs := planJobs(l, f)
	if l.Phase = phase(l, f, jobs); l.Phase == ledger.PhaseCanary {
		advanceCanary(l, f)
		l.Phase = phase(l, f, jobs) // The last step ends in the rollout.
	}
	p.Jobs, p.Recheck = jobs.actions, jobs.recheck
	switch l.Phase {
	case ledger.PhaseHeld:
		p.Blocker = f.Hold
		p.Prepare = f.Hold != nil && f.Hold.Reason == v1beta1.ReasonWaitingForResource
	case ledger.PhaseRolledBack:
		p.Blocker = rolledBack(l)
		if f.Wanted == nil {
			p.Blocker = f.Hold
		}
	case ledger.PhasePreparing, ledger.PhaseJobFailed:
		p.Blocker, p.Prepare = cmp.Or(jobs.blocker(), f.Awaited), true
		p.RunsLatest = l.Running == l.Latest().Number
	case ledger.PhaseCanary:
		p.Blocker, p.Overdue = canaryBlocker(l, f)
		p.Prepare = true
	case ledger.PhaseRollingOut, ledger.PhaseFinishing, ledger.PhaseReleased:
		p.Blocker, p.RunsLatest, l.Running = jobs.blocker(), true, l.Latest().Number
	}
	if f.Main == nil && !p.RunsLatest {
		returnToStable(l, f)
	}
	p.Returned = !p.RunsLatest && slices.ContainsFunc(l.Releases, func(r ledger.Release) bool {
		return r.Number > l.Running && r.Outcome == ledger.OutcomeRolledBack
	})

	planCanary(p, stored, f)
	noteOutcome(l, f, jobs)
	forgetOldest(l, f)
	noteReload(&l.Marks, f.Sources)
	if f.Refusal != nil {
		p.Ledger, p.Frozen, p.Ignored = clone(stored), true, nil
	}
	return p
}

func phase(l *ledger.Ledger, f *Facts, jobs *jobPlan) ledger.Phase {
	latest := l.Latest()
	switch {
	case latest != nil && latest.Outcome == ledger.OutcomeRolledBack:
		return ledger.PhaseRolledBack
	case f.Wanted == nil || f.Hold != nil:
		return ledger.PhaseHeld
	case len(jobs.failed) > 0:
		return ledger.PhaseJobFailed
	case l.Running != latest.Number && (jobs.holdsRollout || f.Awaited != nil):
		return ledger.PhasePreparing
	case l.Running != latest.Number && awaitsCanary(l, f):
		return ledger.PhaseCanary
	case l.Running != latest.Number || latest.Outcome != ledger.OutcomeReady:
		return ledger.PhaseRollingOut
	case jobs.unfinished:
		return ledger.PhaseFinishing
	default:
		return ledger.PhaseReleased
	}
}

// rollout reports whether every workload of a release serves it. If one has missed its deadline, missed says which, and why.
func rollout(r *ledger.Release, f *Facts) (complete bool, missed string) {
	if f.Main == nil {
		return false, ""
	}
	complete = true
	look := func(w Workload) {
		complete = complete && w.Release == r.Number && w.Complete
		if missed == "" && w.Release == r.Number && w.MissedDeadline && !w.Complete {
			missed = clip("the rollout missed its progress deadline: " + cmp.Or(f.Diagnosis, w.Name+": its pods did not become available"))
		}
	}
	look(*f.Main)
	for _, key := range r.Processes {
		look(f.Processes[key])
	}
	return complete, missed
}

// noteRollout marks the running release as Ready for good, so that no later trouble can undo it.
func noteRollout(l *ledger.Ledger, f *Facts) {
	running := l.Find(l.Running)
	if running == nil {
		return
	}
	if complete, _ := rollout(running, f); complete {
		if running.Outcome != ledger.OutcomeReady {
			running.Outcome, running.Cause, running.Aborted = ledger.OutcomeReady, "", false
		}
		l.Stable = running.Number
	}
}

// rollBackIfFailed leaves a release that never was Ready, even if a later one is waiting behind it.
func rollBackIfFailed(l *ledger.Ledger, f *Facts) {
	running, stable := l.Find(l.Running), l.Find(l.Stable)
	if running == nil || stable == nil || running.Outcome == ledger.OutcomeReady || running.Pods == stable.Pods {
		return
	}
	if _, missed := rollout(running, f); missed != "" && (running.RollsBack || l.Latest().RollsBack) && f.Stored[stable.Number].CanRun {
		running.Outcome, running.Cause = ledger.OutcomeRolledBack, missed
		l.Running = stable.Number
	}
}

// returnToStable restores a deleted workload with the stable release, if the one that it ran was never Ready and is no longer wanted.
func returnToStable(l *ledger.Ledger, f *Facts) {
	running := l.Find(l.Running)
	if running != nil && running.Outcome != ledger.OutcomeReady && l.Stable != 0 && l.Stable != l.Running && f.Stored[l.Stable].CanRun {
		running.Outcome, running.Cause = ledger.OutcomeRolledBack, "its workload was deleted before it was Ready"
		l.Running = l.Stable
	}
}

// noteOutcome keeps the latest release's outcome in step, until that is Ready or RolledBack.
func noteOutcome(l *ledger.Ledger, f *Facts, jobs *jobPlan) {
	latest := l.Latest()
	if latest == nil || l.Phase == ledger.PhaseHeld || l.Phase == ledger.PhaseRolledBack {
		return
	}
	outcome, cause := ledger.OutcomePending, ""
	if _, missed := rollout(latest, f); missed != "" {
		outcome, cause = ledger.OutcomeFailed, missed
	}
	if l.Phase == ledger.PhaseJobFailed {
		outcome, cause = ledger.OutcomeFailed, jobs.cause
	}
	if latest.Cause = clip(cause); latest.Outcome != ledger.OutcomeReady {
		latest.Outcome = outcome
	} else if l.Phase != ledger.PhaseJobFailed {
		latest.Cause = ""
	}
}

func clone(l *ledger.Ledger) *ledger.Ledger {
	if l == nil {
		return &ledger.Ledger{Version: ledger.Version}
	}
	next := *l
	next.Releases, next.Handled = slices.Clone(l.Releases), maps.Clone(l.Handled)
	if l.Canary != nil {
		next.Canary = new(*l.Canary)
		next.Canary.Checks = maps.Clone(l.Canary.Checks)
	}
	return &next
}

func rolledBack(l *ledger.Ledger) *reasons.Finding {
	latest, reason, what := l.Latest(), v1beta1.ReasonRolledBack, "release %d was rolled back"
	if latest.Aborted {
		reason, what = v1beta1.ReasonCanaryAborted, "the canary of release %d was aborted"
	}
	return &reasons.Finding{Reason: reason, Text: fmt.Sprintf(
		what+", so release %d runs until the spec changes or it is retried (kubectl app retry). The cause: %s", latest.Number, l.Running, latest.Cause)}
}

// clip bounds a cause, of which the ledger holds one for each release.
func clip(cause string) string {
	const most = 1 << 10
	return strings.ToValidUTF8(cause[:min(len(cause), most)], "")
}
