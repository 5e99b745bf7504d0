package integrations

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"slices"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/test/harness"
)

var capture = flag.Bool("capture", false, "have TestStates go through every state, and write testdata again")

// scenarios lead through the states. Without -capture only the first runs.
var scenarios = []struct {
	name string
	run  func(*subject)
	// needsAppSpec leaves out another XRD.
	needsAppSpec bool
}{
	{"Life", life, false},
	{"RefusedFromTheStart", refusedFromTheStart, false},
	{"Interrupted", interrupted, false},
	{"Job", failingJob, true},
	{"Deadline", missedDeadline, true},
	{"Rollback", rollback, true},
	{"Obstacles", obstacles, true},
	{"Canary", canary, true},
	{"CanaryWithoutData", canaryWithoutData, true},
}

func TestStates(t *testing.T) {
	t.Parallel()
	for i, scenario := range scenarios {
		for _, k := range kinds {
			if i > 0 && !*capture || k == other && scenario.needsAppSpec {
				continue
			}
			t.Run(scenario.name+"/"+k.name, func(t *testing.T) {
				t.Parallel()
				scenario.run(newSubject(t, k, func(s state, object *unstructured.Unstructured) {
					if *capture && (i == 0 || s != ready) { // Most scenarios pass through that state.
						store(t, k, s, object)
					}
				}))
			})
		}
	}
}

var storing sync.Mutex

// store replaces one state in testdata, so that -run can capture some of them again.
func store(t *testing.T, k kind, s state, object *unstructured.Unstructured) {
	t.Helper()
	storing.Lock()
	defer storing.Unlock()
	captured := k.captured(t)
	captured[s.name] = object
	text, err := yaml.Marshal(captured)
	check(t, err)
	check(t, os.WriteFile(k.file(), append([]byte("# Captured from a cluster by TestStates with -capture. Do not edit.\n"), text...), 0o600))
}

var (
	available  = because("WorkloadReady", "Available")
	inProgress = because("WorkloadReady", "Creating", "RollingOut", "PodsUnavailable")
)

func life(s *subject) {
	s.create("")
	s.reach(justCreated, func(o *unstructured.Unstructured) bool { return o.Object["status"] == nil })
	s.reach(starting, inProgress)
	s.reach(ready, available)

	s.edit("image: nginx:1.26")
	// A claim's worst moment is when Crossplane has stamped the old conditions with the new generation.
	s.reach(editUnseen, func(o *unstructured.Unstructured) bool {
		return s.kind != claim || condition(o, "Synced").ObservedGeneration == o.GetGeneration()
	})
	s.reach(rollingOut, func(o *unstructured.Unstructured) bool {
		outcome, _, _ := unstructured.NestedString(o.Object, "status", "outcome")
		return inProgress(o) && outcome != "Serving"
	})
	s.reach(ready, available)

	s.edit(s.kind.refused)
	s.reach(editRefused, because("Stalled", "InvalidSpec"))
	s.edit(s.kind.corrected)
	s.reach(ready, available)

	s.ns.Delete(s.kind.name, subjectName)
	s.await(deleting.name, func(o *unstructured.Unstructured) bool { return o.GetDeletionTimestamp() != nil }, serving, underway)
	s.record(deleting, s.latest)
}

func refusedFromTheStart(s *subject) {
	s.create(s.kind.refused)
	s.reach(refusedAtStart, because("Stalled", "InvalidSpec"))
}

func interrupted(s *subject) {
	s.create("replicas: 0")
	s.reach(scaledToZero, available)

	s.annotate(map[string]string{"crossplane.io/paused": "true"})
	s.edit("image: nginx:1.26")
	s.reach(paused, func(o *unstructured.Unstructured) bool {
		synced := condition(o, "Synced")
		return synced.Reason == "ReconcilePaused" && synced.ObservedGeneration == o.GetGeneration()
	})
	s.annotate(map[string]string{"crossplane.io/paused": "false"})
	s.reach(ready, available)

	// A function that Crossplane cannot call fails the reconcile as ours does when it is down.
	composite := map[kind]string{claim: "XApp"}[s.kind]
	s.ns.Applyf(`---
{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: %s}, spec: {
  compositeTypeRef: {apiVersion: %s/%s, kind: %s}, mode: Pipeline, pipeline: [{step: a, functionRef: {name: function-workload},
  credentials: [{name: a, source: Secret, secretRef: {namespace: %[1]s, name: absent}}]}]}}`,
		s.ns.Name, s.kind.group, s.kind.version, cmp.Or(composite, s.kind.name))
	reference := "compositionRef: {name: " + s.ns.Name + "}"
	if s.kind != claim {
		reference = "crossplane: {" + reference + "}"
	}
	s.edit("image: nginx:1.27, " + reference)
	s.reach(unreconciled, because("Stalled", "FatalError"))
}

