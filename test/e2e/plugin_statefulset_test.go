package e2e

import (
	"fmt"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

func TestPluginRollsBackAStuckStatefulSet(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	editor := ns.Editor()
	const spec = `image: "nginx:1.25", workload: StatefulSet, replicas: 2, port: 80, rollout: {history: 3},
		pod: {terminationGracePeriodSeconds: 1}, readinessProbe: {periodSeconds: 1, tcpSocket: {port: %d}}`
	const probedPort = ".spec.containers[0].readinessProbe.tcpSocket.port"

	ns.ApplyApp("db", fmt.Sprintf(spec, 80))
	editor.Run(0, "wait", "db")
	serving := ns.Get("pod", "db-0").GetUID()

	ns.ApplyApp("db", fmt.Sprintf(spec, 81)) // Nothing listens there.
	ns.WaitField("pod", "db-1", probedPort, "81")

	editor.Run(0, "rollback", "db", "--wait").Prints(`rolling back to release 1`, `Deleted the unready pod db-1`)
	requireFields(t, ns.Get("pod", "db-1"), map[string]string{probedPort: "80"})
	requireFields(t, ns.Get("statefulset", "db"), map[string]string{".status.readyReplicas": "2"})
	if got := ns.Get("pod", "db-0").GetUID(); got != serving {
		t.Errorf("the ready pod db-0 was replaced")
	}
}
