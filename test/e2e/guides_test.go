package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

// TestGuides ships the service of docs/shipping.md, and then takes it through every section of docs/runbook.md.
func TestGuides(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	shell, plugin := newcomersShell(t, ns), filepath.Dir(harness.Plugin(t))
	run := func(script string) string { return shell("PATH='" + plugin + "':$PATH\n" + script) }
	// Pods that are stopping count too.
	requireOnly := func(image string) (name string) {
		t.Helper()
		pods := ns.List("pod", harness.Selector("shop"))
		if len(pods) != 1 || pods[0].Field(".spec.containers[0].image") != image || !harness.IsReady(pods[0]) {
			t.Fatalf("want only one ready pod, of %s:\n%s", image, ns.Kubectl("get", "pods"))
		}
		return pods[0].GetName()
	}

	shipping := readPage(t, "docs/shipping.md", run)
	shipping.play("Start the database", "App db: Ready")
	shipping.play("Ship the first release", "App shop: Ready", "http://shop.example.com/", "CREATE TABLE")
	shipping.play("Review a change", `runs job "migrate"`, "starts a canary", "exit code 1")
	shipping.play("Try it as a canary", "CanaryPaused", "exit code 3", "Sale")
	shipping.play("Promote it", "release 2 serves alone", "config[site], image", "Open the shop", "Start the sale")
	requireOnly("nginx:1.26")

	runbook, jobs := readPage(t, "docs/runbook.md", run), ns.WatchJobs()
	runbook.play("Find the cause", "-image: nginx:1.25", "+image: nginx:1.26", "+    index.html: Sale")
	runbook.play("Roll back", "release 1 serves alone")
	before := requireOnly("nginx:1.25")
	requireMentions(t, run("kubectl app logs shop --job migrate"), "already exists")
	runbook.play("Repair by hand", "CREATE TABLE", "id,item")
	if runbook.play("Restart the pods", "the new pods serve alone"); requireOnly("nginx:1.25") == before {
		t.Error("restart --wait has ended before the pod was replaced")
	}
	runbook.play("End the incident", "CanaryPaused", "exit code 3")
	runbook.play("Abort a canary", "has aborted the canary of release 2", "release 1 serves alone")
	requireOnly("nginx:1.25")
	jobs.Require(0)

	ns.Patch("app", "shop", `spec: {jobs: [{name: migrate, command: [sh, -c, "echo locked; sleep 3600"], terminationGracePeriodSeconds: 1}]}`)
	waitMessage(t, ns, "app", "shop", `waiting for job "migrate"`)
	harness.Eventually(t, func() error {
		_, err := ns.TryKubectl("", "wait", "--for=condition=Ready", "pod", "--selector=job-name", "--field-selector=status.phase=Running")
		return err
	})
	requireMentions(t, run("kubectl app abort shop"), `Still running: job "migrate"`)
	runbook.play("Stop a job that hangs", "locked", `is stopping job "migrate"`, "release 1 serves alone")
	if running := ns.Kubectl("get", "pods", "--selector=job-name", "--field-selector=status.phase=Running", "--output=name"); strings.Contains(running, "pod/") {
		t.Errorf("the job still runs: %s", running)
	}
}
