package health

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A JobVerdict is the state of a Job. One that has neither succeeded nor failed is yet to finish.
type JobVerdict struct {
	Succeeded, Failed bool
	// NeverStarted is true while the Job waits for an image or a config, and so has done nothing yet.
	NeverStarted bool
	// Cause says why the Job failed or is stuck, and the next step. It is empty while all is well.
	Cause string
}

// Job judges a Job. It asks for the pods of one that has failed or stands still without a running pod.
func Job(c *call.Call, j Workload) JobVerdict {
	j.Kind = kindJob
	if j.Observed == nil {
		if mayBeRefused(c, j.Key) {
			return JobVerdict{Cause: refusal(c)}
		}
		return JobVerdict{}
	}
	if isTrue(wire.Condition(j.Observed, "Complete")) {
		return JobVerdict{Succeeded: true}
	}
	if failed := wire.Condition(j.Observed, "Failed"); isTrue(failed) {
		why := fmt.Sprintf("%s (%s)", shorten(wire.String(failed, "message")), wire.String(failed, "reason"))
		if found := jobCause(c, j); found != nil && found.reason != v1beta1.ReasonAdmissionRefused {
			why += ": " + found.text
		}
		return JobVerdict{Failed: true, Cause: why}
	}

	// Once a pod has failed, its cause stands through the retries, which move the counts.
	running := count(j.Observed, "status", "ready") > 0 || wire.Bool(j.Observed, "spec", "suspend")
	if count(j.Observed, "status", "failed") == 0 && (running || !c.Lasted(lastProgress(j.Observed), stallAfter)) {
		return JobVerdict{}
	}
	recheck(c, false)
	if found := jobCause(c, j); found != nil {
		waiting := found.reason == v1beta1.ReasonImagePullFailed || found.reason == v1beta1.ReasonConfigMissing
		return JobVerdict{Cause: found.text, NeverStarted: waiting || count(j.Observed, "status", "active")+count(j.Observed, "status", "failed") == 0}
	}
	return JobVerdict{}
}

func jobCause(c *call.Call, j Workload) *cause {
	status := wire.Object(j.Observed, "status")
	created := count(status, "active") + count(status, "failed") + count(status, "succeeded") + count(status, "terminating")
	if created == 0 {
		return podsNotCreated(j)
	}
	if !mayReadPods(j, created) {
		return nil
	}
	pods, _ := requirePods(c, j)
	return worstCause(c, j, pods)
}

// Finished reports how a Job has ended, if it has.
func Finished(job *structpb.Struct) (succeeded, failed bool) {
	return isTrue(wire.Condition(job, "Complete")), isTrue(wire.Condition(job, "Failed"))
}
