package fn_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"github.com/go-logr/logr/funcr"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/ledger"
)

const (
	runcFails = "failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: "
	badExec   = runcFails + `unable to start container process: exec: "serve --password MARKER": executable file not found in $PATH`
	nulByte   = runcFails + `error during container init: environment variable value can't contain null(\x00): "PW=MARKER\x00": unknown`
)

func ended(reason string, code int, message string) string {
	return fmt.Sprintf("{terminated: {reason: %s, exitCode: %d, message: %q}}", reason, code, message)
}

func waits(reason, message string) string {
	return fmt.Sprintf("{waiting: {reason: %s, message: %q}}", reason, message)
}

func containerIs(state, last string) string {
	return "phase: Running, containerStatuses: [{name: NAME, state: " + state + ", lastState: " + last + "}]"
}

// failures has the status of a pod for each diagnosis, with a marker wherever a container's values can turn up.
var failures = []struct{ reason, status string }{
	{"ContainerNotStarted", containerIs(waits("RunContainerError", badExec), ended("StartError", 128, badExec))},
	{"ContainerNotStarted", containerIs(ended("ContainerCannotRun", 128, nulByte), "{}")},
	{"ContainerNotStarted", containerIs(ended("StartError", 128, "something new: MARKER"), "{}")},
	{"ContainerNotStarted", containerIs(waits("CreateContainerError", nulByte), "{}")},
	{"ContainerNotStarted", containerIs(waits("CreateContainerError", `exec: "MARKER": secret "db" not found`), "{}")},
	{"ContainerNotStarted", containerIs(waits("CreateContainerConfigError", "error SubPath `/MARKER` must not be an absolute path"), "{}")},
	{"ConfigMissing", containerIs(waits("CreateContainerConfigError", "couldn't find key other in Secret team-a/db"), ended("Error", 1, "MARKER"))},
	{"ImagePullFailed", containerIs(waits("ErrImagePull", "401 for https://user:MARKER@registry"), "{}")},
	{"CrashLoop", containerIs(waits("CrashLoopBackOff", "back-off"), ended("Error", 1, "the password MARKER is wrong"))},
	{"CrashLoop", containerIs(waits("PostStartHookError", "Exec lifecycle hook failed: MARKER"), ended("Error", 137, "MARKER"))},
	{"OutOfMemory", containerIs(ended("OOMKilled", 137, "MARKER"), "{}")},
	{"InitContainerFailed", "phase: Pending, initContainerStatuses: [{name: init, state: " + ended("Error", 2, "MARKER") + "}]"},
	{"ReadinessFailing", containerIs("{running: {startedAt: '2026-01-15T10:00:00Z'}}", ended("Error", 1, "MARKER"))},
	{"PodEvicted", `phase: Failed, reason: Evicted, message: "The node was low on resource: memory", containerStatuses: [{name: NAME, state: ` +
		ended("Error", 137, "MARKER") + `}], conditions: [{type: Ready, lastTransitionTime: "2027-01-01T00:00:00Z"}]`},
	{"Unschedulable", `phase: Pending, conditions: [{type: PodScheduled, status: "False", message: "0/1 nodes are available: 1 Insufficient cpu"}]`},
	{"VolumeUnbound", `phase: Pending, conditions: [{type: PodScheduled, status: "False", message: "pod has unbound immediate PersistentVolumeClaims"}]`},
	{"PodNotStarted", "phase: Pending, containerStatuses: [{name: NAME, state: " + waits("ContainerCreating", "MARKER") + "}]"},
}

// A leakWatch looks for a marker in all that the function says.
type leakWatch struct {
	*world

	marker, said string
}

// step reconciles. The response has the status, events, annotations and ledger, from which the plugin's output comes.
func (w *leakWatch) step(d time.Duration) {
	w.now = w.now.Add(d)
	w.reconcile()
	log := funcr.New(func(_, line string) { w.said += line }, funcr.Options{Verbosity: 9})
	response, _ := fn.New(logging.NewLogrLogger(log), func() time.Time { return w.now }).RunFunction(context.Background(), w.request)
	if secret := response.GetDesired().GetResources()["secret-own"]; secret != nil {
		secret.Resource = wire.With(secret.GetResource(), nil, "data") // That is the one place for a generated value.
	}
	w.said += protojson.Format(response)
	for _, form := range []string{w.marker, base64.StdEncoding.EncodeToString([]byte(w.marker))} {
		if at := strings.Index(w.said, form); at >= 0 {
			w.t.Fatalf("a Secret's value is out: %s", w.said[max(0, at-300):at+len(form)])
		}
	}
}

