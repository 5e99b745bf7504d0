package e2e

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestFunctionPod(t *testing.T) {
	t.Parallel()
	system := harness.System(t)
	function := system.Get("function.pkg.crossplane.io", harness.FunctionName(t))
	source := function.Field(".spec.package")
	version, ours := strings.CutPrefix(source, harness.Registry(t)+"/function-workload:")
	if !ours {
		t.Fatalf("the function comes from %s, not from %s", source, harness.Registry(t))
	}
	system.WaitCondition("function.pkg.crossplane.io", function.GetName(), "Healthy", metav1.ConditionTrue, "")

	pod := system.FunctionPods()[0]
	const container = ".spec.containers[0]"
	requireFields(t, pod, map[string]string{
		container + ".image": source,
		container + ".securityContext.readOnlyRootFilesystem": "true",
		container + ".readinessProbe.tcpSocket.port":          "grpc",
		container + ".livenessProbe.tcpSocket.port":           "grpc",
		".spec.securityContext.runAsNonRoot":                  "true",
		".spec.automountServiceAccountToken":                  "false",
	})
	for _, amount := range []string{"requests.cpu", "requests.memory", "limits.cpu", "limits.memory"} {
		if pod.Field(container+".resources."+amount) == "" {
			t.Errorf("the function's pod has no %s", amount)
		}
	}
	requireMentions(t, system.Kubectl("logs", pod.GetName(), "--limit-bytes=4000"), `"mutualTLS":true`, fmt.Sprintf(`"version":%q`, version))
}

// A client-side apply stores the whole object in an annotation, which holds 256 KiB.
func TestXRDsFitPlainApply(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"app-xrd.yaml", "xapp-xrd.yaml", "podwatcher-xrd.yaml"} {
		harness.In(t, "default").Kubectl("apply", "--dry-run=server", "--filename=package/apis/"+file)
	}
}
