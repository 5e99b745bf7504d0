package fn_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// hanging returns a world in which the job of release 2 runs, and that Job's key. Every spec gets the further fields.
func hanging(t *testing.T, further string) (*world, string) {
	t.Helper()
	w := running(t, release("1")+further).setSpec(release("2") + further).reconcile()
	job := w.newJob()
	return w.edit(job, jobRuns, "status").reconcile(), job
}

func (w *world) isStopped(job string) bool {
	return wire.Int(w.objects[job], "spec", "activeDeadlineSeconds") == 1
}

func (w *world) isStalled() bool {
	return wire.String(wire.Condition(w.xr, "Stalled"), "status") == "True"
}

func TestHungJobOfAnEarlierReleaseShowsStallsAndCanBeStopped(t *testing.T) {
	const canary = ", rollout: {canary: {steps: [{weight: 50, manual: true}]}}"
	for name, c := range map[string]struct{ version, further, ends string }{
		"revert": {"1", "", "Available"}, "fix": {"3", "", "Available"}, "fix with a canary": {"3", canary, "CanaryPaused"},
	} {
		t.Run(name, func(t *testing.T) {
			w, job := hanging(t, c.further)
			requireSame(t, false, w.pass(time.Hour).isStalled()) // A release's own job may take long.

			w.setSpec(release(c.version)+c.further).reconcile().reconcile().want(ready, "JobRunning", "earlier release", "abort --stop-jobs")
			requireSame(t, false, w.pass(9*time.Minute).isStalled())
			requireSame(t, true, w.pass(2*time.Minute).isStalled())
			requireSame(t, false, w.isStopped(job))

			w.command(ledger.Abort, "3:jobs").reconcile().reconcile().want(ready, "JobRunning")
			requireSame(t, []any{[]string{job}, true, false}, []any{w.keys("Job"), w.isStopped(job), w.isStalled()})
			w.edit(job, jobFails, "status").reconcile().calm().calm().want(ready, c.ends)
			requireSame(t, 0, len(w.ledger().JobsStopped))
		})
	}
}

func TestStoppedJobFailsItsReleaseUntilARetry(t *testing.T) {
	w, job := hanging(t, "")
	requireSame(t, false, w.command(ledger.Abort, "2").reconcile().isStopped(job))
	requireSame(t, false, w.command(ledger.Retry, "2:jobs").reconcile().isStopped(job))
	requireSame(t, true, w.command(ledger.Abort, "2:jobs").reconcile().reconcile().isStopped(job))
	w.edit(job, jobFails, "status").reconcile().want(ready, "JobFailed", "stopped by the abort command")
	requireSame(t, "shop:1", w.image("workload"))

	requireSame(t, job, w.command(ledger.Retry, "2").reconcile().reconcile().newJob())
	requireSame(t, false, w.reconcile().isStopped(job))
	requireSame(t, "shop:2", w.settle().image("workload"))
}

func TestAbortStopsJobsOnlyWhenAsked(t *testing.T) {
	w, job := hanging(t, ", rollout: {canary: {steps: [{weight: 50, manual: true}]}}")
	w.command(ledger.Abort, "2").reconcile().reconcile().want(ready, "CanaryAborted", "abort --stop-jobs")
	requireSame(t, false, w.isStopped(job))
	requireSame(t, true, w.command(ledger.Abort, "2:jobs").reconcile().isStopped(job))
	requireSame(t, true, w.setSpec("image: ''").reconcile().isStopped(job))
}

func TestJobOfAFirstReleaseCanBeStopped(t *testing.T) {
	w := newWorld(t, release("1")).reconcile()
	job := w.newJob()
	requireSame(t, true, w.edit(job, jobRuns, "status").reconcile().command(ledger.Abort, "1:jobs").reconcile().reconcile().isStopped(job))
}

func TestRollbackKeepsTheLogsOfItsJobs(t *testing.T) {
	w, job := hanging(t, "")
	w.edit(job, jobFails, "status").reconcile().command(ledger.Rollback, "2").reconcile().pass(time.Hour).want(ready, "RolledBack")
	requireSame(t, []string{job}, w.keys("Job"))
	requireSame(t, job, w.command(ledger.Retry, "2").reconcile().reconcile().newJob())

	w = running(t, release("1")).setSpec(strings.Replace(release("2"), "migrate", "migrate, ttlSecondsAfterFinished: 60", 1)).settle()
	requireSame(t, 1, len(w.command(ledger.Rollback, "2").reconcile().reconcile().keys("Job")))
	requireSame(t, 0, len(w.pass(time.Hour).keys("Job")))
}

func TestPromotionInFullNeedsACanary(t *testing.T) {
	w, _ := hanging(t, "")
	requireSame(t, false, w.command(ledger.Promote, "2:full").reconcile().ledger().Latest().SkipsSteps)
}

func TestReleaseKeepsItsChangeCause(t *testing.T) {
	const key = "kubernetes.io/change-cause"
	for _, isClaim := range []bool{false, true} {
		w := newWorld(t, "")
		for _, version := range []string{"1", "2"} {
			w.setSpec(release(version))
			if isClaim {
				const claim = "apiVersion: example.org/v1, kind: AppClaim, "
				w.xr = w.set(wire.With(w.xr, nil, "metadata", "namespace"), "{"+claim+"name: web, namespace: team-a}", "spec", "claimRef")
				w.others = []*structpb.Struct{parse(t, claim+"metadata: {name: web, annotations: {"+key+": ship "+version+"}}")}
			} else {
				w.xr = w.set(w.xr, "ship "+version, "metadata", "annotations", key)
			}
			w.settle().reconcile()
		}
		requireSame(t, []string{"ship 1", "ship 2"}, []string{w.ledger().Find(1).ChangeCause, w.ledger().Find(2).ChangeCause})
	}
}
