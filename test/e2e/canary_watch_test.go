package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

// fragileSite answers 500 once its pod has the file /tmp/broken, and fails its probe while it has /tmp/unready.
// It is ready only in the canary, so that a promotion lasts until the test has broken it.
const fragileSite = `server { listen 80;
	location / { if (-f /tmp/broken) { return 500 "broken $hostname"; } return 200 "v2 $hostname"; }
	location = /ready { if (-f /tmp/unready) { return 503; } if ($hostname !~ canary) { return 503; } return 200; } }`

func releaseFragileSite(c *harness.Canary) {
	c.Patch("app", "web", fmt.Sprintf("spec: {config: [{name: site, mountPath: /etc/nginx/conf.d, data: {default.conf: %q}}]}", fragileSite))
}

// waitCanary waits for a state, and for the check errors to pass.
func waitCanary(c *harness.Canary, state string) {
	c.WaitFor("app", "web", func(app *harness.Object) error {
		if app.Field(".status.canary.state") != state || app.Field(".status.canary.checks.errors") != "Passed" {
			return fmt.Errorf("the canary is %s, want it %s with a pass", app.Field(".status.canary"), state)
		}
		return nil
	})
}

func TestCanaryThatStartsToAnswer500(t *testing.T) {
	t.Parallel()
	const interval, failureLimit = 4 * time.Second, 2
	for name, at := range map[string]struct {
		canary, state, cause string
		inCI                 bool
	}{
		"in a pause":           {"watch: [errors], steps: [{weight: 50, pause: 1h}]", "Pausing", "at step 1", *canaryLong},
		"at a gate":            {"steps: [{weight: 50, pause: 3s, checks: [errors], manual: true}]", "AwaitingPromotion", "at step 1", true},
		"during the promotion": {"watch: [errors], steps: [{weight: 50}]", "Promoting", "during the promotion", true},
	} {
		if !at.inCI {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, queries := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1"), harness.WatchQueries(t)
			c.Visitor.Start("v1")
			c.Configure(fmt.Sprintf(`%s, checks: [{name: errors, interval: %s, failureLimit: %d, prometheus: {address: %q, query: %q, max: "0.01"}}]`,
				at.canary, interval, failureLimit, queries.Address, harness.ErrorRateQuery(c.Name)))
			releaseFragileSite(c)
			if waitCanary(c, at.state); at.state == "Promoting" {
				c.WaitField("deployment", "web", ".status.replicas", "2")
			}
			waitRunningCheck(t, c, nil)

			broken := time.Now()
			c.Kubectl("exec", "deployment/web-canary", "--", "touch", "/tmp/broken")
			c.WaitField("app", "web", ".status.phase", "RolledBack")
			aborted := time.Now()
			harness.Eventually(t, func() error {
				if pods := c.Pods(harness.StablePods); len(pods) != 1 {
					return fmt.Errorf("there are %d stable pods", len(pods))
				}
				return nil
			})
			requireMentions(t, c.WaitAborted(), `check "errors" failed `+at.cause, "above the maximum of 0.01")
			c.Visitor.RequireNoFailures("broken")

			breaches, bad := queries.Breaches(broken), c.Visitor.Answers().From("broken")
			if len(breaches) != failureLimit+1 || len(bad) == 0 {
				t.Fatalf("it was aborted after %d breaching answers and %d failed requests, want %d answers", len(breaches), len(bad), failureLimit+1)
			}
			t.Logf("aborted %.1f intervals after the first breaching answer, and without traffic after %.1f, at a failureLimit of %d",
				aborted.Sub(breaches[0]).Seconds()/interval.Seconds(), bad[len(bad)-1].Sent.Sub(breaches[0]).Seconds()/interval.Seconds(), failureLimit)
		})
	}
}

func TestCanaryIsNotPromotedOnAStalePass(t *testing.T) {
	inLongRuns(t)
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Visitor.Start("v1")
	c.Configure(fmt.Sprintf(`steps: [{weight: 50, pause: 3s, checks: [errors], manual: true}],
		checks: [{name: errors, interval: 1h, prometheus: {address: %q, query: %q, max: "0.01"}}]`, harness.Env(t, "E2E_PROMETHEUS"), harness.ErrorRateQuery(c.Name)))
	releaseFragileSite(c)
	waitCanary(c, "AwaitingPromotion")
	waitRunningCheck(t, c, nil)
	c.Kubectl("exec", "deployment/web-canary", "--", "touch", "/tmp/broken")
	c.RequireShare("broken", 50)
	c.Visitor.Finish() // Prometheus scrapes.
	c.Command("promote", "")
	requireMentions(t, c.WaitAborted(), `check "errors" failed at step 1`)
}

func TestCanaryGetsNoTrafficWhileAWatchFails(t *testing.T) {
	inLongRuns(t)
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Configure(fmt.Sprintf(`watch: [clock], steps: [{weight: 0, manual: true}, {weight: 50, manual: true}],
		checks: [{name: clock, interval: 5s, failureLimit: 50, prometheus: {address: %q, query: "vector(time())", min: "%d"}}]`,
		harness.Env(t, "E2E_PROMETHEUS"), time.Now().Add(100*time.Second).Unix()))
	c.Release("v2", 200)
	c.WaitField("app", "web", ".status.canary.checks.clock", "Inconclusive")
	c.Command("promote", "")
	c.WaitFor("app", "web", func(app *harness.Object) error {
		if message := app.Condition("WorkloadReady").Message; !strings.Contains(message, `no more traffic until check "clock" passes`) {
			return errors.New(message)
		}
		return nil
	})
	if weight := c.RouteWeight(); weight > 0 {
		t.Errorf("it has the weight %d while its check fails", weight)
	}
	c.WaitGate(50)
}

func TestCanaryThatFlapsIsAborted(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Configure("steps: [{weight: 50, manual: true}]")
	releaseFragileSite(c)
	c.WaitGate(50)
	if *canaryLong { // An eviction is no fault of the release.
		c.Evict(c.WaitPod(harness.CanaryPods, true))
		c.WaitPod(harness.CanaryPods, true)
		c.WaitGate(50)
	}
	c.Kubectl("exec", c.WaitPod(harness.CanaryPods, true), "--", "touch", "/tmp/unready")
	requireMentions(t, c.WaitAborted(), "was ready, and then failed its readiness probe")
}

func TestCanaryChecksEndBesideAnInjectedProxy(t *testing.T) {
	inLongRuns(t)
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	mutateNewJobs(t, c.Namespace, `[{"op": "add", "path": "/spec/template/spec/containers/-", "value":
		{"name": "a-proxy", "image": "busybox:1", "command": ["sleep", "3600"], "securityContext": {"runAsUser": 2102}}}]`)
	c.Visitor.Start("v1")
	c.Configure("checks: [" + smokeCheck("v2") + "," + c.ErrorRate() + "], steps: [{weight: 50, pause: 3s, checks: [smoke, errors], manual: true}]")
	releaseFragileSite(c)
	c.WaitGate(50)
	requireMentions(t, waitRunningCheck(t, c, nil).Field(".spec.template.spec.containers[*].name"), "a-proxy")
	c.Kubectl("exec", "deployment/web-canary", "--", "touch", "/tmp/broken")
	requireMentions(t, c.WaitAborted(), "above the maximum of 0.01")
}

func inLongRuns(t *testing.T) {
	t.Helper()
	if !*canaryLong {
		t.Skip("make e2e-canary runs it")
	}
	t.Parallel()
}
