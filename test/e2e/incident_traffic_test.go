package e2e

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// The tests named TestIncident are about what pods, gateways, webhooks and time do between edits.

var incidentsLong = flag.Bool("incidents.long", false, "Also run the incidents that wait for a deadline, or that vary another.")

func longIncident(t *testing.T) {
	t.Helper()
	if !*incidentsLong {
		t.Skip("needs -incidents.long: see make e2e-incidents")
	}
	t.Parallel()
}

const targetPort = ".spec.ports[0].targetPort"

// behindPort80 holds the fields of an App whose Service sends port 80 to the server.
func behindPort80(s harness.Server) string {
	return fmt.Sprintf("%s, port: %d, service: {ports: [{port: 80, targetPort: %[2]d}]}", s.Fields(), s.Port)
}

// startPortMove has a release with held pods move the Service's target from 8080 to 9090.
func startPortMove(t *testing.T, more string) (ns *harness.Namespace, old, next harness.Server) {
	t.Helper()
	ns, old, next = harness.New(t), harness.Server{Word: "old", Port: 8080}, harness.Server{Word: "next", Port: 9090, Held: true}
	ns.ApplyApp("web", behindPort80(old)+", "+more)
	ns.WaitReady("app", "web")
	ns.ApplyApp("web", behindPort80(next)+", "+more)
	ns.WaitPod(next.Selector(), false)
	return ns, old, next
}

// requireServedBy checks where the Service sends after a whole reconcile.
func requireServedBy(t *testing.T, ns *harness.Namespace, s harness.Server) {
	t.Helper()
	ns.WaitRepair("service", "web")
	ns.WaitField("service", "web", targetPort, fmt.Sprint(s.Port))
	ns.ServiceVisitor("web", 80).Await("/", nil, http.StatusOK, s.Word)
}

func TestIncidentOldPodsFalterDuringAPortMove(t *testing.T) {
	t.Parallel()
	ns, old, next := startPortMove(t, "rollout: {history: 2}")
	ns.Evict(ns.WaitPod(old.Selector(), true))
	pod := ns.WaitPod(old.Selector(), true)
	requireServedBy(t, ns, old)

	ns.SetReady(pod, false)
	ns.WaitField("deployment", "web", ".status.readyReplicas", "")
	ns.WaitRepair("service", "web")
	requireFields(t, ns.Get("service", "web"), map[string]string{targetPort: "8080"})
	ns.SetReady(pod, true)
	requireServedBy(t, ns, old)

	deleteAndAwaitRepair(ns, "service", "web")
	requireServedBy(t, ns, old)

	ns.SetReady(ns.WaitPod(next.Selector(), false), true)
	ns.WaitReady("app", "web")
	requireServedBy(t, ns, next)
}

func TestIncidentEditOvertakesAPortMove(t *testing.T) {
	t.Parallel()
	ns, old, next := startPortMove(t, "replicas: 1")
	// Kubernetes makes room for the third release by removing the oldest pod that is not ready.
	ns.SetReady(ns.WaitPod(old.Selector(), true), false)
	ns.WaitField("deployment", "web", ".status.readyReplicas", "")
	third := harness.Server{Word: "third", Port: 7070, Held: true}
	ns.ApplyApp("web", behindPort80(third)+", replicas: 1")
	ns.WaitPod(third.Selector(), false)
	ns.SetReady(ns.WaitPod(next.Selector(), false), true)
	requireServedBy(t, ns, next)
}

func TestIncidentTrafficReturnsToOldPods(t *testing.T) {
	longIncident(t)
	ns, old, next := startPortMove(t, "replicas: 2")
	pod := ns.WaitPod(next.Selector(), false)
	ns.SetReady(pod, true)
	requireServedBy(t, ns, next) // One new pod, and one old.
	ns.SetReady(pod, false)
	requireServedBy(t, ns, old)
}

func TestIncidentCrashingPodsGetNoPort(t *testing.T) {
	longIncident(t)
	ns, old := harness.New(t), harness.Server{Word: "old", Port: 8080}
	ns.ApplyApp("web", behindPort80(old))
	ns.WaitReady("app", "web")
	// Without a probe they are ready while they run, but never available.
	ns.ApplyApp("web", `image: "busybox:1.36", command: [sh, -c, "sleep 4; exit 1"], pod: {terminationGracePeriodSeconds: 0, labels: {word: next}},
		port: 9090, service: {ports: [{port: 80, targetPort: 9090}]}, rollout: {minReadySeconds: 500}`)
	harness.Eventually(t, func() error {
		if got := ns.Get("service", "web").Field(targetPort); got != "8080" {
			t.Fatalf("the Service sends to port %s", got)
		}
		for _, pod := range ns.Pods("word=next") {
			if pod.Field(".status.containerStatuses[0].restartCount") == "2" {
				return nil
			}
		}
		return errors.New("no new pod has crashed twice")
	})
	requireServedBy(t, ns, old)
}

