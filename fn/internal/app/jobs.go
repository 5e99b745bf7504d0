package app

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// maxJobsDone bounds the list while one held release follows another.
const maxJobsDone = 100

// runJobs sends the wanted version's jobs, and returns what the rollout has to wait for.
func (r *run) runJobs(objects []*build.Object) *build.Remark {
	earlier := r.keepEarlierJobs()
	var failed, running []build.Remark
	for _, o := range objects {
		if o.Role != build.ReleaseJob {
			continue
		}
		if slices.Contains(r.state.JobsDone, o.Key) {
			r.keepFinished(o)
			continue
		}
		if r.Observed(o.Key) == nil && earlier != nil {
			running = append(running, *earlier)
			continue
		}
		verdict := r.judge(o.Key, o.Name())
		r.put(o, o.Body)
		switch name := fmt.Sprintf("job %q (%s)", o.Entry, o); {
		case verdict.Failed:
			failed = append(failed, build.Remark{Reason: v1beta1.ReasonJobFailed, Text: fmt.Sprintf(
				"%s failed: %s. To retry, run kubectl delete job -n %s %s", name, verdict.Cause, r.namespace, o.Name())})
		case !verdict.Succeeded:
			running = append(running, jobRunning(name, verdict))
		}
	}
	if len(failed)+len(running) == 0 && earlier != nil {
		if record := release.ParseRecord(r.state.Record); record == nil || record.Workload != r.wanted.record.Workload {
			return earlier
		}
	}
	return joined(append(failed, running...))
}

func jobRunning(name string, verdict health.JobVerdict) build.Remark {
	text := "waiting for " + name + " to finish"
	if verdict.Cause != "" {
		text += ": " + verdict.Cause
	}
	return build.Remark{Reason: v1beta1.ReasonJobRunning, Text: text}
}

func (r *run) judge(key, name string) health.JobVerdict {
	verdict := health.Job(r.Call, r.subject(key, "Job", name))
	r.jobsReady[key] = verdict.Succeeded
	return verdict
}

// judged reports whether this call has decided on a Job, be it to drop it.
func (r *run) judged(key string) bool {
	_, ok := r.jobsReady[key]
	return ok
}

// keepEarlierJobs lets the jobs of other releases finish. One that cannot start is dropped, or no fix could land.
func (r *run) keepEarlierJobs() *build.Remark {
	var running []build.Remark
	for _, key := range slices.Sorted(maps.Keys(r.ours)) {
		job := r.ours[key]
		if wire.String(job, "kind") != "Job" || slices.Contains(jobKeys(r.wanted.Objects), key) {
			continue
		}
		if succeeded, failed := health.Finished(job); succeeded || failed {
			r.jobsReady[key] = true
			continue
		}
		if verdict := r.judge(key, wire.Name(job)); !verdict.NeverStarted {
			r.out[key], r.jobsReady[key] = live.Echo(job), true
			running = append(running, jobRunning("Job "+wire.Name(job)+" of an earlier release", verdict))
		}
	}
	return joined(running)
}

// keepFinished sends a job whose success is on record, until its time to live is up.
func (r *run) keepFinished(o *build.Object) {
	r.jobsReady[o.Key] = true
	observed := r.Observed(o.Key)
	// Sent while it is being deleted, it would be created again.
	if observed == nil || wire.Deleting(observed) {
		return
	}
	entry := slices.IndexFunc(r.wanted.Spec.Jobs, func(job v1beta1.Job) bool { return job.Name == o.Entry })
	if ttl := r.wanted.Spec.Jobs[entry].TTLSecondsAfterFinished; ttl != nil {
		left := wire.Time(observed, "status", "completionTime").Add(time.Duration(*ttl) * time.Second).Sub(r.Now)
		if left <= 0 {
			return
		}
		r.RecheckIn(left + time.Second)
	}
	r.put(o, o.Body)
}

// notDone leaves out the jobs that have succeeded and been cleaned up.
func (r *run) notDone(objects []*build.Object) []*build.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *build.Object) bool {
		return o.Role == build.ReleaseJob && r.Observed(o.Key) == nil && slices.Contains(r.state.JobsDone, o.Key)
	})
}

// jobsDoneSoFar keeps the live release's jobs on the list, so that a return to it runs none again.
func (r *run) jobsDoneSoFar() []string {
	done := slices.Clone(r.state.JobsDone)
	for _, key := range slices.Sorted(maps.Keys(r.ours)) {
		if succeeded, _ := health.Finished(r.ours[key]); succeeded && !slices.Contains(done, key) {
			done = append(done, key)
		}
	}
	return done[max(0, len(done)-maxJobsDone):]
}

func jobKeys(objects []*build.Object) (keys []string) {
	for _, o := range objects {
		if o.Role == build.ReleaseJob {
			keys = append(keys, o.Key)
		}
	}
	return keys
}

func withoutJobs(objects []*build.Object) []*build.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(o *build.Object) bool { return o.Role == build.ReleaseJob })
}
