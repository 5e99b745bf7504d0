package fn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	gatewayGroup = "gateway.networking.k8s.io"
	idleBackends = "[{name: web, port: 80, weight: 100}, {name: web-canary, port: 80, weight: 0}]"
)

func (w *trial) wantBackends(want string) *trial {
	w.t.Helper()
	w.wantField(wire.List(w.objects["httproute"], "spec", "rules")[0].GetStructValue(), want, "backendRefs")
	return w
}

// cannotResolve has the gateway accept the route as it is now, and refuse one of its backends.
func (w *trial) cannotResolve() *trial {
	w.edit("httproute", fmt.Sprintf(`{parents: [{parentRef: {name: edge}, conditions: [{type: Accepted, status: "True", observedGeneration: %d},
		{type: ResolvedRefs, status: "False", reason: BackendNotFound, message: no such backend, observedGeneration: %[1]d}]}]}`,
		wire.Int(w.objects["httproute"], "metadata", "generation")), "status").reconcile()
	return w
}

func TestTrafficReturnsFromABackendThatTheGatewayCannotUse(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 20, pause: 1m}]", gateway).ship("v2").wantTraffic("v1 v2×1 20%")
	w.cannotResolve().wantBackends(idleBackends).want(ready, "WaitingForObject", "no such backend")
	w.cannotResolve().pass(time.Hour).want("Stalled", "WaitingForObject", "gets no traffic", "no such backend")
	w.wantBackends(idleBackends).run().wantTraffic("v1 v2×1 20%")
	w.cannotResolve().wantTraffic("v1 v2×1 0%").want(ready, "CanaryAborted", "a second time", "no such backend")

	// A Service that was deleted, and has come back unseen, is no fault of the release.
	w = newTrial(t, gatedCanary, gateway).ship("v2")
	for range 3 {
		w.pass(time.Minute).edit("canary-service", w.now.Format(`"`+time.RFC3339+`"`), "metadata", "creationTimestamp")
		w.cannotResolve().wantBackends(idleBackends).run().wantTraffic("v1 v2×1 20%")
	}

	promoting(t).cannotResolve().wantTraffic("v2 v2×4 0%")
}

func TestCanaryGetsNoTrafficWithoutTheStableServicesPolicy(t *testing.T) {
	policy := func(name, target string) string {
		return fmt.Sprintf("kind: BackendTLSPolicy, metadata: {name: %s}, spec: {targetRefs: [{kind: Service, %s}]}", name, target)
	}
	start := func(target string) *trial {
		w := newTrial(t, gatedCanary, gateway)
		w.inCluster("backendtlspolicies."+gatewayGroup).withCRD("BackendTLSPolicy", "backendtlspolicies", gatewayGroup, "Namespaced").has(policy("tls", target))
		return w.ship("v2")
	}
	start("name: other").wantTraffic("v1 v2×1 20%")
	start("name: web, sectionName: admin").wantTraffic("v1 v2×1 20%")

	w := start("name: web").wantBackends(idleBackends)
	w.want("Stalled", "WaitingForObject", "BackendTLSPolicy tls names Service web and not web-canary").has(policy("second", "name: web-canary"))
	w.run().wantTraffic("v1 v2×1 20%").want("Stalled", "NotStalled")
	w.others = w.others[:len(w.others)-1]
	w.run().wantBackends(idleBackends)

	// A promotion in full sends it nothing either.
	w.command(ledger.Promote, "2:full")
	for range 12 {
		w.pass(10 * time.Second).succeed()
		requireSame(t, int64(0), w.weight())
	}
	w.wantTraffic("v2 ×0 0%").want(ready, "Available")
}

func TestCanaryOfATLSPortWaitsForTheRightToSeePolicies(t *testing.T) {
	for more, traffic := range map[string]string{"": "v1 v2×1 20%", ", service: {ports: [{port: 443, targetPort: 80}]}": "v1 v2×1 0%"} {
		w := newTrial(t, gatedCanary, gateway+more)
		w.inCluster().withCRD("BackendTLSPolicy", "backendtlspolicies", gatewayGroup, "Namespaced")
		requireSame(t, false, w.ship("v2").wantTraffic(traffic).askedFor("BackendTLSPolicy"))
	}
}

func TestCanaryServiceIsSetUpLikeTheStableOne(t *testing.T) {
	const service = `, service: {type: LoadBalancer, ports: [{port: 80, nodePort: 30080, appProtocol: https}], annotations: {konghq.com/protocol: https,
		external-dns.alpha.kubernetes.io/hostname: a.example.com, service.beta.kubernetes.io/aws-load-balancer-type: external}}`
	w := newTrial(t, gatedCanary, gateway+service).ship("v2")
	w.wantObject("canary-service", "{konghq.com/protocol: https, workload.fn.crossplane.io/step: workload}", "metadata", "annotations")
	w.wantObject("canary-service", "{type: NodePort, ports: [{port: 80, appProtocol: https}], selector: {workload.fn.crossplane.io/canary-of: web}}", "spec")
	newTrial(t, gatedCanary, service).ship("v2").wantObject("canary-service", "null", "spec", "type")
}

func TestGuardrailsCoverWhatACanaryAdds(t *testing.T) {
	w := newTrial(t, watchedQuery+gatedCanary, gateway+", service: {type: LoadBalancer}, disruptionBudget: {}, autoscaling: {maxReplicas: 4}")
	w.setInput(checkInput + ", policy: {allowedServiceTypes: [ClusterIP, LoadBalancer]}, enforced: {labels: {team: a}}").settle()
	w.ship("v2").wantObject("canary-service", "null", "spec", "type")
	for _, key := range []string{"canary-service", "canary-autoscaler", "canary-disruption-budget", w.watcher()} {
		w.wantObject(key, "a", "metadata", "labels", "team")
	}
}

