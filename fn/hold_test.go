package fn_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

func TestOnRefusalHold(t *testing.T) {
	for reason, refuse := range map[string]func(*world){
		"InvalidSpec":     func(w *world) { w.setSpec("image: b:1, port: 0") },
		"PolicyViolation": func(w *world) { w.setInput("onRefusal: Hold, policy: {forbidLatestTag: true}") },
	} {
		w := newWorld(t, "image: a, port: 80").setInput("onRefusal: Hold").settle()
		want := identities(w.objects)
		refuse(w)
		delete(w.objects, "service")
		w.reconcile().want(ready, reason).want("Stalled", reason).wantField(w.status(), "'http://web.team-a.svc:80'", "status", "url")
		requireSame(t, "", w.fatal())
		requireSame(t, want, identities(w.objects))
		requireSame(t, true, wire.Has(w.command(ledger.Restart, "0@now").reconcile().template(), "metadata", "annotations"))
	}

	w := newWorld(t, "image: a, port: 0").setInput("onRefusal: Hold").reconcile().want("Stalled", "InvalidSpec")
	requireSame(t, true, w.fatal() != "")
}

func TestStalledOnlyWhenNothingWillHappenByItself(t *testing.T) {
	w := newWorld(t, release("1")).reconcile().want("Stalled", "NotStalled").settle().want("Stalled", "NotStalled").rollOut(release("2"))
	w.others = []*structpb.Struct{parse(t, `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, state: {waiting: {reason: ErrImagePull}}}]}`)}
	w.succeed().edit("workload", "0", "status", "availableReplicas").reconcile().want(ready, "ImagePullFailed").want("Stalled", "NotStalled")
	w.missDeadline().reconcile().want("Stalled", "ImagePullFailed", "deadline")
	w.setSpec(release("3")).reconcile().want("Stalled", "NotStalled")

	// A StatefulSet has no deadline of its own.
	w = newWorld(t, "image: a, workload: StatefulSet").reconcile().succeed().edit("workload", "0", "status", "readyReplicas")
	w.reconcile().pass(9*time.Minute).want("Stalled", "NotStalled")
	w.pass(2*time.Minute).want("Stalled", "PodsUnavailable")
}

func TestStepsDoNotFightOverStalled(t *testing.T) {
	w := newWorld(t, "image: a").setInput("name: web").settle()
	w.xr = w.set(w.xr, `[{type: Stalled, status: "True", reason: JobFailed, message: "step worker: it failed"}]`, "status", "conditions")
	requireSame(t, true, wire.Condition(w.reconcile().xr, "Stalled") == nil)
	w.xr = w.set(w.xr, `[{type: Stalled, status: "True", reason: JobFailed, message: "step web: it failed"}]`, "status", "conditions")
	w.reconcile().want("Stalled", "NotStalled")
}

func TestStorageThatCannotChangeHoldsTheRelease(t *testing.T) {
	const base, data = "workload: StatefulSet, storage: ", "{name: data, mountPath: /data, size: 1Gi}"
	for _, storage := range []string{
		"[{name: renamed, mountPath: /data, size: 1Gi}]", "[" + data + ", {name: logs, mountPath: /logs, size: 1Gi}]", "[]",
		"[{name: data, mountPath: /data, existingClaim: other}]",
	} {
		w := running(t, "image: a, "+base+"["+data+"]")
		template := w.template()
		w.setSpec("image: b, "+base+storage).calm().want(ready, "ImmutableField", "kubectl delete statefulset", "starts empty").want(applied, "ImmutableField")
		requireSame(t, template, w.template())
		delete(w.objects, "workload")
		requireSame(t, "b", w.calm().want(ready, "Available").want(applied, "Applied").image("workload"))
	}
}

func TestUndeclaredPorts(t *testing.T) {
	const ports = "ports: [{name: web, containerPort: 80}]"
	for _, fault := range []string{
		"service: {ports: [{port: 80, targetPort: http}]}",
		"readinessProbe: {httpGet: {port: http}}", "startupProbe: {tcpSocket: {port: http}}",
	} {
		newWorld(t, "image: a, "+ports+", "+fault).calm().want(ready, "UndeclaredPort", `"http"`).want("Stalled", "UndeclaredPort")
		w := running(t, "image: a, "+ports)
		want := w.objects
		requireSame(t, want, w.setSpec("image: b, "+ports+", "+fault).reconcile().want(ready, "UndeclaredPort").objects)
	}

	// A webhook may add the container that has it.
	w := newWorld(t, "image: a, service: {ports: [{port: 80, targetPort: proxy}]}")
	w.others = []*structpb.Struct{parse(t, "kind: Pod, metadata: {name: p}, spec: {containers: [{name: app}, {name: mesh, ports: [{name: proxy}]}]}")}
	w.settle()
}

