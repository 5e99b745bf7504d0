package release

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// This file has the checks that keep running: those of canary.watch, and a step's queries while it waits at its gate.

// watchGrace is ample for a watch's pod to start and get its first answer.
const watchGrace = 15 * time.Second

// noteWatches puts their results on record. It comes before a promoted release can count as Ready.
func noteWatches(l *ledger.Ledger, f *Facts) {
	c := l.Canary
	if c == nil || f.Canary.Spec == nil || isDown(f) { // What they find without its pods says nothing of the release.
		return
	}
	for name, w := range c.Watches {
		if w.Ended.IsZero() {
			c.Watches[name] = nextWatch(w, jobOf(f, name, c.WatchAttempt(w)), f.Canary.Spec.Checks[name], f.Now.UTC().Truncate(time.Second))
		}
	}
}

func nextWatch(w ledger.Watch, job *Check, check WantedCheck, now time.Time) ledger.Watch {
	was := w.Result
	if job != nil && job.HasHadData && !w.HasHadData {
		w.HasHadData, w.Since = true, now
	}
	switch {
	case job != nil && job.Passing:
		w.Result, w.Cause = ledger.CheckPassed, ""
	case job != nil && job.Result != ledger.CheckRunning:
		w.Result, w.Cause, w.Ended = job.Result, clip(job.Cause), now
		if job.Result == ledger.CheckFailed && !check.IsQuery {
			if w.Failures++; w.Failures <= check.FailureLimit {
				w.Result = ledger.CheckInconclusive
			}
		}
		if w.Result == ledger.CheckPassed {
			w.Since = now
		}
	case !check.IsQuery: // The last result stands while it runs again, but no pass outlasts a run that hangs or cannot start.
		if was == ledger.CheckPassed && now.Sub(w.Since) > 2*check.Interval+watchGrace {
			w.Result = ledger.CheckRunning
		}
	case was == ledger.CheckRunning && !w.HasHadData && now.Sub(w.Since) < watchGrace:
	case check.FailureLimit > 0: // A pod that still runs can say only that it does not pass.
		w.Result = ledger.CheckInconclusive
	default:
		w.Result = ledger.CheckNoData
	}
	if was == ledger.CheckPassed && w.Result != was {
		w.Since = now
	}
	return w
}

// watchFailure says why a watch has failed, or returns "". The result outlasts the watch, for the status.
func watchFailure(c *ledger.Canary) string {
	for _, name := range slices.Sorted(maps.Keys(c.Watches)) {
		if w := c.Watches[name]; w.Result == ledger.CheckFailed {
			c.Checks = c.Results()
			c.Checks[name] = ledger.CheckFailed
			return failureOf(c, name, w.Cause)
		}
	}
	return ""
}

// undecidedWatch names a watch that keeps a promotion from ending, or returns "". One that has stopped passing gets the time to fail.
func undecidedWatch(l *ledger.Ledger, f *Facts) string {
	c := l.Canary
	if c == nil || c.Stage != ledger.StagePromoting || c.Release != l.Running || f.Canary.Spec == nil {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(c.Watches)) {
		w, check := c.Watches[name], f.Canary.Spec.Checks[name]
		mayFail := w.Result != ledger.CheckPassed && f.Now.Sub(w.Since) < check.timeToFail()
		if mayFail || w.Result == ledger.CheckFailed {
			return name
		}
	}
	return ""
}

// timeToFail is ample for a query that keeps failing to use up its limit.
func (w WantedCheck) timeToFail() time.Duration { return time.Duration(w.FailureLimit+2) * w.Interval }

// failingWatch names a watch that keeps the canary from more traffic, or returns "".
// A query that outlasts its time to fail has no data, and may need that traffic to get any.
func failingWatch(c *ledger.Canary, f *Facts) string {
	spec := f.Wanted.Canary
	if spec == nil {
		return ""
	}
	for _, name := range spec.Watch {
		w, check := c.Watches[name], spec.Checks[name]
		hasNoData := check.IsQuery && f.Now.Sub(w.Since) >= check.timeToFail()
		if w.MayBeFailing() && !hasNoData {
			return name
		}
	}
	return ""
}

func promotionBlocker(l *ledger.Ledger, f *Facts) *reasons.Finding {
	name := undecidedWatch(l, f)
	if name == "" || !isComplete(l.Find(l.Running), f) {
		return nil
	}
	return &reasons.Finding{
		Reason: v1beta1.ReasonCanaryProgressing, Text: fmt.Sprintf("the promotion of release %d waits until check %q passes or fails", l.Running, name),
	}
}

// stuckWatch says why the pod of a watch cannot start, or returns "". late is true once that has lasted for a whole deadline.
func stuckWatch(c *ledger.Canary, f *Facts) (why string, late bool) {
	for _, name := range slices.Sorted(maps.Keys(c.Watches)) {
		w := c.Watches[name]
		if job := jobOf(f, name, c.WatchAttempt(w)); job != nil && job.Unstarted && job.Cause != "" {
			return fmt.Sprintf("check %q is not watching, since its pod cannot start: %s", name, job.Cause), f.Now.Sub(w.Since) > f.Canary.Deadline
		}
	}
	return "", false
}

// watched lists the checks that are to keep running now.
func watched(l *ledger.Ledger, f *Facts) []string {
	c, spec := l.Canary, f.Canary.Spec
	if r := l.Find(c.Release); r == nil || r.SkipsSteps || c.Withdrawn() || isDown(f) {
		return nil
	}
	if spec == nil {
		return slices.Sorted(maps.Keys(c.Watches))
	}
	names := slices.Clone(spec.Watch)
	for _, name := range spec.step(c).Checks {
		_, isRunning := c.Watches[name]
		isAtGate := c.Stage == ledger.StageAwaitingPromotion || c.Stage == ledger.StageChecking && isRunning
		if isAtGate && spec.Checks[name].IsQuery && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// planWatches starts and ends them. A Job that has ended gets a successor after the check's interval.
func planWatches(p *Plan, f *Facts) {
	c := p.Ledger.Canary
	before := c.Watches
	c.Watches = nil
	for _, name := range watched(p.Ledger, f) {
		w, isKnown := before[name]
		if !isKnown {
			w = ledger.Watch{Result: ledger.CheckRunning, Since: f.Now.UTC().Truncate(time.Second)}
		}
		isDue := !isKnown
		if !w.Ended.IsZero() && f.Canary.Spec != nil {
			left := w.Ended.Add(f.Canary.Spec.Checks[name].Interval).Sub(f.Now)
			isDue = left <= 0
			p.Recheck.In(dueIn(left))
		}
		if isDue {
			c.WatchJobs++
			w.Job, w.Ended = c.WatchJobs, time.Time{}
		}
		if attempt := c.WatchAttempt(w); w.Ended.IsZero() && jobOf(f, name, attempt) == nil {
			p.Canary.Start = append(p.Canary.Start, CheckRun{Name: name, Attempt: attempt})
		}
		if c.Watches == nil {
			c.Watches = map[string]ledger.Watch{}
		}
		c.Watches[name] = w
	}
}

// followsWatch reports whether a watch answers for a step's check. If the step names it, that answer must be from within its pause.
func followsWatch(c *ledger.Canary, f *Facts, name string) bool {
	spec := f.Wanted.Canary
	step := spec.step(c)
	isRecent := !slices.Contains(step.Checks, name) || step.Pause >= spec.Checks[name].Interval
	return !c.Fresh && slices.Contains(spec.Watch, name) && isRecent
}
