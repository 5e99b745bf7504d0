package faults

import (
	"fmt"
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// The settings bind every App of the cluster, so no other test may run meanwhile.
func TestSettingsBindAppsAndClaims(t *testing.T) {
	harness.Env(t, "E2E_RESTART_API_SERVER")
	ns := harness.New(t)
	admin, editor := ns.Admin(), ns.Editor()
	isWatched := os.Getenv("CLUSTER_CROSSPLANE") != "2.3"
	kinds := []string{"App", "AppClaim"}
	asTenant := func(kind, name, spec string) {
		t.Helper()
		manifest := fmt.Sprintf("---\n{apiVersion: workload.fn.crossplane.io/v1beta1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec)
		if _, err := ns.TryKubectl(manifest, "--as=editor", "apply", "--filename=-"); err != nil {
			t.Fatal(err)
		}
	}
	// Each is named after its kind.
	each := func(do func(kind, name string)) {
		for _, kind := range kinds {
			do(kind, strings.ToLower(kind))
		}
	}
	held := func(reason string) {
		t.Helper()
		each(func(kind, name string) { ns.WaitCondition(kind, name, "WorkloadReady", metav1.ConditionFalse, reason) })
	}
	const region = ".spec.template.spec.containers[0].env[*].value"
	inRegion := func(want string) {
		t.Helper()
		each(func(kind, name string) {
			if !isWatched {
				ns.Patch(kind, name, fmt.Sprintf("metadata: {annotations: {nudged: %q}}", want))
			}
			ns.WaitField("deployment", name, region, want)
		})
	}
	const spec = "image: nginx:1.25, port: 80, replicas: 0"
	settings := harness.File(t, "example/guardrails/settings.yaml")

	ns.Apply(settings)
	each(func(kind, name string) { asTenant(kind, name, spec) })
	each(func(kind, name string) { ns.WaitReady(kind, name) })
	inRegion("eu-west")
	admin.Run(1, "doctor").Prints(`^ok +Settings +\S+ function-workload has no fault`, `^failed +Settings +tenants can choose`)
	ns.Apply(harness.File(t, "package/guardrails/composition-choice.yaml"))

	moved := strings.Replace(settings, "eu-west", "us-east", 1)
	admin.Start(moved, "diff", "-f", "-").Exits(1).Prints("restarts pods of Deployment app$", "restarts pods of Deployment appclaim$")
	ns.Apply(moved)
	inRegion("us-east")

	each(func(kind, name string) { asTenant(kind, name, spec+", service: {type: NodePort}") })
	held("PolicyViolation")
	editor.Run(0, "status", "--kind", "appclaim").Prints(`^appclaim/appclaim +Failed +PolicyViolation`)
	if !isWatched {
		return
	}

	ns.Apply(strings.Replace(moved, "allowedServiceTypes", "allowedServiceType", 1))
	held("InvalidSettings")
	asTenant("App", "new", spec)
	ns.WaitCondition("app", "new", "WorkloadReady", metav1.ConditionFalse, "InvalidSettings")
	if got := ns.List("deployment", "crossplane.io/composite=new"); len(got) > 0 {
		t.Error("a new App has got a Deployment under faulty settings")
	}
	ns.Delete("app", "new")
	ns.Delete("environmentconfig", "function-workload")
	held("SettingsMissing")
	admin.Run(1, "doctor").Prints(`^failed +Settings +\S+ function-workload has vanished`)
	each(func(_, name string) {
		if got := ns.Get("service", name).Field(".spec.type") + " " + ns.Get("deployment", name).Field(region); got != "ClusterIP us-east" {
			t.Errorf("without its settings, %s has come to %s", name, got)
		}
	})

	ns.Apply("{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: function-workload}, data: {}}")
	each(func(_, name string) { ns.WaitField("service", name, ".spec.type", "NodePort") })
}
