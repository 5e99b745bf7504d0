package release

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A jobPlan is what the jobs do next, and what they hold up.
type jobPlan struct {
	actions map[string]JobAction
	// failed and waiting are parts of a message. cause is that of the first failure, for the history.
	failed, waiting []reasons.Finding
	cause           string
	// holdsRollout is true if the pods must not change yet, and unfinished if the release waits for any job.
	holdsRollout, unfinished bool
	recheck                  call.Recheck
}

func (p *jobPlan) blocker() *reasons.Finding { return reasons.Join(slices.Concat(p.failed, p.waiting)) }

// lostText ends the message for a Job that may or may not have done its work.
const lostText = "was deleted before it was seen to succeed, so it is not run again. To run it again, use kubectl app retry"

// stoppedText is the cause of a Job that abort has stopped, which Kubernetes takes for one that ran out of time.
const stoppedText = "it was stopped by the abort command"

// stopJobs puts on record that the unfinished Jobs are to fail, and returns them.
func stopJobs(l *ledger.Ledger, f *Facts) (stopped []Job) {
	keys := map[string]string{}
	maps.Copy(keys, l.JobsStopped)
	for _, job := range f.Jobs {
		if !job.hasEnded() {
			keys[job.Key], stopped = job.UID, append(stopped, job)
		}
	}
	l.JobsStopped = keys
	return stopped
}

func (j *Job) hasEnded() bool { return j.State == JobSucceeded || j.State == JobFailed }

func (f *Facts) isOfEarlierRelease(job Job) bool { return f.Wanted != nil && !f.Wanted.has(job.Key) }

// noteJobs puts each start and each success on record, so that a Job that is deleted does not run again.
func noteJobs(l *ledger.Ledger, f *Facts) {
	latest := l.Latest()
	l.JobsStopped = maps.Clone(l.JobsStopped)
	maps.DeleteFunc(l.JobsStopped, func(key, uid string) bool { return f.job(key) == nil || f.job(key).UID != uid })
	for _, job := range f.Jobs {
		if latest == nil || f.isOfEarlierRelease(job) {
			continue
		}
		isDone := job.State == JobSucceeded || slices.Contains(latest.JobsDone, job.Key)
		latest.JobsDone = withMember(latest.JobsDone, job.Key, isDone)
		failureExpires := job.State == JobFailed && job.Expires && job.Retries == l.Retries
		mayBeLost := job.State == JobRunning || failureExpires
		if !job.Deleting || job.State != JobRunning {
			latest.JobsStarted = withMember(latest.JobsStarted, job.Key, mayBeLost && !isDone)
		}
		latest.JobsFailed = withMember(latest.JobsFailed, job.Key, job.State == JobFailed)
	}
	for _, key := range f.VanishedJobs {
		if !slices.Contains(latest.JobsDone, key) && !slices.Contains(latest.JobsFailed, key) {
			latest.JobsStarted = withMember(latest.JobsStarted, key, true)
		}
	}
	if f.Wanted != nil {
		noteNeeded(latest, f)
		latest.AwaitsJobs = slices.ContainsFunc(f.Wanted.Jobs, func(job WantedJob) bool { return !job.After && !slices.Contains(latest.JobsDone, job.Key) })
	}
}

// noteNeeded takes a Job as proof that those which it needs have succeeded, since its key covers theirs.
// Otherwise a return to an earlier spec would run them again beside a Job that is left from it.
func noteNeeded(latest *ledger.Release, f *Facts) {
	for _, job := range slices.Backward(f.Wanted.Jobs) {
		if f.job(job.Key) == nil && !slices.Contains(latest.JobsDone, job.Key) {
			continue
		}
		for _, key := range job.Needs {
			latest.JobsDone, latest.JobsStarted = withMember(latest.JobsDone, key, true), withMember(latest.JobsStarted, key, false)
		}
	}
}

// job returns the observed Job with a key, or nil.
func (f *Facts) job(key string) *Job {
	if i := slices.IndexFunc(f.Jobs, func(job Job) bool { return job.Key == key }); i >= 0 {
		return &f.Jobs[i]
	}
	return nil
}

// withMember returns a new sorted set that has the name, or lacks it.
func withMember(set []string, name string, isMember bool) []string {
	set = slices.DeleteFunc(slices.Clone(set), func(other string) bool { return other == name })
	if isMember {
		set = append(set, name)
		slices.Sort(set)
	}
	return set
}

func (w *Wanted) has(key string) bool {
	return slices.ContainsFunc(w.Jobs, func(job WantedJob) bool { return job.Key == key })
}

func planJobs(l *ledger.Ledger, f *Facts) *jobPlan {
	p := &jobPlan{}
	if len(f.Jobs) == 0 && (f.Wanted == nil || len(f.Wanted.Jobs) == 0) {
		return p
	}
	p.actions = map[string]JobAction{}
	latest := l.Latest()
	switch {
	case latest != nil && latest.Outcome == ledger.OutcomeRolledBack:
		p.letFinish(l, f.Jobs, "a release that was rolled back")
		p.keepLogs(f)
	case f.Wanted == nil || f.Hold != nil:
		for _, job := range f.Jobs {
			if !job.Deleting {
				p.actions[job.Key] = JobKeep
			}
		}
	default:
		earlier := p.letFinish(l, slices.DeleteFunc(slices.Clone(f.Jobs), func(job Job) bool { return f.Wanted.has(job.Key) }), "an earlier release")
		serving := latest.Outcome == ledger.OutcomeReady && l.Running == latest.Number
		for _, job := range f.Wanted.Jobs {
			p.plan(job, l, f, cmp.Or(earlier, f.JobsAwait), serving)
		}
		// A job of another release expects the current pods, so they must not change while it runs.
		if running := l.Find(l.Running); earlier != nil && running != latest && (running == nil || running.Pods != latest.Pods) {
			p.holdsRollout = true
		}
	}
	return p
}

