package e2e

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

var runMegabytes = flag.Int("run.megabytes", 12, "How much TestRunGivesExactBytes sends. The kubelet rotates a log at 10.")

func TestRunGivesExactBytes(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: busybox:1.37, replicas: 0")
	ns.WaitReady("app", "web")
	editor := ns.Editor()
	run := editor.Run(0, "run", "web", "--", "sh", "-c", fmt.Sprintf("head -c %d000000 /dev/urandom >/tmp/a; cat /tmp/a; sha256sum /tmp/a >&2", *runMegabytes))
	out := run.Stdout.String()
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(out))); len(out) != *runMegabytes*1e6 || !strings.Contains(run.Stderr.String(), sum) {
		t.Errorf("got %d bytes with the sum %s; the pod says: %s", len(out), sum, run.Stderr.String())
	}

	editor.Run(3, "run", "web", "--env", "PATH=/nowhere", "--", "/bin/sh", "-c", "echo from the log; exit 3").Prints("has no sleep", "from the log")
}
