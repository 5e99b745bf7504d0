package app

import (
	"cmp"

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

func (r *run) writeStatus(shown *version, verdict health.Verdict) {
	// Crossplane may stamp its conditions with an edit that arrived after this call's request was made.
	if generation := wire.Get(r.Composite(), "metadata", "generation"); generation != nil && resolve.IsApp(r.Call) {
		r.SetStatus(generation, "observedGeneration")
	}
	status := wire.Encode(r.status(shown, verdict))
	if r.in.SpecSource() == v1beta1.SpecFromComposite {
		names, under := portableStatus, []string{r.in.Name}
		if resolve.OwnKind(r.Call) {
			names, under = wire.Keys(status), []string{"steps", r.in.Name}
		}
		if r.in.Name == "" {
			under = nil
		}
		for _, name := range names {
			if v := wire.Get(status, name); v != nil {
				r.SetStatus(v, append(under, name)...)
			}
		}
	}

	status.Fields["ready"] = structpb.NewBoolValue(verdict.Ready)
	status.Fields["reason"] = structpb.NewStringValue(verdict.Reason)
	status.Fields["message"] = structpb.NewStringValue(verdict.Message)
	for i, mapping := range r.in.Status {
		if v := wire.Get(status, mapping.From); v != nil {
			r.SetStatus(v, r.in.StatusPaths[i]...)
		}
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
