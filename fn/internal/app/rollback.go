package app

import (
	"slices"
	"strings"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

const maxCauseBytes = 2 << 10

// rollBack sends the last version that was Ready, if the wanted one has failed. Otherwise it returns nil.
func (r *run) rollBack() *build.Remark {
	if !r.wanted.rollsBack() {
		return nil
	}
	next := r.state
	failedBefore := next.Failed == r.wanted.record.Release
	if !failedBefore && !r.missedDeadline() {
		return nil
	}
	good := r.restore(release.ParseRecord(next.LastReady))
	if !failedBefore {
		if good == nil || good.record.Workload == r.wanted.record.Workload {
			return nil
		}
		next.Failed, next.Cause = r.wanted.record.Release, r.lastCause()
	}

	if good == nil { // Policy has tightened since.
		r.hold()
	} else {
		r.keepEarlierJobs()
		objects, _ := r.admit(withoutJobs(good.Objects))
		r.send(good, objects, next, true)
		if r.changeStrategyFirst() != nil {
			r.out[good.Workload().Key] = next.Write(r.out[good.Workload().Key])
		}
	}
	text := r.wanted.Workload().String() + ": the rollout missed its progress deadline, so it is back at the last version that was Ready until the spec changes"
	if next.Cause != "" {
		text += ". The cause: " + next.Cause
	}
	return &build.Remark{Reason: v1beta1.ReasonRolledBack, Text: text}
}

// missedDeadline reports whether the rollout that failed is the wanted version's own.
func (r *run) missedDeadline() bool {
	if _, missed := health.Progress(r.kind(), r.workload, r.Now); !missed {
		return false
	}
	crossplane, managed := wire.Crossplane(r.workload)
	restarted := wire.Time(r.workload, "spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt")
	if managed && restarted.After(wire.Time(crossplane.Entry, "time")) {
		return false
	}
	record := release.ParseRecord(r.state.Record)
	return record != nil && record.Release == r.wanted.record.Release
}

// lastCause is the diagnosis of the failed pods, which will soon be gone.
func (r *run) lastCause() string {
	previous := r.Previous(r.in.Step.Condition(v1beta1.ConditionWorkloadReady))
	if previous.True || slices.Contains(progressReasons, previous.Reason) || slices.Contains(waitReasons, previous.Reason) {
		return ""
	}
	cause := strings.TrimPrefix(previous.Message, r.wanted.Workload().String()+": ")
	return strings.ToValidUTF8(cause[:min(len(cause), maxCauseBytes)], "")
}
