package e2e

import (
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

// The container runtime quotes a container's expanded command and variables when it cannot start it.
func TestSecretsStayOutOfDiagnoses(t *testing.T) {
	t.Parallel()
	const (
		rest   = "image: nginx:1.25, rollout: {onFailure: Rollback, progressDeadlineSeconds: 35}, "
		secret = "envFrom: [{secretRef: {name: db}}], "
		slip   = `command: ["serve --password $(PW)"]`
		crash  = `command: [sh, -c, 'echo $PW | tee /dev/termination-log; exit 7']`
	)
	for name, c := range map[string]struct{ spec, reason, says string }{
		"Command": {secret + slip, "RolledBack", "executable file not found"},
		"NUL":     {"envFrom: [{secretRef: {name: binary}}]", "RolledBack", "NUL byte"},
		"Job":     {"jobs: [{name: migrate, backoffLimit: 0, " + secret + slip + "}]", "JobFailed", "cannot start"},
		"Crash":   {secret + crash + ", readinessProbe: {tcpSocket: {port: 81}}", "RolledBack", "exit code 7"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ns, marker := harness.New(t), "marker"+rand.Text()
			ns.Applyf("{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {PW: %s}}", marker)
			ns.Applyf("{apiVersion: v1, kind: Secret, metadata: {name: binary}, data: {PW: %s}}", base64.StdEncoding.EncodeToString([]byte(marker+"\x00")))
			ns.ApplyApp("web", rest)
			ns.WaitReady("app", "web")
			ns.ApplyApp("web", rest+c.spec)
			harness.Eventually(t, func() error {
				if !strings.Contains(ns.Kubectl("get", "pods", "-o", "jsonpath={.items[*].status}"), marker) {
					return fmt.Errorf("no pod's status has %s, so nothing could leak", marker)
				}
				return nil
			})
			t.Log(waitMessage(t, ns, "app", "web", c.reason, c.says).Message)

			tenant, system := ns.Editor(), harness.System(t)
			status := tenant.Start("", "status", "web")
			status.Code()
			const fixed = "{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web}, spec: {image: 'nginx:1.26'}}"
			for place, text := range map[string]string{
				"the App and its objects": ns.Kubectl("get", "apps,deployments,replicasets,jobs,configmaps", "-o", "yaml"),
				"its events":              ns.Kubectl("events", "--for", "app/web", "-o", "yaml"),
				"the function's log":      system.Kubectl("logs", "--tail=-1", "-l", harness.FunctionSelector(t)),
				"status":                  status.Prints(c.reason).String(),
				"wait":                    tenant.Run(1, "wait", "web").String(),
				"history":                 tenant.Run(0, "history", "web", "-o", "json").String(),
				"diff":                    tenant.Start(fixed, "diff", "-f", "-").Exits(1).String(),
			} {
				if strings.Contains(text, marker) {
					t.Errorf("the Secret's value is in %s", place)
				}
			}
		})
	}
}
