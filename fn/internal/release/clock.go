package release

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/ledger"
)

// maxGrain bounds how often a clock is stored. Each write counts towards Crossplane's circuit breaker, so a quick rollout gets none.
const maxGrain = 30 * time.Second

// noteClocks keeps the one clock of each workload, and says which have missed their deadline.
func noteClocks(p *Plan, f *Facts, isRetried bool) {
	l := p.Ledger
	clocks := map[string]ledger.Clock{}
	for _, w := range f.workloads() {
		clock := tick(l.Clocks[w.Key], w, f.Now, isRetried)
		if r := l.Find(w.Release); r == nil || r.Outcome == ledger.OutcomeReady || !f.HasHistory || w == f.Canary.Pods {
			clock.Finished = 0 // The release's outcome says all.
		} else if w.Finished {
			clock.Finished = w.Release
		}
		if clock != (ledger.Clock{}) {
			clocks[w.Key] = clock
		}
		if clock.Since.IsZero() || clock.Spec != w.Spec || !w.Seen {
			continue
		}
		if left := clock.Since.Add(w.Deadline).Sub(f.Now); left > 0 {
			p.Recheck.In(left.Truncate(time.Second) + time.Second)
		} else {
			p.Late = append(p.Late, w.Key)
		}
	}
	l.Clocks = clocks
}

// tick returns a workload's next clock. It runs while pods are missing, from the last progress.
func tick(c ledger.Clock, w *Workload, now time.Time, isRetried bool) ledger.Clock {
	grain := min(w.Deadline/10, maxGrain)
	stopped := ledger.Clock{Finished: c.Finished}
	startedAt := func(since time.Time) ledger.Clock {
		return ledger.Clock{Spec: w.Spec, Since: since.UTC().Truncate(time.Second), Progress: w.Progress, Replicas: w.Replicas, Finished: c.Finished}
	}
	isRunning := !c.Since.IsZero() && c.Spec == w.Spec
	switch {
	case w.Complete && w.Crashing && isRunning, !w.Seen: // A pod without a probe looks ready between two crashes.
		return c
	case w.Complete, w.Paused:
		return stopped
	case isRetried:
		return startedAt(now)
	case isRunning:
		hasMoved := w.Progress > c.Progress || w.Replicas > c.Replicas
		if !hasMoved || now.Sub(c.Since) < grain {
			return c
		}
		next := startedAt(now)
		next.Progress, next.Replicas = max(c.Progress, w.Progress), max(c.Replicas, w.Replicas)
		return next
	case w.TimedOut:
		return startedAt(now.Add(-w.Deadline))
	case now.Sub(w.Began) < grain && !w.Crashing:
		return stopped
	}
	// It is stored late. Pods that are available may have only just become so, unless the status has stood still.
	since := now
	if w.NewAvailable == 0 && !w.Began.IsZero() {
		since = now.Add(-min(now.Sub(w.Began), grain))
	}
	if !w.StillSince.IsZero() && w.StillSince.Before(since) {
		since = w.StillSince
	}
	return startedAt(since)
}

// noteUnchanged counts a workload as finished if the release that is about to roll out leaves its pods as they are.
func noteUnchanged(l *ledger.Ledger, f *Facts) {
	for _, w := range f.workloads() {
		if w.HasWantedSpec && w.WasComplete && len(l.Latest().Processes) > 0 {
			clock := l.Clocks[w.Key]
			clock.Finished = l.Running
			l.Clocks[w.Key] = clock
		}
	}
}

// missedDeadline says which workload of a release has missed its deadline, and why, or returns "". One that has finished is not judged again.
func missedDeadline(p *Plan, r *ledger.Release, f *Facts) string {
	for _, w := range f.workloadsOf(r) {
		if w != nil && w.Release == r.Number && !w.Complete && p.IsLate(w.Key) && p.Ledger.Clocks[w.Key].Finished != r.Number {
			return deadlineCause(w)
		}
	}
	return ""
}

func deadlineCause(w *Workload) string {
	return clip("the rollout missed its progress deadline: " + cmp.Or(w.Diagnosis, w.Name+": its pods did not become available"))
}

// IsLate reports whether the workload with a key has gone without progress for its whole deadline.
func (p *Plan) IsLate(key string) bool { return slices.Contains(p.Late, key) }

func (f *Facts) workloads() []*Workload {
	all := append(slices.Collect(maps.Values(f.Processes)), f.Main, f.Canary.Pods)
	return slices.DeleteFunc(all, func(w *Workload) bool { return w == nil })
}

// workloadsOf has nil for one that does not exist.
func (f *Facts) workloadsOf(r *ledger.Release) []*Workload {
	all := []*Workload{f.Main}
	for _, key := range r.Processes {
		all = append(all, f.Processes[key])
	}
	return all
}
