package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// heldCheck runs until a file appears in its pod.
const heldCheck = `{name: held, job: {command: [sh, -c, 'trap exit TERM; until [ -e /tmp/go ]; do sleep 0.5; done']}}`

// waitRunningCheck returns the Job of a check that runs, other than the one given.
func waitRunningCheck(t *testing.T, c *harness.Canary, not *harness.Object) (running *harness.Object) {
	t.Helper()
	harness.Eventually(t, func() error {
		for _, running = range c.List("job", "") {
			if running.Field(".status.ready") == "1" && running.GetDeletionTimestamp() == nil && (not == nil || running.GetUID() != not.GetUID()) {
				return nil
			}
		}
		return errors.New("no check runs: " + c.Get("app", "web").Field(".status"))
	})
	return running
}

// deleteAndAwaitRepair waits until the object has been made again.
func deleteAndAwaitRepair(ns *harness.Namespace, kind, name string) {
	old := ns.Get(kind, name).GetUID()
	ns.Delete(kind, name)
	ns.WaitFor(kind, name, func(o *harness.Object) error {
		if o.GetUID() == old {
			return errors.New("it is still the deleted one")
		}
		return nil
	})
}

func TestCanaryObjectsDeleted(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Configure("checks: [" + heldCheck + "], steps: [{weight: 20, checks: [held]}, {weight: 50, manual: true}]")
	c.Release("v2", http.StatusOK)
	deleteAll := func(reason string, weight int) {
		t.Helper()
		config := c.Get("deployment", "web-canary").Field(".spec.template.spec.volumes[0].configMap.name")
		for _, o := range [][2]string{{"configmap", config}, {"service", "web-canary"}, {"httproute", "web"}, {"deployment", "web-canary"}} {
			deleteAndAwaitRepair(c.Namespace, o[0], o[1])
		}
		c.WaitField("deployment", "web-canary", ".status.readyReplicas", "1")
		c.WaitAt(reason, weight)
		c.RequireShare("v2", float64(weight))
	}

	// A check that is deleted has not passed, although its pod exits with 0. It runs again only when asked.
	check := waitRunningCheck(t, c, nil)
	c.WaitRepair("job", check.GetName())
	c.Delete("job", check.GetName())
	c.WaitCondition("app", "web", "Stalled", metav1.ConditionTrue, "JobLost")
	c.Command("retry", "")
	waitRunningCheck(t, c, check)
	deleteAll("CanaryProgressing", 20)
	c.Kubectl("exec", "job/"+waitRunningCheck(t, c, nil).GetName(), "--", "touch", "/tmp/go")

	c.WaitGate(50)
	deleteAll("CanaryPaused", 50)

	// The canary is not needed to finish a promotion.
	c.Command("promote", "")
	c.WaitField("deployment", "web", `.metadata.annotations.deployment\.kubernetes\.io/revision`, "2")
	c.Kubectl("delete", "deployment/web-canary", "service/web-canary", "--ignore-not-found", "--wait=false")
	c.WaitReady("app", "web")
	c.WaitPromoted("v2")
}

func TestCanaryOutlastsRefusals(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Visitor.Start("v1")
	c.Configure("steps: [{weight: 20, manual: true}, {weight: 50, manual: true}]")
	c.Release("v2", http.StatusOK)
	c.WaitGate(20)
	c.RequireShare("v2", 20)
	staysAt := func(weight int) {
		t.Helper()
		harness.Consistently(t, harness.Drain+time.Second, func() error {
			if got := c.RouteWeight(); got != weight || len(c.Pods(harness.CanaryPods)) == 0 || c.Get("app", "web").Condition("Ready").Status != metav1.ConditionFalse {
				return fmt.Errorf("the weight is %d and not %d, the canary has no pod, or the App is Ready", got, weight)
			}
			return nil
		})
		c.RequireStableUntouched()
	}

	// The function refuses an edit.
	c.Patch("app", "web", "spec: {volumeMounts: [{name: missing, mountPath: /missing}]}")
	waitMessage(t, c.Namespace, "app", "web", "missing")
	staysAt(20)
	c.Patch("app", "web", "spec: {volumeMounts: null}")
	c.WaitGate(20)

	// Admission refuses to change the route. The step does not count, and the pods that get traffic stay.
	for _, step := range []struct {
		command string
		weight  int
		then    func()
	}{
		{"promote", 20, func() { c.WaitGate(50); c.RequireShare("v2", 50) }},
		{"abort", 50, func() { c.WaitAborted() }},
	} {
		lift := c.Deny("gateway.networking.k8s.io", "httproutes", "oldObject != null && object.spec == oldObject.spec")
		harness.Eventually(t, func() error {
			if _, err := c.TryKubectl("", "patch", "httproute/web", "--dry-run=server", "--type=merge", `--patch={"spec": {"hostnames": ["other.test"]}}`); err == nil {
				return errors.New("the policy is not in force")
			}
			return nil
		})
		c.Command(step.command, "")
		staysAt(step.weight)
		lift()
		step.then()
	}
	c.Visitor.RequireNoFailures()
}