func TestWorkloadWaitsForWhatItNeeds(t *testing.T) {
	for _, need := range []string{"config: [{name: c, data: {A: a}}]", "serviceAccount: {create: true}"} {
		w := running(t, "image: a").setSpec("image: b, " + need)
		for range 3 {
			w.reconcile().want(ready, "RollingOut")
			w.objects = map[string]*structpb.Struct{"workload": w.objects["workload"]} // The rest is never applied.
			requireSame(t, "a", w.image("workload"))
		}
		requireSame(t, "b", w.settle().image("workload"))
	}

	// A route follows its Service, and the Service that it leaves follows the route.
	w := running(t, "image: a, port: 80, extraServices: [{name: old}], routes: [{service: old}]")
	w.setSpec("image: a, port: 80, extraServices: [{name: next}], routes: [{service: next}]")
	for _, want := range []struct {
		backend  string
		services int
	}{{"old", 3}, {"next", 3}, {"next", 3}, {"next", 3}, {"next", 2}} {
		w.pass(16 * time.Second)
		requireSame(t, []any{true, want.services}, []any{strings.Contains(string(wire.JSON(w.objects["ingress"])), `"`+want.backend+`"`), len(w.keys("Service"))})
	}
}

func TestOldPodsKeepTheirTraffic(t *testing.T) {
	for _, next := range []string{
		"port: 8080, routes: [{}], networkPolicy: {}",
		"port: 8080, service: {ports: [{port: 80, targetPort: 8080}]}, routes: [{}], networkPolicy: {}",
	} {
		w := running(t, "image: a, port: 80, routes: [{}], networkPolicy: {}")
		before := w.objects
		w.setSpec("image: b, " + next).reconcile().missDeadline().reconcile()
		for _, key := range []string{"service", "ingress"} {
			requireSame(t, wire.Get(before[key], "spec"), wire.Get(w.objects[key], "spec"))
		}
		if policy := w.objects["network-policy"]; policy != nil {
			w.wantField(policy, "[{ports: [{port: 8080, protocol: TCP}]}, {ports: [{port: 80, protocol: TCP}]}]", "spec", "ingress")
		}
		requireSame(t, specs(running(t, "image: b, "+next)), specs(w.calm()))
	}
}

// specs has what two Apps with the same spec must agree on.
func specs(w *world) map[string]*structpb.Value {
	out := map[string]*structpb.Value{}
	for _, key := range w.keys("") {
		if wire.String(w.objects[key], "kind") != "Job" {
			out[key] = wire.Get(w.objects[key], "spec")
		}
	}
	return out
}

func TestConfigOutlivesTerminatingPods(t *testing.T) {
	w := running(t, "image: a, pod: {terminationGracePeriodSeconds: 90}, serviceAccount: {create: true}, config: [{name: c, data: {A: old}}]")
	w.setSpec("image: a, serviceAccount: {create: true, name: next}, config: [{name: c, data: {A: new}}]").reconcile().reconcile().succeed()
	for _, step := range []struct{ seconds, objects int }{{0, 5}, {94, 5}, {2, 3}} {
		w.now = w.now.Add(time.Duration(step.seconds) * time.Second)
		w.edit("workload", `[{lastUpdateTime: "2026-01-15T12:00:00Z"}]`, "status", "conditions").reconcile().want(ready, "Available")
		requireSame(t, step.objects, len(w.objects))
	}
}

// refuse leaves the composite as Crossplane does when the API server forbids an object.
func (w *world) refuse(key, answer string) *world {
	message := strconv.Quote(`cannot compose resources: cannot apply composed resource "` + key + `": ` + answer)
	w.xr = w.set(w.xr, `[{type: Synced, status: "False", reason: ReconcileError, message: `+message+`}, {type: Ready, status: "True"},
		{type: WorkloadReady, status: Unknown, reason: FatalError, lastTransitionTime: "2026-01-15T12:00:00Z"}]`, "status", "conditions")
	return w
}