func TestIncidentRouteWaitsForItsNewPort(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	old, next := harness.Server{Word: "old", Port: 80}, harness.Server{Word: "next", Port: 8080, Held: true}
	routes := func(port int) string {
		return fmt.Sprintf(", routes: [{host: %s, port: %d, %s}, {name: web-edge, host: edge.%[1]s, port: %[2]d, %[4]s}]",
			ns.Host(), port, harness.ViaIngress, harness.ViaHTTPRoute)
	}
	ways := []*harness.Visitor{ns.Visitor(), ns.Visitor().At("edge." + ns.Host())}
	ns.ApplyApp("web", old.Fields()+", ports: [{name: a, containerPort: 80}]"+routes(80))
	ns.WaitReady("app", "web")
	for _, way := range ways {
		way.StartEvery(200*time.Millisecond, old.Word)
	}

	ns.ApplyApp("web", next.Fields()+", ports: [{name: a, containerPort: 80}, {name: b, containerPort: 8080}]"+routes(8080))
	pod := ns.WaitPod(next.Selector(), false)
	ns.WaitRepair("service", "web")
	for _, way := range ways {
		way.RequireNoFailures()
	}
	ns.SetReady(pod, true)
	ns.WaitReady("app", "web")
	for _, way := range ways {
		way.Await("/", nil, http.StatusOK, next.Word)
	}
}

// setRoute gives the App of a Canary one route.
func setRoute(c *harness.Canary, via string) {
	c.Patch("app", "web", fmt.Sprintf("spec: {routes: [{name: web, host: %s, %s}]}", c.Host(), via))
}

const viaNowhere = "gateway: {name: nowhere, namespace: gateway}"

func TestIncidentGatewayDoesNotExist(t *testing.T) {
	t.Parallel()
	c := harness.NewCanary(t, harness.ViaIngress, "replicas: 1")
	c.Configure("steps: []") // For its short drain.
	c.Visitor.StartEvery(200*time.Millisecond, "v1")

	setRoute(c, viaNowhere)
	waitMessage(t, c.Namespace, "app", "web", "nowhere")
	c.WaitCondition("app", "web", "Ready", metav1.ConditionFalse, "")
	harness.Consistently(t, 2*harness.Drain, func() error {
		_, err := c.TryGet("ingress", "web")
		return err
	})

	setRoute(c, harness.ViaHTTPRoute)
	c.WaitReady("app", "web")
	c.WaitGone("ingress", "web")
	c.Visitor.RequireNoFailures()
}

func TestIncidentRouteChangesItsKind(t *testing.T) {
	longIncident(t)
	c := harness.NewCanary(t, harness.ViaIngress, "replicas: 1")
	c.Visitor.Start("v1")
	setRoute(c, harness.ViaHTTPRoute)
	c.WaitGone("ingress", "web")
	c.WaitReady("app", "web")
	setRoute(c, harness.ViaIngress)
	c.WaitGone("httproute", "web")
	c.WaitReady("app", "web")
	c.Visitor.RequireNoFailures()
}

func TestIncidentCanaryBehindAGatewayThatDoesNotExist(t *testing.T) {
	longIncident(t)
	c := harness.NewCanary(t, harness.ViaIngress, "replicas: 1")
	c.Configure("steps: [{weight: 50, manual: true}]")
	c.Visitor.Start("v1")
	setRoute(c, viaNowhere)
	waitMessage(t, c.Namespace, "app", "web", "nowhere")

	// It may wait for the gateway, or get its share by replicas. It may not claim a share that it lacks.
	c.Release("v2", http.StatusOK)
	c.WaitPod(harness.CanaryPods, true)
	c.WaitRepair("service", "web")
	app := c.WaitFor("app", "web", func(app *harness.Object) error {
		if strings.Contains(app.Condition("WorkloadReady").Message, "nowhere") {
			return nil
		}
		return harness.IsAt("CanaryPaused", 50)(app)
	})
	if app.Field(".status.canary.share") == "50" {
		c.RequireShare("v2", 50)
	}
	c.RequireStableUntouched()
	c.Visitor.RequireNoFailures()
}

func TestIncidentNothingRunsUnderARefusedSpec(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", httpd+quickStop)
	ns.WaitReady("app", "web")
	ns.ApplyApp("web", httpd+quickStop+"volumeMounts: [{name: missing, mountPath: /missing}]")
	waitReason(ns, "web", "InvalidSpec")
	whilePaused(ns, "web", func() { ns.Delete("deployment", "web") }) // A reconcile that has observed it would apply it again.
	waitMessage(t, ns, "app", "web", "missing", "nothing runs")
	ns.WaitCondition("app", "web", "Ready", metav1.ConditionFalse, "")
	if ready := ns.Get("app", "web").Field(".status.readyReplicas"); ready == "1" {
		t.Error("the App counts a ready pod")
	}
}
