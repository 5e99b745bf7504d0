package app

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// observeWhen says why no spec is to be built, or returns nil. Only a when that is plainly false stops pods.
func (o *observer) observeWhen() *reasons.Finding {
	lacksNamespace, pending := o.in.Observe(o.call, o.namespace)
	o.cluster.pending = o.cluster.pending || pending
	if lacksNamespace {
		return &reasons.Finding{Reason: v1beta1.ReasonWaitingForValue, Text: "waiting for the Namespace " + o.namespace + ", which namespaceObject reads"}
	}
	switch when := o.in.Switch(o.call); {
	case when.Fault != nil:
		return &reasons.Finding{Reason: v1beta1.ReasonInvalidSpec, Text: when.Fault.Error()}
	case when.Off, when.Unset && !o.isOn():
		return &reasons.Finding{Reason: v1beta1.ReasonSwitchedOff, Text: "the step is switched off, since this is not true: " + o.in.When}
	case when.Missing != "":
		return &reasons.Finding{Reason: v1beta1.ReasonWaitingForValue, Text: "waiting for " + when.Missing + ", which says whether the step is switched on"}
	}
	return nil
}

// isOn reports whether the step has something to lose. Data outlives it, so not every object shows that.
func (o *observer) isOn() bool {
	previous := o.call.Previous(o.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason
	wasOn := reasons.Of(previous).Class != 0 && previous != v1beta1.ReasonSwitchedOff
	return slices.ContainsFunc(slices.Collect(maps.Values(o.objects)), func(obj *structpb.Struct) bool { return wasOn || kinds.Of(obj).RunsPods() })
}

func (s *snapshot) isOff() bool {
	return s.facts.Hold != nil && s.facts.Hold.Reason == v1beta1.ReasonSwitchedOff
}

// reportOff composes nothing, so Crossplane deletes the step's objects. It sets every condition, since none can be removed.
func reportOff(c *call.Call, s *snapshot) {
	r := &reporter{conditions: conditions{c, s.in.Step}, s: s, out: &output{}}
	off := s.facts.Hold
	c.SetContext(r.step.OffKey(), structpb.NewBoolValue(true))
	r.writeStatus(nil, health.Verdict{Ready: true, Reason: off.Reason, Message: off.Text})
	r.set(call.Condition{Type: v1beta1.ConditionWorkloadReady, True: true, Reason: off.Reason, Message: off.Text})
	r.setStalled(false, "", "")
	r.setFindings(v1beta1.ConditionSpecApplied, v1beta1.ReasonApplied, nil)
	r.setFindings(v1beta1.ConditionWarningFree, v1beta1.ReasonNoWarnings, r.computeStatus())
	c.Rest()
}
