package fn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	stream       = "process-stream"
	streamRoutes = ", routes: [{host: a}, {host: a, path: /stream, process: stream}]"
)

// streaming is an App whose process gets the requests for /stream, on a port that its image names too.
func streaming(image string, port int) string {
	return fmt.Sprintf("image: %s, port: 80, processes: [{name: stream, image: 's:%d', port: %[2]d, service: {}}]", image, port) + streamRoutes
}

func (w *world) wantPod(key, want string, path ...string) {
	w.t.Helper()
	w.wantField(w.objects[key], want, append([]string{"spec", "template", "spec"}, path...)...)
}

func TestProcessServes(t *testing.T) {
	w := running(t, `image: a, port: 80, networkPolicy: {}, routes: [{host: a, path: /stream, process: stream, port: 81}, {host: a}],
		processes: [{name: stream, port: 4000, service: {ports: [{port: 80, targetPort: 4000}, {port: 81, targetPort: 4001}]}}, {name: quiet, port: 1}]`)
	requireSame(t, []string{"service", "service-process-stream"}, w.keys("Service"))
	requireSame(t, "web-stream", wire.Name(w.objects["service-process-stream"]))
	requireSame(t, wire.Get(w.objects[stream], "spec", "selector", "matchLabels"), wire.Get(w.objects["service-process-stream"], "spec", "selector"))
	requireSame(t, "a/stream→4001 a/→80", w.ways())
	w.wantField(w.objects["network-policy-process-stream"], "[{ports: [{port: 4000, protocol: TCP}, {port: 4001, protocol: TCP}]}]", "spec", "ingress")
	w.wantField(w.objects["network-policy"], "[{ports: [{port: 80, protocol: TCP}]}]", "spec", "ingress")
	w.wantField(w.response.GetDesired().GetComposite().GetResource(), "'http://web.team-a.svc:80'", "status", "internalURL")
}

func TestProcessHasPartsOfItsOwn(t *testing.T) {
	w := running(t, `image: a, pod: {serviceAccount: old}, volumes: [{name: data, secret: {secretName: s}}],
		initContainers: [{name: first}, {name: second, image: b}], sidecars: [{name: proxy}, {name: log, image: b}],
		jobs: [{name: j, image: tools}],
		processes: [{name: stream, image: s, inheritSidecars: true, serviceAccount: {create: true},
			volumes: [{name: data, emptyDir: {}}, {name: tmp, emptyDir: {}}], volumeMounts: [{name: tmp, mountPath: /tmp}],
			initContainers: [{name: third}, {name: first, image: c}], sidecars: [{name: log, image: c}, {name: own}]}]`)
	w.wantPod(stream, `{serviceAccountName: web-stream, volumes: [{name: data, emptyDir: {}}, {name: tmp, emptyDir: {}}],
		initContainers: [{name: first, image: c}, {name: second, image: b}, {name: third, image: a}],
		containers: [{name: app, image: s, volumeMounts: [{name: tmp, mountPath: /tmp}]}, {name: proxy, image: a}, {name: log, image: c}, {name: own, image: a}]}`)
	w.wantPod("workload", `{serviceAccount: old, volumes: [{name: data, secret: {secretName: s}}],
		initContainers: [{name: first, image: a}, {name: second, image: b}], containers: [{name: app, image: a}, {name: proxy, image: a}, {name: log, image: b}]}`)
	w.wantPod(w.jobKey("j"), "[{name: first, image: a}, {name: second, image: b}]", "initContainers")
	requireSame(t, []string{"service-account-web-stream"}, w.keys("ServiceAccount"))
}

func TestProcessWithAVolumeOfItsOwnSharesNoClaim(t *testing.T) {
	const spec = "image: a, rollout: {strategy: {type: Recreate}}, storage: [{name: data, existingClaim: c}], processes: [{name: p"
	w := running(t, spec+"}]").want(warningFree, "SharedClaim")
	requireSame(t, "True", wire.String(wire.Condition(w.setSpec(spec+", volumes: [{name: data, emptyDir: {}}]}]").settle().xr, warningFree), "status"))
}

func TestProcessSkipsVariablesButNotThePlatforms(t *testing.T) {
	w := running(t, `image: a, env: [{name: A}, {name: B}, {name: C}], envFrom: [{secretRef: {name: keys}}, {secretRef: {name: db}}],
		processes: [{name: stream, skipEnv: [A, C, keys, db]}]`)
	w.wantPod(stream, "[{name: app, image: a, env: [{name: B}]}]", "containers")
	w.setInput("enforced: {env: [{name: C, value: c}], envFrom: [{secretRef: {name: db}}]}").settle()
	w.wantPod(stream, "[{name: app, image: a, env: [{name: B}, {name: C, value: c}], envFrom: [{secretRef: {name: db}}]}]", "containers")
	w.setInput("enforced: {envFrom: []}").settle()
	w.wantPod(stream, "[{name: app, image: a, env: [{name: B}]}]", "containers")
}

