package e2e

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

var runTimes = flag.Int("run.times", 1, "How often TestRunGivesExactBytes sends its 100 MB.")

// TestRunGivesExactBytes has a webhook put a proxy first in every pod, as a mesh does.
func TestRunGivesExactBytes(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	injectProxy(t, ns)
	ns.ApplyApp("web", `image: "busybox:1.36", command: [sh, -c, "echo serving; sleep 3600"], env: [{name: WHO, value: app}],
		pod: {terminationGracePeriodSeconds: 1},
		cronJobs: [{name: report, schedule: "0 0 29 2 *", command: [sh, -c], args: ["echo report of $(WHO); exit 5"]}]`)
	ns.WaitReady("app", "web")
	editor := ns.Editor()

	withoutSleep := []string{"--env", "PATH=/nowhere", "--", "/bin/sh", "-c", "echo from the log; exit 3"}
	refused := editor.Start("", append([]string{"run", "web"}, withoutSleep...)...)
	fromLog := editor.Start("", append([]string{"run", "web", "--from-log"}, withoutSleep...)...)
	oddName := editor.Start("", "run", "web", "--env", "log.level=a b", "--", "env")
	job := editor.Start("", "run", "web", "--job", "report")
	for range *runTimes {
		requireExactBytes(t, ns)
	}

	if refused.Exits(1).Prints("has no sleep", "--from-log"); refused.Stdout.String() != "" {
		t.Errorf("the command has run: %s", refused)
	}
	fromLog.Exits(3).Prints("^from the log$")
	oddName.Exits(0).Prints(`^log\.level=a b$`, "^WHO=app$")
	job.Exits(5).Prints("^report of app$")
	editor.Run(1, "run", "web", "--job", "reprot").Prints(`has no job or cron job "reprot"; it has: report$`)
	editor.Run(0, "logs", "web").Prints(`\Aserving\n\z`)
	editor.Run(0, "exec", "web", "--", "sh", "-c", "echo I am $WHO").Prints("^I am app$")
}

// requireExactBytes reads the end slowly, as a compressor or an upload does. That is when a plain exec loses it.
func requireExactBytes(t *testing.T, ns *harness.Namespace) {
	t.Helper()
	const size, slowEnd = 100_000_000, 3_000_000 // The kubelet rotates a log at 10 MiB.
	script := fmt.Sprintf("head -c %d /dev/urandom >/tmp/a; sha256sum /tmp/a >&2; cat /tmp/a", size)
	cmd := exec.CommandContext(t.Context(), harness.Plugin(t), "run", "web", "--namespace", ns.Name, "--", "sh", "-c", script)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	requireNoError(t, errors.Join(err, cmd.Start()))

	sum := sha256.New()
	got, err := io.CopyN(sum, stdout, size-slowEnd)
	for err == nil {
		var n int64
		n, err = io.CopyN(sum, stdout, slowEnd/10)
		got += n
		time.Sleep(700 * time.Millisecond)
	}
	if err := cmd.Wait(); err != nil || got != size || !strings.Contains(stderr.String(), fmt.Sprintf("%x", sum.Sum(nil))) {
		t.Errorf("got %d bytes with the sum %x, and %v: %s", got, sum.Sum(nil), err, &stderr)
	}
}

func injectProxy(t *testing.T, ns *harness.Namespace) {
	t.Helper()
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
}
