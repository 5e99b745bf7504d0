package e2e

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

var runTimes = flag.Int("run.times", 1, "How often TestRunGivesExactBytes sends its 100 MB.")

func TestRunGivesExactBytes(t *testing.T) {
	t.Parallel()
	const size = 100_000_000 // The kubelet rotates a log at a tenth of this.
	ns := harness.New(t)
	ns.ApplyApp("web", "image: busybox:1.37, replicas: 0")
	ns.WaitReady("app", "web")
	editor := ns.Editor()
	for range *runTimes {
		run := editor.Run(0, "run", "web", "--", "sh", "-c", fmt.Sprintf("head -c %d /dev/urandom >/tmp/a; cat /tmp/a; sha256sum /tmp/a >&2", size))
		out := run.Stdout.String()
		if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(out))); len(out) != size || !strings.Contains(run.Stderr.String(), sum) {
			t.Errorf("got %d bytes with the sum %s; the pod says: %s", len(out), sum, run.Stderr.String())
		}
	}

	withoutSleep := []string{"--env", "PATH=/nowhere", "--", "/bin/sh", "-c", "echo from the log; exit 3"}
	if refused := editor.Run(1, append([]string{"run", "web"}, withoutSleep...)...).Prints("has no sleep", "--from-log"); refused.Stdout.String() != "" {
		t.Errorf("the command has run: %s", refused)
	}
	editor.Run(3, append([]string{"run", "web", "--from-log"}, withoutSleep...)...).Prints("^from the log$")
}

func TestPluginFindsItsContainerBehindAProxy(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	mutateNew(t, ns, "", "pods", `[{"op": "add", "path": "/spec/containers/0",
		"value": {"name": "a-proxy", "image": "busybox:1.36", "command": ["sh", "-c", "echo proxy; sleep 3600"]}}]`)
	probe := objectsIn(t, "---\n{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: a, image: a}]}}")[0]
	harness.Eventually(t, func() error {
		pod, err := ns.DryRunCreate(probe)
		if err == nil && pod.Field(".spec.containers[0].name") != "a-proxy" {
			err = errors.New("the webhook is not in force")
		}
		return err
	})
	ns.ApplyApp("web", `image: "busybox:1.36", command: [sh, -c, "echo serving; sleep 3600"], env: [{name: WHO, value: app}],
		pod: {terminationGracePeriodSeconds: 1},
		cronJobs: [{name: report, schedule: "@yearly", command: [sh, -c], args: ["echo report of $(WHO); exit 5"]}]`)
	ns.WaitReady("app", "web")
	admin := ns.Admin()
	command, job := admin.Start("", "run", "web", "--", "sh", "-c", "echo I am $WHO"), admin.Start("", "run", "web", "--job", "report")
	admin.Run(0, "logs", "web").Prints(`\Aserving\n\z`)
	admin.Run(0, "exec", "web", "--", "sh", "-c", "echo I am $WHO").Prints("^I am app$")
	admin.Run(1, "run", "web", "--job", "reprot").Prints(`has no job or cron job "reprot"; it has: report$`)
	command.Exits(0).Prints("^I am app$")
	job.Exits(5).Prints("^report of app$")
}