// letFinish keeps the Jobs that are running, and has the App wait for them. One that has never started is dropped, or it would block its fix.
func (p *jobPlan) letFinish(l *ledger.Ledger, jobs []Job, of string) *reasons.Finding {
	var waiting []reasons.Finding
	for _, job := range jobs {
		if job.State != JobRunning {
			continue
		}
		wait := waitingFor("Job "+job.Name+" of "+of, job.Cause)
		if !l.HasStopped(job.Key, job.UID) {
			wait.Text += ". To stop it, run kubectl app abort --stop-jobs"
		}
		if waiting = append(waiting, wait); !job.Deleting { // Sent again, it could be created again.
			p.actions[job.Key] = JobKeep
		}
	}
	all := reasons.Join(waiting)
	if all != nil {
		p.unfinished, p.waiting = true, append(p.waiting, *all)
	}
	return all
}

// keepLogs keeps the finished Jobs of a release that was rolled back, since their logs may say why.
func (p *jobPlan) keepLogs(f *Facts) {
	for _, job := range f.Jobs {
		if job.hasEnded() && !job.Deleting && !f.isOfEarlierRelease(job) && !p.hasExpired(&job, f) {
			p.actions[job.Key] = JobKeep
		}
	}
}

func (p *jobPlan) plan(job WantedJob, l *ledger.Ledger, f *Facts, earlier *reasons.Finding, serving bool) {
	live := f.job(job.Key)
	isUnfinished := func(key string) bool { return !slices.Contains(l.Latest().JobsDone, key) }
	if !isUnfinished(job.Key) {
		// One that has not started was created again by a call that had not seen the deletion.
		if live != nil && !live.Deleting && live.State != JobNotStarted && !p.hasExpired(live, f) {
			p.actions[job.Key] = JobApply
		}
		return
	}
	p.unfinished, p.holdsRollout = true, p.holdsRollout || !job.After
	switch {
	case slices.ContainsFunc(job.Needs, isUnfinished): // That job says what the release waits for.
	case live == nil && job.After && !serving:
	case live != nil && live.State == JobFailed && job.After && !serving: // It failed for an earlier release, and this one may be the fix.
		l.Latest().JobsStarted = withMember(l.Latest().JobsStarted, job.Key, false)
	case live == nil && slices.Contains(l.Latest().JobsStarted, job.Key):
		p.cause = cmp.Or(p.cause, job.Title+" was deleted before it was seen to succeed")
		p.failed = append(p.failed, reasons.Finding{Reason: v1beta1.ReasonJobLost, Text: job.Title + " " + lostText})
	case live == nil && earlier != nil:
		p.waiting = append(p.waiting, *earlier)
	case live == nil:
		l.Latest().JobsFailed = withMember(l.Latest().JobsFailed, job.Key, false)
		p.actions[job.Key], p.waiting = JobApply, append(p.waiting, waitingFor(job.Title, ""))
	case live.Deleting, live.State == JobFailed && live.Retries < l.Retries: // Dropped now, it is created in a later call.
		p.waiting = append(p.waiting, waitingFor(job.Title, ""))
	case live.State == JobFailed:
		p.actions[job.Key] = JobApply
		failed := job.Title + " failed: "
		if job.After {
			failed = "the release serves, but " + failed
		}
		cause, summary := live.Cause, live.Summary
		if l.HasStopped(live.Key, live.UID) {
			cause, summary = stoppedText, stoppedText
		}
		p.cause = cmp.Or(p.cause, failed+summary)
		p.failed = append(p.failed, reasons.Finding{Reason: v1beta1.ReasonJobFailed, Text: failed + cause + ". To retry, run " + job.Retry})
	default:
		p.actions[job.Key], p.waiting = JobApply, append(p.waiting, waitingFor(job.Title, live.Cause))
	}
}

// hasExpired reports whether a Job's time to live is up, and its success is safe in the ledger.
func (p *jobPlan) hasExpired(live *Job, f *Facts) bool {
	if f.Wanted == nil || live.State != JobSucceeded {
		return false
	}
	ttl := f.Wanted.Jobs[slices.IndexFunc(f.Wanted.Jobs, func(job WantedJob) bool { return job.Key == live.Key })].TTL
	if ttl == nil {
		return false
	}
	left := live.Finished.Add(*ttl).Sub(f.Now)
	if left <= 0 && slices.Contains(f.StoredJobs, live.Key) {
		return true
	}
	p.recheck.In(max(left, 0) + time.Second)
	return false
}

func waitingFor(title, cause string) reasons.Finding {
	text := "waiting for " + title + " to finish"
	if cause != "" {
		text += ": " + cause
	}
	return reasons.Finding{Reason: v1beta1.ReasonJobRunning, Text: text}
}
