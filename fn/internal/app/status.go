package app

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// portableStatus is what another XRD must declare to use specFrom: Composite. A field that it lacks fails the whole apply, so this list cannot grow.
var portableStatus = []string{"replicas", "readyReplicas", "selector", "image", "url"}

// writeStatus reports whether it changes a count.
func (r *run) writeStatus(shown *version, verdict health.Verdict) (recounted bool) {
	if generation := r.observedGeneration(verdict); generation != nil && resolve.IsApp(r.Call) {
		r.SetStatus(generation, "observedGeneration")
	}
	status := wire.Encode(r.status(shown, verdict))
	// Written for every pod of a rollout, the counts would open Crossplane's circuit breaker.
	rest := slices.Contains(progressReasons, verdict.Reason) && r.statusWrittenWithin(countsEvery)
	write := func(name string, path ...string) {
		v := wire.Get(status, name)
		if old := wire.Get(wire.Object(r.Composite(), "status"), path...); old != nil && slices.Contains(counts, name) {
			if rest && v.GetNumberValue() != old.GetNumberValue() {
				v = old
				r.RecheckIn(countsEvery)
			}
			recounted = recounted || v.GetNumberValue() != old.GetNumberValue()
		}
		if v != nil {
			r.SetStatus(v, path...)
		}
	}
	if r.in.SpecSource() == v1beta1.SpecFromComposite {
		names, under := portableStatus, []string{r.in.Name}
		if resolve.OwnKind(r.Call) {
			names, under = wire.Keys(status), []string{"steps", r.in.Name}
		}
		if r.in.Name == "" {
			under = nil
		}
		for _, name := range names {
			write(name, append(under, name)...)
		}
	}

	status.Fields["ready"] = structpb.NewBoolValue(verdict.Ready)
	status.Fields["reason"] = structpb.NewStringValue(verdict.Reason)
	status.Fields["message"] = structpb.NewStringValue(verdict.Message)
	for i, mapping := range r.in.Status {
		write(mapping.From, r.in.StatusPaths[i]...)
	}
	return recounted
}

// observedGeneration is needed because Crossplane may stamp its conditions with an edit that
// overtook the call. It writes the status before them, so this waits until an outdated Ready is gone.
func (r *run) observedGeneration(verdict health.Verdict) *structpb.Value {
	generation := wire.Get(r.Composite(), "metadata", "generation")
	if !verdict.Ready && r.Previous(r.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason == v1beta1.ReasonAvailable {
		return cmp.Or(wire.Get(r.Composite(), "status", "observedGeneration"), generation)
	}
	return generation
}

var counts = []string{"replicas", "readyReplicas", "updatedReplicas"}

const countsEvery = 5 * time.Second

func (r *run) statusWrittenWithin(d time.Duration) bool {
	return r.Now.Sub(wire.LastWrite(r.Composite(), "status")) < d
}

// countsFirst puts off Ready until the reconcile that the new counts trigger.
// Crossplane writes status and conditions apart. If both change, the first write
// starts a reconcile that restores the old conditions from its cache, and Ready flaps.
func (r *run) countsFirst(verdict *health.Verdict) {
	previous := r.Previous(r.in.Step.Condition(v1beta1.ConditionWorkloadReady))
	// The time limit is for counts that a later step overwrites.
	if verdict.Ready && slices.Contains(progressReasons, previous.Reason) && r.statusWrittenWithin(3*countsEvery) {
		verdict.Ready, verdict.Reason, verdict.Message = false, previous.Reason, previous.Message
		r.RecheckIn(countsEvery)
	}
}

func (r *run) status(shown *version, verdict health.Verdict) (status v1beta1.WorkloadStatus) {
	if r.kind() != string(v1beta1.KindCronJob) {
		status.Replicas, status.ReadyReplicas, status.UpdatedReplicas = &verdict.Replicas, &verdict.ReadyReplicas, &verdict.UpdatedReplicas
	}
	sent := r.out[r.in.Step.WorkloadKey()]
	if containers := wire.List(sent, append(build.TemplatePath(r.kind()), "spec", "containers")...); len(containers) > 0 {
		status.Image = wire.String(containers[0].GetStructValue(), "image")
	}
	if shown != nil {
		status.URL, status.InternalURL = shown.URL, shown.InternalURL
		sent = cmp.Or(sent, shown.Workload().Body)
	}
	status.Selector, status.WorkloadName = live.Selector(sent), wire.Name(sent)
	return status
}
