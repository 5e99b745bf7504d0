package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/test/harness"
)

var canaryLong = flag.Bool("canary.long", false, "Run the variants of the canary tests too, such as those by replicas.")

// inModes splits the traffic by an HTTPRoute's weights and, if byReplicas, also by replicas behind one Service.
func inModes(t *testing.T, byReplicas bool, test func(t *testing.T, via string)) {
	t.Parallel()
	modes := map[string]string{"weights": harness.ViaHTTPRoute}
	if byReplicas {
		modes["replicas"] = harness.ViaIngress
	}
	for name, via := range modes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, via)
		})
	}
}

// smokeCheck passes if the canary answers with this word. A new Service takes a moment to be routed.
func smokeCheck(word string) string {
	return fmt.Sprintf(`{name: smoke, job: {backoffLimit: 0, command: [sh, -c, %q]}}`,
		`until page=$(timeout 2 wget -qO- "$CANARY_URL"); do sleep 0.5; done; echo "got $page"; echo "$page" | grep -q ^`+word)
}

// inGit is what a GitOps tool compares with its repository.
func inGit(app *harness.Object) map[string]any {
	spec, _, _ := unstructured.NestedMap(app.Object, "spec")
	delete(spec, "crossplane")
	return map[string]any{"spec": spec, "labels": app.GetLabels(), "annotations": app.GetAnnotations()}
}

func TestCanaryPromotesAGoodRelease(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 2, disruptionBudget: {}")
	c.Visitor.Start("v1")
	template := c.Get("deployment", "web").Field(".spec.template")

	// Switching it on restarts nothing.
	c.Configure(`header: {name: X-Canary, value: "yes"}, checks: [` + smokeCheck("v2") + "," + c.ErrorRate() + `], steps: [
		{weight: 0, checks: [smoke], manual: true}, {weight: 10, manual: true}, {weight: 50, pause: 5s, checks: [errors], manual: true}]`)
	c.WaitReady("app", "web")
	c.RequireStableUntouched()
	requireFields(t, c.Get("deployment", "web"), map[string]string{".spec.template": template})

	c.Patch("app", "web", `spec: {image: nginx:1.26, jobs: [{name: migrate, command: [sleep, "2"]}], `+harness.Site("v2", http.StatusOK)+"}")
	declared := inGit(c.Get("app", "web"))
	c.WaitExists("deployment", "web-canary")
	if !slices.ContainsFunc(c.List("job", ""), func(job *harness.Object) bool {
		return strings.Contains(job.GetName(), "migrate") && job.Field(".status.succeeded") == "1"
	}) {
		t.Error("the canary has started before the migration has finished")
	}

	// A preview gets only the requests that ask for it.
	app := c.WaitGate(0)
	requireFields(t, app, map[string]string{".status.phase": "Canary", ".status.canary.steps": "3"})
	if diff := cmp.Diff(declared, inGit(app)); diff != "" {
		t.Errorf("the canary has changed what a user declares: -before, +after:\n%s", diff)
	}
	c.Visitor.Await("/", http.Header{"X-Canary": {"yes"}}, http.StatusOK, "v2")
	if early := c.Visitor.Answers().From("v2"); len(early) > 0 {
		t.Errorf("at a weight of 0, the canary got %d requests", len(early))
	}

	for _, weight := range []int{10, 50} {
		c.Command("promote", "")
		requireFields(t, c.WaitGate(weight), map[string]string{".status.canary.share": fmt.Sprint(weight)})
		c.RequireShare("v2", float64(weight))
	}
	// Each set of pods has one budget, since a second would block evictions.
	c.WaitField("pdb", "web", ".status.expectedPods", "2")
	c.WaitField("pdb", "web-canary", ".status.expectedPods", "1")

	c.Command("promote", "")
	requireFields(t, c.WaitReady("app", "web"), map[string]string{".status.image": "nginx:1.26"})
	requireFields(t, c.Get("deployment", "web"), map[string]string{mainImage: "nginx:1.26", ".status.updatedReplicas": "2"})
	c.WaitPromoted("v2")

	// Nor does switching it off.
	c.Patch("app", "web", "spec: {rollout: null}")
	c.WaitReady("app", "web")
	c.WaitGone("service", "web-canary")
	c.WaitField("httproute", "web", ".spec.rules[*].backendRefs[*].name", "web")
	c.RequireStableUntouched()
	c.Visitor.RequireNoFailures()
}

func TestCanaryByReplicas(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaIngress, "replicas: 3")
	c.Visitor.Start("v1")
	c.Configure("checks: [" + smokeCheck("v2") + "], steps: [{weight: 0, checks: [smoke], manual: true}, {weight: 10, manual: true}, {weight: 40, manual: true}]")
	c.WaitReady("app", "web")
	c.RequireStableUntouched()

	c.Release("v2", http.StatusOK)
	c.WaitGate(0)
	if early := c.Visitor.Finish().From("v2"); len(early) > 0 {
		t.Errorf("at a weight of 0, the canary got %d requests", len(early))
	}
	// One pod beside three is the least that there can be, and the status says so.
	for _, step := range []struct{ weight, share int }{{10, 25}, {40, 40}} {
		c.Command("promote", "")
		requireFields(t, c.WaitGate(step.weight), map[string]string{".status.canary.share": fmt.Sprint(step.share)})
		c.RequireShare("v2", float64(step.share))
	}
	c.Command("promote", "")
	c.WaitPromoted("v2")
	c.Visitor.RequireNoFailures()
}

