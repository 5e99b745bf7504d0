package e2e

import (
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

// onePodANode leaves no room on the test cluster's node for a pod that inherits it.
const onePodANode = `selectorLabels: {app: shop}, env: [{name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}],
	pod: {terminationGracePeriodSeconds: 0, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
		{topologyKey: kubernetes.io/os, labelSelector: {matchLabels: {app: shop}}}]}}}`

func TestRunIsLikeAJob(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	name := strings.Repeat("a", 70)
	ns.ApplyApp("web", `image: "busybox:1", command: [sleep, 1d], workloadName: `+name+`, networkPolicy: {egress: []}, `+onePodANode+`,
		volumes: [{name: info, downwardAPI: {items: [{path: app, fieldRef: {fieldPath: "metadata.labels['app']"}}]}}, {name: data, emptyDir: {}}],
		volumeMounts: [{name: info, mountPath: /info}, {name: data, mountPath: /skipped}]`)
	ns.WaitReady("app", "web")

	editor := ns.Editor()
	editor.Start("", "run", "web", "--pod-running-timeout", "10s", "--", "true").Exits(1).Prints("anti-affinity")
	running := editor.Start("", "run", "web", "--overrides", "{affinity: {}, skipVolumes: [data]}", "--",
		"sh", "-c", `test -e /skipped || echo "$APP $(cat /info/app)"; sleep 600`)
	pod := running.Await(`pod (\S+), which`)[1]
	running.Await("^shop shop$")

	const jobOf = "workload.fn.crossplane.io/job-of"
	label, covered := ns.Get("pod", pod).GetLabels()[jobOf], false
	for _, policy := range ns.List("networkpolicy", "") {
		covered = covered || policy.Field(".spec.podSelector.matchLabels."+strings.ReplaceAll(jobOf, ".", `\.`)) == label
	}
	if label == "" || !covered {
		t.Errorf("no network policy selects the one-off pod by %s=%s", jobOf, label)
	}
	running.Interrupt().Exits(pluginInterrupted)
}

func TestChecksTakeAJobsOverrides(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	prometheus := harness.Env(t, "E2E_PROMETHEUS")
	ns.Apply(`{apiVersion: v1, kind: LimitRange, metadata: {name: least}, spec: {limits: [{type: Container, min: {cpu: 20m}}]}}`)
	// At weight 0 the canary's pods keep apart only from each other, so they fit on the node.
	spec := func(version string) string {
		return `image: "busybox:1", command: [sh, -c, "sleep 1d", ` + version + `], resources: {requests: {cpu: 20m}}, ` + onePodANode + `,
			rollout: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, canary: {steps: [{weight: 0, checks: [smoke, up], manual: true}], checks: [
				{name: smoke, job: {command: [sh, -c, 'test "$APP" = shop'], affinity: {}}},
				{name: up, prometheus: {address: "` + prometheus + `", query: "vector(1)", min: "1", resources: {requests: {cpu: 20m}}}}]}}`
	}
	ns.ApplyApp("web", spec("v1"))
	ns.WaitReady("app", "web")
	ns.ApplyApp("web", spec("v2"))
	ns.WaitFor("app", "web", harness.IsAt("CanaryPaused", 0))
}
