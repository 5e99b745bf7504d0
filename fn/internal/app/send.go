package app

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// rollOut sends the wanted version, whose jobs have all succeeded.
func (r *run) rollOut(objects []*build.Object) *build.Remark {
	next := r.state
	next.Failed, next.Cause, next.JobsDone = "", "", jobKeys(r.wanted.Objects)
	r.send(r.wanted, objects, next, false)
	return r.changeStrategyFirst()
}

// changeStrategyFirst replaces the outgoing workload, if Kubernetes would refuse its strategy.
func (r *run) changeStrategyFirst() *build.Remark {
	workload := r.sent.Workload()
	first := live.BeforeStrategyChange(r.out[workload.Key], r.workload)
	if first == nil {
		return nil
	}
	r.out[workload.Key] = first
	return &build.Remark{Reason: v1beta1.ReasonChangingStrategy, Text: workload.String() + ": its rollout strategy is being changed"}
}

// send puts out a version's objects, jobs aside, with the next state on its workload.
func (r *run) send(v *version, objects []*build.Object, next release.State, held bool) {
	r.sent = v
	for _, o := range objects {
		switch {
		case o == v.Workload():
			r.put(o, r.workloadBody(v, next, held))
		case o.Role != build.ReleaseJob && r.out[o.Key] == nil:
			r.put(o, o.Body)
		}
	}
}

// put adds one object to the response, fitted to the one in the cluster.
func (r *run) put(o *build.Object, body *structpb.Struct) {
	observed := r.Observed(o.Key)
	body, kept := live.KeepImmutable(o, body, cmp.Or(observed, r.existing[o.Key]))
	r.unapplied = slices.Concat(r.unapplied, remarks(v1beta1.ReasonImmutableField, kept), remarks(v1beta1.ReasonFieldsHeldByOthers, live.HeldByOthers(o, observed)))
	r.out[o.Key] = body
}

func (r *run) workloadBody(v *version, next release.State, held bool) *structpb.Struct {
	workload := v.Workload()
	existing := cmp.Or(r.workload, r.existing[workload.Key])
	next.Record = v.record.String()
	next.Reload(r.reloadSources(v), existing == nil)

	// A new annotation makes a Deployment unready for a moment, so a version is marked as good only when it is being left.
	if !cmp.Or(r.wanted, v).rollsBack() {
		next.LastReady = ""
	} else if next.Failed == "" && (held || next.Replaces(&r.state)) {
		if rolledOut, _ := health.Progress(workload.Kind, r.workload, r.Now); rolledOut {
			next.LastReady = r.state.Record
		}
	}
	body := next.WithSpecHash(next.Write(workload.Body), v.record, v.Spec.Replicas)
	return live.WithReplicas(body, existing, v.Spec)
}

// reloadSources returns the objects in reloadOn by Kind/name, with nil for a missing one.
func (r *run) reloadSources(v *version) map[string]*structpb.Struct {
	if len(v.Spec.ReloadOn) == 0 || v.Spec.Kind() == v1beta1.KindCronJob { // Each of its runs reads them anew.
		return nil
	}
	if !ptr.Deref(r.in.AllowReloadOn, true) {
		r.unapplied = append(r.unapplied, build.Remark{
			Reason: v1beta1.ReasonReloadDisabled, Text: "reloadOn has no effect, since the Composition sets allowReloadOn: false",
		})
		return nil
	}
	sources := map[string]*structpb.Struct{}
	for _, source := range v.Spec.ReloadOn {
		obj := r.lookup("v1", source.Kind, r.namespace, source.Name)
		if sources[source.Kind+"/"+source.Name] = obj; obj == nil {
			r.warnings = append(r.warnings, build.Remark{
				Reason: v1beta1.ReasonReloadSourceMissing, Text: fmt.Sprintf("reloadOn names %s %s, which does not exist: create it, or correct the name", source.Kind, source.Name),
			})
		}
	}
	return sources
}
