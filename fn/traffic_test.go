package fn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

// pods has a Deployment's controller report so many old and new pods, and how many of them all are available.
func (w *world) pods(key string, old, updated, available int) *world {
	return w.edit(key, fmt.Sprintf("{observedGeneration: %d, replicas: %d, updatedReplicas: %d, readyReplicas: %d, availableReplicas: %[4]d}",
		wire.Int(w.objects[key], "metadata", "generation"), old+updated, updated, available), "status")
}

// ways says which port of the pods each host and path leads to.
func (w *world) ways() string {
	var all []string
	for _, key := range append(w.keys("Ingress"), w.keys("HTTPRoute")...) {
		for _, way := range live.Ways(w.objects[key]) {
			target := "nowhere"
			for _, service := range w.keys("Service") {
				if port := live.ServicePort(w.objects[service], way.Port); port != nil && wire.Name(w.objects[service]) == way.Service {
					target = fmt.Sprint(wire.Get(port, "targetPort").AsInterface())
				}
			}
			all = append(all, way.Host+way.Path+"→"+target)
		}
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestTrafficFollowsAvailablePods(t *testing.T) {
	const both = "ports: [{containerPort: 80}, {containerPort: 90}]"
	for name, tc := range map[string]struct{ spec, waiting, moved string }{
		"target port":     {"port: 90, service: {ports: [{port: 80, targetPort: 90}]}, routes: [{host: a}]", "a/→80", "a/→90"},
		"service port":    {"port: 90, routes: [{host: a}]", "a/→80", "a/→90"},
		"route's port":    {both + ", routes: [{host: a, port: 90}]", "a/→80", "a/→90"},
		"longer path":     {both + ", routes: [{host: a}, {host: a, path: /api, port: 90}]", "a/api→80 a/→80", "a/api→90 a/→80"},
		"further host":    {both + ", routes: [{host: a}, {host: b, port: 90}]", "a/→80", "a/→80 b/→90"},
		"host and port":   {"port: 90, routes: [{host: b}]", "a/→80", "b/→90"},
		"another Service": {"port: 90, service: {enabled: false}, extraServices: [{name: next}], routes: [{host: a}]", "a/→80", "a/→90"},
	} {
		for _, rest := range []string{"", ", rollout: {history: 3}", ", routing: {gateway: {name: edge}}"} {
			t.Run(name+rest, func(t *testing.T) {
				w := newWorld(t, "image: a, replicas: 2, port: 80, routes: [{host: a}]"+rest).withCRDs().settle().calm()
				w.setSpec("image: b, replicas: 2, " + tc.spec + rest)
				requireSame(t, tc.waiting, w.reconcile().reconcile().ways())
				for _, step := range []struct {
					old, updated, available int
					want                    string
				}{{2, 1, 2, tc.waiting}, {2, 1, 0, tc.waiting}, {1, 2, 2, tc.moved}} {
					requireSame(t, step.want, w.pods("workload", step.old, step.updated, step.available).reconcile().reconcile().ways())
				}
				// The new pods go again.
				if back := w.pods("workload", 1, 2, 1).reconcile().reconcile().ways(); !strings.Contains(back, tc.waiting) {
					t.Errorf("with only old pods, the ways are %q, want %q", back, tc.waiting)
				}
				w.calm().pass(time.Minute).want(ready, "Available")
				requireSame(t, specs(newWorld(t, "image: b, replicas: 2, "+tc.spec+rest).withCRDs().settle()), specs(w))
				requireSame(t, "", wire.Annotation(w.objects["workload"], "workload.fn.crossplane.io/former-record"))
			})
		}
	}
}

func TestTrafficStaysWhileAnOldPodIsCreatedAgain(t *testing.T) {
	w := running(t, "image: a, port: 80, routes: [{}]").setSpec("image: b, port: 90, routes: [{}]").reconcile()
	requireSame(t, "/→80", w.pods("workload", 0, 1, 0).edit("workload", "2", "status", "unavailableReplicas").reconcile().ways())
}

// showPods has lookups find an available pod of each template, and no other.
func (w *world) showPods(readyFor time.Duration, templates ...*structpb.Struct) *world {
	w.others = nil
	for _, template := range templates {
		since := w.now.Add(-readyFor).Format(time.RFC3339)
		pod := w.set(template, `{conditions: [{type: Ready, status: "True", lastTransitionTime: "`+since+`"}]}`, "status")
		w.others = append(w.others, w.set(pod, "Pod", "kind"))
	}
	return w
}

func TestTrafficFollowsThePodsOfAnyUnfinishedRelease(t *testing.T) {
	for _, history := range []int{0, 1} {
		rest := fmt.Sprintf(", routes: [{}], networkPolicy: {}, rollout: {minReadySeconds: 5, history: %d}", history)
		w := running(t, "image: a, port: 80"+rest)
		a := w.template()
		// The pods of b have all of a's template.
		b := w.setSpec("image: a, ports: [{containerPort: 80}, {containerPort: 90}]" + strings.Replace(rest, "[{}]", "[{port: 90}]", 1)).reconcile().template()
		w.pods("workload", 1, 1, 1).reconcile()
		w.setSpec("image: c, port: 70"+rest).reconcile().pods("workload", 2, 1, 1)

		requireSame(t, "/→80", w.showPods(time.Minute, a).reconcile().ways())
		requireSame(t, "/→80", w.showPods(time.Minute, a, b).reconcile().ways())
		requireSame(t, "/→80", w.showPods(time.Second, b).reconcile().ways())
		requireSame(t, "/→90", w.showPods(time.Minute, b).reconcile().ways())
		requireSame(t, 3, len(wire.List(w.objects["network-policy"], "spec", "ingress")))
		requireSame(t, "/→80", w.setInput("readPods: false").reconcile().ways())
	}
}

func TestOnlySomeUnfinishedReleasesAreRemembered(t *testing.T) {
	w := running(t, "image: a, port: 80, routes: [{}], rollout: {history: 1}")
	for port := 81; port < 90; port++ {
		w.setSpec(fmt.Sprintf("image: a, port: %d, routes: [{}], rollout: {history: 1}", port)).reconcile().pods("workload", 1, 1, 1).reconcile()
	}
	requireSame(t, []any{"/→80", []int{1, 7, 8, 9}, 5}, []any{w.ways(), w.ledger().Formers, len(w.ledger().Releases)})
}

func TestRemovalsAndEnforcedValuesWaitForNoPod(t *testing.T) {
	const old = "image: a, port: 80, service: {type: NodePort}, routes: [{host: a}, {host: admin}], networkPolicy: {egress: [{}]}"
	w := running(t, old).setSpec("image: b, port: 90, service: {type: NodePort}, routes: [{host: a}], networkPolicy: {egress: [{}]}").reconcile()
	requireSame(t, "a/→80", w.pods("workload", 1, 1, 1).reconcile().ways())
	w.setInput("enforced: {service: {type: ClusterIP}, networkPolicy: {egress: []}}").reconcile().pods("workload", 1, 1, 1).reconcile()
	w.wantField(w.objects["service"], "ClusterIP", "spec", "type")
	requireSame(t, []any{"a/→80", 0}, []any{w.ways(), len(wire.List(w.objects["network-policy"], "spec", "egress"))})

	requireSame(t, []string{"workload"}, running(t, "image: a, port: 80, routes: [{}]").setSpec("image: b").reconcile().keys(""))
}

func TestReplacedRouteStaysUntilItsSuccessorWorks(t *testing.T) {
	const base = "image: a, port: 80, routes: "
	entrances := func(w *world) (all []string) {
		for _, key := range append(w.keys("Ingress"), w.keys("HTTPRoute")...) {
			if slices.ContainsFunc(live.Ways(w.objects[key]), func(way live.Way) bool { return way.Host == "a" }) {
				all = append(all, key)
				for _, name := range wire.Collect(w.objects[key], "spec", "parentRefs", "name") {
					all = append(all, name.GetStringValue())
				}
			}
		}
		return all
	}
	for old, both := range map[string][]string{
		"[{host: a}]":                        {"ingress", "httproute-a", "next"},
		"[{host: a}, {host: b}]":             {"ingress", "httproute-a", "next"},
		"[{host: a, gateway: {name: edge}}]": {"httproute-a", "edge", "httproute-a-next", "next"},
	} {
		w := newWorld(t, base+old).withCRDs().settle().calm()
		w.gatewayIsSilent = true
		w.setSpec(base+"[{host: a, gateway: {name: next}}, {host: b}]").calm().pass(time.Hour).want(ready, "WaitingForObject", `gateway "next"`)
		requireSame(t, both, entrances(w))

		w.gatewayIsSilent = false
		w.succeed().reconcile().pass(29*time.Second).want(ready, "Available")
		requireSame(t, both, entrances(w))
		requireSame(t, []string{"httproute-a", "next"}, entrances(w.pass(2*time.Second).calm().pass(31*time.Second)))
	}
}

func TestNewRouteIsReadyOnceItsGatewayHasAcceptedIt(t *testing.T) {
	const spec = "image: a, port: 80, routes: [{gateway: {name: typo}}]"
	for _, w := range []*world{newWorld(t, spec), running(t, "image: a, port: 80").setSpec(spec)} {
		w.withCRDs().gatewayIsSilent = true
		w.reconcile().succeed().reconcile().want(ready, "WaitingForObject", `gateway "typo"`).want("Stalled", "NotStalled")
		w.edit("httproute", `"2026-01-15T11:00:00Z"`, "metadata", "creationTimestamp").reconcile().want("Stalled", "WaitingForObject", `gateway "typo"`)
		w.accept("httproute").reconcile().want(ready, "Available")
	}
}

func TestReleaseWhoseRouteIsNeverAcceptedLosesNothing(t *testing.T) {
	for _, old := range []string{"", ", routing: {gateway: {name: edge}}"} {
		w := newWorld(t, "image: a, port: 80, routes: [{host: a}, {host: admin}]"+old+withHistory).withCRDs().settle().calm()
		w.gatewayIsSilent = true
		w.setSpec("image: b, port: 90, routes: [{host: a}], routing: {gateway: {name: typo}}"+withHistory).calm().want(ready, "WaitingForObject")
		requireSame(t, []any{"a/→90 a/→90", 1}, []any{w.ways(), w.ledger().Stable})

		for _, key := range w.keys("HTTPRoute") {
			w.edit(key, `"2026-01-15T11:00:00Z"`, "metadata", "creationTimestamp")
		}
		w.reconcile().want("Stalled", "WaitingForObject", `gateway "typo"`, "namespace team-a")
	}
}

func TestCanaryIsNotPromotedThroughAGatewayThatNeverReports(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 50}]", ", routes: [{}]")
	w.gatewayIsSilent = true
	w.rewrite("routes: [{}]", "routes: [{gateway: {name: typo}}]").ship("v1").ship("v2").wait(time.Hour)
	w.want("Stalled", "WaitingForObject", `gateway "typo"`)
	requireSame(t, []any{"v1", 1}, []any{w.image("workload"), len(w.keys("Ingress"))})
}

