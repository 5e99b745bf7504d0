// Package health says whether what we composed is serving, and if not, why.
//
// Messages hold no counts, times or generated pod names. Each change of a
// message is a write to the composite, which starts another reconcile.
package health

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Workload is a composed object that runs pods.
type Workload struct {
	Key, Kind, Namespace, Name string

	// Observed is nil until Crossplane has seen the object.
	Observed *structpb.Struct
	// Current is true when Observed carries the spec just asked for, and false when this call changes it.
	Current bool

	// Late is true if its clock has run out. Troubled has its pods looked at even while they move.
	Late, Troubled bool

	// PreviousReason and PreviousSince are the reason and last transition of our WorkloadReady condition.
	PreviousReason string
	PreviousSince  time.Time

	// ReadPods allows asking for the pods. ReadSecrets also allows asking for
	// the Secrets that a stuck pod mounts, to see which is missing.
	ReadPods, ReadSecrets bool
}

// A Verdict is the state of a workload.
type Verdict struct {
	Ready           bool
	Reason, Message string

	Replicas, ReadyReplicas, UpdatedReplicas int32

	// Overdue is true if it is not ready, and has used up the time that a rollout may go without progress, or is paused.
	Overdue bool
}

// Timed rechecks are all that gets past Crossplane's open circuit breaker.
const (
	// recheckUnready bounds how late we learn that it has opened. A shorter wait would slow a fleet that starts at once.
	recheckUnready = 15 * time.Second
	recheckOpen    = 5 * time.Second
)

// Assess judges a Deployment, StatefulSet, DaemonSet or CronJob. It asks for
// pods, and for an early recheck, through c.
func Assess(c *call.Call, w Workload) Verdict {
	r := readRollout(w.Kind, w.Observed)
	v := Verdict{Replicas: r.total, ReadyReplicas: r.ready, UpdatedReplicas: r.updated}

	var found cause
	switch {
	case !w.Current && mayBeRefused(c, w.Key):
		found = cause{v1beta1.ReasonUpdateRefused, Refusal(c)}
	case w.Observed == nil:
		found = creating
	case !w.Current || !r.seen:
		found = steady(w, rollingOut)
	default:
		found = diagnose(c, w, r, w.Late && w.Kind == kindDeployment && !r.completedBefore)
		v.Overdue = (w.Late || r.awaitsUser()) && found.reason != v1beta1.ReasonAvailable
	}

	v.Ready = found.reason == v1beta1.ReasonAvailable
	v.Reason, v.Message = found.reason, w.Kind+" "+w.Name+": "+found.text
	recheck(c, v.Ready)
	return v
}

func recheck(c *call.Call, ready bool) {
	switch {
	case breakerOpen(c):
		c.RecheckIn(recheckOpen)
	case !ready:
		c.RecheckIn(recheckUnready)
	}
}

// RollingOutText is what is said of a workload that takes on a new spec.
const RollingOutText = "the new spec is rolling out"

// A cause is a condition's reason, and the part of its message that follows the object's name.
type cause struct{ reason, text string }

var (
	creating    = cause{v1beta1.ReasonCreating, "it is being created"}
	rollingOut  = cause{v1beta1.ReasonRollingOut, RollingOutText}
	unavailable = cause{v1beta1.ReasonPodsUnavailable, "waiting for its pods to become available"}
)

// steady keeps the reason that a rollout began with while it moves. Each change
// of a condition takes two writes or more, which count towards Crossplane's circuit breaker.
func steady(w Workload, found cause) cause {
	if previous, ok := underway[w.PreviousReason]; ok && (found == rollingOut || found == unavailable) {
		return previous
	}
	return found
}

var underway = map[string]cause{creating.reason: creating, rollingOut.reason: rollingOut, unavailable.reason: unavailable}

// diagnose explains a workload whose controller has seen the current spec.
func diagnose(c *call.Call, w Workload, r rollout, missedDeadline bool) cause {
	if r.complete() {
		if crash := stillCrashing(c, w, r); crash != nil {
			return *crash
		}
		return available(w)
	}

	found := r.waiting()
	if missedDeadline || stalled(c, w, r) {
		if stuck := whyStuck(c, w, r); stuck != nil {
			found = *stuck
		}
	}
	if !missedDeadline && untilStall(c, w, r) > 0 {
		return steady(w, found)
	}
	switch {
	case !missedDeadline:
		return found
	case found.reason == rollingOut.reason || found.reason == unavailable.reason:
		return cause{v1beta1.ReasonDeadlineExceeded, "the rollout missed its progress deadline. Raise rollout.progressDeadlineSeconds, or see " + describePods(w)}
	case found.reason == v1beta1.ReasonPodNotStarted:
		found.reason = v1beta1.ReasonDeadlineExceeded
	}
	found.text = "the rollout missed its progress deadline: " + found.text
	return found
}

func available(w Workload) cause {
	if w.Kind != kindCronJob {
		return cause{v1beta1.ReasonAvailable, "the current spec is serving"}
	}
	status := wire.Object(w.Observed, "status")
	switch {
	case wire.Bool(w.Observed, "spec", "suspend"):
		return cause{v1beta1.ReasonAvailable, "it is suspended"}
	case len(wire.List(status, "active")) == 0 && wire.Time(status, "lastSuccessfulTime").Before(wire.Time(status, "lastScheduleTime")):
		return cause{
			v1beta1.ReasonAvailable,
			fmt.Sprintf("it is scheduled, but its last run did not succeed. See kubectl describe cronjob -n %s %s", w.Namespace, w.Name),
		}
	}
	return cause{v1beta1.ReasonAvailable, "it is scheduled"}
}