func TestCanaryBlueGreenScalesInEveryPhase(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaHTTPRoute, "replicas: 1, disruptionBudget: {}")
	c.Visitor.Start("v1")
	c.Configure("steps: [{weight: 0, manual: true}, {weight: 100, manual: true}]")
	c.Release("v2", http.StatusOK)
	release := c.WaitGate(0).Field(".status.release")
	scale := func(replicas string) {
		t.Helper()
		c.Kubectl("scale", "app/web", "--replicas="+replicas)
		c.WaitField("deployment", "web", ".status.readyReplicas", replicas)
		c.NoteStablePods()
	}

	scale("2")
	c.WaitGate(0)
	c.RequireShare("v1", 100)

	c.Command("promote", "")
	c.WaitGate(100)
	c.RequireShare("v2", 100)
	requireFields(t, c.Get("deployment", "web-canary"), map[string]string{".status.readyReplicas": "2"})
	scale("3")
	c.WaitField("deployment", "web-canary", ".status.readyReplicas", "3")
	requireFields(t, c.WaitGate(100), map[string]string{".status.release": release})
	c.RequireShare("v2", 100)
	// A drain may take only one of the pods that serve.
	c.WaitField("pdb", "web-canary", ".status.desiredHealthy", "2")

	// Once all traffic has moved, none of it returns to the old release.
	promoted := time.Now()
	c.Command("promote", "")
	c.WaitField("deployment", "web", ".spec.template.spec.volumes[0].configMap.name",
		c.Get("deployment", "web-canary").Field(".spec.template.spec.volumes[0].configMap.name"))
	c.Kubectl("scale", "app/web", "--replicas=2")
	c.WaitPromoted("v2")
	requireFields(t, c.WaitReady("app", "web"), map[string]string{".status.release": release, ".status.readyReplicas": "2"})
	if old := c.Visitor.Answers().Since(promoted).From("v1"); len(old) > 0 {
		t.Errorf("after the promotion, %d requests went back to the old release, the first at %s", len(old), old[0])
	}
	c.Visitor.RequireNoFailures()
}

func TestCanaryAbortRetryAndPromoteInFull(t *testing.T) {
	inModes(t, *canaryLong, func(t *testing.T, via string) {
		c := harness.NewCanary(t, via, "replicas: 1")
		c.Visitor.Start("v1")
		c.Configure("steps: [{weight: 50, manual: true}, {weight: 50, pause: 1h}]")
		c.Release("v2", http.StatusOK)
		c.WaitGate(50)
		c.RequireShare("v2", 50)

		c.Command("abort", "")
		requireMentions(t, c.WaitAborted(), "abort", "retry")

		// It stays aborted, and can still be scaled.
		c.Kubectl("scale", "app/web", "--replicas=2")
		c.WaitField("deployment", "web", ".status.readyReplicas", "2")
		c.NoteStablePods()
		c.WaitAborted()

		c.Command("retry", "")
		c.WaitGate(50)
		c.RequireShare("v2", 50)
		c.Command("promote", ":full")
		c.WaitPromoted("v2")
		c.Visitor.RequireNoFailures()
	})
}

func TestCanarySuperseded(t *testing.T) {
	inModes(t, *canaryLong, func(t *testing.T, via string) {
		c := harness.NewCanary(t, via, "replicas: 1")
		c.Visitor.Start("v1")
		c.Configure("steps: [{weight: 0, manual: true}, {weight: 50, manual: true}]")
		c.Release("v2", http.StatusOK)
		c.WaitGate(0)
		c.Command("promote", "")
		c.WaitGate(50)
		c.RequireShare("v2", 50)

		// The second edit overtakes the first, and neither inherits the step or the promote of v2.
		c.Release("v3", http.StatusOK)
		c.WaitField("app", "web", ".status.observedGeneration", fmt.Sprint(c.Get("app", "web").GetGeneration()))
		c.Release("v4", http.StatusOK)
		c.WaitGate(0)
		c.WaitPage("http://web-canary", "v4")
		c.RequireShare("v1", 100)
		if all := c.Visitor.Answers(); len(all.From("v3"))+len(all.From("v4")) > 0 {
			t.Errorf("at a weight of 0, v3 got %d requests and v4 got %d", len(all.From("v3")), len(all.From("v4")))
		}
		c.Command("promote", "")
		c.WaitGate(50)
		c.RequireShare("v4", 50)

		// A return to the stable spec ends the canary, and restarts nothing.
		c.Release("v1", http.StatusOK)
		c.WaitRemoved()
		c.WaitReady("app", "web")
		c.RequireShare("v1", 100)
		c.RequireStableUntouched()
		c.Visitor.RequireNoFailures()
	})
}

func TestCanaryIsSkippedWithNothingToProtect(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	release := func(spec string) {
		ns.ApplyApp("web", quickStop+"port: 80, rollout: {progressDeadlineSeconds: 75, canary: {steps: [{weight: 50, manual: true}]}}, "+
			"readinessProbe: {exec: {command: [test, '!', -e, /tmp/down]}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 10}, "+spec)
	}
	// Behind the gate, none of these would become Ready.
	release("image: nginx:1.25, replicas: 0")
	ns.WaitReady("app", "web")
	release("image: nginx:1.26, replicas: 0")
	requireFields(t, ns.WaitReady("app", "web"), map[string]string{".status.image": "nginx:1.26"})
	release("image: nginx:1.26, replicas: 1")
	ns.WaitReady("app", "web")

	// This one goes out once the stable pod has stayed down for the deadline.
	ns.Kubectl("exec", "deployment/web", "--", "touch", "/tmp/down")
	ns.WaitField("deployment", "web", ".status.unavailableReplicas", "1")
	release("image: nginx:1.27, replicas: 1")
	requireFields(t, ns.WaitReady("app", "web"), map[string]string{".status.image": "nginx:1.27"})

	ns.ApplyApp("first", "image: nginx:1.25, port: 80, rollout: {canary: {steps: [{weight: 50, manual: true}]}}")
	ns.WaitReady("app", "first")
}
