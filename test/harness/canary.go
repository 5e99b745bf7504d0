package harness

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The selectors of a Canary's two sets of pods.
const (
	StablePods = "workload.fn.crossplane.io/name=web,!workload.fn.crossplane.io/canary-of"
	CanaryPods = "workload.fn.crossplane.io/canary-of=web"
)

// Drain is a Canary's drainSeconds: several times what the gateway needs to follow a route.
const Drain = 5 * time.Second

// A Canary is an App named web behind the gateway, in a namespace of its own. Each of its releases answers with a word.
type Canary struct {
	*Namespace
	Visitor *Visitor

	// stable is the word of the release that was Ready last, and pods are its pods.
	stable string
	pods   []string
}

// NewCanary starts the release v1, with no canary yet and further fields of the spec. It sends no requests.
func NewCanary(t testing.TB, via, spec string) *Canary {
	t.Helper()
	ns := New(t)
	c := &Canary{Namespace: ns, Visitor: ns.Visitor(), stable: "v1"}
	ns.ApplyApp("web", fmt.Sprintf("%s, %s, routes: [{name: web, host: %s, %s}], %s", SitePod, Site(c.stable, http.StatusOK), ns.Host(), via, spec))
	ns.WaitReady("app", "web")
	c.NoteStablePods()
	t.Cleanup(func() {
		// An open breaker makes every step slower, and explains a test that takes long.
		if app, err := ns.TryGet("app", "web"); err == nil && app.Condition("Responsive").Status == metav1.ConditionFalse {
			t.Log("the circuit breaker opened at the age of", app.Condition("Responsive").LastTransitionTime.Sub(app.GetCreationTimestamp().Time))
		}
	})
	return c
}

// Configure sets the inside of rollout.canary, a YAML flow mapping.
func (c *Canary) Configure(canary string) {
	c.t.Helper()
	c.Patch("app", "web", fmt.Sprintf("spec: {rollout: {canary: {drainSeconds: %.0f, %s}}}", Drain.Seconds(), canary))
}

// Release changes the config, so that new pods answer with this word and status.
func (c *Canary) Release(word string, status int) {
	c.t.Helper()
	c.Patch("app", "web", "spec: {"+Site(word, status)+"}")
}

// Command gives a command for the latest release. The suffix follows its number, as ":full" does.
func (c *Canary) Command(verb, suffix string) {
	c.t.Helper()
	c.CommandApp("web", verb, suffix)
}

// ErrorRate is a Prometheus check named errors, of the canary's answers as the gateway counts them.
func (c *Canary) ErrorRate() string {
	c.t.Helper()
	return fmt.Sprintf(`{name: errors, prometheus: {address: %q, query: %q, max: "0.01"}}`, Env(c.t, "E2E_PROMETHEUS"), ErrorRateQuery(c.Name))
}

// ErrorRateQuery is the part of the last ten seconds' requests to a namespace's Service web-canary that got a 5xx.
func ErrorRateQuery(namespace string) string {
	return fmt.Sprintf(`(sum(rate(traefik_service_requests_total{%[1]s, code=~"5.."}[10s])) or vector(0)) / sum(rate(traefik_service_requests_total{%[1]s}[10s]))`,
		fmt.Sprintf(`service=~".*%s-web-canary-.*"`, namespace))
}

// notReadyFor returns nil if the App has seen its latest edit, and is not Ready for this reason.
func notReadyFor(app *Object, reason string) error {
	switch got := app.Condition("WorkloadReady").Reason; {
	case app.Field(".status.observedGeneration") != fmt.Sprint(app.GetGeneration()):
		return errors.New("its latest edit has not been reconciled")
	case got != reason || app.Condition("Ready").Status != metav1.ConditionFalse:
		return fmt.Errorf("the reason is %s and Ready is %s, want %s and False. The canary: %s",
			got, app.Condition("Ready").Status, reason, app.Field(".status.canary"))
	}
	return nil
}

