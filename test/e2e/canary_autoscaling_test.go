package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestCanaryWithAnAutoscaler(t *testing.T) {
	metrics := harness.ServeMetrics(t)
	inModes(t, true, func(t *testing.T, via string) {
		c := harness.NewCanary(t, via, `resources: {requests: {cpu: 10m}},
			autoscaling: {minReplicas: 1, maxReplicas: 8, cpuPercent: 100, behavior: {scaleDown: {stabilizationWindowSeconds: 0}}}`)
		c.Visitor.Start("v1")
		// A pod uses 2m at rest, and the requests cost 14m in all, which is two pods' worth.
		usage := func(pod string) float64 {
			recent := c.Visitor.Answers().Since(time.Now().Add(-3 * time.Second))
			own := recent.Where(func(a harness.Answer) bool { return strings.HasSuffix(a.Body, " "+pod) })
			return 2 + 14*float64(len(own))/float64(max(len(recent), 1))
		}
		metrics.Set(c.Name, usage)
		c.WaitField("deployment", "web", ".status.readyReplicas", "2")
		c.WaitReady("app", "web")
		c.NoteStablePods()

		// Left alone, the autoscaler would shrink stable as traffic leaves it, or add the canary's pods to stable's count.
		c.Configure("steps: [{weight: 70, manual: true}]")
		c.Release("v2", http.StatusOK)
		c.WaitGate(70)
		asked := metrics.Requests(c.Name)
		harness.Eventually(t, func() error {
			if got := c.Get("deployment", "web").Field(".spec.replicas"); got != "2" {
				t.Fatalf("stable has %s replicas, want 2. The autoscaler: %s", got, c.Get("hpa", "web").Field(".status"))
			}
			if got := metrics.Requests(c.Name) - asked; got < 3 {
				return fmt.Errorf("the autoscaler has looked %d times", got)
			}
			return nil
		})
		c.WaitCondition("hpa", "web", "ScalingActive", metav1.ConditionTrue, "")

		if via == harness.ViaHTTPRoute {
			c.WaitCondition("hpa", "web-canary", "ScalingActive", metav1.ConditionTrue, "")
		}
		// Behind a gateway, load that only the canary gets adds to its pods.
		if via == harness.ViaHTTPRoute && *canaryLong {
			metrics.Set(c.Name, func(pod string) float64 {
				if strings.Contains(pod, "canary") {
					return 14
				}
				return 2
			})
			c.WaitFor("deployment", "web-canary", func(canary *harness.Object) error {
				if canary.Field(".spec.replicas") == "2" {
					return errors.New("it has not been scaled up")
				}
				return nil
			})
			metrics.Set(c.Name, usage)
		}

		c.Command("abort", "")
		c.WaitAborted()
		c.WaitField("hpa", "web", ".spec.minReplicas", "1")
		c.WaitField("hpa", "web", ".spec.maxReplicas", "8")
		c.Visitor.RequireNoFailures()
	})
}
