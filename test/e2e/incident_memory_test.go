package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/test/harness"
)

func TestIncidentRestoreWithTheAppFirst(t *testing.T) {
	t.Parallel()
	restoreAbortedCanary(t, true, ", ttlSecondsAfterFinished: 0")
}

func TestIncidentRestoreWithTheAppLast(t *testing.T) {
	longIncident(t)
	restoreAbortedCanary(t, false, ", ttlSecondsAfterFinished: 0")
}

// The App lists a finished Job, which never arrives.
func TestIncidentRestoreWithoutTheFinishedJob(t *testing.T) {
	longIncident(t)
	restoreAbortedCanary(t, true, "")
}

func restoreAbortedCanary(t *testing.T, appFirst bool, jobFields string) {
	t.Helper()
	ns := harness.New(t)
	apply := func(word string) {
		ns.ApplyApp("web", fmt.Sprintf(`%s, port: 80, replicas: 1, rollout: {canary: {drainSeconds: 0, steps: [{weight: 0, manual: true}]}},
			jobs: [{name: migrate, command: [echo, %s]%s}]`, harness.Server{Word: word, Port: 80}.Fields(), word, jobFields))
	}
	apply("good")
	ns.WaitReady("app", "web")
	apply("bad")
	ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 0))
	ns.CommandApp("web", "abort", "")
	waitReason(ns, "web", "CanaryAborted")
	ns.WaitGone("deployment", "web-canary")

	backup := ns.BackUpAndDelete("web")
	jobs := ns.WatchJobs()
	backup.Restore(appFirst)
	ns.WaitFor("app", "web", func(app *harness.Object) error {
		jobs.Require(0)
		return harness.IsAt("CanaryAborted", 0)(app)
	})
	app := ns.WaitField("app", "web", ".status.release", "2")
	ns.WaitField("deployment", "web", ".metadata.ownerReferences[0].uid", string(app.GetUID()))
	requireFields(t, ns.Get("deployment", "web"), map[string]string{".spec.template.metadata.labels.word": "good"})
	ns.ServiceVisitor("web", 80).Await("/", nil, http.StatusOK, "good")
	jobs.Require(0)
}

func TestIncidentEditedLedgerChangesNothing(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Configure("steps: [{weight: 20, manual: true}]")
	c.Release("v2", http.StatusOK)
	c.WaitGate(20)
	template := c.Get("deployment", "web").Field(".spec.template")

	whilePaused(c.Namespace, "web", func() {
		edited := 0
		for _, o := range c.List("configmap", "crossplane.io/composite=web") {
			l := ledger.Parse(o.Field(".data." + ledger.DataKey))
			if l == nil {
				continue
			}
			l.Serial += 100
			l.Latest().SkipsSteps, l.Marks.Restarted = true, "by-hand"
			c.Patch("configmap", o.GetName(), fmt.Sprintf("data: {%s: %q}", ledger.DataKey, l))
			edited++
		}
		if edited == 0 {
			t.Fatal("no ConfigMap holds a ledger")
		}
	})
	c.WaitRepair("service", "web")
	c.WaitRepair("service", "web")
	c.WaitGate(20)
	requireFields(t, c.Get("deployment", "web"), map[string]string{".spec.template": template})
}
