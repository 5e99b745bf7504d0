package fn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/fn/ledger"
)

// ordered lists its jobs against their order. migrate has further fields.
func ordered(image, migrate string) string {
	return fmt.Sprintf(`image: %s, jobs: [{name: index, after: [seed, assets]}, {name: seed, after: [migrate]}, {name: migrate%s}, {name: assets}]`,
		image, migrate)
}

// unfinished names the jobs whose Job exists and has not ended.
func (w *world) unfinished() string {
	var names []string
	for _, key := range w.keys("Job") {
		if _, name := kinds.Key(key).Split(); !wire.Has(w.objects[key], "status", "conditions") {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func (w *world) jobKey(name string) string {
	w.t.Helper()
	for _, key := range w.keys("Job") {
		if kinds.Key(key).Is("job-" + name) {
			return key
		}
	}
	w.t.Fatalf("the job %s has no Job: %v", name, w.keys("Job"))
	return ""
}

// finish has one job succeed, and returns those that run next.
func (w *world) finish(name string) string {
	w.t.Helper()
	return w.edit(w.jobKey(name), `{conditions: [{type: Complete, status: "True"}], completionTime: "2026-01-15T12:00:00Z"}`, "status").
		reconcile().reconcile().unfinished()
}

func TestJobsRunInOrderInEveryRelease(t *testing.T) {
	w := newWorld(t, "")
	for _, image := range []string{"a", "b"} {
		requireSame(t, "assets migrate", w.setSpec(ordered(image, "")).reconcile().reconcile().unfinished())
		requireSame(t, "assets seed", w.finish("migrate"))
		requireSame(t, "assets", w.finish("seed"))
		requireSame(t, "index", w.finish("assets"))
		if w.want(ready, "JobRunning", `"index"`); w.objects["workload"] != nil && w.image("workload") == image {
			t.Fatal("the pods have not waited for the last job")
		}
		requireSame(t, "", w.finish("index"))
		requireSame(t, image, w.settle().image("workload"))
	}
	requireSame(t, "", w.command(ledger.Rollback, "2").reconcile().reconcile().unfinished())
	requireSame(t, "a", w.image("workload"))
}

func TestFailedJobHoldsBackThoseAfterIt(t *testing.T) {
	w := newWorld(t, ordered("a", ", ttlSecondsAfterFinished: 0")).reconcile()
	w.finish("assets")
	requireSame(t, "", w.edit(w.jobKey("migrate"), jobFails, "status").reconcile().reconcile().want(ready, "JobFailed", `"migrate"`).unfinished())
	requireSame(t, "migrate", w.command(ledger.Retry, "1").reconcile().reconcile().unfinished())
	requireSame(t, "seed", w.finish("migrate"))

	// A retry repeats only the job that has failed, although the Job before it has expired.
	w.edit(w.jobKey("seed"), jobFails, "status").reconcile().want(ready, "JobFailed", `"seed"`)
	requireSame(t, "seed", w.command(ledger.Retry, "1@again").reconcile().reconcile().unfinished())
}

func TestEditOfAJobRunsThoseAfterItAgain(t *testing.T) {
	w := newWorld(t, ordered("a", "")).calm().calm().want(ready, "Available")
	requireSame(t, "migrate", w.setSpec(ordered("a", ", args: [fixed]")).reconcile().reconcile().unfinished())
	requireSame(t, "seed", w.finish("migrate"))
	requireSame(t, "index", w.finish("seed"))
	w.finish("index")
	requireSame(t, "", w.setSpec(strings.Replace(ordered("a", ", args: [fixed]"), "seed, assets", "assets, seed", 1)).reconcile().unfinished())
}

func TestJobNeverRunsBesideOneThatFollowsIt(t *testing.T) {
	spec := func(image string) string {
		return "image: " + image + ", jobs: [{name: migrate}, {name: seed, after: [migrate]}]"
	}
	w := newWorld(t, spec("a")).calm().setSpec(spec("b")).reconcile()
	w.finish("migrate")
	w.edit(w.jobKey("seed"), jobRuns, "status").setSpec(spec("c")).reconcile().reconcile()
	requireSame(t, "seed", w.setSpec(spec("b")).reconcile().reconcile().unfinished())
}

func TestJobsAfterTheRolloutRunInOrder(t *testing.T) {
	w := newWorld(t, `image: a, jobs: [{name: migrate}, {name: warm, when: AfterRollout, after: [migrate]},
		{name: announce, when: AfterRollout, after: [warm]}]`).reconcile()
	requireSame(t, "", w.finish("migrate"))
	requireSame(t, "warm", w.succeed().reconcile().reconcile().unfinished())
	requireSame(t, "announce", w.finish("warm"))
	w.want(ready, "JobRunning").finish("announce")
	w.want(ready, "Available")
}
