package fn_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const rollsBack = ", rollout: {onFailure: Rollback, minReadySeconds: 1}"

func (w *world) image(key string) string {
	if containers := wire.List(w.objects[key], "spec", "template", "spec", "containers"); len(containers) > 0 {
		return wire.String(containers[0].GetStructValue(), "image")
	}
	return ""
}

func (w *world) ledger() *ledger.Ledger {
	return ledger.Parse(wire.Annotation(w.objects["workload"], ledger.Annotation))
}

func (w *world) ledgerKey() (found string) {
	for key := range w.objects {
		if isLedger(key) {
			found = key
		}
	}
	return found
}

func (w *world) command(verb ledger.Verb, value string) *world {
	w.xr = wire.With(w.xr, structpb.NewStringValue(value), "metadata", "annotations", verb.Annotation(""))
	return w
}

// calm reconciles, with every controller succeeding, for as long as any release takes.
func (w *world) calm() *world {
	for range 4 {
		w.reconcile().succeed()
	}
	return w.reconcile()
}

// rollOut takes a spec past its job, and leaves its pods starting.
func (w *world) rollOut(spec string) *world {
	w.t.Helper()
	w.setSpec(spec).reconcile()
	return w.edit(w.newJob(), `{conditions: [{type: Complete, status: "True"}]}`, "status").reconcile().reconcile()
}

func (w *world) failJob(spec string) *world {
	w.t.Helper()
	w.setSpec(spec).reconcile()
	return w.edit(w.newJob(), jobFails, "status").reconcile().reconcile().want(ready, "JobFailed")
}

func rolledBack(t tb) *world {
	t.Helper()
	return running(t, release("1")+rollsBack).rollOut(release("2")+rollsBack).missDeadline().calm().want(ready, "RolledBack")
}

func TestPlainAppHasNoLedger(t *testing.T) {
	w := running(t, "image: a, port: 80, config: [{name: c}], rollout: {history: 3}").calm()
	requireSame(t, 4, len(w.objects))
	w.setSpec("image: a, port: 80").calm()
	requireSame(t, running(t, "image: a, port: 80").objects["workload"].GetFields()["metadata"].GetStructValue().GetFields()["annotations"],
		wire.Get(w.objects["workload"], "metadata", "annotations"))
	requireSame(t, 2, len(w.objects))
}

func TestReleaseThatWasReadyIsNeverRolledBack(t *testing.T) {
	w := running(t, "image: a:1"+rollsBack).setSpec("image: a:2" + rollsBack).calm()
	w.edit("workload", "x", "spec", "template", "metadata", "annotations", "by-another-controller")
	requireSame(t, "a:2", w.missDeadline().reconcile().reconcile().image("workload"))
}

func TestDeletedObjectsComeBackAsTheyWereReady(t *testing.T) {
	for reason, scene := range map[string]func() *world{
		"JobFailed":  func() *world { return running(t, release("1")).failJob(release("2")) },
		"RolledBack": func() *world { return rolledBack(t) },
	} {
		for key := range scene().objects {
			w := scene()
			if wire.String(w.objects[key], "kind") == "Job" {
				continue
			}
			want, history := identities(w.objects), w.ledger().Releases
			delete(w.objects, key)
			w.reconcile().reconcile().want(ready, reason)
			requireSame(t, want, identities(w.objects))
			requireSame(t, history, w.ledger().Releases)
			requireSame(t, true, w.ledgerKey() != "")
		}
	}
}

func TestHoldScalesEvenWithoutItsConfig(t *testing.T) {
	large := "config: [{name: c, data: {V: " + strings.Repeat("x", store.MaxContentsBytes) + "}}]"
	w := running(t, "image: a, jobs: [{name: m}], "+large)
	config := w.keys("ConfigMap")[0]
	delete(w.failJob("image: b, jobs: [{name: m}]").objects, config)
	w.setSpec("image: b, jobs: [{name: m}], replicas: 3").reconcile().wantField(w.objects["workload"], "3", "spec", "replicas")
	requireSame(t, "a", w.image("workload"))
}

