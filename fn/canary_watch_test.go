package fn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/health"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const watchedQuery = `watch: [errors], checks: [{name: errors, interval: 10s, failureLimit: 2, prometheus: {address: "http://p", query: a, max: "1"}}], `

// running returns the key of the one Job that keeps asking, or that asks once, or "".
func (w *trial) running(keepsAsking bool) string {
	w.t.Helper()
	keys := slices.DeleteFunc(w.checks(), func(key string) bool {
		succeeded, failed := health.Finished(w.objects[key])
		return succeeded || failed || build.KeepsAsking(w.objects[key]) != keepsAsking
	})
	if len(keys) > 1 {
		w.t.Fatalf("several Jobs run: %v", keys)
	}
	return strings.Join(keys, "")
}

func (w *trial) watcher() string { return w.running(true) }

// answers sets the readiness of the watch's pod.
func (w *trial) answers(passes bool) *trial {
	w.edit(w.watcher(), fmt.Sprintf("{active: 1, ready: %d}", map[bool]int{true: 1}[passes]), "status")
	return w
}

func (w *trial) wantChecks(want string) *trial {
	w.t.Helper()
	w.wantField(w.status(), want, "status", "canary", "checks")
	return w
}

// promoting takes a canary of one step to where the stable pods start to be replaced.
func promoting(t *testing.T) *trial {
	t.Helper()
	w := newTrial(t, watchedQuery+"steps: [{weight: 20}]", gateway).ship("v2").answers(true).run()
	w.pass(30 * time.Second)
	return w.wantTraffic("v2 v2×4 100%")
}

func TestOneJobWatchesAWholeRelease(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 0, pause: 1m}, {weight: 20, pause: 1m, checks: [errors]}, {weight: 50, pause: 1m}]", gateway)
	if w.setSpec("image: v2, " + w.rest).reconcile().reconcile(); len(w.checks()) > 0 {
		t.Errorf("before a pod is available, these run: %v", w.checks())
	}
	job := w.run().wantChecks("{errors: Running}").watcher()
	w.wait(time.Minute).wantTraffic("v1 v2×1 20%").wantChecks("{errors: Inconclusive}") // A preview needs no data.
	for _, traffic := range []string{"v1 v2×2 50%", "v1 v2×4 100%"} {
		w.answers(true).run().wait(time.Minute).wantTraffic(traffic).wantChecks("{errors: Passed}")
		requireSame(t, []string{job}, w.checks())
	}
	w.wait(time.Minute).want(ready, "Available")
	requireSame(t, []string(nil), w.checks())
}

func TestWatchAbortsWhereverTheCanaryIs(t *testing.T) {
	at := func(steps string) func(*testing.T) *trial {
		return func(t *testing.T) *trial {
			return newTrial(t, watchedQuery+"steps: "+steps, gateway).ship("v2").answers(true).run()
		}
	}
	for name, c := range map[string]struct {
		start func(*testing.T) *trial
		when  string
	}{
		"in a pause":           {at("[{weight: 20, pause: 1h}]"), "at step 1"},
		"at a gate":            {at("[{weight: 20, manual: true}]"), "at step 1"},
		"with all traffic":     {at("[{weight: 20}]"), "during the promotion"},
		"during the promotion": {promoting, "during the promotion"},
		"behind a later edit":  {func(t *testing.T) *trial { w := promoting(t); w.setSpec("image: 'not valid', " + w.rest); return w }, "during the promotion"},
	} {
		t.Run(name, func(t *testing.T) {
			w := c.start(t)
			job := w.watcher()
			w.exit(job, 1)
			w.run().wantChecks("{errors: Failed}").wait(time.Minute).wantTraffic("v1 ×0 0%").wantNoCanary()
			w.ship("v2").want(ready, "CanaryAborted", `check "errors" failed `+c.when)
			requireSame(t, []string{job}, w.checks()) // For its log.
			w.order(ledger.Retry, "2").wantTraffic("v1 v2×1 20%")
			requireSame(t, []string{w.watcher()}, w.checks())
		})
	}
}

