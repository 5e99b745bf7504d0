package fn_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	gateway     = ", routes: [{gateway: {name: edge}}]"
	checkInput  = "checkImage: fn, onRefusal: Hold, status: [{from: canary, to: status.canary}]"
	bothChecks  = `checks: [{name: smoke, job: {command: [./smoke]}}, {name: errors, prometheus: {address: "http://prom:9090", query: "a$(B)", max: "0.01"}}]`
	gatedCanary = "steps: [{weight: 20, manual: true}, {weight: 50, manual: true}]"
)

// A trial is an App of four pods that runs the image v1, and has a canary in its spec.
type trial struct {
	*world

	// rest is the spec without its image.
	rest string
}

func newTrial(t tb, canary, more string) *trial {
	t.Helper()
	rest := "port: 80, rollout: {canary: {" + canary + "}}" + more
	if !strings.Contains(more, "autoscaling") && !strings.Contains(more, "replicas") {
		rest += ", replicas: 4"
	}
	return &trial{newWorld(t, "image: v1, "+rest).withCRDs().setInput(checkInput).settle().calm(), rest}
}

// ship sets the image, and goes on until the canary waits for more than its pods.
func (w *trial) ship(image string) *trial {
	w.setSpec("image: " + image + ", " + w.rest)
	return w.run()
}

// rewrite edits the spec that the next ship sends.
func (w *trial) rewrite(old, next string) *trial {
	w.rest = strings.Replace(w.rest, old, next, 1)
	return w
}

// run lets every controller succeed, apart from those of the checks.
func (w *trial) run() *trial {
	for range 6 {
		w.reconcile()
		before := maps.Clone(w.objects)
		w.succeed()
		for _, key := range w.checks() {
			w.objects[key] = before[key]
		}
	}
	w.reconcile()
	return w
}

func (w *trial) wait(d time.Duration) *trial {
	w.now = w.now.Add(d)
	return w.run()
}

func (w *trial) order(verb ledger.Verb, value string) *trial {
	w.command(verb, value)
	return w.run()
}

func (w *world) checks() (keys []string) {
	for _, key := range w.keys("Job") {
		if strings.HasPrefix(key, "canary-check-") {
			keys = append(keys, key)
		}
	}
	return keys
}

func (w *trial) check(name string) string {
	w.t.Helper()
	for _, key := range w.checks() {
		if strings.HasPrefix(key, "canary-check-"+name) && !wire.Has(w.objects[key], "status") {
			return key
		}
	}
	w.t.Fatalf("the check %s does not run: %v", name, w.keys(""))
	return ""
}

// exit ends a check's Job as the Job controller does.
func (w *world) exit(key string, code int) {
	condition := `type: Complete`
	if code != 0 {
		condition = `type: Failed, reason: BackoffLimitExceeded, message: "Job has reached the specified backoff limit"`
	}
	if code == 75 || code == 1 && strings.Contains(key, "errors") {
		condition = fmt.Sprintf(`type: Failed, reason: PodFailurePolicy,
			message: "Container check for pod team-a/x failed with exit code %d matching FailJob rule at index 1"`, code)
	}
	w.edit(key, fmt.Sprintf(`{conditions: [{%s, status: "True", lastTransitionTime: %q}]}`, condition, w.now.Format(time.RFC3339)), "status")
}

func (w *trial) ends(name string, code int) *trial {
	w.t.Helper()
	w.exit(w.check(name), code)
	return w.run()
}

// traffic is the stable image, the canary's image and size, and the route's weight.
func (w *world) traffic() string {
	return fmt.Sprintf("%s %s×%d %d%%", w.image("workload"), w.image("canary"), wire.Int(w.objects["canary"], "spec", "replicas"), w.weight())
}

// weight reads the rule itself, and not our note of it.
func (w *world) weight() int64 {
	if rules := wire.List(w.objects["httproute"], "spec", "rules"); len(rules) > 0 {
		return wire.Int(wire.Find(wire.List(rules[0].GetStructValue(), "backendRefs"), "name", "web-canary"), "weight")
	}
	return 0
}

