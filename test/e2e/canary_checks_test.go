package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

func TestCanaryFailedJobCheck(t *testing.T) {
	inModes(t, *canaryLong, func(t *testing.T, via string) {
		c := harness.NewCanary(t, via, "replicas: 1")
		c.Visitor.Start("v1")
		c.Configure("checks: [" + smokeCheck("v3") + "], steps: [{weight: 50, pause: 4s, checks: [smoke]}]")
		c.Release("v2", http.StatusOK)
		requireMentions(t, c.WaitAborted(), "smoke")
		if len(c.Visitor.Answers().From("v2")) == 0 {
			t.Error("the canary got no request during its pause")
		}

		// A new spec starts again, and with no gate it needs no command.
		c.Release("v3", http.StatusOK)
		c.WaitReady("app", "web")
		c.WaitPromoted("v3")
		c.Visitor.RequireNoFailures()
	})
}

func TestCanaryThatAnswers500IsStopped(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
	c.Configure("checks: [" + c.ErrorRate() + "], steps: [{weight: 20, checks: [errors]}, {weight: 80, pause: 1h}]")
	c.Release("v2", http.StatusInternalServerError)

	// Without traffic the check neither passes nor fails.
	c.WaitField("app", "web", ".status.canary.checks.errors", "NoData")
	waitReason(c.Namespace, "web", "CanaryNoData")
	harness.Consistently(t, 3*time.Second, func() error {
		// Crossplane may write an older condition back for a moment, so this goes by the status and the route.
		app := c.Get("app", "web")
		isHeld := app.Field(".status.canary.step") == "1" && app.Field(".status.phase") == "Canary" && app.Field(".status.canary.checks.errors") != "Passed"
		if !isHeld || c.RouteWeight() != 20 {
			return fmt.Errorf("the canary has moved on without data: %s", app.Field(".status"))
		}
		return nil
	})

	c.Visitor.Start("v1")
	requireMentions(t, c.WaitAborted(), "errors", "above the maximum of 0.01")
	c.Visitor.RequireNoFailures("v2")

	all := c.Visitor.Answers()
	bad := all.From("v2")
	if len(bad) == 0 {
		t.Fatal("the canary got no request")
	}
	last := bad[len(bad)-1].Sent
	meanwhile := all.Where(func(a harness.Answer) bool { return !a.Sent.After(last) })
	// The last request is the canary's by choice, so it does not count.
	if share := 100 * float64(len(bad)-1) / float64(len(meanwhile)); share > 20+3 {
		t.Errorf("the canary got %.1f%% of %d requests, at a weight of 20", share, len(meanwhile))
	}
	t.Logf("the canary got %d of %d requests in %s", len(bad), len(meanwhile), last.Sub(all[0].Sent).Round(time.Second))
}

func TestCanaryWhosePodsFailNeedsNoCheck(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]string{
		"crash":   "command: ['false']",
		"unready": "readinessProbe: {httpGet: {port: 81}}",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1")
			c.Visitor.Start("v1")
			c.Configure("steps: [{weight: 50}]")
			c.Patch("app", "web", "spec: {rollout: {progressDeadlineSeconds: 10}, "+fault+"}")
			t.Log(c.WaitAborted())
			c.Visitor.RequireNoFailures()
		})
	}
}

func TestCanaryQueryIsHardenedAndUsesItsSecret(t *testing.T) {
	t.Parallel()
	const query, token = `label_replace(up{job=~"a|b$"}, "to", "$1 $$ $(CHECK_TOKEN)", "from", "(.*)")`, "s3cret"
	listener, err := net.Listen("tcp", harness.HostIP(t)+":0")
	if err != nil {
		t.Fatal(err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got := r.FormValue("query"); got != query {
			t.Errorf("the query arrived as %s", got)
		}
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, `{"status": "success", "data": {"resultType": "scalar", "result": [0, "1"]}}`)
	})}}
	server.Start()
	defer server.Close()

	ns := harness.New(t)
	ns.Patch("namespace", ns.Name, "metadata: {labels: {pod-security.kubernetes.io/enforce: restricted}}")
	ns.Apply("{apiVersion: v1, kind: Secret, metadata: {name: prometheus}, stringData: {token: outdated}}")
	ns.ApplyApp("web", httpd+fmt.Sprintf(`securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}},
		pod: {terminationGracePeriodSeconds: 0, securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}},
		readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 1},
		rollout: {canary: {steps: [{weight: 0, checks: [up]}], checks: [{name: up, prometheus: {address: %q, query: %q, min: "1", secretName: prometheus}}]}}`,
		server.URL, query))
	ns.WaitReady("app", "web")

	ns.Patch("app", "web", "spec: {image: busybox:1.37}")
	waitReason(ns, "web", "CanaryNoData")
	waitMessage(t, ns, "app", "web", "401 Unauthorized")
	ns.Patch("secret", "prometheus", "stringData: {token: "+token+"}")
	requireFields(t, ns.WaitReady("app", "web"), map[string]string{".status.image": "busybox:1.37"})
}
