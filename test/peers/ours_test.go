package peers

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

type ours struct {
	*harness.Canary
	t *testing.T
}

func startOurs(t *testing.T) (*harness.Namespace, subject) {
	t.Helper()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 2")
	return c.Namespace, ours{c, t}
}

func (o ours) switchOn(prometheus string) {
	o.Configure(fmt.Sprintf(`watch: [errors], checks: [{name: errors, interval: 10s, prometheus: {address: %q, query: %q, max: "0.01"}}],
		steps: [{weight: 20, pause: 10s, checks: [errors]}, {weight: 50, pause: 10s, checks: [errors]}]`, prometheus, harness.ErrorRateQuery(o.Name)))
	o.WaitReady("app", "web")
}

func (o ours) release(word string, status int) {
	o.Release(word, status)
	o.WaitFor("deployment", "web-canary", func(canary *harness.Object) error {
		if canary.GetDeletionTimestamp() != nil {
			return errors.New("it is still the last release's")
		}
		return nil
	})
}

func (o ours) waitPromoted() {
	harness.Within(o.t, 10*time.Minute, func() error { return harness.Ready(o.Get("app", "web")) }) // It is all steps and a rollout.
	o.WaitRemoved()
}

func (o ours) waitStopped() {
	o.WaitRemoved()
	o.WaitCondition("app", "web", "WorkloadReady", "False", "CanaryAborted")
}

func (o ours) memory() float64 {
	container := strings.TrimPrefix(harness.System(o.t).FunctionPods()[0].Field(".status.containerStatuses[0].containerID"), "containerd://")
	_, task, _ := strings.Cut(harness.MustRun(o.t, "ctr", "--namespace=k8s.io", "tasks", "list"), container)
	return resident(o.t, strings.Fields(task)[0])
}