func (w *trial) wantTraffic(want string) *trial {
	w.t.Helper()
	if got := w.traffic(); got != want {
		w.t.Fatalf("traffic is %q, want %q: %v", got, want, wire.Condition(w.xr, ready))
	}
	return w
}

func (w *trial) wantNoCanary() {
	w.t.Helper()
	for key := range w.objects {
		if strings.HasPrefix(key, "canary") && !strings.HasPrefix(key, "canary-check") {
			w.t.Errorf("%s is still there", key)
		}
	}
	if split := live.SplitOf(w.objects["httproute"]); split != (ledger.Split{}) || wire.Has(w.status(), "status", "canary") {
		w.t.Errorf("the route has the split %v, and the status is %v", split, w.status())
	}
}

func TestCanaryFromFirstStepToPromotion(t *testing.T) {
	w := newTrial(t, `header: {name: X-Canary, value: "yes"}, `+bothChecks+`,
		steps: [{weight: 0, checks: [smoke]}, {weight: 10, pause: 5m, checks: [errors]}, {weight: 50, manual: true}]`, gateway+", processes: [{name: worker}]")
	w.wantNoCanary()
	stable, route := w.template(), wire.Get(w.objects["httproute"], "spec")

	w.ship("v2").wantTraffic("v1 v2×1 0%").want(ready, "CanaryProgressing", "step 1 of 3")
	w.wantField(w.objects["canary"], "{workload.fn.crossplane.io/canary-of: web}", "spec", "template", "metadata", "labels")
	w.wantField(w.objects["httproute"], `[
		{matches: [{path: {type: PathPrefix, value: /}}], backendRefs: [{name: web, port: 80}]},
		{matches: [{path: {type: PathPrefix, value: /}, headers: [{type: Exact, name: X-Canary, value: "yes"}]}], backendRefs: [{name: web-canary, port: 80}]}]`,
		"spec", "rules")
	smoke := wire.List(w.objects[w.check("smoke")], "spec", "template", "spec", "containers")[0].GetStructValue()
	w.wantField(smoke, `[{name: CANARY_URL, value: "http://web-canary.team-a.svc:80"}]`, "env")

	w.ends("smoke", 0).wantTraffic("v1 v2×1 10%")
	if w.wait(5*time.Minute - time.Second); len(w.checks()) > 0 || w.ttl() > 2*time.Second {
		t.Fatalf("a second before the pause ends, the checks are %v and the next call is in %v", w.checks(), w.ttl())
	}
	w.wait(time.Second).wantField(w.status(),
		`{release: 2, step: 2, steps: 3, weight: 10, share: 10, state: Checking, checks: {errors: Running}, summary: "2/3,10%"}`, "status", "canary")
	query := wire.List(w.objects[w.check("errors")], "spec", "template", "spec", "containers")[0].GetStructValue()
	w.wantField(query, `[{name: CHECK_ADDRESS, value: "http://prom:9090"}, {name: CHECK_QUERY, value: "a$$(B)"}, {name: CHECK_MAX, value: "0.01"}]`, "env")

	w.ends("errors", 0).wait(time.Hour).wantTraffic("v1 v2×2 50%").want(ready, "CanaryPaused", "kubectl app promote").want("Stalled", "NotStalled")
	w.order(ledger.Promote, "2:3").wantTraffic("v1 v2×4 100%")
	requireSame(t, stable, w.template())
	requireSame(t, "v1", w.image("process-worker"))

	w.now = w.now.Add(30 * time.Second)
	w.reconcile().reconcile().want(ready, "RollingOut")
	w.wantTraffic("v2 v2×4 100%").run().wantTraffic("v2 v2×4 0%").want(ready, "Available")
	w.wait(29 * time.Second).wantTraffic("v2 v2×4 0%").wait(time.Second).wantNoCanary()
	requireSame(t, "v2", w.image("process-worker"))
	requireSame(t, route, wire.Get(w.objects["httproute"], "spec"))
}