func TestCanaryThatStopsBeingReadyIsAborted(t *testing.T) {
	const pod = `kind: Pod, metadata: {name: p%s}, status: {conditions: [{type: Ready, status: "False", lastTransitionTime: "2026-01-15T11:00:%sZ"}],
		containerStatuses: [{name: app, ready: false, state: {running: {startedAt: "2026-01-15T11:00:02Z"}}}]}`
	loses := func(w *trial, pods ...string) *trial {
		w.has(pods...).edit("canary", "0", "status", "availableReplicas").reconcile().lacks("Pod")
		return w.run()
	}
	start := func() *trial { return newTrial(t, gatedCanary, gateway).ship("v2") }
	loses(start(), fmt.Sprintf(pod, "", "30")).wantTraffic("v1 v2×1 0%").want(ready, "CanaryAborted", "failed its readiness probe")
	loses(promoting(t), fmt.Sprintf(pod, "", "30")).wantTraffic("v1 v2×4 0%").want(ready, "CanaryAborted", "failed its readiness probe")

	const restarted = `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, restartCount: 1,
		state: {running: {startedAt: "2026-01-15T12:00:00Z"}}, lastState: {terminated: {exitCode: 3}}}]}`
	loses(promoting(t), restarted).wantTraffic("v1 v2×4 0%").want(ready, "CanaryAborted", "exit code 3")

	// An evicted pod and its successor are no fault of the release.
	w := start()
	for range 3 {
		loses(w, fmt.Sprintf(pod, `, deletionTimestamp: "2026-01-15T12:00:00Z"`, "30"), fmt.Sprintf(pod, "2", "00")).wantTraffic("v1 v2×1 20%")
	}
	w.setInput(checkInput + ", readPods: false")
	loses(loses(w).wantTraffic("v1 v2×1 20%")).want(ready, "CanaryAborted", "a second time")
}

func TestCanaryHasItsOwnBudget(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 50, manual: true}, {weight: 100, manual: true}]", gateway+", disruptionBudget: {minAvailable: 3}").ship("v2")
	w.wantObject("canary-disruption-budget", "{minAvailable: 1, selector: {matchLabels: {workload.fn.crossplane.io/canary-of: web}}}", "spec")
	w.order(ledger.Promote, "2").wantObject("canary-disruption-budget", "3", "spec", "minAvailable")
	w.order(ledger.Abort, "2").wait(time.Minute).wantNoCanary()

	w = newTrial(t, gatedCanary, gateway+", disruptionBudget: {minAvailable: 1}").ship("v2")
	w.wantObject("canary-disruption-budget", "0", "spec", "minAvailable") // Its one pod would block a drain.
	w.order(ledger.Promote, "2").wantObject("canary-disruption-budget", "1", "spec", "minAvailable")

	// The stable budget covers pods that share its labels.
	w = newTrial(t, gatedCanary, ", disruptionBudget: {}")
	requireSame(t, []string{"disruption-budget"}, w.rewrite("port: 80", "port: 80"+gateway).ship("v2").keys("PodDisruptionBudget"))
}

func TestCanaryWithAllTrafficIsAutoscaled(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 100, manual: true}]", gateway+", autoscaling: {minReplicas: 2, maxReplicas: 10, cpuPercent: 50}").ship("v2")
	w.wantObject("canary-autoscaler", "web-canary", "spec", "scaleTargetRef", "name")
	w.wantObject("canary-autoscaler", "2", "spec", "minReplicas")
	w.edit("canary", "7", "spec", "replicas")
	w.run().wantTraffic("v1 v2×7 100%").wantObject("autoscaler", "7", "spec", "minReplicas") // An abort finds enough pods.
	w.order(ledger.Promote, "2").wait(time.Minute).wait(time.Minute).wantNoCanary()
	w.wantObject("autoscaler", "2", "spec", "minReplicas")
}

func TestStablePodsThatHaveNoTrafficAreNotDrainedAgain(t *testing.T) {
	w := newTrial(t, "steps: [{weight: 100, pause: 20s}]", gateway).ship("v2").wait(29 * time.Second).wantTraffic("v1 v2×4 100%")
	w.wait(time.Second).want(ready, "Available")
}

func TestTLSOnAGatewayWithoutAnHTTPSListener(t *testing.T) {
	const listeners = "kind: Gateway, metadata: {name: edge}, spec: {listeners: [{name: a, protocol: HTTP}, {name: b, protocol: HTTPS, hostname: %q}]}"
	w := newWorld(t, "image: a, port: 80, routes: [{host: a.example.com, tls: {}, gateway: {name: edge}}]").withCRDs()
	w.inCluster("gateways."+gatewayGroup).withCRD("Gateway", "gateways", gatewayGroup, "Namespaced").has(fmt.Sprintf(listeners, "b.example.com"))
	w.settle().want(warningFree, "GatewayWithoutTLS", "a.example.com").wantField(w.status(), "http://a.example.com", "status", "url")

	w.lacks("Gateway").has(fmt.Sprintf(listeners, "*.example.com")).reconcile().reconcile()
	w.want(warningFree, "NoWarnings").wantField(w.status(), "https://a.example.com", "status", "url")
	requireSame(t, false, w.askedFor("Gateway"))
}
