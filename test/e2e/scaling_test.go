package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestAutoscalingNeverDips(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"Deployment", "StatefulSet"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.ApplyApp("web", "image: nginx:1.25, replicas: 5, resources: {requests: {cpu: 1m}}, workload: "+kind)
			ns.WaitReady("app", "web")
			pods := ns.PodUIDs(harness.Selector("web"))
			staysAt := func(replicas string) {
				t.Helper()
				ns.WaitReady("app", "web")
				harness.Consistently(t, 2*time.Second, func() error {
					if got := ns.Get(kind, "web").Field(".spec.replicas"); got != replicas {
						return fmt.Errorf("replicas is %s, want %s", got, replicas)
					}
					return nil
				})
			}

			// The cluster has no metrics, so the autoscaler writes the count only to enforce its bounds.
			ns.Patch("app", "web", "spec: {replicas: null, autoscaling: {minReplicas: 3, maxReplicas: 10, cpuPercent: 70}}")
			ns.WaitExists("hpa", "web")
			staysAt("5")
			if diff := cmp.Diff(pods, ns.PodUIDs(harness.Selector("web"))); diff != "" {
				t.Errorf("the pods changed: -before, +after:\n%s", diff)
			}

			ns.Patch("app", "web", "spec: {autoscaling: {minReplicas: 6}}")
			ns.WaitField("app", "web", ".status.readyReplicas", "6")
			staysAt("6")

			ns.Patch("app", "web", "spec: {autoscaling: null}")
			ns.WaitGone("hpa", "web")
			staysAt("6")
		})
	}
}

// It runs alone, since twenty pods starting beside other tests would stand still for lack of CPU.
func TestScalingUpLeavesTheBreakerClosed(t *testing.T) {
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, replicas: 1")
	ns.WaitReady("app", "web")

	time.Sleep(20 * time.Second) // The breaker regains what the creation spent at one token a second.

	ns.Kubectl("scale", "app/web", "--replicas=20")
	ns.WaitField("app", "web", ".status.readyReplicas", "20")
	if responsive := ns.WaitReady("app", "web").Condition("Responsive"); responsive.Status != metav1.ConditionTrue {
		t.Errorf("the circuit breaker opened: %s", responsive.Message)
	}
}