func TestCanaryByReplicas(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 0, manual: true}, {weight: 10, manual: true}, {weight: 100, manual: true}]", ", monitoring: {}")
	w.want(warningFree, "CanaryLimited", "cannot reach the weight 100")
	selected := func() bool {
		return wire.Has(w.objects["canary"], "spec", "template", "metadata", "labels", "workload.fn.crossplane.io/name")
	}
	if w.ship("v2").wantTraffic("v1 v2×1 0%"); selected() || w.objects["canary-monitor"] == nil {
		t.Errorf("at weight 0 the canary must be apart, with a monitor of its own: %v", w.keys(""))
	}
	if w.order(ledger.Promote, "2@a").wantTraffic("v1 v2×1 0%"); !selected() || w.objects["canary-monitor"] != nil {
		t.Errorf("at weight 10 the stable Service and monitor must select the canary: %v", w.keys(""))
	}
	w.wantField(w.status(), "20", "status", "canary", "share")
	w.order(ledger.Promote, "2@b").wantTraffic("v1 v2×4 0%").wantField(w.status(), "50", "status", "canary", "share")
	w.order(ledger.Promote, "2@c").wantTraffic("v2 ×0 0%").want(ready, "Available")
	w.wantNoCanary()
}

func TestWhatStartsNoCanary(t *testing.T) {
	for name, change := range map[string]func(w *trial){
		"zero replicas": func(w *trial) { w.rest = strings.Replace(w.rest, "replicas: 4", "replicas: 0", 1); w.ship("v2") },
		"stable stays down": func(w *trial) {
			w.edit("workload", "0", "status", "availableReplicas").reconcile().pass(11 * time.Minute)
			w.setSpec("image: v2, " + w.rest).reconcile()
		},
		"only a process changes": func(w *trial) {
			w.rest += ", processes: [{name: worker}]"
			w.setSpec("image: v1, " + w.rest).reconcile()
		},
		"no steps":            func(w *trial) { w.setSpec("image: v2, port: 80, rollout: {canary: {steps: []}}").reconcile() },
		"promoted beforehand": func(w *trial) { w.setSpec("image: v2, "+w.rest).command(ledger.Promote, "2:full").reconcile() },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTrial(t, gatedCanary, gateway)
			if change(w); w.ledger().Running != 2 {
				t.Errorf("release %d runs", w.ledger().Running)
			}
			w.wantNoCanary()
		})
	}
}

func TestSwitchingCanariesOnAndOffRestartsNothing(t *testing.T) {
	const plain = "image: v1, port: 80, replicas: 4" + gateway
	w := newWorld(t, plain).withCRDs().settle()
	before := specs(w)
	requireSame(t, before, specs(w.setSpec(plain+", rollout: {canary: {"+gatedCanary+"}}").reconcile().want(ready, "Available").calm()))
	requireSame(t, before, specs(w.setSpec(plain).calm().want(ready, "Available")))

	both := &trial{w, "port: 80, replicas: 4, rollout: {canary: {" + gatedCanary + "}}" + gateway}
	both.ship("v2").wantTraffic("v1 v2×1 20%")
	both.rest = "port: 80, replicas: 4" + gateway
	both.ship("v2").wantTraffic("v1 v2×1 0%").wait(30 * time.Second).wantTraffic("v2 ×0 0%").wantNoCanary()
	if w.want(ready, "Available"); w.ledger() != nil {
		t.Errorf("the ledger stays: %v", w.ledger())
	}
}

