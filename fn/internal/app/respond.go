package app

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

var (
	// progressReasons come and go with every rollout, and get no event: Kubernetes drops events after a burst.
	progressReasons = []string{
		v1beta1.ReasonLookingUp, v1beta1.ReasonCreating, v1beta1.ReasonRollingOut, v1beta1.ReasonPodsUnavailable, v1beta1.ReasonChangingStrategy,
	}
	waitReasons = []string{v1beta1.ReasonWaitingForValue, v1beta1.ReasonWaitingForResource, v1beta1.ReasonWaitingForObject, v1beta1.ReasonJobRunning}
)

// respond writes the objects, conditions, status and context. held says why the wanted version is not rolling out, if it is not.
func (r *run) respond(held *build.Remark) {
	if r.pending {
		r.respondPending()
		return
	}
	verdict := r.assess(held != nil)
	rolledBack := held != nil && held.Reason == v1beta1.ReasonRolledBack
	r.keepForOldPods((held == nil || rolledBack) && verdict.RolledOut && verdict.UpdatedReplicas == verdict.Replicas)

	trouble := r.composeParts()
	if held == nil && verdict.Ready {
		held = trouble
	}
	if held != nil {
		verdict.Ready, verdict.Reason, verdict.Message = false, held.Reason, held.Text
	}
	shown := cmp.Or(r.sent, r.wanted)
	if recounted := r.writeStatus(shown, verdict); recounted {
		r.countsFirst(&verdict)
	}
	if key := r.in.Step.WorkloadKey(); r.out[key] != nil {
		r.Compose(key, r.out[key], verdict.Ready)
	} else {
		r.NotReady()
	}

	r.report(call.Condition{Type: v1beta1.ConditionWorkloadReady, True: verdict.Ready, Reason: verdict.Reason, Message: verdict.Message})
	if shown != nil {
		r.reportRemarks(v1beta1.ConditionSpecApplied, v1beta1.ReasonApplied, r.unapplied)
		r.reportRemarks(v1beta1.ConditionWarningFree, v1beta1.ReasonNoWarnings, slices.Concat(cmp.Or(r.wanted, r.sent).Warnings, r.warnings))
		r.publish(shown, verdict.Ready)
	}
	if verdict.Ready && len(r.unapplied) == 0 {
		r.Rest()
	}
}

// respondPending answers a call that Crossplane will repeat and discard. Were it applied, it would change nothing.
func (r *run) respondPending() {
	for key, observed := range r.ours {
		r.Compose(key, live.Echo(observed), false)
	}
	for key := range r.out {
		if observed := r.Observed(key); observed != nil {
			r.Compose(key, live.Echo(observed), false)
		}
	}
	r.NotReady()
	r.report(call.Condition{Type: v1beta1.ConditionWorkloadReady, Reason: v1beta1.ReasonLookingUp, Message: "looking up the objects that the App names"})
}

func (r *run) assess(held bool) health.Verdict {
	key := r.in.Step.WorkloadKey()
	if r.out[key] == nil {
		return health.Verdict{}
	}
	subject := r.subject(key, r.kind(), wire.Name(r.out[key]))
	subject.Current = live.Carries(r.workload, r.out[key])
	subject.ReadPods = subject.ReadPods && !held // The message is about what holds it.
	return health.Assess(r.Call, subject)
}

func (r *run) subject(key, kind, name string) health.Workload {
	previous := wire.Condition(r.Composite(), r.in.Step.Condition(v1beta1.ConditionWorkloadReady))
	return health.Workload{
		Key: key, Kind: kind, Namespace: r.namespace, Name: name, Observed: r.Observed(key),
		PreviousReason: wire.String(previous, "reason"), PreviousSince: wire.Time(previous, "lastTransitionTime"),
		ReadPods: ptr.Deref(r.in.ReadPods, true), ReadSecrets: ptr.Deref(r.in.AllowReloadOn, true),
	}
}

// composeParts adds all but the workload to the desired state, and returns what is wrong with them.
func (r *run) composeParts() *build.Remark {
	var trouble []build.Remark
	for _, key := range slices.Sorted(maps.Keys(r.out)) {
		if key == r.in.Step.WorkloadKey() {
			continue
		}
		body := r.out[key]
		ready, reason, why := health.Part(r.Call, key)
		if r.judged(key) {
			ready = r.jobsReady[key]
		}
		if reason != "" {
			trouble = append(trouble, build.Remark{Reason: reason, Text: wire.String(body, "kind") + " " + wire.Name(body) + ": " + why})
		}
		r.Compose(key, body, ready)
	}
	return joined(trouble)
}

func (r *run) reportRemarks(conditionType, fine string, all []build.Remark) {
	condition := call.Condition{Type: conditionType, True: true, Reason: fine}
	if remark := joined(all); remark != nil {
		condition = call.Condition{Type: conditionType, Reason: remark.Reason, Message: remark.Text}
	}
	r.report(condition)
}

// report sets a condition, with an event if it has changed for the worse.
func (r *run) report(condition call.Condition) {
	condition.Type = r.in.Step.Condition(condition.Type)
	switch changed := r.SetCondition(condition); {
	case !changed || condition.True || slices.Contains(progressReasons, condition.Reason):
	case slices.Contains(waitReasons, condition.Reason):
		r.Normal(condition.Reason, condition.Message)
	default:
		r.Warn(condition.Reason, condition.Message)
	}
}
