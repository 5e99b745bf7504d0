package release

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/ledger"
)

// A check that has no data runs again, less and less often.
const minRetryWait, maxRetryWait = 10 * time.Second, 5 * time.Minute

// AttemptOf identifies a canary's current round of checks.
func AttemptOf(c *ledger.Canary) string {
	return fmt.Sprintf("%d.%d.%d", c.Release, c.Retries, c.Round)
}

// startChecks begins those that the step must pass. A preview may have no requests, and so leaves out the watched ones unless the promotion is next.
func startChecks(c *ledger.Canary, spec *WantedCanary, forced bool) {
	names := spec.step(c).Checks
	isLast := c.Step == c.Steps && !c.Routed
	if (c.Target > 0 || isLast) && !forced {
		names = slices.Concat(names, spec.Watch)
	}
	c.Fresh = c.Approved == c.Step
	if len(names) == 0 {
		return
	}
	startRound(c)
	c.Stuck = nil
	c.Checks = make(map[string]ledger.CheckResult, len(names))
	for _, name := range names {
		c.Checks[name] = ledger.CheckRunning
	}
}

// repeatChecks asks for a fresh pass at a gate, since the last may be hours old. A job that is not watched has done its work.
func repeatChecks(c *ledger.Canary, spec *WantedCanary) {
	startRound(c)
	c.Fresh = true
	for name := range c.Checks {
		if spec.Checks[name].IsQuery || slices.Contains(spec.Watch, name) {
			c.Checks[name] = ledger.CheckRunning
		}
	}
}

// hasPassed takes in what the watches say now, and reports whether the step has all that it needs.
func hasPassed(c *ledger.Canary, f *Facts) bool {
	for name, result := range c.Checks {
		switch own := checkOf(c, f, name); {
		case !followsWatch(c, f, name):
		case c.Watches[name].Result == ledger.CheckPassed:
			c.Checks[name], c.Started = ledger.CheckPassed, withMember(c.Started, name, false)
		case result == ledger.CheckPassed && (own == nil || own.Result != ledger.CheckPassed): // It has stopped passing while another check ran.
			c.Checks[name] = ledger.CheckRunning
		}
	}
	return len(unpassed(c)) == 0
}

// checksToStart gives a watch some time to pass. A run of its own then says why it does not.
func checksToStart(c *ledger.Canary, f *Facts) (runs []CheckRun) {
	for _, name := range unpassed(c) {
		awaitsWatch := followsWatch(c, f, name) && f.Now.Sub(c.Since) < watchGrace
		if checkOf(c, f, name) == nil && !slices.Contains(c.Started, name) && !awaitsWatch {
			runs = append(runs, CheckRun{Name: name, Attempt: AttemptOf(c)})
		}
	}
	return runs
}

func startRound(c *ledger.Canary) { c.Round, c.Started = c.Round+1, nil }

// lostCheck names a check whose Job has gone before its result was seen, or returns "".
func lostCheck(c *ledger.Canary, f *Facts) string {
	for _, name := range c.Started {
		if c.Stage == ledger.StageChecking && checkOf(c, f, name) == nil {
			return name
		}
	}
	return ""
}

// checkOf returns a check's Job of the current round, or nil.
func checkOf(c *ledger.Canary, f *Facts, name string) *Check { return jobOf(f, name, AttemptOf(c)) }

func jobOf(f *Facts, name, attempt string) *Check {
	if i := slices.IndexFunc(f.Canary.Checks, func(job Check) bool { return job.Name == name && job.Attempt == attempt }); i >= 0 {
		return &f.Canary.Checks[i]
	}
	return nil
}

// unpassed lists the checks that hold up the step, by name.
func unpassed(c *ledger.Canary) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Checks)), func(name string) bool { return c.Checks[name] == ledger.CheckPassed })
}