func TestAbortedCanaryStaysOutUntilRetried(t *testing.T) {
	crashing := `apiVersion: v1, kind: Pod, metadata: {name: p, labels: {workload.fn.crossplane.io/canary-of: web}}, spec: {containers: [{name: app, image: v2}]},
		status: {containerStatuses: [{name: app, restartCount: 2, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 3}}}]}`
	for cause, fail := range map[string]func(w *trial){
		`check "smoke" failed at step 1`:  func(w *trial) { w.exit(w.check("smoke"), 1) },
		`check "errors" failed at step 1`: func(w *trial) { w.exit(w.check("errors"), 1) },
		"the abort command":               func(w *trial) { w.command(ledger.Abort, "2") },
		"missed its progress deadline": func(w *trial) {
			w.edit("canary", "0", "status", "availableReplicas").edit("canary", `[{type: Progressing, reason: ProgressDeadlineExceeded}]`, "status", "conditions")
		},
		`Deployment web-canary: container "app"`: func(w *trial) {
			w.others = append(w.others, parse(w.t, crashing))
			w.edit("canary", "0", "status", "availableReplicas")
		},
	} {
		t.Run(cause, func(t *testing.T) {
			w := newTrial(t, bothChecks+", steps: [{weight: 20, checks: [smoke, errors]}]", gateway)
			before := wire.Get(w.objects["workload"], "spec")
			fail(w.ship("v2"))
			w.reconcile().want(ready, "CanaryAborted", cause).want("Stalled", "CanaryAborted")
			w.wantTraffic("v1 v2×1 0%").run().wait(30 * time.Second).wait(time.Hour).wantNoCanary()
			w.want(ready, "CanaryAborted", cause)
			requireSame(t, before, wire.Get(w.objects["workload"], "spec"))
			if kept := len(w.checks()) == 1; kept != strings.HasPrefix(cause, "check") {
				t.Errorf("only a failed check's Job is to stay, and these do: %v", w.checks())
			}

			w.order(ledger.Retry, "2").wantTraffic("v1 v2×1 20%").ends("smoke", 0).ends("errors", 0).wait(time.Minute).wait(time.Minute)
			w.wantTraffic("v2 ×0 0%").want(ready, "Available")
			requireSame(t, []string(nil), w.checks())
		})
	}
}

func TestNoDataNeitherPromotesNorAborts(t *testing.T) {
	w := newTrial(t, bothChecks+", steps: [{weight: 20, checks: [smoke, errors]}]", gateway).ship("v2").ends("smoke", 0)
	for _, code := range []int{75, 137, 75} {
		w.ends("errors", code).order(ledger.Promote, "2").want(ready, "CanaryNoData", `check "errors" has no data`).want("Stalled", "NotStalled")
		w.wait(2*time.Minute).wantTraffic("v1 v2×1 20%").want(ready, "CanaryNoData")
	}
	w.wait(10*time.Minute).want("Stalled", "CanaryNoData")
	if len(w.checks()) != 1 {
		t.Errorf("a check that has passed runs again, or old Jobs stay: %v", w.checks())
	}
	w.ends("errors", 0).wantTraffic("v1 v2×4 100%")
}

func TestPromoteCommand(t *testing.T) {
	const steps = bothChecks + ", steps: [{weight: 20, pause: 1h, checks: [smoke], manual: true}, {weight: 50, pause: 1h}, {weight: 70, checks: [errors]}]"
	w := newTrial(t, steps, gateway).ship("v2")
	w.order(ledger.Promote, "1").order(ledger.Promote, "2:2").wantField(w.status(), "Pausing", "status", "canary", "state")
	w.order(ledger.Promote, "2:1").wantTraffic("v1 v2×1 20%").ends("smoke", 0).wantTraffic("v1 v2×2 50%")
	w.order(ledger.Promote, "2:full").wantTraffic("v1 v2×4 100%").wait(30 * time.Second).wantTraffic("v2 v2×4 0%")
}

func TestAbortDuringPromotionRollsBack(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20}]", gateway).ship("v2")
	w.now = w.now.Add(time.Minute)
	w.reconcile()
	w.wantTraffic("v2 v2×4 100%").command(ledger.Abort, "2").reconcile().want(ready, "CanaryAborted")
	w.wantTraffic("v1 v2×4 0%").run().wait(time.Minute).wantNoCanary()
}

