package fn_test

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const worker = ", processes: [{name: worker, command: [./work]}]"

func TestProcessObjects(t *testing.T) {
	const selector = "{workload.fn.crossplane.io/process-of: web, workload.fn.crossplane.io/process: worker}"
	w := newWorld(t, `image: a, port: 80, env: [{name: A, value: a}], readinessProbe: {tcpSocket: {port: 80}},
		replicas: 5, networkPolicy: {egress: []}, monitoring: {},
		processes: [{name: worker, command: [./work], ports: [{containerPort: 9090}], autoscaling: {maxReplicas: 3}, disruptionBudget: {}}]`).withCRDs().settle()
	w.wantField(w.objects["process-worker"], `{selector: {matchLabels: `+selector+`}, template: {metadata: {labels: `+selector+`},
		spec: {containers: [{name: app, image: a, command: [./work], env: [{name: A, value: a}], ports: [{containerPort: 9090}]}]}}}`, "spec")
	w.wantField(w.objects["autoscaler-process-worker"], "web-worker", "spec", "scaleTargetRef", "name")
	w.wantField(w.objects["disruption-budget-process-worker"], selector, "spec", "selector", "matchLabels")
	w.wantField(w.objects["monitor-process-worker"], "[{portNumber: 9090}]", "spec", "podMetricsEndpoints")
	w.wantField(w.objects["network-policy-process-worker"], `{podSelector: {matchLabels: `+selector+`}, policyTypes: [Ingress, Egress], egress: [],
		ingress: [{ports: [{port: 9090, protocol: TCP}]}]}`, "spec")
}

func TestProcessWithoutAProbeMustLastBeforeItCounts(t *testing.T) {
	for rollout, want := range map[string]string{
		"{}": "null", "{onFailure: Rollback}": "5", "{onFailure: Rollback, minReadySeconds: 1}": "1", "{onFailure: Rollback, progressDeadlineSeconds: 4}": "2",
	} {
		w := running(t, "image: a, rollout: "+rollout+worker)
		w.wantField(w.objects["process-worker"], want, "spec", "minReadySeconds")
	}
}

func TestProcessesAreOneRelease(t *testing.T) {
	images := func(w *world) string { return w.image("workload") + " " + w.image("process-worker") }
	w := running(t, release("1")+worker+rollsBack).failJob(release("2") + worker + rollsBack)
	requireSame(t, "shop:1 shop:1", images(w))
	w.setSpec(release("2")+strings.Replace(worker, "}", ", replicas: 4}", 1)+rollsBack).reconcile().wantField(w.objects["process-worker"], "4", "spec", "replicas")
	requireSame(t, 2, w.ledger().Latest().Number)

	w.calm().rollOut(release("3")+worker+rollsBack).succeed().edit("process-worker", "0", "status", "availableReplicas")
	w.others = []*structpb.Struct{parse(t, `kind: Pod, metadata: {name: p}, status: {containerStatuses: [{name: app, state: {terminated: {exitCode: 3}}}]}`)}
	w.reconcile().want(ready, "CrashLoop", "Deployment web-worker")
	w.pass(11*time.Minute).want(ready, "RolledBack", "web-worker")
	requireSame(t, "shop:2 shop:2", images(w))
}

func TestProcessComesAndGoesWithItsRelease(t *testing.T) {
	w := running(t, "image: a:1"+worker+rollsBack).setSpec("image: a:2, processes: [{name: other}]" + rollsBack).reconcile().reconcile()
	requireSame(t, []string{"process-other", "process-worker", "workload"}, w.keys(""))
	requireSame(t, []string{"process-worker", "workload"}, w.missDeadline().reconcile().want(ready, "RolledBack").keys(""))
	requireSame(t, []string{"process-other", "workload"}, w.command(ledger.Retry, "2").calm().keys(""))
	requireSame(t, []string{"process-worker", "workload"}, w.command(ledger.Rollback, "2").calm().keys(""))
	requireSame(t, 1, len(w.setSpec("image: a:3").calm().objects))
}

func TestRemovedProcessKeepsItsObjectsWhileItRuns(t *testing.T) {
	const app = "networkPolicy: {egress: [{}]}, monitoring: {}, port: 80, image: "
	w := newWorld(t, app+"a, processes: [{name: w, ports: [{containerPort: 90}], autoscaling: {maxReplicas: 3}, disruptionBudget: {}}]").withCRDs().settle()
	before := w.keys("")
	requireSame(t, before, w.setSpec(app+"b").reconcile().missDeadline().reconcile().reconcile().keys(""))
	requireSame(t, []string{"monitor", "network-policy", "network-policy-jobs", "service", "workload"}, w.calm().keys(""))
}

func TestOldPodsOfAProcessKeepTheirNetworkRules(t *testing.T) {
	spec := func(port string) string {
		return "image: 'a:" + port + "', networkPolicy: {egress: [{ports: [{port: " + port + "}]}]}" + worker
	}
	w := running(t, spec("1")).setSpec(spec("2")).reconcile().succeed()
	w.edit("process-worker", "{observedGeneration: 9, replicas: 2, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}", "status").reconcile()
	w.wantField(w.objects["network-policy-process-worker"], "[{ports: [{port: 2}]}, {ports: [{port: 1}]}]", "spec", "egress")
	w.wantField(w.calm().objects["network-policy-process-worker"], "[{ports: [{port: 2}]}]", "spec", "egress")
}

