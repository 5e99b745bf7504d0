package health

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Crossplane watches what a function requires, and opens a composite's circuit
// breaker after some fifty changes. So pods are asked for only while a
// workload stands still, which is when they hardly change.
const (
	// stallAfter is shorter than the kubelet's first restart delay of ten seconds.
	stallAfter = 8 * time.Second

	// Many pods that start at once hold each other up, and theirs are the events that would open the breaker.
	stallPerPod = 500 * time.Millisecond
	maxStall    = 18 * time.Second

	// Many crashing pods keep the counts moving without ever getting anywhere.
	// A short look at the pods now and then finds them, at the cost of few events.
	peekEvery = 20 * time.Second
	peekFor   = 2 * time.Second
)

var (
	crashes = []string{v1beta1.ReasonCrashLoop, v1beta1.ReasonOutOfMemory, v1beta1.ReasonInitContainerFailed}

	// sticky diagnoses stand while the counts move, until the pods no longer
	// show them. Slow starts are not among them: there, movement is recovery.
	sticky = slices.Concat(crashes, []string{
		v1beta1.ReasonQuotaExceeded, v1beta1.ReasonAdmissionRefused, v1beta1.ReasonImagePullFailed, v1beta1.ReasonConfigMissing,
		v1beta1.ReasonContainerNotStarted, v1beta1.ReasonVolumeUnbound, v1beta1.ReasonUnschedulable, v1beta1.ReasonPodEvicted,
	})
)

// stalled reports whether it is time to look for a cause, and if not, asks for a call when it will be.
func stalled(c *call.Call, w Workload, r rollout) bool {
	wait := untilStall(c, w, r)
	if wait <= 0 || slices.Contains(sticky, w.PreviousReason) {
		return true
	}
	if _, moving := underway[w.PreviousReason]; r.waiting() == unavailable && moving && !w.PreviousSince.IsZero() {
		untilPeek := peekEvery - peekFor - c.Now.Sub(w.PreviousSince)%peekEvery
		if untilPeek <= 0 {
			return true
		}
		wait = min(wait, untilPeek)
	}
	c.RecheckIn(wait.Truncate(time.Second) + time.Second)
	return false
}

// untilStall is how much longer a workload may stand still before that counts as a stall.
func untilStall(c *call.Call, w Workload, r rollout) time.Duration {
	starting := max(r.total-r.ready-1, 0)
	return min(stallAfter+time.Duration(starting)*stallPerPod, maxStall) - c.Now.Sub(lastProgress(w.Observed))
}

// lastProgress is when the workload's controller last had news, as it has after every change of the spec.
func lastProgress(object *structpb.Struct) time.Time {
	times := []time.Time{wire.Time(object, "metadata", "creationTimestamp"), wire.LastWrite(object, "status")}
	for _, c := range wire.List(object, "status", "conditions") {
		times = append(times, wire.Time(c.GetStructValue(), "lastUpdateTime"), wire.Time(c.GetStructValue(), "lastTransitionTime"))
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// deadlineMissed distrusts a missed deadline for a moment after an edit: on a
// return to an existing ReplicaSet, the controller reports the new generation
// first, and clears the condition only with the first progress.
func deadlineMissed(deployment *structpb.Struct, now time.Time) bool {
	progressing := wire.Condition(deployment, "Progressing")
	if wire.String(progressing, "reason") != "ProgressDeadlineExceeded" {
		return false
	}
	edited := wire.LastWrite(deployment, "")
	return wire.Time(progressing, "lastUpdateTime").After(edited) || now.Sub(edited) >= stallAfter
}

// stillCrashing keeps a crash loop from reading as Ready each time that a
// container without a readiness probe is up for a moment.
func stillCrashing(c *call.Call, w Workload, r rollout) *cause {
	if !slices.Contains(crashes, w.PreviousReason) || !mayReadPods(w, r.total) || c.Lasted(lastProgress(w.Observed), provenAfter) {
		return nil
	}
	pods, _ := requirePods(c, w)
	newest, _ := splitRevisions(w, r, pods)
	if found := worstCause(c, w, newest); found != nil && slices.Contains(crashes, found.reason) {
		return found
	}
	return nil
}