func TestNewSpecDrainsTheCanaryFirst(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway).ship("v2").order(ledger.Promote, "2").wantTraffic("v1 v2×2 50%")
	w.ship("v3").wantTraffic("v1 v2×2 0%").wait(30*time.Second).wantTraffic("v1 v3×1 20%").want(ready, "CanaryPaused", "release 3", "step 1 of 2")

	stable := w.template()
	w.ship("v1").wantTraffic("v1 v3×1 0%").want(ready, "CanaryProgressing")
	w.wait(30 * time.Second).wantNoCanary()
	w.want(ready, "Available")
	requireSame(t, stable, w.template())
}

func TestCanaryWaitsForItsGateway(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20}, {weight: 50, manual: true}]", gateway)
	w.gatewayIsSilent = true
	report := func() { w.accept("httproute") }
	report()
	w.ship("v2").wait(time.Hour).wantBackends(idleBackends).want("Stalled", "WaitingForObject", "gateway")
	report()
	w.run().wait(time.Hour).wantTraffic("v1 v2×1 20%").want("Stalled", "WaitingForObject", "gateway")
	report()
	w.run().wantTraffic("v1 v2×2 50%")
	report()
	w.order(ledger.Abort, "2").wait(5 * time.Minute).wait(time.Minute).wantTraffic("v1 v2×2 0%")
	report()
	w.run().wait(29 * time.Second).wantTraffic("v1 v2×2 0%").wait(time.Second).wantNoCanary()
}

func TestLostCanaryObjectsRestartTheStep(t *testing.T) {
	for _, key := range []string{"canary", "canary-service"} {
		w := newTrial(t, bothChecks+", steps: [{weight: 20, pause: 1m, checks: [smoke]}]", gateway).ship("v2").wait(time.Minute)
		w.exit(w.check("smoke"), 1) // It could not reach the canary.
		delete(w.objects, key)
		w.reconcile()
		w.wantTraffic("v1 v2×1 0%").run().wantTraffic("v1 v2×1 20%").wantField(w.status(), "Pausing", "status", "canary", "state")
		w.wait(time.Minute).ends("smoke", 0).wantTraffic("v1 v2×4 100%")
	}
}

func TestRefusedEditFreezesTheCanary(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20, pause: 1m}, {weight: 50, manual: true}]", gateway+", config: [{name: c, data: {A: a}}]").ship("v2")
	w.ship("'not valid'").wait(time.Hour).wantTraffic("v1 v2×1 20%").want(ready, "InvalidSpec")
	delete(w.objects, "canary")
	w.run().wantTraffic("v1 v2×1 0%")
	w.ship("v2").wantTraffic("v1 v2×1 20%").wait(time.Minute).wantTraffic("v1 v2×2 50%")
	w.ship("'not valid'").order(ledger.Abort, "2").wait(time.Minute).wantNoCanary()
}

func TestCanaryFollowsScaling(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway).ship("v2")
	scale := func(from, to int) *trial {
		w.rest = strings.Replace(w.rest, fmt.Sprint("replicas: ", from), fmt.Sprint("replicas: ", to), 1)
		return w.ship("v2")
	}
	scale(4, 20).wantTraffic("v1 v2×4 20%").wantField(w.objects["workload"], "20", "spec", "replicas")
	scale(20, 0).wait(time.Hour).wantTraffic("v1 v2×0 0%").want(ready, "CanaryPaused", "scaled up")
	scale(0, 4).wantTraffic("v1 v2×1 20%").want(ready, "CanaryPaused", "step 1")
}

func TestCanaryHoldsTheAutoscaler(t *testing.T) {
	const scaling = ", autoscaling: {minReplicas: 2, maxReplicas: 10, cpuPercent: 50}"
	for more, target := range map[string]int64{gateway: 50, "": 69} {
		w := newTrial(t, gatedCanary, scaling+more)
		before := wire.Get(w.objects["autoscaler"], "spec")
		w.edit("workload", "4", "spec", "replicas").succeed()
		w.ship("v2").wantField(w.objects["autoscaler"], "4", "spec", "minReplicas")
		requireSame(t, target, wire.Int(wire.List(w.objects["autoscaler"], "spec", "metrics")[0].GetStructValue(), "resource", "target", "averageUtilization"))
		w.order(ledger.Abort, "2").wait(time.Minute)
		requireSame(t, before, wire.Get(w.objects["autoscaler"], "spec"))
	}
}