// IsAt returns nil if the App is not Ready for this reason, at a step with this weight.
func IsAt(reason string, weight int) func(*Object) error {
	return func(app *Object) error {
		if got := cmp.Or(app.Field(".status.canary.weight"), "0"); got != fmt.Sprint(weight) {
			return fmt.Errorf("the canary is %s, want the weight %d", app.Field(".status.canary"), weight)
		}
		// Crossplane writes the status first, with the conditions from its cache.
		if state := app.Field(".status.canary.state"); reason == "CanaryPaused" && state != "AwaitingPromotion" {
			return fmt.Errorf("the canary is %s, want it at a gate", app.Field(".status.canary"))
		}
		return notReadyFor(app, reason)
	}
}

// WaitAt waits for IsAt, and requires that the stable pods are untouched.
func (c *Canary) WaitAt(reason string, weight int) *Object {
	c.t.Helper()
	app := c.WaitFor("app", "web", IsAt(reason, weight))
	c.RequireStableUntouched()
	return app
}

// WaitGate waits until the step with this weight needs a promote.
func (c *Canary) WaitGate(weight int) *Object {
	c.t.Helper()
	return c.WaitAt("CanaryPaused", weight)
}

// NoteStablePods remembers the stable pods, as after scaling.
func (c *Canary) NoteStablePods() {
	c.t.Helper()
	c.pods = c.PodUIDs(StablePods)
}

// RequireStableUntouched fails the test if a stable pod has been added, removed or restarted.
func (c *Canary) RequireStableUntouched() {
	c.t.Helper()
	if got := c.PodUIDs(StablePods); !slices.Equal(c.pods, got) {
		c.t.Fatalf("the stable pods were %v, and are %v", c.pods, got)
	}
}

// RequireShare waits until a release gets a percentage of the requests, within three points, in two samples in a row.
// 0 and 100 must be exact.
func (c *Canary) RequireShare(word string, want float64) {
	c.t.Helper()
	tolerance := min(3, want, 100-want)
	var got float64
	Within(c.t, time.Minute, func() error {
		for range 2 {
			if got = c.Visitor.Sample().Share(word); math.Abs(got-want) > tolerance {
				return fmt.Errorf("%s gets %.1f%% of the requests, want %.0f%%", word, got, want)
			}
		}
		return nil
	})
	c.t.Logf("%s gets %.1f%% of the requests, for %.0f%%", word, got, want)
}

// WaitAborted waits until the canary has failed and is gone, and returns the reason's message. The stable pods must be untouched.
func (c *Canary) WaitAborted() string {
	c.t.Helper()
	c.WaitFor("app", "web", func(app *Object) error { return notReadyFor(app, "CanaryAborted") })
	c.WaitRemoved()
	c.RequireShare(c.stable, 100)
	c.RequireStableUntouched()
	return c.WaitFor("app", "web", func(app *Object) error { return notReadyFor(app, "CanaryAborted") }).Condition("WorkloadReady").Message
}

// WaitPromoted waits until the App is Ready, the canary is gone and a release gets all requests.
func (c *Canary) WaitPromoted(word string) {
	c.t.Helper()
	c.WaitRemoved()
	c.WaitReady("app", "web")
	c.stable = word
	c.RequireShare(word, 100)
	c.NoteStablePods()
}

// WaitRemoved waits until the canary's pods are gone. Meanwhile the route may send nothing to what is not there.
func (c *Canary) WaitRemoved() {
	c.t.Helper()
	Eventually(c.t, func() error {
		// The route is read last: it may only lose the canary between the reads.
		deployment, err := c.TryGet("deployment", "web-canary")
		going := err != nil || deployment.GetDeletionTimestamp() != nil
		if weight := c.RouteWeight(); going && weight > 0 {
			c.t.Fatalf("the canary's Deployment is gone, and the route gives it a weight of %d", weight)
		}
		if pods := c.Pods(CanaryPods); !going || len(pods) > 0 {
			return fmt.Errorf("the canary has a Deployment or %d pods. Its status: %s", len(pods), c.Get("app", "web").Field(".status"))
		}
		return nil
	})
}

// RouteWeight is the canary's weight in the rule of the HTTPRoute that splits the traffic, or 0 if there is none.
func (c *Canary) RouteWeight() (weight int) {
	c.t.Helper()
	for _, route := range c.List("httproute", "") {
		weight, _ = strconv.Atoi(route.Field(`.spec.rules[?(@.backendRefs[1])].backendRefs[?(@.name=="web-canary")].weight`)) // No backend is 0.
	}
	return weight
}
