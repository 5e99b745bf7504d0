package fn_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	jobRuns  = "{active: 1, ready: 1}"
	jobFails = `{failed: 1, conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded, message: Too many tries}]}`
)

// release is a spec with a migration, whose image and config have the given version.
func release(version string) string {
	return "image: 'shop:" + version + "', port: 80, jobs: [{name: migrate}], config: [{name: c, data: {V: '" + version + "'}}]"
}

// newJob returns the key of the Job that has no status yet.
func (w *world) newJob() string {
	w.t.Helper()
	keys := slices.DeleteFunc(w.keys("Job"), func(key string) bool { return wire.Has(w.objects[key], "status") })
	if len(keys) != 1 {
		w.t.Fatalf("the new Jobs are %v, want one", keys)
	}
	return keys[0]
}

func TestFirstReleaseWaitsForItsJob(t *testing.T) {
	w := newWorld(t, release("1")).reconcile().want(ready, "JobRunning", `"migrate"`)
	requireSame(t, []int{0, 1}, []int{len(w.keys("Deployment")), len(w.keys("ConfigMap"))})
	w.succeed().reconcile().want(ready, "Creating")
	w.succeed().reconcile().want(ready, "Available")
}

func TestFailedJobLeavesTheOldVersionInCare(t *testing.T) {
	w := running(t, release("1")+", routes: [{}]")
	template, config := w.template(), w.keys("ConfigMap")[0]
	w.setSpec(release("2")).reconcile()
	job := w.newJob()
	w.edit(job, jobFails, "status").reconcile().want(ready, "JobFailed", `"migrate"`, "BackoffLimitExceeded", "kubectl delete job")

	// Drift is repaired, and scaling works.
	delete(w.objects, "service")
	w.edit("workload", "[{name: app, image: by-hand}]", "spec", "template", "spec", "containers")
	w.setSpec(release("2")+", replicas: 3").reconcile().want(ready, "JobFailed")
	requireSame(t, template, w.template())
	w.wantField(w.objects["workload"], "3", "spec", "replicas")
	w.wantField(w.objects[config], "{V: '1'}", "data")
	w.wantField(w.response.GetDesired().GetComposite().GetResource(), "'shop:1'", "status", "image")
	requireSame(t, []string{"ingress", "service"}, append(w.keys("Ingress"), w.keys("Service")...))

	delete(w.objects, job)
	requireSame(t, job, w.reconcile().want(ready, "JobRunning").newJob())
	requireSame(t, 4, len(w.settle().reconcile().keys("")))
}

func TestHoldIgnoresNewEnforcedValues(t *testing.T) {
	w := running(t, release("1"))
	template := w.template()
	w.setInput("enforced: {env: [{name: NEW, value: x}]}").reconcile().want(ready, "JobRunning")
	requireSame(t, template, w.template())
}

func TestWhatRunsAJobAgain(t *testing.T) {
	const base = "image: a, jobs: [{name: migrate, image: tools}], resources: {requests: {cpu: 1, memory: 1Ki}}"
	for spec, again := range map[string]bool{
		strings.Replace(base, "cpu: 1", "cpu: '1'", 1):                         false,
		strings.Replace(base, "cpu: 1", "cpu: 1000m", 1):                       false,
		strings.Replace(base, "1Ki", "1024", 1):                                false,
		strings.Replace(base, "tools", "tools, ttlSecondsAfterFinished: 9", 1): false,
		base + ", replicas: 4, port: 80, labels: {a: b}":                       false,
		strings.Replace(base, "image: a", "image: b", 1):                       true,
		base + ", env: [{name: A}]":                                            true,
	} {
		w := running(t, base)
		delete(w.objects, w.keys("Job")[0])
		if got := len(w.setSpec(spec).reconcile().keys("Job")) > 0; got != again {
			t.Errorf("{%s} runs the job again: %t, want %t", spec, got, again)
		}
	}
}

func TestReturnToTheLiveReleaseRunsNoJob(t *testing.T) {
	w := running(t, release("1")).setSpec(release("2")).reconcile()
	w.edit(w.newJob(), jobFails, "status").reconcile()
	requireSame(t, 0, len(w.setSpec(release("1")).reconcile().want(ready, "Available").keys("Job")))
}

func TestFinishedJobIsRemovedAfterItsTTL(t *testing.T) {
	w := running(t, "image: a, jobs: [{name: migrate, ttlSecondsAfterFinished: 30}]")
	w.wantField(w.objects[w.keys("Job")[0]], "null", "spec", "ttlSecondsAfterFinished")
	requireSame(t, 31*time.Second, w.ttl())
	w.now = w.now.Add(31 * time.Second)
	requireSame(t, []string{"workload"}, w.reconcile().reconcile().want(ready, "Available").keys(""))
}

func TestRunningJobIsNeverWithdrawn(t *testing.T) {
	for _, next := range []string{release("3"), "image: 'shop:3'"} {
		w := running(t, release("1")).setSpec(release("2")).reconcile()
		job, template, configs := w.newJob(), w.template(), w.keys("ConfigMap")
		w.edit(job, jobRuns, "status").setSpec(next).reconcile().want(ready, "JobRunning", "earlier release")
		requireSame(t, []string{job}, w.keys("Job"))
		requireSame(t, template, w.template())
		for _, key := range configs {
			requireSame(t, true, w.objects[key] != nil)
		}
		requireSame(t, false, slices.Contains(w.settle().keys("Job"), job))
	}
}