func TestJobsAndConfigComeBeforeTheCanary(t *testing.T) {
	config := func(value string) string {
		return fmt.Sprintf(", config: [{name: c, data: {A: %s}}], jobs: [{name: migrate}], networkPolicy: {egress: []}", value)
	}
	w := newTrial(t, gatedCanary, gateway+config("old"))
	w.rest = strings.Replace(w.rest, config("old"), config("new"), 1)
	w.setSpec("image: v1, "+w.rest).reconcile().reconcile().reconcile().want(ready, "JobRunning")
	w.wantNoCanary()
	if w.succeed().reconcile(); w.objects["canary"] != nil || w.objects["canary-network-policy"] == nil {
		t.Errorf("the network policy must come before the pods: %v", w.keys(""))
	}
	w.run().wantTraffic("v1 v1×1 20%").requireReferencesResolve()

	w.order(ledger.Abort, "2").wait(30 * time.Second).wantNoCanary()
	requireSame(t, 2, len(w.keys("ConfigMap"))) // The canary's pods are still stopping.
	requireSame(t, 1, len(w.wait(time.Minute).keys("ConfigMap")))
}

func TestCanaryOfAMovedPort(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway)
	w.rest = strings.Replace(w.rest, "port: 80", "port: 81", 1)
	rule := wire.List(w.ship("v2").objects["httproute"], "spec", "rules")[0].GetStructValue()
	w.wantField(rule, "[{name: web, port: 80, weight: 80}, {name: web-canary, port: 81, weight: 20}]", "backendRefs")
}

func TestCanaryWhoseLedgerWasNotStoredIsTakenOut(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway)
	before := maps.Clone(w.objects)
	delete(w.ship("v2").objects, w.ledgerKey())
	for key, obj := range before {
		if key == "workload" || isLedger(key) {
			w.objects[key] = obj
		}
	}
	w.ship("v3").wantTraffic("v1 v2×1 0%").wait(30 * time.Second).wantTraffic("v1 v3×1 20%")
}

func TestCanaryRefusals(t *testing.T) {
	const steps = "steps: [{weight: 50}]"
	query := func(fields string) string {
		return steps + ", checks: [{name: q, prometheus: {query: up, " + fields + "}}]"
	}
	for _, c := range []struct{ canary, more, input, reason, mention string }{
		{"steps: [{weight: 50}, {weight: 10}]", "", "", "InvalidSpec", "steps[1].weight"},
		{"steps: [{weight: 5, pause: '30'}]", "", "", "InvalidSpec", "such as 90s"},
		{"steps: [{weight: 5, checks: [nope]}]", "", "", "InvalidSpec", "no such check"},
		{steps + ", checks: [{name: a, job: {}}]", "", "", "InvalidSpec", "start the App itself"},
		{steps + `, header: {name: "a b", value: "x\ny"}`, "", "", "InvalidSpec", "header.value"},
		{query("address: 'http://p'"), "", "", "InvalidSpec", "could not fail"},
		{query("address: 'http://u:hunter2@p', max: '1'"), "", "", "InvalidSpec", "secretName"},
		{query("address: 'http://p', max: '1'"), "", "", "InvalidSpec", "checkImage"},
		{steps, ", workload: StatefulSet", "", "InvalidSpec", "rollout.canary"},
		{steps, ", pod: {hostNetwork: true}", "", "InvalidSpec", "side by side"},
		{steps, ", processes: [{name: canary}]", "", "InvalidSpec", "Deployment web-canary"},
		{steps, ", replicas: 4", "policy: {maxReplicas: 7}", "PolicyViolation", "4 pods beside 4"},
		{
			query("address: 'http://p.evil', max: '1'"), "", "checkImage: fn, policy: {allowedCheckAddresses: ['http://p']}",
			"PolicyViolation", "allowedCheckAddresses",
		},
		{steps + ", checks: [{name: a, job: {image: other.io/a}}]", "", "policy: {allowedRegistries: [docker.io]}", "PolicyViolation", "other.io"},
	} {
		w := newWorld(t, "image: a, port: 80, rollout: {canary: {"+c.canary+"}}"+c.more).setInput(c.input).reconcile().want(ready, c.reason, c.mention)
		if strings.Contains(w.fatal(), "hunter2") {
			t.Errorf("the message has the password: %s", w.fatal())
		}
	}

	w := newTrial(t, gatedCanary, gateway)
	w.others = append(w.others, parse(t, "apiVersion: apps/v1, kind: Deployment, metadata: {name: web-canary}"))
	w.run().want(ready, "Available")
	w.ship("v2").wantTraffic("v1 ×0 0%").want(ready, "NameConflict", "web-canary")
}