// fail gives an object one pod with a status, and has its controller say so.
func (w *leakWatch) fail(key, status string) {
	obj := w.objects[key]
	name := wire.String(wire.List(obj, "spec", "template", "spec", "containers")[0].GetStructValue(), "name")
	pod := parse(w.t, "apiVersion: v1, kind: Pod, metadata: {name: x, creationTimestamp: '2026-01-15T10:00:00Z'}, status: {"+
		strings.NewReplacer("MARKER", w.marker, "NAME", name).Replace(status)+"}")
	w.others = append(w.others[:3], wire.With(pod, wire.Get(obj, "spec", "template", "spec"), "spec"))
	if wire.String(obj, "kind") == "Job" {
		w.edit(key, "{failed: 1, active: 1}", "status")
		return
	}
	w.edit(key, fmt.Sprintf("{observedGeneration: %d, replicas: 1, updatedReplicas: 1}", wire.Int(obj, "metadata", "generation")), "status")
}

func TestSecretsStayOutOfAllThatIsSaid(t *testing.T) {
	const usesSecret = `port: 80, envFrom: [{secretRef: {name: db}}], command: ["serve --password $(password)"], reloadOn: [{kind: Secret, name: db}],
		volumes: [{name: db, secret: {secretName: db}}], initContainers: [{name: init, image: i}],
		secrets: [{name: own, generate: [{key: password}]}], `
	const canary = "rollout: {canary: {steps: [{weight: 20, checks: [smoke, errors]}], " + bothChecks + "}}"
	random := rand.New(rand.NewPCG(1, 0))
	for _, part := range [][2]string{
		{"workload", "rollout: {onFailure: Rollback}"}, {"job-j", "jobs: [{name: j}, {name: k, after: [j]}]"},
		{"process-p", "processes: [{name: p, port: 81, service: {}, sidecars: [{name: s, envFrom: [{secretRef: {name: db}}]}]}]"},
		{"canary", canary}, {"canary-check-smoke", canary}, {"canary-check-errors", canary},
	} {
		key, spec := part[0], part[1]
		start := newWorld(t, "image: a, "+usesSecret+spec).setInput(checkInput)
		marker := "marker-" + strconv.FormatUint(random.Uint64(), 36)
		start.setSecret(base64.StdEncoding.EncodeToString([]byte(marker))).withCRDs().calm().setSpec("image: b, " + usesSecret + spec)
		if strings.HasPrefix(key, "canary-check") {
			(&trial{world: start}).run()
		}
		start.edit("secret-own", base64.StdEncoding.EncodeToString([]byte(marker)), "data", "password").reconcile().reconcile()
		for _, failure := range failures {
			t.Run(key+"/"+failure.reason, func(t *testing.T) {
				w := &leakWatch{world: start.clone(t), marker: marker}
				w.watchFailure(key, failure.status)
				if key == "workload" && !strings.Contains(w.said, `"`+failure.reason+`"`) {
					t.Errorf("it was never diagnosed as %s", failure.reason)
				}
				if !strings.Contains(w.said, `"Pod"`) {
					t.Error("its pods were never read")
				}
			})
		}
	}
}

func (w *world) clone(t tb) *world {
	copied := *w
	copied.t, copied.others, copied.objects = t, slices.Clone(w.others), maps.Clone(w.objects)
	return &copied
}

// watchFailure follows a failure until it has been recorded.
func (w *leakWatch) watchFailure(stem, status string) {
	key := stem
	for _, other := range w.keys("Job") {
		if strings.HasPrefix(other, stem+"-") && stem != "canary" && !wire.Has(w.objects[other], "status") {
			key = other
		}
	}
	w.fail(key, status)
	w.step(time.Minute)
	if wire.String(w.objects[key], "kind") == "Job" {
		w.edit(key, jobFails, "status")
	}
	w.step(11 * time.Minute)
	w.step(time.Second)
}

func TestStoredCausesAreCleaned(t *testing.T) {
	for _, cause := range []string{
		`container "app" cannot start (exit code 128): ` + badExec + ". Check its command and mounts",
		`container "app" cannot start (exit code 128): ` + badExec[:len(badExec)-30], // It was cut off.
		`container "app" cannot be created: ` + nulByte + ". Check its image and security context",
		`container "app" lacks its configuration: exec: "MARKER": secret "db" not found. Create it in namespace team-a, or correct the reference`,
	} {
		w := &leakWatch{world: running(t, "image: a"+rollsBack), marker: "MARKER"}
		w.setSpec("image: b"+rollsBack).reconcile().missDeadline().calm().want(ready, "RolledBack")
		l := w.ledger()
		l.Latest().Cause = "the rollout missed its progress deadline: Deployment web: " + cause
		w.objects["workload"] = store.Annotate(w.objects["workload"], map[string]string{ledger.Annotation: l.String()})
		w.objects[w.ledgerKey()] = wire.With(w.objects[w.ledgerKey()], structpb.NewStringValue(l.String()), "data", ledger.DataKey)
		w.xr = w.set(w.xr, fmt.Sprintf(`[{type: %s, status: "False", reason: RolledBack, message: %q},
			{type: Stalled, status: "True", reason: RolledBack, message: %[2]q}]`,
			ready, cause), "status", "conditions")
		w.step(0)
		w.want(ready, "RolledBack", `container "app"`).want("Stalled", "RolledBack", `container "app"`)
	}
}
