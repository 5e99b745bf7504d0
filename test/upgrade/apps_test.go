package upgrade

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

const (
	base     = `command: [httpd, -f, -p, "80"], port: 80, replicas: 1, pod: {terminationGracePeriodSeconds: 0}, `
	job      = `jobs: [{name: migrate, command: [sh, -c, 'exit $CODE'], backoffLimit: 0, ttlSecondsAfterFinished: 0}], `
	heldJob  = `jobs: [{name: migrate, command: [sh, -c, 'until [ -e /tmp/go ]; do sleep 1; done'], ttlSecondsAfterFinished: 0}], `
	rollback = "rollout: {onFailure: Rollback, progressDeadlineSeconds: 45}, "
	gate     = "rollout: {canary: {drainSeconds: 1, steps: [{weight: 50, manual: true}]}}, "
	cronJob  = "cronJobs: [{name: nightly, schedule: '0 0 29 2 *'}], "
	routed   = "routes: [{host: NAME.test, " + harness.ViaHTTPRoute + "}], "
	// Derived pods lack the selector's labels, so an earlier release left this variable empty in them.
	ownLabel = `selectorLabels: {app: NAME}, env: [{name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}], `
	platform = "crossplane: {compositionRef: {name: platform-apps}}, "

	oldImage, newImage = "busybox:1.36", "busybox:1.37"
	v1, v2             = "image: " + oldImage, "image: " + newImage
	image              = ".spec.template.spec.containers[0].image"

	handMade = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: adopted, annotations: {workload.fn.crossplane.io/adopt-by: adopted}},
  spec: {selector: {matchLabels: {app: adopted}}, template: {metadata: {labels: {app: adopted}},
    spec: {terminationGracePeriodSeconds: 0, containers: [{name: app, image: "busybox:1.36", command: [httpd, -f, -p, "80"], ports: [{containerPort: 80}]}]}}}}`

	platformComposition = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: platform-apps}
spec:
  compositeTypeRef: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: App}
  mode: Pipeline
  pipeline:
  - step: workload
    functionRef: {name: function-workload}
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload
      specFrom: Composite
      defaults: {resources: {limits: {memory: 64Mi}}, env: [{name: TIER, value: standard}]}
      bindings: [{from: metadata.namespace, to: "env[name=TEAM].value"}]
      enforced: {env: [{name: REGION, value: eu-west}]}
`
)

// An app is taken through its specs by the old release. Each but the last becomes Ready, and the last ends with the reason.
type app struct {
	name, reason string
	specs        []string
	// command is given once the last spec has the reason commandAt.
	command, commandAt string
	// recent is true for what the first release lacks.
	recent bool
	// then goes on after the upgrade, with what the old release has stored.
	then func(t *testing.T, ns *harness.Namespace, name string)
}

func code(value string) string { return "config: [{name: c, data: {CODE: '" + value + "'}}], " }

// twice is two releases that differ in their image.
func twice(fields string) []string { return []string{fields + v1, fields + v2} }

