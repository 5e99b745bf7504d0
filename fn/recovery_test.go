package fn_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// restoreComposite brings back the composite alone, as a backup has it, and returns the objects that are yet to come.
func (w *world) restoreComposite() map[string]*structpb.Struct {
	var refs []string
	for _, obj := range w.objects {
		refs = append(refs, fmt.Sprintf("{kind: %s, name: %s}", wire.String(obj, "kind"), wire.Name(obj)))
	}
	w.xr = w.set(wire.With(w.xr, nil, "status"), "["+strings.Join(refs, ", ")+"]", "spec", "crossplane", "resourceRefs")
	w.xr = w.set(w.set(w.xr, "new-uid", "metadata", "uid"), `"`+w.now.Format(time.RFC3339)+`"`, "metadata", "creationTimestamp")
	objects := maps.Clone(w.objects)
	clear(w.objects)
	return objects
}

func TestRestoredAppWaitsForItsObjects(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway).ship("v2").order(ledger.Abort, "2").wait(time.Minute)
	objects := w.restoreComposite()
	w.pass(2*time.Second).want(ready, "WaitingForObject", "Deployment web").want("Stalled", "NotStalled")
	requireSame(t, true, w.fatal() != "")
	w.objects = objects
	w.run().wantTraffic("v1 ×0 0%").want(ready, "CanaryAborted")

	// A first release has its history in the ConfigMap alone.
	first := newWorld(t, "image: a, jobs: [{name: quick}, {name: slow}]").reconcile()
	jobs := first.keys("Job")
	first.edit(jobs[0], `{conditions: [{type: Complete, status: "True"}]}`, "status").reconcile().reconcile()
	first.objects = first.restoreComposite()
	delete(first.objects, jobs[0])
	requireSame(t, jobs[1:], first.pass(3*time.Minute).want(ready, "JobRunning").keys("Job"))

	alone := running(t, "image: a")
	alone.restoreComposite()
	requireSame(t, "a", alone.pass(3*time.Minute).image("workload"))
}

func TestRestoredObjectGetsItsOwnerBeforeItIsDropped(t *testing.T) {
	w := running(t, "image: a, port: 80, routes: [{}]").setSpec("image: a, port: 80")
	w.objects = w.restoreComposite()
	requireSame(t, []string{"ingress"}, w.reconcile().keys("Ingress"))
	w.edit("ingress", "[{uid: new-uid, controller: true}]", "metadata", "ownerReferences")
	requireSame(t, 0, len(w.reconcile().keys("Ingress")))
}

func TestJobThatVanishesUnseenDoesNotRunAgain(t *testing.T) {
	w := running(t, release("1")).setSpec(release("2")).reconcile()
	job := w.newJob()
	w.edit(job, "{matchLabels: {uid: one}}", "spec", "selector").edit(job, "0", "spec", "ttlSecondsAfterFinished").edit(job, jobRuns, "status").reconcile()
	w.wantField(w.objects[job], "{matchLabels: {uid: one}}", "spec", "selector")
	requireSame(t, true, wire.Int(w.objects[job], "spec", "ttlSecondsAfterFinished") > 3600)

	delete(w.objects, job)
	requireSame(t, 0, len(w.reconcile().pass(time.Hour).want("Stalled", "JobLost", `"migrate"`, "retry").keys("Job")))
	requireSame(t, "shop:2", w.command(ledger.Retry, "2").calm().want(ready, "Available").image("workload"))

	trial := newTrial(t, bothChecks+", steps: [{weight: 20, checks: [smoke]}]", gateway).ship("v2")
	check := trial.check("smoke")
	delete(trial.edit(check, jobRuns, "status").reconcile().objects, check)
	requireSame(t, 0, len(trial.run().want("Stalled", "JobLost", `"smoke"`).checks()))
	trial.order(ledger.Retry, "2").ends("smoke", 0).wantTraffic("v1 v2×4 100%")
}

// vanish removes a Job that the composite lists. synced says whether Crossplane has reported that it applied everything.
func (w *world) vanish(key, synced string) *world {
	w.xr = w.set(w.xr, "[{kind: Job, name: "+wire.Name(w.objects[key])+"}]", "spec", "crossplane", "resourceRefs")
	w.xr = w.set(w.set(w.xr, "2", "metadata", "generation"), "[{type: Synced, "+synced+"}]", "status", "conditions")
	delete(w.objects, key)
	return w
}

