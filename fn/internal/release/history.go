package release

import (
	"cmp"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/ledger"
)

// noteSpec makes the wanted release the ledger's latest.
func noteSpec(l *ledger.Ledger, f *Facts) {
	if f.Wanted == nil {
		return
	}
	next, latest := f.Wanted.Release, l.Latest()
	next.JobsDone, next.ChangeCause = inheritedJobs(l, f), f.ChangeCause
	if latest == nil {
		latest = &ledger.Release{}
	}
	next.JobsStarted = slices.DeleteFunc(slices.Clone(latest.JobsStarted), func(key string) bool { return !f.Wanted.has(key) })
	next.JobsFailed = slices.DeleteFunc(slices.Clone(latest.JobsFailed), func(key string) bool { return !f.Wanted.has(key) })
	isSame := latest.Number != 0 && slices.Contains([]string{next.ID, f.Wanted.FormerID}, latest.ID)
	holds := latest.Outcome == ledger.OutcomeRolledBack && f.Wanted.HoldsRollback
	switch {
	case isSame:
		renameInput(l, latest.Input, next.Input)
	case holds && f.Wanted.Unapplied != "":
		return
	case holds:
		if amended := f.Wanted.Amended; amended != nil {
			running := l.Find(l.Running)
			running.Record, running.Config, running.Input = amended.Record, amended.Config, amended.Input
		}
	default:
		noteCarried(l, f, l.Running)
		next.Number, next.Time, next.Outcome = latest.Number+1, f.Now.UTC().Truncate(time.Second), ledger.OutcomePending
		if latest.Outcome == ledger.OutcomePending {
			latest.Outcome = ledger.OutcomeSuperseded
		}
		l.Releases = append(l.Releases, next)
		return
	}
	next.Number, next.Time, next.Outcome, next.Cause = latest.Number, latest.Time, latest.Outcome, latest.Cause
	next.Aborted, next.Sound, next.SkipsSteps = latest.Aborted, latest.Sound, latest.SkipsSteps
	next.ChangeCause = cmp.Or(next.ChangeCause, latest.ChangeCause)
	*latest = next
}

// noteCarried stores a release as its workload carries it, with its last settings, before another takes its place.
func noteCarried(l *ledger.Ledger, f *Facts, number int) {
	if r := l.Find(number); r != nil && f.Carried != nil && f.Carried.Record != "" && f.Main.Release == number {
		r.Record, r.Config, r.Pods = f.Carried.Record, f.Carried.Config, f.Carried.Pods
	}
}

// renameInput follows an edit that starts no release, such as scaling through a binding.
func renameInput(l *ledger.Ledger, old, next string) {
	for i, r := range l.Releases {
		if r.Input == old && old != "" {
			l.Releases[i].Input = next
		}
	}
}

// inheritedJobs lists the wanted jobs that have already run for a release that is still in play.
func inheritedJobs(l *ledger.Ledger, f *Facts) (done []string) {
	inPlay := []*ledger.Release{l.Latest(), l.Find(l.Running), l.Find(l.Stable)}
	for _, job := range f.Wanted.Jobs {
		// A workload gets a spec only once its jobs have run, or through a rollback, which runs none.
		carried := !job.After && f.Main != nil && f.Main.ID == f.Wanted.ID
		if carried || slices.ContainsFunc(inPlay, func(r *ledger.Release) bool { return r != nil && slices.Contains(r.JobsDone, job.Key) }) {
			done = append(done, job.Key)
		}
	}
	slices.Sort(done)
	return done
}

// forgetOldest keeps the releases that the workloads may yet need, whatever the length of the history.
func forgetOldest(l *ledger.Ledger, f *Facts) {
	if f.Wanted == nil {
		return
	}
	excess, needed := len(l.Releases)-f.Wanted.History, append([]int{l.Latest().Number}, l.Formers...)
	for _, r := range l.InPlay() {
		needed = append(needed, r.Number)
	}
	l.Releases = slices.DeleteFunc(l.Releases, func(r ledger.Release) bool {
		if excess <= 0 || slices.Contains(needed, r.Number) {
			return false
		}
		excess--
		return true
	})
}
