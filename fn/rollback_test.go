package fn_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const withHistory = ", rollout: {history: 5}"

func (w *world) env(key string) string {
	var pairs []string
	for _, v := range wire.List(wire.Collect(w.objects[key], "spec", "template", "spec", "containers")[0].GetListValue().GetValues()[0].GetStructValue(), "env") {
		pairs = append(pairs, wire.String(v.GetStructValue(), "name")+"="+wire.String(v.GetStructValue(), "value"))
	}
	return strings.Join(pairs, " ")
}

func TestRollbackHolds(t *testing.T) {
	spec := func(image, more string) string {
		return "image: " + image + ", port: 80, cronJobs: [{name: c, schedule: '@daily'}], routes: [{host: a}], labels: {v: " + image + "}" + withHistory + more
	}
	failed := spec("bad", "")
	for _, tc := range []struct {
		from, to  string
		key, path string
		want      string
	}{
		{"'@daily'", "'@daily', suspend: true", "cronjob-c", "spec.suspend", "true"},
		{"@daily", "@hourly", "cronjob-c", "spec.schedule", "'@hourly'"},
		{"{v: bad}", "{v: bad, team: x}", "service", "metadata.labels", "{v: good, team: x}"},
		{"port: 80", "port: 80, disruptionBudget: {}", "disruption-budget", "spec.maxUnavailable", "1"},
		{"routes: [{host: a}], ", "", "ingress", "spec", "null"},
		{"history: 5", "history: 5, progressDeadlineSeconds: 90", "workload", "spec.progressDeadlineSeconds", "90"},
	} {
		w := running(t, spec("good", "")).setSpec(failed).calm().command(ledger.Rollback, "2").calm()
		w.setSpec(strings.Replace(failed, tc.from, tc.to, 1)).calm().want(ready, "RolledBack")
		w.wantField(w.objects[tc.key], tc.want, strings.Split(tc.path, ".")...)
		requireSame(t, "good", w.image("workload"))

		delete(w.objects, "workload")
		w.calm().wantField(w.objects[tc.key], tc.want, strings.Split(tc.path, ".")...)
		requireSame(t, "bad", w.command(ledger.Retry, "2").calm().want(ready, "Available").image("workload"))
	}

	for _, edit := range []string{spec("bad", ", env: [{name: A}]"), spec("bad", ", jobs: [{name: j}]"), strings.Replace(failed, "v: bad", "v: fixed", 1)} {
		w := running(t, spec("good", "")).setSpec(failed).calm().command(ledger.Rollback, "2").calm()
		requireSame(t, "bad", w.setSpec(edit).calm().want(ready, "Available").image("workload"))
	}
}

func TestEditThatDoesNotFitTheRollbackWaits(t *testing.T) {
	const failed = "image: bad, port: 90" + withHistory
	w := running(t, "image: good, port: 80"+withHistory).setSpec(failed).calm().command(ledger.Rollback, "2").calm()
	w.setSpec(failed+", routes: [{port: 90}]").calm().want(ready, "RolledBack").want(applied, "RolledBack", "does not fit", "spec.routes[0].port")
	requireSame(t, "good", w.image("workload"))
	requireSame(t, "/→90", w.command(ledger.Retry, "2").calm().want(ready, "Available").want(applied, "Applied").ways())
}

func TestAbortHolds(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway).ship("v2").order(ledger.Abort, "2").wait(time.Minute)
	w.rest += ", labels: {team: x}"
	w.ship("v2").want(ready, "CanaryAborted")
	w.wantNoCanary()
	w.wantField(w.objects["service"], "x", "metadata", "labels", "team")

	w = newTrial(t, bothChecks+", steps: [{weight: 20, checks: [smoke]}]", gateway).ship("v2").ends("smoke", 1).wait(time.Minute)
	w.rewrite("./smoke", "./corrected").ship("v2").wantTraffic("v1 v2×1 20%")
}