// noteChecks puts the results on record, and says why a check has failed, if one has.
func noteChecks(c *ledger.Canary, f *Facts) (failure string) {
	// What a check finds after the canary's objects were deleted says nothing of the release.
	if c.Stage != ledger.StageChecking || f.Canary.Pods == nil || f.Canary.LacksService || c.Stable == 0 {
		return ""
	}
	for _, name := range slices.Backward(unpassed(c)) {
		job := checkOf(c, f, name)
		if job == nil {
			if c.Checks[name] == ledger.CheckRunning && slices.Contains(f.Canary.Vanished, name) {
				c.Started = withMember(c.Started, name, true)
			}
			continue
		}
		cause := noteCause(c, job)
		if c.Started = withMember(c.Started, name, job.Result == ledger.CheckRunning && !job.Unstarted); job.Result == ledger.CheckRunning {
			continue // NoData stands while the check runs again.
		}
		switch c.Checks[name] = job.Result; job.Result {
		case ledger.CheckFailed:
			if isTolerated(c, f, name) {
				c.Checks[name] = ledger.CheckInconclusive
			} else {
				failure = failureOf(c, name, cause)
			}
		case ledger.CheckNoData:
			c.NoData = clip(fmt.Sprintf("check %q has no data: %s", name, cause))
		default:
		}
	}
	return failure
}

// isTolerated reports whether a watched job may fail once more. A query counts its failures itself.
func isTolerated(c *ledger.Canary, f *Facts, name string) bool {
	w, isWatched := c.Watches[name]
	spec := f.Canary.Spec
	return isWatched && spec != nil && !spec.Checks[name].IsQuery && w.Failures < spec.Checks[name].FailureLimit
}

func failureOf(c *ledger.Canary, name, cause string) string {
	if c.Step > c.Steps || c.Stage == ledger.StagePromoting {
		return fmt.Sprintf("check %q failed during the promotion: %s", name, cause)
	}
	return fmt.Sprintf("check %q failed at step %d: %s", name, c.Step, cause)
}

// noteCause remembers why a check is stuck, and returns the cause to report.
func noteCause(c *ledger.Canary, job *Check) string {
	if job.Unstarted && !job.TimedOut && job.Cause != "" {
		if c.Stuck == nil {
			c.Stuck = map[string]string{}
		}
		c.Stuck[job.Name] = clip(job.Cause)
	}
	if stuck := c.Stuck[job.Name]; job.TimedOut && stuck != "" {
		return "it ran out of time, after its pod could not start: " + stuck
	}
	return job.Cause
}

// nextRound returns when the checks without a verdict run again. waits is false while any check is yet to end.
func nextRound(c *ledger.Canary, f *Facts) (due time.Time, waits bool) {
	var ended time.Time
	for _, name := range unpassed(c) {
		job := checkOf(c, f, name)
		if job == nil || job.Result != ledger.CheckNoData && job.Result != ledger.CheckFailed {
			return due, false
		}
		if job.Finished.After(ended) {
			ended = job.Finished
		}
	}
	return ended.Add(min(max(ended.Sub(c.Since)/2, minRetryWait), maxRetryWait)), true
}

// stuckCheck says why a check's Job does not get on, or returns "".
func stuckCheck(c *ledger.Canary, f *Facts) string {
	for _, name := range unpassed(c) {
		if job := checkOf(c, f, name); job != nil && job.Result == ledger.CheckRunning && job.Cause != "" {
			return fmt.Sprintf("check %q is stuck: %s", name, job.Cause)
		}
	}
	return ""
}

// checksToKeep keeps a Job until the stored ledger has moved past it, since a call that still saw
// the old ledger would run it again. A failed one stays for its logs, as long as the release stays aborted.
func checksToKeep(l, stored *ledger.Ledger, f *Facts) (keys []string) {
	isCurrent := func(l *ledger.Ledger, job Check) bool {
		return l != nil && l.Canary.TakesSteps() && l.Canary.Stage == ledger.StageChecking && job.Attempt == AttemptOf(l.Canary)
	}
	for _, job := range f.Canary.Checks {
		hasAborted := l.Latest() != nil && l.Latest().Aborted && job.Result == ledger.CheckFailed
		isWatch := l.Canary != nil && job.Attempt == l.Canary.WatchAttempt(l.Canary.Watches[job.Name])
		if isCurrent(l, job) || isCurrent(stored, job) || isWatch || hasAborted {
			keys = append(keys, job.Key)
		}
	}
	return keys
}