var apps = []app{
	{name: "plain", reason: "Available", specs: []string{"serviceAccount: {create: true}, " + v1}},
	{name: "settled", reason: "Available", specs: twice(job + rollback + code("0")), then: rollsBack},
	{name: "failed", reason: "JobFailed", specs: []string{job + code("0") + v1, job + code("1") + v2}, then: restoresOldImage},
	{
		name: "rolled-back", reason: "RolledBack", specs: []string{rollback + code("0") + v1, rollback + code("2") + "image: busybox:missing"},
		then: func(t *testing.T, ns *harness.Namespace, name string) {
			t.Helper()
			if message := ns.Get("app", name).Condition("WorkloadReady").Message; !strings.Contains(message, "busybox:missing") {
				t.Errorf("the cause of the rollback is lost: %s", message)
			}
			restoresOldImage(t, ns, name)
		},
	},
	{name: "reloading", reason: "Available", specs: []string{job + code("0") + "reloadOn: [{kind: Secret, name: db}], " + v1}},
	{name: "adopted", reason: "Available", specs: []string{rollback + "selectorLabels: {app: adopted}, " + v1}},
	{name: "suspended", reason: "Available", specs: []string{job + code("0") + "cronJobs: [{name: often, schedule: '* * * * *', suspend: true}], " + v1}},
	{name: "own-label", reason: "Available", specs: []string{job + code("0") + cronJob + ownLabel + v1}},
	{name: "on-platform", reason: "Available", specs: twice(platform + job + rollback + code("0")), then: rollsBackOnPlatform},
	{name: "migrating", reason: "JobRunning", specs: []string{heldJob + v1}, then: finishesJob},
	{name: "paused", reason: "RolloutPaused", specs: []string{job + code("0") + v1, job + code("0") + "rollout: {paused: true}, " + v2}, then: resumes},
	{name: "stuck", reason: "ImagePullFailed", specs: []string{
		"service: {ports: [{port: 80}]}, " + v1,
		"service: {ports: [{port: 80, targetPort: 8080}]}, image: busybox:missing",
	}},
	{name: "stateful", reason: "Available", specs: twice("workload: StatefulSet, " + job + code("0"))},

	{name: "refused", reason: "InvalidSpec", recent: true, then: restoresOldImage, specs: []string{
		job + code("0") + v1, job + code("0") + "volumeMounts: [{name: missing, mountPath: /missing}], " + v2,
	}},
	{name: "with-worker", reason: "Available", recent: true, then: rollsBack, specs: twice(
		ownLabel + rollback + "processes: [{name: worker}], sidecars: [{name: proxy, image: 'busybox:1', command: [sleep, 1d]}], ")},
	{name: "undone", reason: "RolledBack", recent: true, specs: twice(job + code("0")), command: "rollback", commandAt: "Available", then: retries},
	{name: "by-replicas", reason: "CanaryPaused", recent: true, specs: twice(gate + job + code("0")), then: aborts},
	{name: "by-weight", reason: "CanaryPaused", recent: true, specs: twice(gate + routed + ownLabel + job + code("0")), then: promotes},
	{name: "aborted", reason: "CanaryAborted", recent: true, specs: twice(gate + routed), command: "abort", commandAt: "CanaryPaused", then: restoresOldImage},
}

// appsFor returns those that the installed release knows.
func appsFor(firstRelease bool) []app {
	return slices.DeleteFunc(slices.Clone(apps), func(a app) bool { return a.recent && firstRelease })
}

func restoresOldImage(_ *testing.T, ns *harness.Namespace, name string) {
	ns.Delete("deployment", name)
	ns.WaitField("deployment", name, image, oldImage)
}

// rollsBack needs no status.release, which another Composition does not map.
func rollsBack(_ *testing.T, ns *harness.Namespace, name string) {
	release := ns.Get("deployment", name).Field(`.metadata.annotations.workload\.fn\.crossplane\.io/release`)
	ns.Patch("app", name, fmt.Sprintf("metadata: {annotations: {workload.fn.crossplane.io/rollback: %q}}", release))
	ns.WaitField("deployment", name, image, oldImage)
}

func rollsBackOnPlatform(t *testing.T, ns *harness.Namespace, name string) {
	t.Helper()
	rollsBack(t, ns, name)
	const values = `.spec.template.spec.containers[0].env[?(@.name=="%s")].value`
	for variable, want := range map[string]string{"TIER": "standard", "TEAM": ns.Name, "REGION": "eu-west"} {
		if got := ns.Get("deployment", name).Field(fmt.Sprintf(values, variable)); got != want {
			t.Errorf("after the rollback %s is %q, want %q", variable, got, want)
		}
	}
}

func finishesJob(_ *testing.T, ns *harness.Namespace, name string) {
	for _, job := range ns.List("job", "crossplane.io/composite="+name) {
		ns.Kubectl("exec", "job/"+job.GetName(), "--", "touch", "/tmp/go")
	}
	ns.WaitReady("app", name)
}

func resumes(_ *testing.T, ns *harness.Namespace, name string) {
	ns.Patch("app", name, "spec: {rollout: null}")
	waitReadyWithNewImage(ns, name)
}

func retries(_ *testing.T, ns *harness.Namespace, name string) {
	ns.CommandApp(name, "retry", "")
	waitReadyWithNewImage(ns, name)
}

func promotes(t *testing.T, ns *harness.Namespace, name string) {
	t.Helper()
	ns.CommandApp(name, "promote", "")
	waitReadyWithNewImage(ns, name)
	rollsBack(t, ns, name)
}

func aborts(_ *testing.T, ns *harness.Namespace, name string) {
	ns.CommandApp(name, "abort", "")
	waitReason(ns, name, "CanaryAborted")
	ns.WaitGone("deployment", name+"-canary")
	ns.WaitField("deployment", name, image, oldImage)
}

func waitReadyWithNewImage(ns *harness.Namespace, name string) {
	ns.WaitReady("app", name)
	ns.WaitField("deployment", name, image, newImage)
}
