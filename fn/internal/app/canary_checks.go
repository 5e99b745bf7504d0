package app

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// exitOf returns how a check's container has ended, if the Job's podFailurePolicy or its pod says so.
func exitOf(c *call.Call, subject health.Workload) (code int, hasEnded bool) {
	job := subject.Observed
	if code := health.PolicyExitCode(job); code != 0 {
		return code, true
	}
	// The pod of a watch seldom changes, and tells of a breach seconds before its Job does.
	succeeded, failed := health.Finished(job)
	if succeeded || failed || wire.Condition(job, "FailureTarget") != nil || !build.KeepsAsking(job) && !health.IsStill(c, job) {
		return 0, false
	}
	return health.OwnExitCode(c, subject)
}

func observeCheck(c *call.Call, s *observer, key string) release.Check {
	obj := s.objects[key]
	check := release.Check{
		Key: key, Name: wire.Annotation(obj, build.AnnotationCheck), Attempt: wire.Annotation(obj, ledger.AnnotationAttempt),
		Result: ledger.CheckRunning, Finished: cmp.Or(wire.Time(wire.Condition(obj, "Failed"), "lastTransitionTime"), health.LastProgress(obj)),
	}
	subject := s.podsOf(c, key, obj)
	l := s.memory.ledger
	subject.ReadPods = subject.ReadPods && l != nil && l.Canary != nil // Otherwise nothing will be said of it.

	logs := fmt.Sprintf("see kubectl logs -n %s job/%s", subject.Namespace, subject.Name)
	if code, hasEnded := exitOf(c, subject); hasEnded {
		if check.Result = resultOf(code, build.IsQuery(obj)); code == 0 {
			return check
		}
		// The Job's own message names its pod, and so would change with every attempt.
		check.Cause = fmt.Sprintf("it exits with code %d", code)
		if build.IsQuery(obj) && (code == build.ExitFailed || code == build.ExitNoData) {
			said := health.TerminationMessage(c, subject, build.QueryContainer) // It starts with the result, which our own message has.
			check.Cause = cmp.Or(strings.TrimPrefix(strings.TrimPrefix(said, "No data: "), "Failed: "), logs)
		}
		return check
	}
	check.Passing = build.KeepsAsking(obj) && wire.Int(obj, "status", "ready") > 0
	check.HasHadData = check.Passing || build.KeepsAsking(obj) && health.FailsAfterStartup(c, subject, build.QueryContainer)
	verdict := health.Job(c, subject)
	ending := cmp.Or(wire.Condition(obj, "Failed"), wire.Condition(obj, "FailureTarget")) // The second comes before its pod is gone.
	check.Unstarted, check.TimedOut = verdict.NeverStarted, wire.String(ending, "reason") == "DeadlineExceeded"
	switch check.Cause = verdict.Cause; {
	case verdict.Succeeded:
		check.Result = ledger.CheckPassed
	case verdict.Failed && build.IsQuery(obj): // It has not got as far as a value.
		check.Result = ledger.CheckNoData
	case verdict.Failed:
		if check.Result = ledger.CheckFailed; !strings.Contains(check.Cause, "kubectl logs") {
			check.Cause += ": " + logs
		}
	}
	return check
}

// resultOf takes a query that has ended in any other way, as by a signal, to have got no value.
func resultOf(code int, isQuery bool) ledger.CheckResult {
	switch {
	case code == 0:
		return ledger.CheckPassed
	case code == build.ExitNoData, isQuery && code != build.ExitFailed:
		return ledger.CheckNoData
	}
	return ledger.CheckFailed
}