func TestPromotionWaitsForAWatchThatHasStoppedPassing(t *testing.T) {
	for outcome, then := range map[string]func(*trial){
		"passes again": func(w *trial) { w.answers(true).run().want(ready, "Available") },
		"has no data":  func(w *trial) { w.wait(10*time.Second).want(ready, "Available") },
		"fails": func(w *trial) {
			w.exit(w.watcher(), 1)
			w.run().wantTraffic("v1 v2×4 0%").want(ready, "CanaryAborted")
		},
	} {
		t.Run(outcome, func(t *testing.T) {
			w := promoting(t).answers(false).run().wait(30 * time.Second).wantTraffic("v2 v2×4 100%")
			w.want(ready, "CanaryProgressing", `waits until check "errors" passes or fails`)
			then(w)
		})
	}
}

func TestWatchWithoutDataHoldsTheStepAndSaysWhy(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 20}, {weight: 50, pause: 1h}]", gateway).ship("v2").answers(false).wait(time.Minute)
	w.exit(w.running(false), 75)
	w.run().wait(time.Hour).wantTraffic("v1 v2×1 20%").want("Stalled", "CanaryNoData")
	w.answers(true).run().wantTraffic("v1 v2×2 50%")
}

func TestPromotionInFullPassesAWatchThatHoldsAllTraffic(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 20}]", gateway).ship("v2").answers(true).run().answers(false).wait(time.Minute).wait(time.Minute)
	w.exit(w.running(false), 75)
	w.run().wait(time.Hour).wantTraffic("v1 v2×4 100%").want("Stalled", "CanaryNoData")
	w.order(ledger.Promote, "2:full").wait(time.Minute).wait(time.Minute).want(ready, "Available")
}

func TestStepTakesNoAnswerFromBeforeItsPause(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 20, pause: 5s, checks: [errors]}]", gateway).ship("v2").answers(true).wait(5 * time.Second)
	w.wantTraffic("v1 v2×1 20%").exit(w.running(false), 0)
	w.run().wantTraffic("v1 v2×4 100%")
}

func TestGateKeepsItsQueriesRunningAndNeedsAFreshPass(t *testing.T) {
	for name, then := range map[string]func(w *trial){
		"it breaks at the gate": func(w *trial) {
			w.exit(w.watcher(), 1)
			w.order(ledger.Promote, "2").wantTraffic("v1 v2×1 0%").want(ready, "CanaryAborted", `"errors" failed at step 1`)
		},
		"it has broken since the last answer": func(w *trial) {
			w.order(ledger.Promote, "2").wait(time.Minute).wantTraffic("v1 v2×1 20%").exit(w.running(false), 1)
			w.run().wantTraffic("v1 v2×1 0%").want(ready, "CanaryAborted")
		},
		"it has no data": func(w *trial) {
			w.answers(false).run().wantChecks("{errors: NoData, smoke: Passed}").order(ledger.Promote, "2").exit(w.running(false), 75)
			w.run().wantTraffic("v1 v2×1 20%").want(ready, "CanaryNoData")
		},
		"it is sound": func(w *trial) {
			w.order(ledger.Promote, "2").exit(w.running(false), 0)
			requireSame(t, []string(nil), w.run().wantTraffic("v1 v2×2 50%").checks())
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTrial(t, bothChecks+", steps: [{weight: 20, checks: [smoke, errors], manual: true}, {weight: 50, pause: 1h}]", gateway).ship("v2")
			w.ends("smoke", 0).ends("errors", 0).answers(true).wait(time.Hour).wantChecks("{errors: Passed, smoke: Passed}").want(ready, "CanaryPaused")
			then(w)
		})
	}
}

func TestWatchedJobRunsAgainUntilItHasFailedTooOften(t *testing.T) {
	w := newTrial(t, "watch: [smoke], checks: [{name: smoke, interval: 1m, failureLimit: 1, job: {command: [x]}}], steps: [{weight: 20, pause: 1h}]", gateway)
	w.ship("v2").ends("smoke", 1).wantChecks("{smoke: Inconclusive}")
	requireSame(t, "", w.wait(59*time.Second).running(false))
	w.wait(time.Second).ends("smoke", 0).wantChecks("{smoke: Passed}").wait(time.Minute).ends("smoke", 1).want(ready, "CanaryAborted", "smoke")
}