func TestJobThatCannotStartDoesNotBlockItsFix(t *testing.T) {
	w := newWorld(t, release("typo")).reconcile()
	stuck := w.newJob()
	w.others = []*structpb.Struct{parse(t, `kind: Pod, metadata: {name: p}, spec: {containers: [{name: app, image: "shop:typo"}]},
		status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ImagePullBackOff}}}]}`)}
	w.edit(stuck, "{active: 1}", "status").reconcile().want(ready, "JobRunning", "shop:typo")
	w.setSpec(release("1")).reconcile()
	requireSame(t, []string{w.newJob()}, w.keys("Job"))
}

// missDeadline leaves one old pod serving beside a new one that does not start.
func (w *world) missDeadline() *world {
	w.objects["workload"] = wire.With(w.objects["workload"], wire.Get(w.objects["workload"], "metadata", "generation"), "status", "observedGeneration")
	if l := w.ledger(); l != nil && len(l.Clocks) > 0 { // Once our own clock runs, the controller's word does not count.
		w.now = w.now.Add(11 * time.Minute)
	}
	return w.edit("workload", "2", "status", "replicas").edit("workload", "1", "status", "updatedReplicas").
		edit("workload", `[{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]`, "status", "conditions")
}

func TestRollback(t *testing.T) {
	const rollback = ", rollout: {onFailure: Rollback}"
	w := running(t, release("0")+rollback).setSpec(release("1") + rollback).settle()
	good, config := w.template(), w.keys("ConfigMap")[0]
	rollOut := func(version string) {
		w.setSpec(release(version) + rollback).reconcile()
		w.edit(w.newJob(), `{conditions: [{type: Complete, status: "True"}]}`, "status").reconcile()
	}
	rollOut("2")
	rollOut("3")
	w.missDeadline().reconcile().want(ready, "RolledBack")

	// It stays, however healthy the old version is, and however the App is scaled.
	for _, scaling := range []string{"", ", replicas: 3", ", autoscaling: {maxReplicas: 4}"} {
		w.setSpec(release("3")+rollback+scaling).succeed().reconcile().succeed().reconcile().want(ready, "RolledBack")
		requireSame(t, good, w.template())
		requireSame(t, []string{config}, w.keys("ConfigMap"))
	}
	w.setSpec(release("4")+rollback).settle().want(ready, "Available")
}

func TestNoRollback(t *testing.T) {
	const rollback = "rollout: {onFailure: Rollback}, "
	for name, prepare := range map[string]func() *world{
		"NotAskedFor":  func() *world { return running(t, "image: a:1").setSpec("image: b:1").reconcile() },
		"FirstRelease": func() *world { return newWorld(t, rollback+"image: b:1").reconcile() },
		"PolicyForbidsTheOldVersion": func() *world {
			return running(t, rollback+"image: a:latest").setSpec(rollback + "image: b:1").setInput("policy: {forbidLatestTag: true}").reconcile()
		},
		"ReloadOfAGoodVersion": func() *world {
			w := running(t, rollback+"image: a:1").setSpec(rollback + "image: b:1, reloadOn: [{kind: Secret, name: db}]").settle()
			return w.setSecret("new").reconcile()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := prepare()
			template := w.template()
			w.missDeadline().reconcile().want(ready, "DeadlineExceeded")
			requireSame(t, template, w.template())
		})
	}
}

func (w *world) setSecret(value string) *world {
	w.others = []*structpb.Struct{parse(w.t, "apiVersion: v1, kind: Secret, metadata: {name: db, uid: db-uid}, data: {password: "+value+"}")}
	return w
}

func TestReloadOn(t *testing.T) {
	w := newWorld(t, "image: a, jobs: [{name: migrate}], reloadOn: [{kind: Secret, name: db}]").setSecret("aHVudGVyMg==").settle()
	first, jobs := w.template(), w.keys("Job")
	if text := w.response.String(); strings.Contains(text, "aHVudGVyMg") || strings.Contains(text, "db-uid") {
		t.Errorf("the response reveals the Secret or the key of its digest: %s", text)
	}

	w.others = nil
	requireSame(t, first, w.reconcile().want(ready, "Available").want(warningFree, "ReloadSourceMissing").template())
	requireSame(t, first, w.setSecret("aHVudGVyMg==").reconcile().template())

	second := w.setSecret("b3RoZXI=").reconcile().want(ready, "RollingOut").template()
	requireSame(t, false, string(wire.JSON(first)) == string(wire.JSON(second)))
	requireSame(t, second, w.settle().template())
	requireSame(t, jobs, w.keys("Job"))

	w.setInput("allowReloadOn: false").setSecret("dGhpcmQ=").reconcile().want(applied, "ReloadDisabled")
	requireSame(t, second, w.template())
	requireSame(t, 0, len(w.reconcile().response.GetRequirements().GetResources()))
}

func TestFailedJobThatExpiresDoesNotRunAgain(t *testing.T) {
	w := running(t, release("1"))
	w.setSpec(release("2")).reconcile()
	job := w.newJob()
	w.edit(job, `{conditions: [{type: Failed, status: "True"}]}`, "status").edit(job, "0", "spec", "ttlSecondsAfterFinished").reconcile()
	delete(w.objects, job)
	requireSame(t, 0, len(w.reconcile().reconcile().want(ready, "JobLost").keys("Job")))
	requireSame(t, "shop:2", w.command(ledger.Retry, "2").calm().want(ready, "Available").image("workload"))
}