func TestWarningsNameTheProcess(t *testing.T) {
	running(t, "image: a, processes: [{name: w, autoscaling: {maxReplicas: 3}}]").want(warningFree, "MissingResourceRequest", "in process w")
	running(t, "image: a, processes: [{name: w, resources: {limits: {memory: 128m}}}]").want(warningFree, "SuspiciousQuantity", "in process w")
}

func TestProcessesReloadAndRestart(t *testing.T) {
	w := newWorld(t, "image: a, reloadOn: [{kind: Secret, name: db}]"+worker).setSecret("YQ==").settle()
	seen := map[string]bool{}
	for _, change := range []func(){func() {}, func() { w.setSecret("Yg==") }, func() { w.command(ledger.Restart, "1") }} {
		change()
		seen[string(wire.JSON(wire.Object(w.settle().objects["process-worker"], "spec", "template")))] = true
	}
	requireSame(t, 3, len(seen))
}

func TestGuardrailsBindJobsAndProcesses(t *testing.T) {
	const input = "hardening: Restricted, enforced: {pod: {nodeSelector: {pool: a}}, initContainers: [{name: audit, image: x}]}"
	const own = "name: p, nodeSelector: {pool: b}, skipInitContainers: [audit]"
	w := newWorld(t, "image: a, jobs: [{"+own+"}], processes: [{"+own+"}]").setInput(input).settle()
	for _, key := range []string{"process-p", w.keys("Job")[0]} {
		pod := wire.Object(w.objects[key], "spec", "template", "spec")
		w.wantField(pod, "{pool: a}", "nodeSelector")
		w.wantField(pod, "true", "securityContext", "runAsNonRoot")
		requireSame(t, 1, len(wire.List(pod, "initContainers")))
	}
	for _, process := range []string{"replicas: 9", "autoscaling: {maxReplicas: 9}", "autoscaling: {external: true, minReplicas: 9}"} {
		w := newWorld(t, "image: a, autoscaling: {maxReplicas: 2}, processes: [{name: p, "+process+"}]")
		w.setInput("policy: {maxReplicas: 3}").reconcile().want(ready, "PolicyViolation", "9")
	}
}

func TestJobAfterTheRollout(t *testing.T) {
	spec := func(v string) string {
		return "image: 'a:" + v + "', jobs: [{name: warm, when: AfterRollout}]" + rollsBack
	}
	w := newWorld(t, spec("1")).calm().want(ready, "Available").setSpec(spec("2")).reconcile().reconcile()
	requireSame(t, []any{"a:2", 0}, []any{w.image("workload"), len(w.keys("Job"))})
	job := w.succeed().reconcile().want(ready, "JobRunning").newJob()
	w.edit(job, jobFails, "status").reconcile().want(ready, "JobFailed", "the release serves")
	requireSame(t, "a:2", w.missDeadline().reconcile().image("workload"))
	w.command(ledger.Retry, "2").calm().want(ready, "Available")
}

func TestJobOverridesWhatItInherits(t *testing.T) {
	w := running(t, `image: a, initContainers: [{name: wait, image: b}, {name: other, image: b}],
		pod: {affinity: {podAntiAffinity: {}}, nodeSelector: {a: b}, tolerations: [{operator: Exists}]},
		jobs: [{name: m, affinity: {}, nodeSelector: {c: d}, tolerations: [], skipInitContainers: [wait]}]`)
	w.wantField(w.objects[w.keys("Job")[0]],
		"{restartPolicy: Never, nodeSelector: {c: d}, initContainers: [{name: other, image: b}], containers: [{name: app, image: a}]}",
		"spec", "template", "spec")
}

func TestJobsVariablesExpand(t *testing.T) {
	w := running(t, `image: a, env: [{name: URL, value: a}, {name: DSN, value: "$(URL)"}],
		jobs: [{name: m, env: [{name: USER, value: u}, {name: URL, value: "db://$(USER)"}]}]`)
	// The key is the one that the job had while its variables were in the wrong order.
	container := wire.List(w.objects["job-m-17dc4532"], "spec", "template", "spec", "containers")[0].GetStructValue()
	w.wantField(container, `[{name: USER, value: u}, {name: URL, value: "db://$(USER)"}, {name: DSN, value: "$(URL)"}]`, "env")
}

func TestJobThatHasNotStartedGivesWay(t *testing.T) {
	const waiting = "containerStatuses: [{name: app, state: {waiting: {reason: PodInitializing}}}]"
	for status, mention := range map[string]string{
		`conditions: [{type: PodScheduled, status: "False", message: Insufficient cpu}]`: "affinity",
		"initContainerStatuses: [{name: wait, state: {running: {}}}], " + waiting:        "skipInitContainers",
	} {
		for _, input := range []string{"", "readPods: false"} {
			w := newWorld(t, release("1")).setInput(input).reconcile()
			w.others = []*structpb.Struct{parse(t, "kind: Pod, metadata: {name: p}, status: {phase: Pending, "+status+"}")}
			if w.edit(w.newJob(), "{active: 1}", "status").reconcile(); input == "" {
				w.want(ready, "JobRunning", mention)
			}
			requireSame(t, []string{w.setSpec(release("2")).reconcile().newJob()}, w.keys("Job"))
		}
	}
}
