package release

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Decide returns the plan for one call. It leaves the ledger that it is given as it is.
func Decide(stored *ledger.Ledger, f *Facts) *Plan {
	l := clone(stored)
	p := &Plan{Ledger: l}

	// First the ledger takes in what has happened.
	noteWatches(l, f)
	noteRollout(l, f)
	noteSpec(l, f)
	noteJobs(l, f)
	before := *l
	obey(p, f)
	if l.Retries != before.Retries {
		noteSpec(l, f) // An edit that had to wait for the rollback to end starts a release now.
	}
	noteClocks(p, f, l.Retries != before.Retries)
	rollBackIfFailed(p, f)
	noteCanary(p, f)

	// Then it is in one phase, which has one action.
	jobs := planJobs(l, f)
	if l.Phase = phase(l, f, jobs); l.Phase == ledger.PhaseCanary {
		advanceCanary(p, f, before.Canary != nil)
		l.Phase = phase(l, f, jobs) // The last step ends in the rollout.
	}
	p.Jobs = jobs.actions
	p.Recheck.In(time.Duration(jobs.recheck))
	switch l.Phase {
	case ledger.PhaseHeld:
		p.Blocker = f.Hold
		p.Prepare = f.Hold != nil && f.Hold.Reason == v1beta1.ReasonWaitingForResource
	case ledger.PhaseRolledBack:
		p.Blocker = rolledBack(l, f)
		if running := jobs.blocker(); running != nil {
			p.Blocker.Text = strings.TrimRight(p.Blocker.Text, ".") + ". Meanwhile, " + running.Text
		}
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
		p.Blocker, p.RunsLatest, l.Running = cmp.Or(jobs.blocker(), promotionBlocker(l, f)), true, l.Latest().Number
	}
	if f.Main == nil && !p.RunsLatest {
		returnToStable(l, f)
	}
	if l.Running != before.Running {
		noteHandover(p, f, before.Running)
	} else if l.Phase != ledger.PhaseRolledBack && l.Find(l.Running) != l.Latest() {
		noteCarried(l, f, l.Running)
	}
	p.Returned = !p.RunsLatest && slices.ContainsFunc(l.Releases, func(r ledger.Release) bool {
		return r.Number > l.Running && r.Outcome == ledger.OutcomeRolledBack
	})

	planCanary(p, stored, f)
	noteOutcome(p, f, jobs)
	forgetOldest(l, f)
	noteReload(&l.Marks, f.Sources)
	if f.Refusal != nil {
		p.Ledger, p.Frozen, p.Events, p.Blocker = clone(stored), true, nil, f.Refusal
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

// isComplete reports whether every workload of a release serves it.
func isComplete(r *ledger.Release, f *Facts) bool {
	return !slices.ContainsFunc(f.workloadsOf(r), func(w *Workload) bool { return w == nil || w.Release != r.Number || !w.Complete })
}

// noteRollout marks the running release as Ready for good, so that no later trouble can undo it.
func noteRollout(l *ledger.Ledger, f *Facts) {
	running := l.Find(l.Running)
	if running == nil {
		return
	}
	// A ledger of format 2 does not say whose the old pods are.
	if l.Epoch == 0 && l.Formers == nil && l.Stable != 0 && l.Stable != l.Running && running.Outcome != ledger.OutcomeReady {
		l.Formers = []int{l.Stable}
	}
	if !isComplete(running, f) {
		return
	}
	if l.Formers = nil; !f.AwaitsGateway && undecidedWatch(l, f) == "" && running.Outcome != ledger.OutcomeReady {
		running.Outcome, running.Cause, running.Aborted, running.Sound = ledger.OutcomeReady, "", false, false
	}
	if running.Outcome == ledger.OutcomeReady {
		l.Stable = running.Number
	}
}

// noteHandover is called when the workloads go from one release to another.
func noteHandover(p *Plan, f *Facts, from int) {
	l := p.Ledger
	noteCarried(l, f, from)
	noteFormer(l, f, l.Find(from))
	if p.RunsLatest {
		noteUnchanged(l, f)
	}
}

// maxFormers bounds the releases that are built to follow their pods.
const maxFormers = 4

// noteFormer adds the release that the workloads are leaving to those that may still have pods.
func noteFormer(l *ledger.Ledger, f *Facts, left *ledger.Release) {
	if left == nil {
		return
	}
	tookOver := f.Main != nil && f.Main.Release == left.Number && f.Main.TookOver
	place := len(l.Formers)
	if i := slices.IndexFunc(l.Formers, func(number int) bool { return l.Find(number) != nil && l.Find(number).Pods == left.Pods }); i >= 0 {
		l.Formers, place = slices.Delete(l.Formers, i, i+1), i // The pods are the same, and the later release knows better how to reach them.
	}
	if tookOver && f.Main.Available > 0 {
		place = 0
	}
	l.Formers = slices.Insert(l.Formers, place, left.Number)
	if tookOver && f.Main.OldPods == 0 && f.servesOnly(left) { // Only a return gives another of them pods again.
		l.Formers = slices.DeleteFunc(l.Formers, func(number int) bool { return number != left.Number && number != l.Running })
	}
	if len(l.Formers) > maxFormers { // Kubernetes makes room by removing pods that are not available, the oldest first.
		l.Formers = slices.Delete(l.Formers, 1, 2)
	}
}

// servesOnly reports whether every process that gets traffic has available pods of a release, and no others.
func (f *Facts) servesOnly(r *ledger.Release) bool {
	for _, w := range f.Processes {
		hasTakenOver := w.Release == r.Number && w.TookOver && w.OldPods == 0 && (w.Available > 0 || w.Complete)
		if w.Serves && !hasTakenOver {
			return false
		}
	}
	return true
}

// rollBackIfFailed leaves a release that never was Ready, even if a later one is waiting behind it.
func rollBackIfFailed(p *Plan, f *Facts) {
	l := p.Ledger
	running, stable := l.Find(l.Running), l.Find(l.Stable)
	if running == nil || stable == nil || running.Outcome == ledger.OutcomeReady || running.Pods == stable.Pods {
		return
	}
	rollsBack := running.RollsBack || l.Latest().RollsBack
	if missed := missedDeadline(p, running, f); missed != "" && rollsBack && f.Stored[stable.Number].CanRun {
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
func noteOutcome(p *Plan, f *Facts, jobs *jobPlan) {
	l := p.Ledger
	latest := l.Latest()
	if latest == nil || l.Phase == ledger.PhaseHeld || l.Phase == ledger.PhaseRolledBack {
		return
	}
	outcome, cause := ledger.OutcomePending, ""
	if missed := missedDeadline(p, latest, f); missed != "" {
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
	next.Releases, next.Formers, next.Handled = slices.Clone(l.Releases), slices.Clone(l.Formers), maps.Clone(l.Handled)
	if l.Canary != nil {
		next.Canary = new(*l.Canary)
		next.Canary.Checks, next.Canary.Stuck = maps.Clone(l.Canary.Checks), maps.Clone(l.Canary.Stuck)
		next.Canary.Watches = maps.Clone(l.Canary.Watches)
	}
	return &next
}

func rolledBack(l *ledger.Ledger, f *Facts) *reasons.Finding {
	latest, reason, what := l.Latest(), v1beta1.ReasonRolledBack, "release %d was rolled back"
	if latest.Aborted {
		reason, what = v1beta1.ReasonCanaryAborted, "the canary of release %d was aborted"
	}
	runs := "is to run"
	if f.Main != nil && f.Main.Release == l.Running && f.Main.Seen && f.Main.OldPods == 0 {
		runs = "runs"
	}
	return &reasons.Finding{Reason: reason, Text: fmt.Sprintf(
		what+", so release %d %s until you edit the pods or what failed, or retry (kubectl app retry). The cause: %s", latest.Number, l.Running, runs, latest.Cause)}
}

// clip bounds a cause, of which the ledger holds one for each release.
func clip(cause string) string {
	const most = 1 << 10
	return strings.ToValidUTF8(cause[:min(len(cause), most)], "")
}