func TestLargeConfigIsKeptForARollback(t *testing.T) {
	spec := func(v string) string {
		return "image: 'a:" + v + "', config: [{name: c, data: {V: x" + strings.Repeat(v, 700<<10) + "}}]" + rollsBack
	}
	w := running(t, spec("1")).setSpec(spec("2")).reconcile().reconcile().missDeadline().reconcile().want(ready, "RolledBack")
	requireSame(t, "a:1", w.image("workload"))
	requireSame(t, true, wire.Size(wire.Object(w.objects["workload"], "metadata")) < 256<<10)
}

func TestUndoLosesNoMemory(t *testing.T) {
	spec := func(v string) string { return "image: 'a:" + v + "', jobs: [{name: m, ttlSecondsAfterFinished: 0}]" }
	w := running(t, spec("1")).calm()
	old := w.objects["workload"]
	w.setSpec(spec("2")).calm()
	w.objects["workload"] = old
	requireSame(t, []string{"workload"}, w.reconcile().keys(""))
	requireSame(t, "a:2", w.image("workload"))
}

func TestUndoDoesNotReviveADroppedLedger(t *testing.T) {
	w := running(t, "image: 'a:1', rollout: {history: 5}").calm()
	for _, v := range []string{"2", "3", "4"} {
		w.setSpec("image: 'a:" + v + "', rollout: {history: 5}").calm()
	}
	old := w.objects["workload"]
	w.setSpec("image: 'a:5'").calm()
	w.now = w.now.Add(time.Second)
	releases := w.setSpec("image: 'a:6', rollout: {history: 5}").calm().ledger().Releases
	w.objects["workload"] = old
	requireSame(t, releases, w.calm().ledger().Releases)
}

func TestStuckReleaseIsRolledBackBehindAFailedJob(t *testing.T) {
	w := running(t, release("1")+rollsBack).rollOut(release("2") + rollsBack + ", routes: [{}]").failJob(release("3") + rollsBack)
	w.missDeadline().reconcile().reconcile().want(ready, "JobFailed")
	requireSame(t, []any{"shop:1", 0}, []any{w.image("workload"), len(w.keys("Ingress"))})
}

func TestPlatformChangeLeavesARollback(t *testing.T) {
	for _, input := range []string{"enforced: {labels: {a: b}}", "defaults: {env: [{name: A}]}", "hardening: Restricted"} {
		w := rolledBack(t).setInput(input).reconcile().reconcile()
		requireSame(t, "", w.unfinished())
		requireSame(t, "shop:1", w.calm().want(ready, "RolledBack").image("workload"))
	}
	// Where the platform's own change failed, its next one is tried.
	w := running(t, "image: a"+rollsBack).setInput("enforced: {env: [{name: A, value: bad}]}").reconcile().missDeadline().reconcile().want(ready, "RolledBack")
	w.setInput("enforced: {env: [{name: A, value: good}]}").calm().want(ready, "Available")
}

func TestReturnToTheServingReleaseRunsNoJob(t *testing.T) {
	for _, more := range []string{"", ", labels: {a: b}"} {
		requireSame(t, 0, len(rolledBack(t).setSpec(release("1")+rollsBack+more).reconcile().want(ready, "Available").keys("Job")))
	}
}

func TestRolledBackMessageHasNoCommandForPodsThatAreGone(t *testing.T) {
	w := running(t, "image: a"+rollsBack).setSpec("image: b" + rollsBack).reconcile()
	w.others = []*structpb.Struct{parse(t, `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 3}}}]}`)}
	w.succeed().edit("workload", "0", "status", "availableReplicas").reconcile().want(ready, "CrashLoop", "kubectl logs")
	w.missDeadline().reconcile().want(ready, "RolledBack", "exit code 3")
	requireSame(t, false, strings.Contains(wire.String(wire.Condition(w.xr, ready), "message"), "kubectl logs"))
}