func TestPausingIsNoPartOfARelease(t *testing.T) {
	const paused = ", rollout: {history: 5, paused: true}"
	w := running(t, "image: a"+withHistory).setSpec("image: a" + paused).calm().setSpec("image: b" + paused).calm().setSpec("image: b" + withHistory).calm()
	requireSame(t, 2, w.ledger().Latest().Number)
	requireSame(t, "a", w.command(ledger.Rollback, "2").calm().image("workload"))
	w.wantField(w.objects["workload"], "null", "spec", "paused")
}

func TestRollbackKeepsTheLastScalingOfAProcessThatWasRenamed(t *testing.T) {
	spec := func(image, process string, replicas int) string {
		return fmt.Sprintf("image: %s, processes: [{name: %s, replicas: %d}]%s", image, process, replicas, rollsBack)
	}
	w := running(t, spec("a", "worker", 1)).setSpec(spec("a", "worker", 3)).calm().setSpec(spec("b", "other", 3)).reconcile()
	w.missDeadline().calm().want(ready, "RolledBack").wantField(w.objects["process-worker"], "3", "spec", "replicas")

	w = running(t, spec("a", "worker", 1)).setSpec(spec("b", "worker", 1)).reconcile().setSpec(spec("b", "worker", 3)).reconcile()
	w.setSpec(spec("c", "other", 3)).reconcile().missDeadline().calm().want(ready, "RolledBack")
	w.wantField(w.objects["process-worker"], "3", "spec", "replicas")
}

func TestRevertEndsAPromotion(t *testing.T) {
	for name, promotionEnds := range map[string]bool{"under way": false, "just finished": true} {
		t.Run(name, func(t *testing.T) {
			w := newTrial(t, "steps: [{weight: 20}]", gateway).ship("v2")
			if w.pass(time.Minute); promotionEnds {
				w.run()
			}
			requireSame(t, "v2", w.image("workload"))
			w.setSpec("image: v1, "+w.rest).reconcile().command(ledger.Abort, "3").reconcile()
			requireSame(t, []any{"v1", int64(0)}, []any{w.image("workload"), w.weight()})
			w.run().wait(time.Minute).wantTraffic("v1 ×0 0%")
		})
	}
}

func TestLargeReleasesAreRolledBack(t *testing.T) {
	for _, large := range []func(v string) string{
		func(v string) string { return "env: [{name: A, value: x" + strings.Repeat(v, 90<<10) + "}]" },
		func(v string) string { return "config: [{name: c, data: {V: x" + strings.Repeat(v, 200<<10) + "}}]" },
	} {
		spec := func(v string) string { return "image: 'a:" + v + "', " + large(v) + rollsBack }
		w := newWorld(t, spec("1")).setInput("enforced: {env: [{name: B}]}").settle().setSpec(spec("2")).calm().pass(time.Hour)
		w.setSpec(spec("3")).reconcile().reconcile().missDeadline().calm().want(ready, "RolledBack")
		requireSame(t, "a:2", w.image("workload"))
		w.setSpec(spec("4")).calm().pass(time.Hour).command(ledger.Rollback, "4").calm().want(ready, "RolledBack")
		requireSame(t, "a:2", w.image("workload"))
		requireSame(t, true, wire.Size(wire.Object(w.objects["workload"], "metadata")) < 256<<10)
	}
	running(t, "image: a, config: [{name: c, data: {V: "+strings.Repeat("x", 200<<10)+"}}]"+rollsBack).want(warningFree, "RollbackUnavailable", "config")
}

func TestRollbackGetsTodaysPlatformValues(t *testing.T) {
	input := func(role string) string {
		return `onRefusal: Hold, defaults: {rollout: {onFailure: Rollback}}, bindings: [{from: spec.image, to: image}, {from: spec.port, to: port},
			{expression: "'` + role + `-' + composite.spec.team", to: "env[name=ROLE].value"}]`
	}
	start := func() *world { return newWorld(t, "image: a, team: x").setInput(input("admin")).settle() }

	w := start().setSpec("image: b, team: z").reconcile().missDeadline().calm().want(ready, "RolledBack")
	requireSame(t, "a ROLE=readonly-x", w.setInput(input("readonly")).calm().want(ready, "RolledBack").image("workload")+" "+w.env("workload"))

	w = start().setInput(input("readonly")).calm().command(ledger.Rollback, "2:1").calm().want(ready, "RolledBack")
	requireSame(t, "ROLE=readonly-x", w.env("workload"))

	w = start().setSpec("image: b, team: z, port: 0").calm().setInput(input("readonly")).calm().want(ready, "InvalidSpec")
	requireSame(t, "a ROLE=readonly-x", w.image("workload")+" "+w.env("workload"))

	// Here the platform's own change is what fails.
	w = start().setInput(input("broken")).reconcile().missDeadline().calm().want(ready, "RolledBack", "earlier ones for env")
	requireSame(t, "ROLE=admin-x", w.env("workload"))
}

