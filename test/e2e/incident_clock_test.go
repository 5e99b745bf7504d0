package e2e

import (
	"errors"
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestIncidentCrashLoopIsRolledBack(t *testing.T) {
	longIncident(t)
	// The kubelet's back-off puts the fourth restart 70 seconds after the first crash, and so after this deadline.
	// Kubernetes starts its own clock again with each restart, and would give up only a deadline after that one.
	const rollout = "pod: {labels: {crashing: 'yes'}}, rollout: {progressDeadlineSeconds: 50, "
	for name, tc := range map[string]struct{ deployment, edit string }{
		"Worker":  {"web-worker", rollout + "minReadySeconds: 15}, processes: [{name: worker, command: [sh, -c, 'sleep 4; exit 1']}]"},
		"Main":    {"web", rollout + "minReadySeconds: 15}, command: [sh, -c, 'sleep 4; exit 1']"},
		"NoProbe": {"web", rollout + "}, command: [sh, -c, 'sleep 1; exit 1']"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.ApplyApp("web", httpd+quickStop+"rollout: {onFailure: Rollback}, processes: [{name: worker}]")
			ns.WaitReady("app", "web")
			ns.Patch("app", "web", "spec: {"+tc.edit+"}")
			ns.WaitFor("app", "web", func(app *harness.Object) error {
				if app.Condition("WorkloadReady").Reason == "RolledBack" {
					return nil
				}
				for _, pod := range ns.Pods("crashing") {
					if pod.Field(".status.containerStatuses[0].restartCount") == "4" {
						t.Fatal("the restarts have put the deadline off")
					}
				}
				return errors.New("it is not rolled back")
			})
			requireMentions(t, waitReason(ns, "web", "RolledBack").Message, "deadline")
			ns.WaitField("deployment", tc.deployment, ".spec.template.spec.containers[0].command[0]", "httpd")
		})
	}
}

const shortDeadline = 40 * time.Second

// startSlowRollout starts a release whose pods wait for the test, and which is rolled back after shortDeadline.
func startSlowRollout(t *testing.T, more string) (ns *harness.Namespace, next harness.Server) {
	t.Helper()
	ns, next = harness.New(t), harness.Server{Word: "next", Port: 80, Held: true}
	ns.ApplyApp("web", harness.Server{Word: "old", Port: 80}.Fields()+", rollout: {onFailure: Rollback}, "+more)
	ns.WaitReady("app", "web")
	ns.ApplyApp("web", fmt.Sprintf("%s, rollout: {onFailure: Rollback, progressDeadlineSeconds: %.0f}, %s", next.Fields(), shortDeadline.Seconds(), more))
	return ns, next
}

func requireNotRolledBack(t *testing.T, ns *harness.Namespace) {
	t.Helper()
	if app := ns.Get("app", "web"); app.Field(".status.phase") == "RolledBack" {
		t.Fatal("a good release was rolled back:", app.Condition("WorkloadReady").Message)
	}
}

func TestIncidentEvictionOfAFinishedWorker(t *testing.T) {
	longIncident(t)
	ns, next := startSlowRollout(t, "replicas: 4, processes: [{name: worker, command: [sleep, 1d]}]")
	main, worker := next.Selector()+","+harness.Selector("web"), next.Selector()+",workload.fn.crossplane.io/process=worker"
	ns.WaitPod(worker, true)
	// The main pods make progress, while the worker's last progress becomes older than the deadline.
	for range 3 {
		time.Sleep(shortDeadline * 2 / 5)
		ns.SetReady(ns.WaitPod(main, false), true)
	}
	ns.Evict(ns.WaitPod(worker, true))
	ns.WaitRepair("deployment", "web")
	requireNotRolledBack(t, ns)
	ns.SetReady(ns.WaitPod(main, false), true)
	ns.WaitReady("app", "web")
}

func TestIncidentEvictionAfterAPause(t *testing.T) {
	longIncident(t)
	ns, next := startSlowRollout(t, "port: 80")
	pod := ns.WaitPod(next.Selector(), false)
	whilePaused(ns, "web", func() {
		ns.SetReady(pod, true)
		ns.WaitCondition("deployment", "web", "Progressing", metav1.ConditionTrue, "NewReplicaSetAvailable")
		time.Sleep(shortDeadline)
		ns.Evict(pod)
	})
	ns.WaitRepair("service", "web")
	requireNotRolledBack(t, ns)
	ns.SetReady(ns.WaitPod(next.Selector(), false), true)
	ns.WaitReady("app", "web")
}

func TestIncidentEvictionSkipsNoGate(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	const gated = ", port: 80, replicas: 1, rollout: {canary: {steps: [{weight: 50, manual: true}]}}, "
	stable := harness.Server{Word: "stable", Port: 80, Held: true}
	ns.ApplyApp("web", stable.Fields()+gated)
	pod := ns.WaitPod(stable.Selector(), false)
	ns.SetReady(pod, true)
	ns.WaitReady("app", "web")

	ns.ApplyApp("web", harness.Server{Word: "next", Port: 80}.Fields()+gated+heldJob)
	job := waitRunningJob(t, ns)
	ns.Evict(pod)
	pod = ns.WaitPod(stable.Selector(), false)
	ns.Kubectl("exec", "job/"+job, "--", "touch", "/tmp/go")
	ns.WaitField("job", job, ".status.succeeded", "1")
	ns.WaitField("app", "web", ".status.phase", "Canary")
	ns.SetReady(pod, true)
	ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 50))
	requireFields(t, ns.Get("deployment", "web"), map[string]string{".spec.template.metadata.labels.word": stable.Word})
}