func TestStepTakesNoPassThatItsWatchHasTakenBack(t *testing.T) {
	w := newTrial(t, "watch: [errors], "+bothChecks+", steps: [{weight: 20, checks: [smoke]}, {weight: 50, pause: 1h}]", gateway).ship("v2")
	w.answers(true).run().answers(false).run().ends("smoke", 0).wantTraffic("v1 v2×1 20%")
	w.answers(true).run().wantTraffic("v1 v2×2 50%")
}

const watchedJob = "watch: [smoke], checks: [{name: smoke, interval: 10s, failureLimit: 2, job: {command: [x]}}], "

// ownRun returns the key of the unfinished Job that a step has started beside the watch, or "".
func (w *trial) ownRun() string {
	return strings.Join(slices.DeleteFunc(w.checks(), func(key string) bool {
		return ledger.IsWatch(wire.Annotation(w.objects[key], ledger.AnnotationAttempt)) || wire.Has(w.objects[key], "status")
	}), "")
}

func TestPassOfAWatchedJobDoesNotOutlastARunThatHangs(t *testing.T) {
	w := newTrial(t, watchedJob+"steps: [{weight: 20, pause: 5m}, {weight: 50, pause: 1h}]", gateway).ship("v2").ends("smoke", 0)
	w.wait(10 * time.Second).wantChecks("{smoke: Passed}").wait(5 * time.Minute).wantTraffic("v1 v2×1 20%").wantChecks("{smoke: Running}")
	w.ends("smoke", 0).wantTraffic("v1 v2×2 50%")
}

func TestFailureLimitCoversAStepsOwnRunOfAWatchedJob(t *testing.T) {
	w := newTrial(t, watchedJob+"steps: [{weight: 20}, {weight: 50, pause: 1h}]", gateway).ship("v2").ends("smoke", 1)
	w.exit(w.wait(20*time.Second).ownRun(), 1)
	w.run().wantTraffic("v1 v2×1 20%").wantChecks("{smoke: Inconclusive}")
	w.ends("smoke", 1).wantTraffic("v1 v2×1 0%").want(ready, "CanaryAborted", "smoke")

	w = newTrial(t, watchedJob+"steps: [{weight: 20, manual: true}, {weight: 50, pause: 1h}]", gateway).ship("v2").ends("smoke", 0)
	w.exit(w.order(ledger.Promote, "2").ownRun(), 1)
	w.exit(w.run().wantTraffic("v1 v2×1 20%").wait(10*time.Second).ownRun(), 0)
	w.run().wantTraffic("v1 v2×2 50%")
}

// breaches has the watch's pod say that it has had data, and does not pass.
func (w *trial) breaches() *trial {
	w.answers(false).has(`kind: Pod, metadata: {name: p}, status: {phase: Running, containerStatuses: [{name: check, started: true, state: {running: {}}}]}`)
	return w
}

func TestPreviewGetsNoTrafficWhileAWatchFails(t *testing.T) {
	const steps, preview = "steps: [{weight: 0, manual: true}, {weight: 20, pause: 1h}]", "v1 v2×1 0%"
	for name, then := range map[string]func(*trial){
		"it passes":            func(w *trial) { w.answers(true).run() },
		"it has lost its data": func(w *trial) { w.wait(40 * time.Second) },
		"promote --full":       func(w *trial) { w.order(ledger.Promote, "2:full") },
	} {
		for _, routes := range []string{gateway, ""} {
			t.Run(name, func(t *testing.T) {
				w := newTrial(t, watchedQuery+steps, routes).ship("v2").answers(false).wait(time.Hour).breaches().run().order(ledger.Promote, "2")
				hasTraffic := func() bool {
					return w.image("workload") == "v2" || wire.Int(w.status(), "status", "canary", "share") > 0
				}
				w.wantTraffic(preview).want(ready, "CanaryProgressing", `no more traffic until check "errors" passes`)
				requireSame(t, false, hasTraffic())
				then(w)
				requireSame(t, true, hasTraffic())
			})
		}
	}
	w := newTrial(t, watchedJob+steps, gateway).ship("v2").ends("smoke", 1).order(ledger.Promote, "2").wait(5 * time.Minute).wantTraffic(preview)
	w.ends("smoke", 0).wantTraffic("v1 v2×1 20%")
}

