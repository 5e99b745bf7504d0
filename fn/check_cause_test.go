package fn_test

import (
	"testing"
	"time"
)

func TestAbortKeepsTheCauseOfACheckThatNeverStarted(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20, checks: [smoke]}], checks: [{name: smoke, job: {command: [x]}}]", gateway).ship("v2")
	job := w.check("smoke")
	w.others = append(w.others, parse(t, `kind: Pod, metadata: {name: p}, status: {phase: Pending,
		conditions: [{type: PodScheduled, status: "False", message: "1 node(s) didn't match pod anti-affinity rules"}]}`))
	w.edit(job, "{active: 1}", "status")
	w.wait(time.Minute).want(ready, "CanaryProgressing", "anti-affinity rules")

	w.others = w.others[:len(w.others)-1]
	w.edit(job, `{failed: 1, conditions: [{type: Failed, status: "True", reason: DeadlineExceeded, message: Job was active longer than specified deadline}]}`,
		"status")
	w.run().want(ready, "CanaryAborted", "anti-affinity rules", "its own affinity")
}
