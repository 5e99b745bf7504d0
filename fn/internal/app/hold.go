package app

import (
	"fmt"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// hold keeps everything that runs as it is. Sent from its record, the live
// version still scales, reloads and has its drift repaired.
func (r *run) hold() {
	next := r.state
	next.JobsDone = r.jobsDoneSoFar()
	record := release.ParseRecord(r.state.Record)
	// New enforced values must not roll the pods ahead of the release's jobs.
	if held := r.restore(record); held != nil && held.record.Workload == record.Workload {
		objects, _ := r.admit(withoutJobs(held.Objects))
		r.send(held, objects, next, true)
	} else if r.workload != nil {
		r.out[r.in.Step.WorkloadKey()] = next.Write(live.Echo(r.workload))
	}
	for key, observed := range r.ours {
		switch kind := wire.String(observed, "kind"); {
		case r.out[key] != nil:
		case kind == "ConfigMap": // keepForOldPods has a budget for them.
		case kind == build.KindAutoscaler && r.sent != nil: // The held version has today's scaling.
		case kind == "Job" && (r.judged(key) || wire.Deleting(observed)):
		default:
			r.out[key] = live.Echo(observed)
		}
	}
}

// prepare sends what the wanted version can have before its rollout. With no older version to serve, that is all but its pods.
func (r *run) prepare(objects []*build.Object) {
	first := r.workload == nil && r.existing[r.in.Step.WorkloadKey()] == nil
	for _, o := range objects {
		if o.Role == build.Prerequisite || o.Role == build.Plain && first && r.existing[o.Key] == nil {
			r.put(o, o.Body)
		}
	}
}

// awaitResources holds back the first rollout, and no later one.
func (r *run) awaitResources() *build.Remark {
	if r.workload != nil {
		return nil
	}
	var waiting []string
	for _, key := range r.in.WaitFor {
		observed, said := r.Observed(key), r.Request.GetDesired().GetResources()[key].GetReady()
		switch {
		case observed == nil:
			waiting = append(waiting, fmt.Sprintf("resource %q to be created", key))
		case said == fnv1.Ready_READY_FALSE, said != fnv1.Ready_READY_TRUE && !health.Dependency(observed):
			waiting = append(waiting, fmt.Sprintf("resource %q to become ready", key))
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	return &build.Remark{Reason: v1beta1.ReasonWaitingForResource, Text: "waiting for " + strings.Join(waiting, ", and for ")}
}
