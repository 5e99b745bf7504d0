// Package app runs a Workload step: it decides which version of an App to
// send, keeps what must not be deleted, and reports on the result.
package app

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A run is one call of a Workload step.
type run struct {
	*call.Call

	in        *resolve.Input
	namespace string

	// ours has the observed objects that this step composed, by key.
	ours map[string]*structpb.Struct
	// workload is the observed one, and state what it remembers.
	workload *structpb.Struct
	state    release.State

	// wanted is the version that the spec asks for. It is nil while a value is missing.
	wanted *version
	// sent is the version whose workload goes out. It is nil if that is an echo, or withheld.
	sent *version

	// existing has the objects that lookups found and that we may apply over, by key.
	existing map[string]*structpb.Struct
	// pending is true if Crossplane has yet to answer a lookup, and so will call again.
	pending bool

	out map[string]*structpb.Struct
	// jobsReady has the readiness of the Jobs in out.
	jobsReady           map[string]bool
	unapplied, warnings []build.Remark
}

// Run answers a call whose input has been checked. Objects go to the given namespace.
func Run(c *call.Call, in *resolve.Input, namespace string) {
	r := &run{
		Call: c, in: in, namespace: namespace,
		existing: map[string]*structpb.Struct{}, out: map[string]*structpb.Struct{}, jobsReady: map[string]bool{},
	}
	r.ours = r.observedByStep()
	r.workload = c.Observed(in.Step.WorkloadKey())
	r.state = release.ReadState(r.workload)

	spec, missing, errs := in.Resolve(c)
	var refusal *build.Remark
	switch {
	case len(errs) > 0:
		refusal = &build.Remark{Reason: v1beta1.ReasonInvalidSpec, Text: call.Explain(errs)}
	case r.takenByEarlierStep(in.Step.WorkloadKey()):
		refusal = keyClash(in.Step.WorkloadKey())
	case spec != nil:
		r.wanted, refusal = r.newVersion(spec)
	}
	if refusal != nil {
		c.Fail(in.Step.Condition(v1beta1.ConditionWorkloadReady), refusal.Reason, refusal.Text)
		return
	}

	if r.wanted == nil {
		r.hold()
		r.respond(&build.Remark{Reason: v1beta1.ReasonWaitingForValue, Text: "waiting for " + strings.Join(missing, ", and for ")})
		return
	}
	r.respond(r.advance())
}

// advance takes the wanted version as far as it can go. It returns what keeps it from rolling out, if anything does.
func (r *run) advance() *build.Remark {
	if rolledBack := r.rollBack(); rolledBack != nil {
		return rolledBack
	}
	objects, conflict := r.admit(r.notDone(r.wanted.Objects))
	if conflict != nil {
		r.hold()
		return conflict
	}
	wait := r.awaitResources()
	if wait == nil {
		wait = r.runJobs(objects)
	}
	if wait != nil {
		r.prepare(objects)
		r.hold()
		return wait
	}
	return r.rollOut(objects)
}

func (r *run) kind() string {
	if r.wanted != nil {
		return r.wanted.Workload().Kind
	}
	return wire.String(r.workload, "kind")
}