func TestCanaryThatAddsAGatewayKeepsWithinThePolicy(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 80, manual: true}]", "")
	w.setInput(checkInput + ", policy: {maxReplicas: 8}")
	w.rest += gateway
	w.ship("v2").wantTraffic("v1 v2×4 0%")
}

func TestCanaryPodsSpreadAmongThemselves(t *testing.T) {
	const spread = `, pod: {labels: {team: a}, topologySpreadConstraints: [
		{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {workload.fn.crossplane.io/name: web}}},
		{maxSkew: 1, topologyKey: host, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {team: a}}}]}`
	w := newTrial(t, gatedCanary, gateway+spread).ship("v2")
	var selectors []*structpb.Value
	for _, constraint := range wire.List(w.objects["canary"], "spec", "template", "spec", "topologySpreadConstraints") {
		selectors = append(selectors, wire.Get(constraint.GetStructValue(), "labelSelector", "matchLabels"))
	}
	w.wantField(wire.With(nil, wire.ListOf(selectors), "all"), "[{workload.fn.crossplane.io/canary-of: web}, {team: a}]", "all")
}

func TestCanaryThatRemovesItsGatewayKeepsWithinThePolicy(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20, manual: true}]", gateway)
	w.setInput(checkInput + ", policy: {maxReplicas: 8}")
	w.rewrite(gateway, "").rewrite("replicas: 4", "replicas: 6").ship("v2").wantTraffic("v1 v2×2 0%")
	w.order(ledger.Promote, "2").wantTraffic("v2 ×0 0%").want(ready, "Available")
}

func TestCanaryStaysOutOfAServiceThatCannotReachIt(t *testing.T) {
	const named = "ports: [{name: http, containerPort: 80}], service: {ports: [{port: 80, targetPort: http}]}"
	for name, c := range map[string]struct{ before, after, cause string }{
		"a moved port":   {"port: 80", "port: 81", "Service web sends to the port 80"},
		"a renamed port": {named, strings.ReplaceAll(named, "http", "web"), "Service web sends to the port http"},
		"a changed label": {
			"port: 80, pod: {labels: {v: a}}, service: {selector: {v: a}}", "port: 80, pod: {labels: {v: b}}, service: {selector: {v: b}}",
			"Service web selects by a label",
		},
		"a named port that moves": {named, strings.Replace(named, "containerPort: 80", "containerPort: 81", 1), ""},
		"a port that gets a name": {"port: 80", named, ""},
		"a removed port":          {"ports: [{name: a, containerPort: 80}, {name: b, containerPort: 81}]", "ports: [{name: a, containerPort: 80}]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			const rest = ", replicas: 4, rollout: {canary: {steps: [{weight: 20, pause: 1m}]}}"
			w := &trial{newWorld(t, "image: v1, "+c.before+rest).setInput(checkInput).settle().calm(), c.after + rest}
			if w.ship("v2"); c.cause == "" {
				w.wantField(w.status(), "20", "status", "canary", "share")
				return
			}
			w.wait(time.Hour).wantTraffic("v1 v2×1 0%").want("Stalled", "WaitingForObject", c.cause, "promote --full")
			w.wantField(w.objects["canary"], "{workload.fn.crossplane.io/canary-of: web}", "spec", "template", "metadata", "labels")
			w.wantField(w.status(), "0", "status", "canary", "share")
			w.order(ledger.Promote, "2:full").wantTraffic("v2 ×0 0%").want(ready, "Available")
		})
	}
}