func TestServicePortThatIsReplacedWaitsForNewPods(t *testing.T) {
	for old, next := range map[string]string{
		"ports: [{containerPort: 53}]": "ports: [{containerPort: 53, protocol: UDP}]",
		"ports: [{name: http, containerPort: 80}], service: {ports: [{port: 80, targetPort: http}]}": "ports: [{name: http, containerPort: 90}], " +
			"service: {ports: [{port: 90, targetPort: http}]}",
	} {
		w := running(t, "image: a, "+old)
		ports := func() any { return wire.Get(w.objects["service"], "spec", "ports").AsInterface() }
		before := ports()
		w.setSpec("image: b, "+next).reconcile().pods("workload", 1, 1, 1).reconcile()
		requireSame(t, before, ports())
		w.calm()
		requireSame(t, wire.Get(running(t, "image: b, "+next).objects["service"], "spec", "ports").AsInterface(), ports())
	}
}

func TestRouteStaysForASuccessorThatTakesSomeOfItsRequests(t *testing.T) {
	for old, next := range map[string]string{
		"host: a, path: /api": "host: a", "host: a": "host: a, path: /api", "path: /": "host: a", "host: a.b.c": "host: '*.b.c'",
	} {
		w := newWorld(t, "image: a, port: 80, routes: [{"+old+"}]").withCRDs().settle().calm()
		w.gatewayIsSilent = true
		w.setSpec("image: a, port: 80, routes: [{"+next+", gateway: {name: next}}]").calm().pass(time.Hour).want(ready, "WaitingForObject", `gateway "next"`)
		requireSame(t, 1, len(w.accept(w.keys("HTTPRoute")[0]).reconcile().pass(29*time.Second).keys("Ingress")))
		requireSame(t, 0, len(w.pass(2*time.Second).keys("Ingress")))
	}

	// A route that was there before replaces nothing.
	const rest = "image: a, port: 80, routes: [{host: a, path: /api, gateway: {name: edge}}"
	requireSame(t, 0, len(newWorld(t, rest+", {host: a}]").withCRDs().settle().calm().setSpec(rest+"]").reconcile().keys("Ingress")))
}

func TestReplacedRouteFollowsThePods(t *testing.T) {
	for _, old := range []string{"{host: a}", "{host: a, name: old, gateway: {name: edge}}"} {
		w := newWorld(t, "image: a, port: 80, routes: ["+old+"]").withCRDs().settle().calm()
		w.gatewayIsSilent = true
		w.setSpec("image: b, port: 90, routes: [{host: a, gateway: {name: next}}]").reconcile().pods("workload", 1, 1, 1).reconcile()
		requireSame(t, "a/→80 a/→80", w.ways())
		requireSame(t, "a/→90 a/→90", w.calm().ways())
	}
}

func TestTrafficReturnsWithARollbackFromPodsThatNeverServed(t *testing.T) {
	const rest = ", workload: StatefulSet, replicas: 3, routes: [{host: a}]" + withHistory
	w := running(t, "image: a, port: 80"+rest).setSpec("image: b, port: 90"+rest).reconcile().pods("workload", 0, 3, 0).reconcile()
	w.command(ledger.Rollback, "2").reconcile().pods("workload", 2, 1, 1).reconcile()
	requireSame(t, "a/→80", w.ways())
}