func TestUndeclaredPortOfAProcess(t *testing.T) {
	const process = "image: a, ports: [{name: ws, containerPort: 80}], processes: [{name: stream, service: {ports: [{port: 80, targetPort: ws}]}"
	w := newWorld(t, process+"}]").calm().want(ready, "UndeclaredPort", "web-stream", `"ws"`)
	w.setSpec(process+", sidecars: [{name: proxy, ports: [{name: ws, containerPort: 90}]}]}]").calm().want(ready, "Available")
}

func TestGuardrailsBindWhatAProcessAdds(t *testing.T) {
	for own, input := range map[string]string{
		"port: 1, service: {type: NodePort}":                         "policy: {allowedServiceTypes: [ClusterIP]}",
		"port: 1, service: {externalIPs: [192.0.2.1]}":               "",
		"serviceAccount: {name: admin}":                              "policy: {allowedServiceAccounts: [web]}",
		"volumes: [{name: v, hostPath: {path: /}}]":                  "hardening: Restricted",
		"sidecars: [{name: s, securityContext: {privileged: true}}]": "hardening: Restricted",
	} {
		newWorld(t, "image: a, processes: [{name: p, "+own+"}]").setInput(input).reconcile().want(ready, "PolicyViolation")
	}

	w := newWorld(t, `image: a, processes: [{name: stream, port: 1, service: {type: NodePort, ports: [{port: 1, nodePort: 30001}]},
		serviceAccount: {name: admin}, volumes: [{name: certs, emptyDir: {}}], initContainers: [{name: audit, command: ["true"]}],
		sidecars: [{name: audit2}, {name: own, securityContext: {runAsUser: 0}}]}]`).
		setInput(`enforced: {service: {type: ClusterIP}, serviceAccount: {create: true}, pod: {securityContext: {runAsUser: 7}},
			volumes: [{name: certs, secret: {secretName: ca}}], initContainers: [{name: audit, image: x}], sidecars: [{name: audit2, image: x}]}`).settle()
	w.wantPod(stream, `{serviceAccountName: web, securityContext: {runAsUser: 7}, volumes: [{name: certs, secret: {secretName: ca}}],
		initContainers: [{name: audit, image: x}],
		containers: [{name: app, image: a, ports: [{containerPort: 1}]}, {name: audit2, image: x}, {name: own, image: a, securityContext: {}}]}`)
	w.wantField(w.objects["service-process-stream"], "ClusterIP", "spec", "type")
}

func TestEnforcedValueReachesTheServiceOfARemovedProcess(t *testing.T) {
	w := running(t, "image: a, processes: [{name: stream, port: 1, service: {type: NodePort}}]").setSpec("image: b").reconcile().reconcile()
	requireSame(t, []string{stream, "service-process-stream", "workload"}, w.keys(""))
	requireSame(t, []string{stream, "workload"}, w.setInput("enforced: {service: {type: ClusterIP}}").reconcile().keys(""))
}

// forEachRouting runs a test with an Ingress and with an HTTPRoute. ship applies a spec, and lets no pod start.
func forEachRouting(t *testing.T, first string, test func(t *testing.T, w *world, ship func(spec string) *world)) {
	t.Helper()
	for name, rest := range map[string]string{"Ingress": rollsBack, "HTTPRoute": rollsBack + ", routing: {gateway: {name: edge}}"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, first+rest).withCRDs().settle().calm()
			test(t, w, func(spec string) *world { return w.setSpec(spec + rest).reconcile().reconcile() })
		})
	}
}

// waysWith returns the ways once a Deployment has so many pods.
func (w *world) waysWith(key string, old, updated, available int) string {
	return w.pods(key, old, updated, available).reconcile().reconcile().ways()
}

func TestEachWorkloadTakesItsTrafficByItself(t *testing.T) {
	forEachRouting(t, streaming("a", 4000), func(t *testing.T, w *world, ship func(string) *world) {
		requireSame(t, "a/stream→4000 a/→80", ship(strings.Replace(streaming("b", 5000), "80", "90", 1)).ways())
		w.pods(stream, 1, 1, 1)
		requireSame(t, "a/stream→4000 a/→90", w.waysWith("workload", 0, 1, 1))
		requireSame(t, "a/stream→4000 a/→90", w.edit("workload", "99", "metadata", "generation").reconcile().ways())
		requireSame(t, "a/stream→5000 a/→90", w.pods("workload", 0, 1, 1).waysWith(stream, 1, 1, 2))
		requireSame(t, "a/stream→4000 a/→90", w.waysWith(stream, 1, 1, 1))
		requireSame(t, "a/stream→5000 a/→80", w.pods("workload", 1, 1, 1).waysWith(stream, 0, 1, 1))
	})
}

