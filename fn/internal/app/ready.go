package app

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// readiness alone says whether the App is Ready, and why not. trouble is what is wrong with the objects that run no pods.
func (r *reporter) readiness(trouble *reasons.Finding) health.Verdict {
	blocker := cmp.Or(r.plan.Blocker, r.out.blocker)
	verdict := r.judgeWorkloads(blocker != nil)
	switch {
	case blocker == nil:
		if blocker = r.undeclaredPorts(verdict.Ready); blocker == nil && verdict.Ready {
			blocker = trouble
		}
	case trouble == nil || trouble.Reason != v1beta1.ReasonUpdateRefused:
	case blocker.Reason == v1beta1.ReasonJobRunning, blocker.Reason == v1beta1.ReasonCanaryProgressing:
		blocker = trouble // A Job or a canary that is refused would otherwise read as one that is slow.
	}
	if blocker == nil {
		return verdict
	}
	verdict.Message = r.explain(blocker, verdict)
	verdict.Ready, verdict.Reason, verdict.Overdue = false, blocker.Reason, r.plan.Overdue || r.jobIsOverdue(blocker) || r.routeIsOverdue(blocker)
	return verdict
}

// explain adds to a blocker's text what really runs, so that it never hides a diagnosis.
func (r *reporter) explain(blocker *reasons.Finding, pods health.Verdict) string {
	if r.plan.Frozen { // Must stay as it is: observeRefusals reads it.
		return blocker.Text
	}
	sentences := []string{blocker.Text}
	if values := r.earlierValues(); values != "" {
		sentences = append(sentences, values)
	}
	hasRun := len(r.s.objects) > 0 || blocker.Reason != v1beta1.ReasonWaitingForValue
	switch class := reasons.Of(pods.Reason).Class; {
	case r.s.wanted == nil && hasRun && r.out.items[r.step.WorkloadKey()] == nil:
		sentences = append(sentences, "Until then nothing runs, since there is no workload, and no history to restore one from")
	case class == reasons.Fault, class == reasons.Failure:
		sentences = append(sentences, "Meanwhile, "+pods.Message)
	}
	for i := range len(sentences) - 1 {
		sentences[i] = strings.TrimRight(sentences[i], ".")
	}
	return strings.Join(sentences, ". ")
}

// judgeWorkloads returns the counts of the App's own workload, and the reason of the one that is worst off.
func (r *reporter) judgeWorkloads(blocked bool) (verdict health.Verdict) {
	judge := func(key string) health.Verdict {
		it := r.out.items[key]
		subject := r.s.podsOf(r.call, key, it.body)
		subject.Current, subject.Late = it.upToDate, r.plan.IsLate(key)
		// Behind a blocker, the condition's reason does not say that the pods have shown a fault.
		subject.Troubled = blocked && !r.plan.Ledger.Clocks[key].Since.IsZero()
		return health.Assess(r.call, subject)
	}
	if r.out.items[r.step.WorkloadKey()] != nil {
		verdict = judge(r.step.WorkloadKey())
	}
	for _, o := range r.out.running.objects() {
		if o.Role != build.Workload || o.Key == r.step.WorkloadKey() || r.out.items[o.Key] == nil {
			continue
		}
		process := judge(o.Key)
		isWorse := verdict.Ready || reasons.Of(process.Reason).Rank < reasons.Of(verdict.Reason).Rank
		if !process.Ready && isWorse {
			verdict.Ready, verdict.Reason, verdict.Message = false, process.Reason, process.Message
		}
		verdict.Overdue = verdict.Overdue || process.Overdue
	}
	return verdict
}

// undeclaredPorts waits for the pods before it blames a port that a webhook's container may yet declare.
func (r *reporter) undeclaredPorts(podsReady bool) *reasons.Finding {
	return portFinding(slices.DeleteFunc(slices.Clone(r.s.undeclared), func(port build.UndeclaredPort) bool { return port.Injectable != "" && !podsReady }))
}

// routeIsOverdue reports whether a gateway has not accepted a route for as long as a rollout may stand still.
func (r *reporter) routeIsOverdue(blocker *reasons.Finding) bool {
	return blocker.Reason == v1beta1.ReasonWaitingForObject && slices.ContainsFunc(slices.Sorted(maps.Keys(r.out.items)), func(key string) bool {
		route := r.s.objects[key]
		since := cmp.Or(wire.LastWrite(route, ""), wire.Time(route, "metadata", "creationTimestamp"))
		return kinds.Of(route).IsRoute() && notWorking(route) != "" && !since.IsZero() && r.call.Lasted(since, health.Deadline(r.s.workload))
	})
}

// jobIsOverdue reports whether, for as long as a rollout may stand still, a job has been unable to start, or one of an earlier release has held up the latest.
func (r *reporter) jobIsOverdue(blocker *reasons.Finding) bool {
	l := r.plan.Ledger
	return blocker.Reason == v1beta1.ReasonJobRunning && r.s.wanted != nil && slices.ContainsFunc(r.s.facts.Jobs, func(job release.Job) bool {
		var since time.Time
		switch action := r.plan.Jobs[job.Key]; {
		case l.HasStopped(job.Key, job.UID):
		case job.State == release.JobNotStarted && action == release.JobApply:
			since = wire.Time(r.s.objects[job.Key], "metadata", "creationTimestamp")
		case job.State == release.JobRunning && action == release.JobKeep:
			since = l.Latest().Time
		}
		return !since.IsZero() && r.call.Lasted(since, health.Deadline(r.s.wanted.Workload().Body))
	})
}
