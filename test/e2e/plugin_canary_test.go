package e2e

import (
	"fmt"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

// pluginCanary has no gateway, so its canary's pods have the labels of the stable ones too. Its check fails for the version "bad".
func pluginCanary(version string, replicas int) string {
	return fmt.Sprintf(`
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: shop}
spec:
  image: busybox:1.36
  command: [sh, -c, 'echo "serving $VERSION"; exec httpd -f -p 8080']
  env: [{name: VERSION, value: %s}]
  port: 8080
  replicas: %d
  readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2}
  pod: {terminationGracePeriodSeconds: 1}
  rollout:
    canary:
      steps: [{weight: 40, checks: [smoke], manual: true}, {weight: 50, manual: true}]
      checks: [{name: smoke, job: {command: [sh, -c, 'echo "tested $VERSION"; test $VERSION != bad']}}]
`, version, replicas)
}

func TestPluginSteersACanary(t *testing.T) {
	t.Parallel()
	const atGate = 3
	ns := harness.New(t)
	editor, viewer := ns.Editor(), ns.Viewer()
	diff := func(version string, replicas int) *harness.Process {
		return viewer.Start(pluginCanary(version, replicas), "diff", "-f", "-")
	}
	ns.Apply(pluginCanary("one", 1))
	viewer.Run(0, "wait", "shop", "--stop-at-gate")
	editor.Run(1, "promote", "shop").Prints("nothing to promote")
	editor.Run(1, "abort", "shop").Prints("nothing to abort")

	diff("bad", 1).Exits(1).Prints("starts a canary: 2 steps, with gates at steps 1, 2")
	ns.Apply(pluginCanary("bad", 1))
	viewer.Run(1, "wait", "shop").Prints(`\| tested bad`, "--check smoke", `CanaryAborted: .*check "smoke" failed`)
	viewer.Run(0, "logs", "shop", "--check", "smoke").Prints(`\Atested bad\n\z`)

	ns.Apply(pluginCanary("two", 1))
	viewer.Run(atGate, "wait", "shop", "--stop-at-gate").Prints("CanaryPaused: .* step 1 of 2")
	viewer.Run(0, "status", "shop").Prints("^Share: +50% of the requests, at weight 40$", "^Checks: +smoke Passed$", `^Deployment/shop-canary \(canary\) +- +1/1`)
	viewer.Run(0, "history", "shop").Prints("^2 +Aborted ", "^3 +canary, 50% +Pending ")
	viewer.Run(0, "logs", "shop").Prints(`\Aserving one\n\z`)
	editor.Run(0, "exec", "shop", "--", "sh", "-c", "echo $VERSION").Prints("^one$")
	editor.Run(0, "exec", "shop", "--canary", "--", "sh", "-c", "echo $VERSION").Prints("^two$")
	editor.Run(1, "disown", "shop").Prints("has a canary")

	diff("two", 1).Exits(0)
	diff("two", 2).Exits(1).Prints(`:\n  scales Deployment shop from 1 to 2\n\n`)
	diff("one", 1).Exits(1).Prints(`:\n  stops the canary of release 3\n  changes Deployment shop\n`)
	diff("three", 1).Exits(1).Prints("restarts the canary from its first step")

	editor.Run(atGate, "promote", "shop", "--wait").Prints("has passed the gate at step 1 of 2", "CanaryPaused: .* step 2 of 2")
	waiting := viewer.Start("", "wait", "shop")
	waiting.Await("CanaryPaused: .* step 2 of 2")
	editor.Run(0, "promote", "shop", "--full").Prints("skips its further steps")
	waiting.Exits(0)
}
