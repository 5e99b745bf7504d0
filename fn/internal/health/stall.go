package health

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// Crossplane watches what a function requires, and opens a composite's circuit
// breaker after some fifty changes. So pods are asked for only while a
// workload stands still, which is when they hardly change.
const (
	// stallAfter is shorter than the kubelet's first restart delay of ten seconds.
	stallAfter = 8 * time.Second

	// Many pods that start at once slow each other down, and watching them would open the circuit breaker.
	stallPerPod = 500 * time.Millisecond
	maxStall    = 18 * time.Second

	// Many crashing pods keep the counts moving without ever getting anywhere.
	// A short look at the pods now and then finds them, at the cost of few events.
	peekEvery = 20 * time.Second
	peekFor   = 2 * time.Second
)

// stalled reports whether it is time to look for a cause, and if not, asks for a call when it will be.
func stalled(c *call.Call, w Workload, r rollout) bool {
	wait := untilStall(c, w, r)
	if wait <= 0 || w.Troubled || reasons.Of(w.PreviousReason).Sticky {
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
	return min(stallAfter+time.Duration(starting)*stallPerPod, maxStall) - c.Now.Sub(LastProgress(w.Observed))
}

// LastProgress is when the workload's controller last changed the status, which it does after every change of the spec.
func LastProgress(object *structpb.Struct) time.Time {
	times := []time.Time{wire.Time(object, "metadata", "creationTimestamp"), wire.LastWrite(object, "status")}
	for _, c := range wire.List(object, "status", "conditions") {
		times = append(times, wire.Time(c.GetStructValue(), "lastUpdateTime"), wire.Time(c.GetStructValue(), "lastTransitionTime"))
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// reportsTimeout distrusts a verdict from before the last edit: on a return to an existing
// ReplicaSet, the controller reports the new generation first, and clears the condition only with the first progress.
func reportsTimeout(deployment *structpb.Struct) bool {
	progressing := wire.Condition(deployment, "Progressing")
	return wire.String(progressing, "reason") == "ProgressDeadlineExceeded" && !wire.Time(progressing, "lastUpdateTime").Before(lastEdit(deployment))
}

// Deadline is how long a workload may go without progress. Only a Deployment can set its own.
func Deadline(workload *structpb.Struct) time.Duration {
	const kubernetesDefault = 600
	return time.Duration(cmp.Or(wire.Int(workload, "spec", "progressDeadlineSeconds"), kubernetesDefault)) * time.Second
}

// stillCrashing keeps a crash loop from reading as Ready each time that a
// container without a readiness probe is up for a moment.
func stillCrashing(c *call.Call, w Workload, r rollout) *cause {
	if !reasons.Of(w.PreviousReason).Crash || !mayReadPods(w, r.total) || c.Lasted(LastProgress(w.Observed), provenAfter) {
		return nil
	}
	pods, _ := requirePods(c, w)
	newest, _ := splitRevisions(w, r, pods)
	if found := worstCause(c, w, newest); found != nil && reasons.Of(found.reason).Crash {
		return found
	}
	return nil
}