func TestForbiddenObjectGetsThroughToReady(t *testing.T) {
	w := running(t, "image: a").setSpec("image: b, config: [{name: c}]").reconcile()
	config := w.keys("ConfigMap")[0]
	delete(w.objects, config)
	w.refuse(config, "exceeded quota: full, requested: configmaps=1").reconcile().want(ready, "UpdateRefused", "ConfigMap web-c-", "exceeded quota")
	requireSame(t, []any{"a", 1}, []any{w.image("workload"), len(w.objects)})
	requireSame(t, "b", w.settle().image("workload"))

	// An API server that was away for a moment has refused nothing.
	w.refuse("workload", "dial tcp: connection refused").reconcile().want(ready, "Available")
}

func TestRefusedLedgerStopsNoRelease(t *testing.T) {
	w := running(t, release("1")).calm()
	key := w.ledgerKey()
	delete(w.objects, key)
	w.refuse(key, "exceeded quota").reconcile().want(ready, "Available").want(applied, "LedgerRefused", "exceeded quota")
	requireSame(t, "", w.ledgerKey())
	requireSame(t, true, w.reconcile().want(applied, "Applied").ledgerKey() != "")
}

func TestARefusalKeepsTheLedgerOfAFirstRelease(t *testing.T) {
	const spec = "image: a, jobs: [{name: quick}, {name: slow}]"
	w := newWorld(t, spec).setInput("onRefusal: Hold").reconcile()
	jobs := w.keys("Job")
	w.edit(jobs[0], `{conditions: [{type: Complete, status: "True"}]}`, "status").edit(jobs[1], jobRuns, "status").reconcile().reconcile()
	delete(w.objects, jobs[0])

	before := slices.Sorted(maps.Keys(w.objects))
	requireSame(t, before, slices.Sorted(maps.Keys(w.setSpec(spec+", port: 0").reconcile().reconcile().want(ready, "InvalidSpec").objects)))
	requireSame(t, jobs[1:], w.setSpec(spec).reconcile().keys("Job"))
}

func TestADeletedServiceReturnsAsTheOldPodsNeedIt(t *testing.T) {
	for _, history := range []string{"", ", rollout: {history: 3}"} {
		w := running(t, "image: a, port: 80"+history).setSpec("image: b, port: 81" + history).reconcile().reconcile()
		delete(w.objects, "service")
		requireSame(t, specs(running(t, "image: a, port: 80"))["service"], specs(w.reconcile().reconcile())["service"])
	}
}

func TestOperatorsObjectsGetTheAdoptionChecks(t *testing.T) {
	for container, reason := range map[string]string{"nginx": "AdoptionRefused", "app": "Creating"} {
		w := newWorld(t, "image: a, selectorLabels: {app: web}")
		w.others = []*structpb.Struct{parse(t, `apiVersion: apps/v1, kind: Deployment, metadata: {name: web, ownerReferences: [{uid: web-uid, controller: true}]},
			spec: {selector: {matchLabels: {app: web}}, template: {spec: {containers: [{name: `+container+`}]}}}`)}
		requireSame(t, reason == "Creating", len(w.reconcile().want(ready, reason).objects) > 0)
	}
}

func TestServiceThatGivesItsNameAwaySaysHow(t *testing.T) {
	const next = "image: a, port: 80, service: {name: front}, extraServices: [{name: web}]"
	w := running(t, "image: a, port: 80").setSpec(next).reconcile().want(ready, "InvalidSpec", "kubectl delete service -n team-a web")
	delete(w.objects, "service")
	requireSame(t, specs(running(t, next)), specs(w.settle()))
	requireSame(t, fnv1.Ready_READY_TRUE, w.response.GetDesired().GetResources()["extra-service-web"].GetReady())
}

func TestKeptCronJobStaysHardenedWhenHardeningIsSwitchedOff(t *testing.T) {
	const spec = "image: 'a:%s', jobs: [{name: m}], cronJobs: [{name: c, schedule: '@daily'}]"
	w := newWorld(t, fmt.Sprintf(spec, "1")).setInput("hardening: Restricted").settle()
	want := specs(w)
	requireSame(t, want, specs(w.setInput("").setSpec(fmt.Sprintf(spec, "2")).reconcile().reconcile().want(ready, "JobRunning")))
}