func TestReleaseThatWaitsForItsSuccessorIsNotRebuilt(t *testing.T) {
	w := newWorld(t, release("1")).setInput("defaults: {env: [{name: A, value: old}]}").settle()
	requireSame(t, "A=old", w.setInput("defaults: {env: [{name: A, value: new}]}").reconcile().reconcile().want(ready, "JobRunning").env("workload"))
}

func TestRecordHasNoFieldThatTheStepDoesNotRead(t *testing.T) {
	w := newWorld(t, "image: a, password: hunter2").setInput("bindings: [{from: spec.image, to: image, when: has(composite.spec.password)}]").settle()
	requireSame(t, false, strings.Contains(w.response.String(), "hunter2"))
}

func TestRollbackDoesNotHideADiagnosis(t *testing.T) {
	const set = "workload: StatefulSet" + withHistory
	w := running(t, "image: a, "+set).setSpec("image: b, "+set).reconcile().command(ledger.Rollback, "2").reconcile()
	w.others = []*structpb.Struct{parse(t, "kind: Pod, metadata: {name: web-0, labels: {controller-revision-hash: bad}}")}
	w.pods("workload", 1, 0, 0).edit("workload", "good", "status", "updateRevision").reconcile()
	w.want(ready, "RolledBack", "release 1 is to run", "kubectl delete pod -n team-a web-0")
}

func TestEachValueOfACommandCountsOnce(t *testing.T) {
	for spec, number := range map[string]string{"image: a": "0", "image: a" + withHistory: "1"} {
		w := running(t, spec).command(ledger.Restart, number+"@a").calm()
		second := w.command(ledger.Restart, number+"@b").calm().template()
		requireSame(t, second, w.command(ledger.Restart, number+"@a").calm().template())
	}
	running(t, "image: a").command(ledger.Rollback, "0@x").reconcile().want(applied, "CommandIgnored", "no history")
}

func TestRollbackHoldsThoughTheFailedSpecIsNotStored(t *testing.T) {
	spec := func(v string) string {
		return "image: 'a:" + v + "', port: 80, env: [{name: A, value: x" + strings.Repeat(v, 90<<10) + "}]" + withHistory
	}
	for _, failed := range []string{spec("2"), spec("22")} {
		w := running(t, spec("1")).setSpec(failed).calm().command(ledger.Rollback, "2").calm()
		requireSame(t, "a:1", w.setSpec(failed+", routes: [{host: a}]").calm().want(ready, "RolledBack").image("workload"))
		requireSame(t, "a:3", w.setSpec(spec("3")).calm().want(ready, "Available").image("workload"))
	}
}

func TestPlatformChangeThatWasOvertakenHasNotFailed(t *testing.T) {
	w := newWorld(t, release("1")+rollsBack).setInput("defaults: {env: [{name: ROLE, value: admin}]}").settle()
	w.setInput("defaults: {env: [{name: ROLE, value: readonly}]}").reconcile().setSpec(release("2") + rollsBack).reconcile().calm()
	w.command(ledger.Rollback, "3").calm().want(ready, "RolledBack")
	requireSame(t, "ROLE=readonly", w.env("workload"))

	w = newWorld(t, "image: a"+rollsBack).setInput("defaults: {env: [{name: ROLE, value: admin}]}").settle()
	w.setInput("defaults: {env: [{name: ROLE, value: readonly}]}").reconcile().setSpec("image: b" + rollsBack).reconcile()
	requireSame(t, "ROLE=readonly", w.missDeadline().calm().want(ready, "RolledBack").env("workload"))
}