func TestWeightDoesNotRiseIfAWatchFailsWhileMorePodsStart(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 20}, {weight: 50, pause: 1h}]", gateway).ship("v2")
	w.answers(true).reconcile()
	w.answers(false).run().wantTraffic("v1 v2×2 20%").want(ready, "CanaryProgressing", `until check "errors" passes`)
	w.answers(true).run().wantTraffic("v1 v2×2 50%")
}

func TestWatchThatCannotStartSaysSo(t *testing.T) {
	for step, reason := range map[string]string{"{weight: 20, pause: 1h}": "CanaryProgressing", "{weight: 0, manual: true}": "CanaryPaused"} {
		w := newTrial(t, watchedQuery+"steps: ["+step+"]", gateway).ship("v2")
		w.edit(w.watcher(), "{active: 1}", "status").has(`kind: Pod, metadata: {name: p}, status: {phase: Pending,
			containerStatuses: [{name: check, image: fn, state: {waiting: {reason: ImagePullBackOff}}}]}`)
		w.wait(time.Minute).want(ready, reason, `check "errors" is not watching`)
		requireSame(t, reason != "CanaryPaused", w.wait(10*time.Minute).isStalled())
	}
}

func TestWatchOutlivesItsJobAndEndsWithTheCanarysPods(t *testing.T) {
	w := newTrial(t, watchedQuery+"steps: [{weight: 20, pause: 1h}]", gateway).ship("v2").answers(true).run()
	delete(w.objects, w.watcher())
	w.run().wantChecks("{errors: Inconclusive}").exit(w.watcher(), 137)
	w.run().wantChecks("{errors: NoData}").wait(10 * time.Second).answers(true).run().wantChecks("{errors: Passed}")

	w.exit(w.watcher(), 1) // The gateway has answered 503.
	delete(w.objects, "canary")
	w.run().answers(true).run().wantTraffic("v1 v2×1 20%").wantChecks("{errors: Passed}")
	requireSame(t, []string(nil), w.order(ledger.Promote, "2:full").wantTraffic("v1 v2×4 100%").checks())
}

func TestCheckEndsBesideAnInjectedProxy(t *testing.T) {
	for _, c := range []struct {
		check, container string
		code             int
		traffic, reason  string
	}{
		{"smoke", "app", 0, "v1 v2×2 50%", "CanaryPaused"}, {"smoke", "app", 3, "v1 v2×1 0%", "CanaryAborted"},
		{"errors", "check", 0, "v1 v2×2 50%", "CanaryPaused"}, {"errors", "check", 1, "v1 v2×1 0%", "CanaryAborted"},
		{"errors", "check", 75, "v1 v2×1 20%", "CanaryNoData"},
	} {
		w := newTrial(t, bothChecks+", steps: [{weight: 20, checks: ["+c.check+"]}, {weight: 50, manual: true}]", gateway).ship("v2")
		w.edit(w.check(c.check), "{active: 1}", "status").has(fmt.Sprintf(`kind: Pod, metadata: {name: p}, status: {phase: Running,
			containerStatuses: [{name: a-proxy, state: {running: {}}}, {name: %s, state: {terminated: {exitCode: %d}}}]}`, c.container, c.code))
		w.run().wantTraffic(c.traffic).want(ready, c.reason)
	}
}

func TestQueryPodRunsAnywhere(t *testing.T) {
	const check = `checks: [{name: errors, prometheus: {address: "http://p", query: a, max: "1", pod: {annotations: {linkerd.io/inject: disabled}}}}]`
	w := newTrial(t, check+", watch: [errors], steps: [{weight: 20, checks: [errors]}]",
		gateway+", pod: {imagePullSecrets: [{name: a}]}, serviceAccount: {create: true, imagePullSecrets: [{name: b}, {name: a}]}")
	w.setInput(checkInput + ", checkImagePullSecrets: [{name: platform}]")
	requireSame(t, 2, len(w.ship("v2").checks()))
	for _, key := range w.checks() {
		pod := wire.Object(w.objects[key], "spec", "template")
		w.wantField(pod, "{linkerd.io/inject: disabled}", "metadata", "annotations")
		w.wantField(pod, "[{name: a}, {name: b}, {name: platform}]", "spec", "imagePullSecrets")
		w.wantField(pod, "{runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}", "spec", "securityContext")
	}
}
