package release

import (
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
	next.JobsDone = inheritedJobs(l, f)
	if latest != nil && latest.ID == next.ID {
		renameSource(l, latest.Source, next.Source)
	}
	if latest != nil && (latest.ID == next.ID || staysRolledBack(l, &next)) {
		next.Number, next.Time, next.Outcome, next.Cause = latest.Number, latest.Time, latest.Outcome, latest.Cause
		next.Aborted, next.SkipsSteps = latest.Aborted, latest.SkipsSteps
		if latest.ID == next.ID && latest.Record != "" {
			next.Record = latest.Record // It differs in its scaling at most, which is no reason to store it again.
		}
		*latest = next
		return
	}
	next.Number, next.Time, next.Outcome = 1, f.Now.UTC().Truncate(time.Second), ledger.OutcomePending
	if latest != nil {
		next.Number = latest.Number + 1
		if latest.Outcome == ledger.OutcomePending {
			latest.Outcome = ledger.OutcomeSuperseded
		}
	}
	l.Releases = append(l.Releases, next)
}

// renameSource follows an edit that starts no release, such as scaling, so that it is not taken for a fix later.
func renameSource(l *ledger.Ledger, old, next string) {
	for i, r := range l.Releases {
		if r.Source == old && old != "" {
			l.Releases[i].Source = next
		}
	}
}

// staysRolledBack is true if the platform's values alone have changed since the author's own change was rolled back.
func staysRolledBack(l *ledger.Ledger, next *ledger.Release) bool {
	latest, running := l.Latest(), l.Find(l.Running)
	return latest.Outcome == ledger.OutcomeRolledBack && running != nil && latest.Source == next.Source && running.Source != next.Source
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
	excess, latest := len(l.Releases)-f.Wanted.History, l.Latest().Number
	l.Releases = slices.DeleteFunc(l.Releases, func(r ledger.Release) bool {
		if excess <= 0 || r.Number == latest || r.Number == l.Running || r.Number == l.Stable || l.Canary != nil && r.Number == l.Canary.Release {
			return false
		}
		excess--
		return true
	})
}