func TestStuckProcessKeepsItsTrafficThroughLaterReleases(t *testing.T) {
	forEachRouting(t, streaming("a", 4000), func(t *testing.T, w *world, ship func(string) *world) {
		ship(streaming("b", 5000)).pods("workload", 0, 1, 1).waysWith(stream, 1, 1, 1)
		requireSame(t, "a/stream→4000 a/→80", ship(streaming("c", 6000)).pods("workload", 0, 1, 1).waysWith(stream, 1, 1, 1))
		requireSame(t, "a/stream→4000 a/→80", w.command(ledger.Rollback, "3").reconcile().want(ready, "RolledBack").ways())
		requireSame(t, "a/stream→4000 a/→80", w.waysWith(stream, 1, 1, 1))
	})
}

func TestRouteMovesToANewProcessOnceItServes(t *testing.T) {
	forEachRouting(t, "image: a, port: 80, routes: [{host: a}]", func(t *testing.T, w *world, ship func(string) *world) {
		requireSame(t, "a/stream→80 a/→80", ship(streaming("a", 4000)).waysWith(stream, 0, 1, 0))
		// It stays with the App's pods, wherever those go.
		moved := strings.Replace(streaming("b", 5000), "80", "90", 1)
		requireSame(t, "a/stream→80 a/→80", ship(moved).pods(stream, 0, 1, 0).waysWith("workload", 1, 1, 1))
		requireSame(t, "a/stream→90 a/→90", w.waysWith("workload", 0, 1, 1))
		requireSame(t, "a/stream→5000 a/→90", w.waysWith(stream, 0, 1, 1))
	})
}

func TestRemovedProcessServesUntilItsRequestsHaveMoved(t *testing.T) {
	forEachRouting(t, streaming("a", 4000), func(t *testing.T, w *world, ship func(string) *world) {
		const merged = "image: b, ports: [{containerPort: 80}, {containerPort: 90}], routes: [{host: a}, {host: a, path: /stream, port: 90}]"
		requireSame(t, "a/stream→4000 a/→80", ship(merged).waysWith("workload", 1, 1, 1))
		requireSame(t, "a/stream→90 a/→80", w.waysWith("workload", 0, 1, 1))
		requireSame(t, true, w.succeed().pass(time.Second).pass(time.Second).want(ready, "Available").objects[stream] != nil)
		w.pass(time.Minute)
		requireSame(t, []string{"service", "workload"}, slices.Concat(w.keys("Service"), w.keys("Deployment")))
	})
}

func TestLastProcessDrainsWithoutAHistory(t *testing.T) {
	w := running(t, streaming("a", 4000)).setSpec("image: a, port: 80, routes: [{host: a}]").calm().want(ready, "Available")
	requireSame(t, []string{"ingress", stream, "service", "service-process-stream", "workload"}, w.keys(""))
	requireSame(t, 3, len(w.pass(time.Minute).reconcile().objects))
}

func TestProcessThatComesBackKeepsItsOldPodsReachable(t *testing.T) {
	forEachRouting(t, streaming("a", 4000), func(t *testing.T, w *world, ship func(string) *world) {
		ship("image: a, port: 80, routes: [{host: a}]").succeed().reconcile().want(ready, "Available")
		ship(streaming("a", 5000)).waysWith(stream, 1, 1, 1)
		requireSame(t, int64(4000), wire.Int(wire.List(w.objects["service-process-stream"], "spec", "ports")[0].GetStructValue(), "targetPort"))
	})
}

func TestCanaryLeavesAProcessItsRequests(t *testing.T) {
	const process = ", processes: [{name: stream, port: 4000, service: {}}], routing: {gateway: {name: edge}}"
	w := newTrial(t, `header: {name: X, value: z}, `+gatedCanary, process+", routes: [{}, {path: /stream, process: stream}]").ship("v2")
	requireSame(t, []string{"canary-service", "service", "service-process-stream"}, w.want(ready, "CanaryPaused").keys("Service"))
	var backends []string
	for _, name := range wire.Collect(w.objects["httproute"], "spec", "rules", "backendRefs", "name") {
		backends = append(backends, name.GetStringValue())
	}
	requireSame(t, []string{"web", "web-canary", "web-stream", "web-canary"}, backends)

	// If the only gateway is a process's, the canary joins the App's Service.
	w = newTrial(t, gatedCanary, process+", routes: [{process: stream}]").ship("v2")
	w.want(ready, "CanaryPaused")
	requireSame(t, []any{false, ledger.Split{}}, []any{w.ledger().Canary.Routed, live.SplitOf(w.objects["httproute"])})
}