func TestHistoryHasNoCommandForAJobThatIsGone(t *testing.T) {
	w := running(t, release("1"))
	w.others = []*structpb.Struct{parse(t, `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 3}}}]}`)}
	w.failJob(release("2")).want(ready, "JobFailed", "kubectl logs")
	cause := w.setSpec(release("3")).calm().ledger().Find(2).Cause
	requireSame(t, []bool{true, false}, []bool{strings.Contains(cause, "exit code 3"), strings.Contains(cause, "kubectl")})
}

func TestRetry(t *testing.T) {
	w := rolledBack(t).command(ledger.Retry, "2@first").reconcile().reconcile()
	requireSame(t, "", w.unfinished())
	requireSame(t, "shop:2", w.calm().want(ready, "Available").image("workload"))

	w = running(t, release("1")).failJob(release("2")).command(ledger.Retry, "2@first")
	job := w.reconcile().reconcile().want(ready, "JobRunning").newJob()
	w.edit(job, jobFails, "status").reconcile().reconcile().want(ready, "JobFailed")
	w.command(ledger.Retry, "2@second").calm().want(ready, "Available")
}

func TestRollbackCommand(t *testing.T) {
	w := running(t, release("1"))
	first := w.template()
	jobOfLatest := w.setSpec(release("2")).calm().setSpec(release("3") + ", routes: [{}]").calm().keys("Job")

	// The pods wait for the config, which only the ledger still had.
	w.command(ledger.Rollback, "3:1").reconcile().want(ready, "RolledBack", "release 1")
	requireSame(t, "shop:3", w.image("workload"))
	requireSame(t, first, w.calm().want(ready, "RolledBack").want("Stalled", "RolledBack").template())
	requireSame(t, jobOfLatest, w.keys("Job"))
	requireSame(t, []int{0, 1}, []int{len(w.keys("Ingress")), len(w.keys("ConfigMap"))})

	requireSame(t, 0, len(w.setSpec(release("1")).reconcile().want(ready, "Available").keys("Job")))
	requireSame(t, "shop:4", w.setSpec(release("4")).calm().want(ready, "Available").image("workload"))
}

func TestRollbackNeverSkipsAJob(t *testing.T) {
	w := running(t, release("1")).failJob(release("2")).command(ledger.Rollback, "2").reconcile().want(ready, "RolledBack")
	w.setSpec(release("3")).calm().command(ledger.Rollback, "3:2").calm().want(ready, "Available")
	requireSame(t, "shop:3", w.image("workload"))

	// Once its job has run and it has served, it is a release like any other.
	w = running(t, release("1")).failJob(release("2")).command(ledger.Rollback, "2").reconcile().command(ledger.Retry, "2").calm().calm()
	w.want(ready, "Available").command(ledger.Rollback, "2@again").calm().setSpec(release("3")).calm()
	requireSame(t, "shop:2", w.command(ledger.Rollback, "3:2").calm().image("workload"))
}

func TestCommandForAnEarlierHistoryDoesNothing(t *testing.T) {
	const history = ", rollout: {history: 3}"
	w := running(t, "image: a"+history).setSpec("image: b"+history).calm().command(ledger.Rollback, "2").calm().want(ready, "RolledBack")
	w.setSpec("image: c").calm().want(ready, "Available")
	w.setSpec("image: d"+history).calm().want(ready, "Available")
	requireSame(t, []any{"d", 2}, []any{w.image("workload"), w.ledger().Latest().Number})
	requireSame(t, "c", w.command(ledger.Rollback, "2@new").calm().image("workload"))
}

func TestRollbackCommandObeysTodaysPolicy(t *testing.T) {
	w := running(t, "image: a:latest, rollout: {history: 2}").setSpec("image: a:2, rollout: {history: 2}").calm()
	w.setInput("policy: {forbidLatestTag: true}").command(ledger.Rollback, "2").reconcile().want(ready, "Available")
	requireSame(t, []string{"a:2", "CommandIgnored"}, []string{w.image("workload"), w.response.GetResults()[0].GetReason()})
}