func TestJobThatIsGoneBeforeItIsEverSeenDoesNotRunAgain(t *testing.T) {
	const synced = `status: "True", observedGeneration: 2`
	start := func() (*world, string) {
		w := running(t, release("1")).setSpec(release("2")).reconcile()
		return w, w.newJob()
	}
	w, job := start()
	requireSame(t, 0, len(w.vanish(job, synced).reconcile().pass(time.Hour).want("Stalled", "JobLost", `"migrate"`).keys("Job")))
	requireSame(t, "shop:2", w.command(ledger.Retry, "2").calm().want(ready, "Available").image("workload"))

	for _, mayNotExist := range []string{`status: "False", observedGeneration: 2`, `status: "True", observedGeneration: 1`} {
		w, job = start()
		requireSame(t, []string{job}, w.vanish(job, mayNotExist).reconcile().keys("Job"))
	}

	// Deleting a failed Job runs it again, once.
	w, job = start()
	requireSame(t, []string{job}, w.edit(job, jobFails, "status").reconcile().vanish(job, synced).reconcile().keys("Job"))
	w.vanish(job, synced).reconcile().want("Stalled", "JobLost")

	trial := newTrial(t, bothChecks+", steps: [{weight: 20, pause: 1m, checks: [smoke]}]", gateway).ship("v2")
	trial.pass(time.Minute).vanish(trial.check("smoke"), synced)
	requireSame(t, 0, len(trial.run().want("Stalled", "JobLost", `"smoke"`).checks()))
}

func TestEditAfterAFailedLateJobIsAppliedAndRunsItAgain(t *testing.T) {
	const spec = "image: a, port: 80, jobs: [{name: smoke, when: AfterRollout}], service: {ports: [{port: 80, targetPort: %d}]}"
	w := newWorld(t, fmt.Sprintf(spec, 81)).reconcile().succeed().reconcile()
	job := w.newJob()
	w.edit(job, jobFails, "status").reconcile().want(ready, "JobFailed")
	w.setSpec(fmt.Sprintf(spec, 80)).reconcile().wantField(w.objects["service"], "[{port: 80, targetPort: 80}]", "spec", "ports")
	requireSame(t, job, w.reconcile().want(ready, "JobRunning").newJob())
}

func TestAppWithoutAWorkloadSaysThatNothingRuns(t *testing.T) {
	for _, spec := range []string{"image: a", "image: a, port: 80"} {
		w := newWorld(t, spec).setInput("onRefusal: Hold").settle().setSpec(spec + ", replicas: -1").reconcile()
		delete(w.objects, "workload")
		w.xr = w.set(w.xr, `[{type: Ready, status: "False", reason: Creating}]`, "status", "conditions")
		w.reconcile().want(ready, "InvalidSpec", "nothing runs").wantField(w.status(), "0", "status", "readyReplicas")
	}
}

func TestANameChangesNoVerdict(t *testing.T) {
	for _, name := range []string{"web", "stripe-webhook", "connection-pool", "quota", "timeout", "denied", "eof"} {
		w := running(t, "image: a")
		w.refuse("workload", `Patch "https://api/deployments/`+name+`?timeout=10s": dial tcp: connect: connection refused`).reconcile().want(ready, "Available")
		w.refuse("workload", `deployments.apps "`+name+`" is forbidden: User "x" cannot patch it in the namespace "`+name+`"`)
		w.reconcile().want(ready, "UpdateRefused")
	}
}

func TestEditedLedgerConfigMapChangesNothing(t *testing.T) {
	for name, forge := range map[string]func(l *ledger.Ledger){
		"skips steps":   func(l *ledger.Ledger) { l.Latest().SkipsSteps = true },
		"restarts":      func(l *ledger.Ledger) { l.Marks.Restarted = "forged" },
		"passes a gate": func(l *ledger.Ledger) { l.Canary.Approved = 1 },
		"a later epoch": func(l *ledger.Ledger) { l.Canary.Approved, l.Epoch = 1, l.Epoch+1000 },
	} {
		t.Run(name, func(t *testing.T) {
			w := newTrial(t, gatedCanary, gateway).ship("v2")
			before, l := specs(w.world), w.ledger()
			l.Serial += 1000
			forge(l)
			w.objects[w.ledgerKey()] = wire.With(w.objects[w.ledgerKey()], structpb.NewStringValue(l.String()), "data", ledger.DataKey)
			requireSame(t, before, specs(w.run().world))
		})
	}
}

func TestCommandShortensThePauseAfterARefusal(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway).ship("v2")
	w.refuse("canary", "exceeded quota").reconcile()
	w.xr = w.set(w.xr, fmt.Sprintf(`[{type: WorkloadReady, reason: UpdateRefused, message: %q, lastTransitionTime: %q}]`,
		wire.String(wire.Condition(w.xr, ready), "message"), w.now.Format(time.RFC3339)), "status", "conditions")
	w.command(ledger.Abort, "2").pass(4*time.Second).want(ready, "CanaryAborted")
}

func TestStorageIsRenamedWithOneDeletion(t *testing.T) {
	const spec = "image: %s, workload: StatefulSet, jobs: [{name: m}], storage: [{name: %[1]s, mountPath: /data, size: 1Gi}]"
	w := running(t, fmt.Sprintf(spec, "a")).setSpec(fmt.Sprintf(spec, "b")).calm().want(ready, "ImmutableField")
	delete(w.objects, "workload")
	requireSame(t, "b", w.calm().want(ready, "Available").image("workload"))
}