func TestCanaryShrinksWithAutoscaledPods(t *testing.T) {
	for _, c := range []struct{ more, want string }{
		{", autoscaling: {maxReplicas: 20}", "v1 v2×1 0%"},
		{", autoscaling: {maxReplicas: 20}" + gateway, "v1 v2×4 20%"}, // Its own autoscaler decides.
		{", autoscaling: {external: true}", "v1 v2×1 0%"},
		{", autoscaling: {external: true}" + gateway, "v1 v2×4 20%"}, // The stable pods shrink because traffic has moved to it.
	} {
		w := newTrial(t, gatedCanary, c.more)
		w.edit("workload", "20", "spec", "replicas").succeed()
		w.ship("v2").rewrite("maxReplicas: 20", "maxReplicas: 4").ship("v2").edit("workload", "4", "spec", "replicas").succeed()
		w.run().wantTraffic(c.want).wantField(w.status(), "20", "status", "canary", "share")
		if w.objects["canary-autoscaler"] != nil {
			w.wantObject("canary-autoscaler", "1", "spec", "minReplicas")
		}
	}
}

func TestFullPromotionPassesABrokenGateway(t *testing.T) {
	for _, accepted := range []string{`status: "False", observedGeneration: 99`, `status: "True", observedGeneration: 1`} {
		w := newTrial(t, gatedCanary, gateway)
		w.gatewayIsSilent = true
		w.edit("httproute", "{parents: [{conditions: [{type: Accepted, "+accepted+"}]}]}", "status")
		w.rewrite("edge", "repaired").ship("v2").wait(time.Hour).wantTraffic("v1 v2×1 0%").want("Stalled", "WaitingForObject", "promote --full")
		w.order(ledger.Promote, "2:full").wait(time.Hour).wait(time.Minute)
		requireSame(t, "v2", w.image("workload"))
		w.wantField(w.objects["httproute"], "[{name: repaired}]", "spec", "parentRefs")
	}
}

func TestPromoteAfterTheLastStepSaysSo(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20}]", gateway).ship("v2").wantTraffic("v1 v2×4 100%")
	if results := fmt.Sprint(w.command(ledger.Promote, "2:1").reconcile().response.GetResults()); !strings.Contains(results, "past its steps") {
		t.Errorf("the events are %s", results)
	}
}

func TestGateWithoutCommandsIsWarnedOf(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway)
	w.want(warningFree, "NoWarnings").setInput("allowCommands: false").reconcile().want(warningFree, "CanaryLimited", "allowCommands")
}

func TestQuerySaysItsResultOnce(t *testing.T) {
	for _, c := range []struct {
		code               int
		said, reason, want string
	}{
		{75, "No data: no series", "CanaryNoData", `check "errors" has no data: no series`},
		{1, "Failed: 2 is above 1", "CanaryAborted", `check "errors" failed at step 1: 2 is above 1`},
	} {
		w := newTrial(t, bothChecks+", steps: [{weight: 20, checks: [errors]}]", gateway).ship("v2")
		w.others = append(w.others, parse(t, fmt.Sprintf(`apiVersion: v1, kind: Pod, metadata: {name: p, labels: {workload.fn.crossplane.io/check-of: web}},
			status: {containerStatuses: [{name: check, state: {terminated: {exitCode: %d, message: %q}}}]}`, c.code, c.said)))
		w.exit(w.check("errors"), c.code)
		w.reconcile().want(ready, c.reason, c.want)
	}
}
