// Package install tests a first installation, so it needs a cluster that has only Crossplane.
package install

import (
	"path/filepath"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// This follows docs/operating.md. Crossplane chooses the function's name here,
// and the Compositions work only if the build foresaw it.
func TestConfigurationBringsTheFunction(t *testing.T) {
	const version, function = "v0.0.1", "function.pkg.crossplane.io"
	system, registry, output := harness.System(t), harness.Registry(t), t.TempDir()
	if _, err := system.TryGet(function, harness.FunctionName(t)); err == nil {
		t.Fatal("cannot test a first installation: the function is installed; start a new cluster")
	}

	harness.MustRun(t, "make", "push", "REGISTRY="+registry, "VERSION="+version, "BUILD_FLAGS=", "OUTPUT="+output)
	system.Kubectl("apply", "-f", "package/setup/", "-f", filepath.Join(output, "image-config.yaml"))
	harness.MustRun(t, "crossplane", "xpkg", "install", "configuration", registry+"/workload-apis:"+version, "--wait=5m")

	system.WaitCondition(function, harness.FunctionName(t), "Healthy", metav1.ConditionTrue, "")
	if pod := system.FunctionPods()[0]; pod.Field(".spec.containers[0].readinessProbe") == "" {
		t.Errorf("the function's pod lacks the runtime config: %s", pod.Field(".spec"))
	}
	system.WaitCondition("xrd", "apps.workload.fn.crossplane.io", "Established", metav1.ConditionTrue, "")

	ns := harness.New(t)
	ns.Apply(harness.File(t, "example/app/app.yaml"))
	ns.WaitReady("app", "web")
	ns.WaitPage("http://web", "nginx")
}
