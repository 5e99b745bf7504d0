package app

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// portableStatus is what another XRD must declare to use specFrom: Composite. A field that it lacks fails the whole apply, so this list cannot grow.
var portableStatus = []string{"replicas", "readyReplicas", "selector", "image", "url"}

// writeStatus reports whether it changes a count.
func (r *reporter) writeStatus(shown *version, verdict health.Verdict) (recounted bool) {
	status := wire.Encode(r.status(shown, verdict))
	own := wire.Keys(status)
	for _, mapping := range r.s.in.Status {
		if name := mapping.Condition(); name != "" {
			r.call.SetCondition(call.Condition{Type: name, True: verdict.Ready, Reason: verdict.Reason})
		}
	}
	status.Fields["ready"] = structpb.NewBoolValue(verdict.Ready)
	status.Fields["reason"] = structpb.NewStringValue(verdict.Reason)
	status.Fields["message"] = structpb.NewStringValue(verdict.Message)
	status.Fields["observedGeneration"] = wire.Get(r.call.Composite(), "metadata", "generation")
	if l := r.out.ledger; l != nil {
		status.Fields["release"], status.Fields["phase"] = structpb.NewNumberValue(float64(l.Latest().Number)), structpb.NewStringValue(string(l.Phase))
		if canary := canaryStatus(l); canary != nil {
			status.Fields["canary"] = wire.EncodeValue(canary)
		}
	}

	// Written for every pod of a rollout, the counts would open Crossplane's circuit breaker.
	every := r.countsInterval(own, verdict)
	rest := reasons.Of(verdict.Reason).Class == reasons.Progress && r.statusWrittenWithin(every)
	// Crossplane may stamp its conditions with an edit that overtook the call, so only the status can say which
	// edit it describes. It is written before the conditions, and so has to wait until an outdated Ready or Stalled is gone.
	outdated := !verdict.Ready && r.wasAvailable() || !isStalled(verdict) && r.wasStalled()
	r.eachStatusField(own, func(name string, path []string) {
		v, old := status.GetFields()[name], wire.Get(wire.Object(r.call.Composite(), "status"), path...)
		switch name {
		case "observedSpec":
			v = structpb.NewStringValue(ledger.SpecDigest(wire.Object(r.call.Composite(), "spec").AsMap()))
		case "specCopy":
			v = specCopy(r.call.Composite())
		case "outcome":
			v = structpb.NewStringValue(r.storedOutcome())
		}
		switch {
		case old == nil:
		case slices.Contains(edits, name) && outdated:
			v = old
		case slices.Contains(counts, name) && v.GetNumberValue() != old.GetNumberValue() && rest:
			v = old
			r.call.RecheckIn(every)
		case slices.Contains(counts, name):
			recounted = recounted || v.GetNumberValue() != old.GetNumberValue()
		}
		if v != nil {
			r.call.SetStatus(v, path...)
		}
	})
	return recounted
}

// computeStatus writes the fields that expressions give. One that fails is left out with a warning: a status must not hold up a release.
func (r *reporter) computeStatus() []reasons.Finding {
	values, errs := r.s.in.ComputeStatus(r.call)
	for i, v := range values {
		if !wire.IsNull(v) {
			r.call.SetStatus(v, r.s.in.StatusPaths[i]...)
		}
	}
	if len(errs) == 0 {
		return nil
	}
	return []reasons.Finding{{Reason: v1beta1.ReasonStatusNotWritten, Text: call.Explain(errs)}}
}

// wasAvailable reports whether the composite still reads as serving. A failed reconcile blanks our condition, and leaves Ready.
func (r *reporter) wasAvailable() bool {
	previous := r.call.Previous(r.step.Condition(v1beta1.ConditionWorkloadReady))
	wasBlanked := r.call.Previous("Ready").True && r.call.Previous("Synced").Reason == "ReconcileError"
	return previous.True || wasBlanked
}

// wasStalled reports whether the composite still reads as failed because of this step.
func (r *reporter) wasStalled() bool {
	stalled := r.call.Previous(v1beta1.ConditionStalled)
	return stalled.True && stalled.Reason == r.call.Previous(r.step.Condition(v1beta1.ConditionWorkloadReady)).Reason
}

// storedOutcome sums up the conditions that the composite has now. Crossplane copies a status to the
// claim before its conditions, so a claim's conditions are outdated for as long as they contradict this.
func (r *reporter) storedOutcome() string {
	switch {
	case r.call.Previous(v1beta1.ConditionStalled).True:
		return "Stalled"
	case r.call.Previous(r.step.Condition(v1beta1.ConditionWorkloadReady)).True:
		return "Serving"
	default:
		return "Pending"
	}
}