func failingJob(s *subject) {
	s.create("")
	s.reach(ready, available)
	s.edit(`jobs: [{name: migrate, image: "busybox:1.36", command: [sh, -c, "sleep 3; exit 1"], backoffLimit: 0}]`)
	s.reach(jobRunning, because("WorkloadReady", "JobRunning"))
	s.reach(jobFailed, because("Stalled", "JobFailed"))
	s.press(ledger.Retry)
	s.await("the job's second run", because("WorkloadReady", "JobRunning"), underway, failed)
}

func missedDeadline(s *subject) {
	s.create("")
	s.reach(ready, available)
	s.edit("image: nginx:absent")
	s.reach(podsFailing, because("WorkloadReady", "ImagePullFailed"))
	s.edit("rollout: {progressDeadlineSeconds: 5}")
	s.reach(pastDeadline, because("Stalled", "ImagePullFailed", "DeadlineExceeded"))
}

func rollback(s *subject) {
	s.create("rollout: {onFailure: Rollback, minReadySeconds: 1}")
	s.reach(ready, available)

	before := s.ns.PodUIDs(harness.Selector(subjectName))
	s.press(ledger.Restart)
	s.await("the restart", inProgress, serving, underway)
	s.reach(ready, available)
	harness.Eventually(s.t, func() error {
		if slices.Contains(s.ns.PodUIDs(harness.Selector(subjectName)), before[0]) {
			return errors.New("the old pod still runs")
		}
		return nil
	})

	s.edit("image: nginx:absent, rollout: {progressDeadlineSeconds: 15}")
	s.reach(rolledBack, because("Stalled", "RolledBack"))
}

func canary(s *subject) {
	s.create("rollout: {minReadySeconds: 1, canary: {steps: [{weight: 0, pause: 1h}, {weight: 50, manual: true}, {weight: 50, manual: true}]}}")
	s.reach(ready, available)

	s.edit("image: nginx:1.26")
	s.reach(canaryPausing, canaryIs("Pausing", "CanaryProgressing"))
	s.press(ledger.Promote)
	s.reach(canaryAtGate, canaryIs("AwaitingPromotion", "CanaryPaused"))
	s.press(ledger.Abort)
	s.reach(canaryAborted, because("Stalled", "CanaryAborted"))

	s.press(ledger.Retry)
	s.await("the canary's second start", canaryIs("Pausing", "CanaryProgressing"), underway, failed)
	s.press(promoteFull)
	s.reach(canaryPromoting, canaryIs("Promoting", "RollingOut"))
	s.reach(ready, available)
}

func canaryWithoutData(s *subject) {
	s.create(`rollout: {minReadySeconds: 1, progressDeadlineSeconds: 40, canary: {
  steps: [{weight: 0, checks: [empty]}], checks: [{name: empty, job: {command: [sh, -c, "exit 75"]}}]}}`)
	s.await(ready.name, available, underway, serving)
	s.edit("image: nginx:1.26")
	s.reach(canaryNoData, because("Stalled", "CanaryNoData"))
}

func canaryIs(state, reason string) sign {
	return func(o *unstructured.Unstructured) bool {
		got, _, _ := unstructured.NestedString(o.Object, "status", "canary", "state")
		return got == state && because("WorkloadReady", reason)(o)
	}
}

func obstacles(s *subject) {
	s.ns.Apply("---\n{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}")
	s.create("")
	s.reach(nameConflict, because("Stalled", "NameConflict"))
	s.edit("service: {name: front}")
	s.reach(ready, available)

	s.edit("image: nginx:1.26, rollout: {paused: true}")
	s.reach(rolloutPaused, because("Stalled", "RolloutPaused"))
	s.edit("rollout: {paused: null}")
	s.reach(ready, available)

	s.ns.Apply("---\n{apiVersion: v1, kind: ResourceQuota, metadata: {name: full}, spec: {hard: {configmaps: 0}}}")
	s.ns.WaitField("resourcequota", "full", ".status.hard.configmaps", "0")
	s.edit("config: [{name: a, data: {A: b}}]")
	s.reach(applyRefused, func(o *unstructured.Unstructured) bool { return condition(o, "Stalled").Status == "True" })
}
