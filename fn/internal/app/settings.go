package app

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// While the platform's settings are faulty or have vanished, nobody knows what they forbid. So no spec is built,
// and every object stays as it was last applied. Only a canary can still be taken out.

const settingsObject = "the platform's " + v1beta1.SettingsKind + " " + v1beta1.SettingsName

// observeSettings notes why the settings are not known, if they are not.
func (o *observer) observeSettings() {
	switch settings := o.in.Settings; {
	case len(settings.Faults) > 0:
		o.unknownSettings = &reasons.Finding{
			Reason: v1beta1.ReasonInvalidSettings,
			Text:   "nothing changes until " + settingsObject + " is put right: " + call.Explain(settings.Faults),
		}
	case settings.Absent && o.hasRecordedSettings():
		o.unknownSettings = &reasons.Finding{
			Reason: v1beta1.ReasonSettingsMissing,
			Text:   "nothing changes, since " + settingsObject + " has vanished: apply it again, with data: {} to do without settings",
		}
	default:
		return
	}
	o.in.ReadPods, o.in.AllowReloadOn = new(false), new(false) // The settings may have switched them off.
}

func (o *observer) hasRecordedSettings() bool {
	for _, obj := range o.objects {
		// kubectl rollout undo can bring back an annotation that we have since removed.
		if wire.Annotation(obj, v1beta1.AnnotationSettings) != "" && wire.Annotation(live.LastApplied(obj), v1beta1.AnnotationSettings) != "" {
			return true
		}
	}
	// The last such object may have been deleted during the hold.
	return o.call.Previous(o.in.Step.Condition(v1beta1.ConditionWorkloadReady)).Reason == v1beta1.ReasonSettingsMissing
}

// recordSettings marks each object that is built under the settings, so that deleting one does not lose the mark.
func (c *composer) recordSettings(body *structpb.Struct) *structpb.Struct {
	mark := ""
	if c.s.in.Settings.InForce {
		mark = v1beta1.SettingsName
	}
	if c.plan.Frozen || c.s.unknownSettings != nil || mark == wire.Annotation(body, v1beta1.AnnotationSettings) {
		return body
	}
	return store.Annotate(body, map[string]string{v1beta1.AnnotationSettings: mark})
}

// deferCommands leaves every command but abort pending until the settings are known again.
func (o *observer) deferCommands() {
	if o.unknownSettings != nil {
		maps.DeleteFunc(o.facts.Commands, func(verb ledger.Verb, _ string) bool { return verb != ledger.Abort })
	}
}

// buildForAbort builds the release that an aborted promotion returns to, if that gives the very pods that it had. Otherwise it returns nil.
func (o *observer) buildForAbort(r *ledger.Release, written *structpb.Struct, record *store.Record) *version {
	l, main := o.memory.ledger, o.facts.Main
	returns := o.isPending(ledger.Abort) || l.Latest().Aborted && r.Number == l.Running
	if !returns || main == nil || main.Release == r.Number || r.Outcome != ledger.OutcomeReady {
		return nil
	}
	// The stored spec has the enforced values of its time, but does not say whether it was hardened.
	defer func(own v1beta1.Hardening) { o.in.Hardening = own }(o.in.Hardening)
	for _, o.in.Hardening = range []v1beta1.Hardening{v1beta1.HardeningRestricted, v1beta1.HardeningNone} {
		if v, _ := o.complete(&resolve.Spec{Written: written}, record.Fields(), !record.Improved); v != nil && v.record.Workload == r.Pods {
			return v
		}
	}
	return nil
}
