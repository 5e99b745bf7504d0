package fn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// crashFor has the new pod of a Deployment look ready every other minute, which its controller takes for progress.
func (w *world) crashFor(key string, minutes int) *world {
	for i := range minutes {
		w.now = w.now.Add(time.Minute)
		w.pods(key, 1, 1, 1).edit(key, fmt.Sprint(1+i%2), "status", "readyReplicas")
		w.edit(key, fmt.Sprintf(`[{type: Progressing, status: "True", reason: ReplicaSetUpdated, lastUpdateTime: %q}]`, w.now.Format(time.RFC3339)),
			"status", "conditions").reconcile()
	}
	return w
}

func TestCrashLoopMissesItsDeadline(t *testing.T) {
	for _, key := range []string{"workload", "process-worker"} {
		w := running(t, "image: a"+worker+rollsBack).setSpec("image: b" + worker + rollsBack).reconcile().succeed()
		requireSame(t, "b", w.crashFor(key, 10).want("Stalled", "NotStalled").image(key))
		requireSame(t, "a", w.crashFor(key, 1).want(ready, "RolledBack", wire.Name(w.objects[key])+":").image(key))
	}

	w := running(t, "image: a").setSpec("image: b").reconcile().crashFor("workload", 10).want("Stalled", "NotStalled")
	w.crashFor("workload", 1).want("Stalled", "DeadlineExceeded").calm().want(ready, "Available")
	requireSame(t, "", wire.Annotation(w.objects["workload"], store.AnnotationNotes))
}

func TestRollbackNamesTheCauseOfPodsThatNeverStoodStill(t *testing.T) {
	w := running(t, "image: a"+rollsBack).setSpec("image: b"+rollsBack).reconcile().crashFor("workload", 10)
	w.others = append(w.others, parse(t, `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 3}}}]}`))
	w.crashFor("workload", 1).want(ready, "RolledBack", "exit code 3")
}

func TestWhatGivesARolloutMoreTime(t *testing.T) {
	const spec = "image: b, replicas: 3"
	for name, event := range map[string]func(w *world){
		"a new available pod": func(w *world) { w.pods("workload", 2, 2, 3) },
		"retry":               func(w *world) { w.command(ledger.Retry, "2") },
		"scaling up":          func(w *world) { w.setSpec("image: b, replicas: 5" + rollsBack) },
		"a pause": func(w *world) {
			w.setSpec(spec+", rollout: {onFailure: Rollback, minReadySeconds: 1, paused: true}").reconcile().pods("workload", 3, 1, 3).pass(time.Hour)
			w.setSpec(spec+rollsBack).reconcile().pods("workload", 3, 1, 3)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t, "image: a, replicas: 3"+rollsBack).setSpec(spec+rollsBack).reconcile().pods("workload", 3, 1, 3).reconcile().pass(9 * time.Minute)
			event(w)
			old := int(wire.Int(w.objects["workload"], "status", "replicas") - wire.Int(w.objects["workload"], "status", "updatedReplicas"))
			w.reconcile().pods("workload", old, 4-old, 3).reconcile()
			requireSame(t, "b", w.pass(9*time.Minute).image("workload"))
			requireSame(t, "a", w.pass(2*time.Minute).image("workload"))
		})
	}
}

func TestOldPodsThatStopSlowlyTakeNoTime(t *testing.T) {
	const rest = ", pod: {terminationGracePeriodSeconds: 900}, rollout: {onFailure: Rollback, strategy: {type: Recreate}}"
	w := running(t, "image: a"+rest).setSpec("image: b"+rest).reconcile().pods("workload", 0, 0, 0).reconcile().pass(15 * time.Minute)
	requireSame(t, "b", w.pods("workload", 0, 1, 0).reconcile().pass(9*time.Minute).image("workload"))
	requireSame(t, "a", w.pass(2*time.Minute).image("workload"))
}

func TestFinishedWorkloadIsNotJudgedAgain(t *testing.T) {
	const own = ", processes: [{name: worker, image: w}]"
	for name, processes := range map[string]string{"has rolled out": worker, "is unchanged": own} {
		t.Run(name, func(t *testing.T) {
			w := running(t, "image: a, replicas: 3"+processes+rollsBack).setSpec("image: b, replicas: 3" + processes + rollsBack).reconcile()
			if w.pods("workload", 3, 1, 3); processes != own {
				w.pods("process-worker", 0, 1, 1).reconcile()
			}
			w.pods("process-worker", 0, 1, 0).reconcile()
			for old := 2; old > 0; old-- {
				w.pass(9*time.Minute).pods("workload", old, 4-old, 3).reconcile()
			}
			requireSame(t, "b", w.calm().want(ready, "Available").image("workload"))
		})
	}
}

func TestOnlyAStableThatStaysDownSkipsACanary(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway)
	w.pods("workload", 0, 4, 0).setSpec("image: v2, " + w.rest).reconcile()
	w.run().wait(time.Hour).wantTraffic("v1 v2×1 20%").want(ready, "CanaryPaused")

	w = newTrial(t, gatedCanary, "")
	w.pods("workload", 0, 4, 0).setSpec("image: v2, " + w.rest).reconcile().pass(11 * time.Minute)
	requireSame(t, "CanarySkipped", w.response.GetResults()[len(w.response.GetResults())-1].GetReason())
	requireSame(t, "v2", w.run().want(ready, "Available").image("workload"))
}

func TestRolloutThatFinishedUnseenIsNotRolledBack(t *testing.T) {
	// On a return to an existing ReplicaSet, the controller may leave the last rollout's condition.
	for finished, want := range map[time.Duration]string{time.Minute: "b", -time.Minute: "a"} {
		w := running(t, "image: a"+rollsBack)
		edited := w.now
		w.setSpec("image: b"+rollsBack).reconcile().pods("workload", 1, 1, 1).reconcile().pass(time.Minute).pods("workload", 0, 1, 0)
		w.edit("workload", fmt.Sprintf(`[{type: Progressing, status: "True", reason: NewReplicaSetAvailable, lastUpdateTime: %q}]`,
			edited.Add(finished).Format(time.RFC3339)), "status", "conditions")
		w.edit("workload", fmt.Sprintf("[{manager: m, time: %q}]", edited.Format(time.RFC3339)), "metadata", "managedFields")
		requireSame(t, want, w.pass(time.Hour).pass(time.Hour).image("workload"))
	}
}

func TestStableThatLacksSomePodsKeepsItsCanary(t *testing.T) {
	w := newTrial(t, gatedCanary, gateway)
	w.pods("workload", 0, 4, 1).reconcile().pass(time.Hour)
	w.pods("workload", 0, 4, 0).setSpec("image: v2, " + w.rest).reconcile().reconcile()
	w.run().wait(time.Hour).wantTraffic("v1 v2×1 20%").want(ready, "CanaryPaused")

	w = newTrial(t, gatedCanary, gateway)
	w.pods("workload", 0, 4, 1).reconcile().pass(time.Hour).pods("workload", 0, 4, 0).setSpec("image: v2, " + w.rest)
	for range 3 {
		w.reconcile().succeed().pods("workload", 0, 4, 0)
	}
	requireSame(t, true, w.reconcile().pass(11*time.Minute).ledger().Latest().SkipsSteps)
}