func isStalled(verdict health.Verdict) bool {
	return !verdict.Ready && (verdict.Overdue || reasons.Of(verdict.Reason).Class == reasons.Failure)
}

// maxSpecCopy keeps the copy from pushing a large composite past what the API server stores.
const maxSpecCopy = 64 << 10

// specCopy is the spec as a claim has it, for tools that cannot compute observedSpec. It is nil for a large one.
func specCopy(composite *structpb.Struct) *structpb.Value {
	spec := wire.Copy(wire.Object(composite, "spec"))
	maps.DeleteFunc(spec.GetFields(), func(name string, _ *structpb.Value) bool { return ledger.IsMachinery(name) })
	if wire.Size(spec) > maxSpecCopy {
		return nil
	}
	return structpb.NewStructValue(spec)
}

// keepStatus sends our fields as they are, since Crossplane removes those that a response lacks.
func (r *reporter) keepStatus() {
	var all []string
	for _, f := range wire.SchemaOf(reflect.TypeFor[v1beta1.WorkloadStatus]()).Fields {
		all = append(all, f.Name)
	}
	r.eachStatusField(all, func(_ string, path []string) {
		if old := wire.Get(wire.Object(r.call.Composite(), "status"), path...); old != nil {
			r.call.SetStatus(old, path...)
		}
	})
}

// eachStatusField visits the fields that this step writes, each with its path below status. own are those for one of our own kinds.
func (r *reporter) eachStatusField(own []string, visit func(name string, path []string)) {
	in := r.s.in
	if resolve.IsApp(r.call) {
		visit("observedGeneration", []string{"observedGeneration"})
	}
	if in.SpecSource() == v1beta1.SpecFromComposite {
		names, under := portableStatus, []string{in.Name}
		if resolve.OwnKind(r.call) {
			names, under = own, []string{"steps", in.Name}
		}
		if in.Name == "" {
			under = nil
		}
		for _, name := range names {
			visit(name, append(under, name))
		}
	}
	for i, mapping := range in.Status {
		if mapping.Condition() == "" {
			visit(mapping.From, in.StatusPaths[i])
		}
	}
}

// edits are the fields that say which edit the status describes.
var edits = []string{"observedGeneration", "observedSpec", "specCopy"}

var counts = []string{"replicas", "readyReplicas", "updatedReplicas"}

const countsEvery = 5 * time.Second

// countsInterval is longer while the number of ready pods stands still: that pods exist is not worth two reconciles.
func (r *reporter) countsInterval(own []string, verdict health.Verdict) time.Duration {
	interval := 3 * countsEvery
	r.eachStatusField(own, func(name string, path []string) {
		if name == "readyReplicas" && wire.Int(wire.Object(r.call.Composite(), "status"), path...) != int64(verdict.ReadyReplicas) {
			interval = countsEvery
		}
	})
	return interval
}

func (r *reporter) statusWrittenWithin(d time.Duration) bool {
	return r.call.Now.Sub(wire.LastWrite(r.call.Composite(), "status")) < d
}

// countsFirst puts off Ready until the reconcile that the new counts trigger.
// Crossplane writes status and conditions apart. If both change, the first write
// starts a reconcile that restores the old conditions from its cache, and Ready flaps.
func (r *reporter) countsFirst(verdict *health.Verdict) {
	previous := r.call.Previous(r.s.in.Step.Condition(v1beta1.ConditionWorkloadReady))
	// The time limit is for counts that a later step overwrites.
	if verdict.Ready && reasons.Of(previous.Reason).Class == reasons.Progress && r.statusWrittenWithin(3*countsEvery) {
		verdict.Ready, verdict.Reason, verdict.Message = false, previous.Reason, previous.Message
		r.call.RecheckIn(countsEvery)
	}
}

func (r *reporter) status(shown *version, verdict health.Verdict) (status v1beta1.WorkloadStatus) {
	sent := r.out.items[r.step.WorkloadKey()].bodyOrNil()
	kind := wire.String(sent, "kind")
	if shown != nil {
		kind = shown.Workload().Kind
	}
	if kind != string(v1beta1.KindCronJob) {
		status.Replicas, status.ReadyReplicas, status.UpdatedReplicas = &verdict.Replicas, &verdict.ReadyReplicas, &verdict.UpdatedReplicas
	}
	if containers := wire.List(sent, kinds.Named(kind).InTemplate("spec", "containers")...); len(containers) > 0 {
		status.Image = wire.String(containers[0].GetStructValue(), "image")
	}
	if shown != nil {
		status.URL, status.InternalURL = r.out.url(shown), shown.InternalURL
		sent = cmp.Or(sent, shown.Workload().Body)
	}
	status.Selector, status.WorkloadName = live.Selector(sent), wire.Name(sent)
	return status
}