func TestRestart(t *testing.T) {
	for spec, number := range map[string]string{"image: a": "0", release("1"): "1"} {
		w := running(t, spec).calm()
		templates, jobs := map[string]bool{}, w.keys("Job")
		for _, value := range []string{"", number + "@a", number + "@a", "", "7@stale", number + "@b"} {
			templates[string(wire.JSON(w.command(ledger.Restart, value).calm().want(ready, "Available").template()))] = true
		}
		requireSame(t, 3, len(templates))
		requireSame(t, jobs, w.keys("Job"))
	}
}

func TestCommandsThatAreNotRead(t *testing.T) {
	w := rolledBack(t).command(ledger.Retry, "please").reconcile().want(ready, "RolledBack").want(applied, "CommandIgnored", "3@first")
	w.setInput("allowCommands: false").command(ledger.Retry, "2").reconcile().want(ready, "RolledBack").want(applied, "CommandIgnored", "allowCommands")
}

// Who may write ConfigMaps can put anything in the ledger's, and has only to wait for the workload to be deleted.
func TestForgedLedgerRunsNothing(t *testing.T) {
	for name, forge := range map[string]func(text, digest, forged string) string{
		"ContentsAlone": func(text, _, _ string) string { return strings.ReplaceAll(text, `"shop:1"`, `"evil:1"`) },
		"DigestsToo": func(text, digest, forged string) string {
			return strings.ReplaceAll(strings.ReplaceAll(text, `"shop:1"`, `"evil:1"`), digest, forged)
		},
	} {
		w := running(t, release("1")).failJob(release("2"))
		key, digest := w.ledgerKey(), w.ledger().Find(1).Record
		record := store.FromWorkload(w.objects["workload"]).Content(digest)
		forged := store.Digest([]byte(strings.ReplaceAll(string(record), `"shop:1"`, `"evil:1"`)))
		for _, part := range []string{ledger.DataKey, store.ContentsKey} {
			text := forge(wire.String(w.objects[key], "data", part), digest, forged)
			w.objects[key] = wire.With(w.objects[key], structpb.NewStringValue(text), "data", part)
		}
		delete(w.objects, "workload")
		if w.reconcile().reconcile(); w.image("workload") != "" {
			t.Errorf("%s: the workload came back with %s", name, w.image("workload"))
		}
	}
}

func TestOrphanedStatefulSetKeepsItsJobsAndReloads(t *testing.T) {
	w := newWorld(t, "image: a, workload: StatefulSet, jobs: [{name: m, ttlSecondsAfterFinished: 0}], "+
		"reloadOn: [{kind: Secret, name: db}]").setSecret("YQ==").calm()
	template := w.setSecret("Yg==").calm().template()
	delete(w.objects, "workload")
	w.now = w.now.Add(time.Hour)
	requireSame(t, template, w.reconcile().template())
	requireSame(t, 0, len(w.keys("Job")))
}

// Kubernetes gives a Deployment a new generation for an annotation, and records the write.
func TestNoteInTheLedgerIsNoEdit(t *testing.T) {
	noted := func(w *world) *world {
		w.edit("workload", fmt.Sprint(wire.Int(w.objects["workload"], "metadata", "generation")+1), "metadata", "generation")
		return w.edit("workload", `[{time: "2026-01-15T12:00:00Z"}]`, "metadata", "managedFields")
	}
	noted(running(t, release("1"))).reconcile().want(ready, "Available")

	w := running(t, release("1")).rollOut(release("2")).missDeadline().reconcile()
	failed := w.ledger()
	requireSame(t, ledger.OutcomeFailed, failed.Latest().Outcome)
	requireSame(t, failed.Serial, noted(w).reconcile().want("Stalled", "DeadlineExceeded").ledger().Serial)
}
