package faults

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	samplev1alpha1 "k8s.io/sample-controller/pkg/apis/samplecontroller/v1alpha1"

	"github.com/function-workload/function-workload/test/harness"
)

// The import also has go test download the module, which it could not do inside the cluster.
var fooCRD = samplev1alpha1.Resource("foos").String()

// startSampleController runs Kubernetes' own example of an operator, built from its module, as the Deployment sample-controller.
func startSampleController(t *testing.T, ns *harness.Namespace) {
	t.Helper()
	const module = "k8s.io/sample-controller"
	program := filepath.Join(t.TempDir(), "sample-controller")
	harness.MustRun(t, "go", "build", "-C", "test", "-ldflags=-s -w", "-o", program, module)
	dir := strings.TrimSpace(harness.MustRun(t, "go", "list", "-C", "test", "-m", "-f", "{{.Dir}}", module))
	crd, err := os.ReadFile(filepath.Join(dir, "artifacts/examples/crd-status-subresource.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	ns.Apply(string(crd))
	ns.WaitCondition("crd", fooCRD, "Established", metav1.ConditionTrue, "")
	ns.Applyf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: %[1]s}
rules:
  - {apiGroups: [samplecontroller.k8s.io, apps, ""], resources: [foos, foos/status, deployments, events], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: %[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}
subjects: [{kind: ServiceAccount, name: sample-controller, namespace: %[1]s}]
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: sample-controller}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sample-controller}
spec:
  selector: {matchLabels: {app: sample-controller}}
  template:
    metadata: {labels: {app: sample-controller}}
    spec:
      serviceAccountName: sample-controller
      terminationGracePeriodSeconds: 1
      containers: [{name: controller, image: %[2]q}]
`, ns.Name, ns.PushProgram(program))
}

func TestSampleControllerIsReplacedAndComesBack(t *testing.T) {
	harness.Env(t, "E2E_RESTART_API_SERVER") // The way back stops Crossplane.
	ns, system := harness.New(t), harness.System(t)
	startSampleController(t, ns)
	t.Cleanup(func() {
		system.Patch("deployment", "crossplane", "spec: {replicas: 1}")
		ns.ForgetReplacedOperator(fooCRD)
	})
	foo := func(name, spec string) {
		ns.Applyf("{apiVersion: samplecontroller.k8s.io/v1alpha1, kind: Foo, metadata: {name: %s}, spec: {%s}}", name, spec)
	}
	var said string
	replaceOperator := func(args ...string) string {
		t.Helper()
		var out, errOut bytes.Buffer
		cmd := exec.Command(harness.Plugin(t), append([]string{"replace-operator", fooCRD, "--ignore=example.com/seen"}, args...)...)
		cmd.Stdout, cmd.Stderr = &out, &errOut
		start := time.Now()
		if err := cmd.Run(); err != nil {
			t.Fatalf("replace-operator %v: %v\n%s", args, err, &errOut)
		}
		t.Logf("replace-operator %v took %.1f s:\n%s", args, time.Since(start).Seconds(), &errOut)
		said = errOut.String()
		return out.String()
	}

	// All the rest is learnt from probes.
	foo("alpha", "deploymentName: front, replicas: 1")
	ns.Apply("{apiVersion: v1, kind: Service, metadata: {name: alpha}, spec: {selector: {controller: alpha}, ports: [{port: 80}]}}")
	ns.WaitField(fooCRD, "alpha", ".status.availableReplicas", "1")
	ns.Patch("deployment", "front", "metadata: {annotations: {example.com/seen: once}}")
	traffic := ns.StartTraffic("http://alpha")
	requireSame := func(selector string, before []string) {
		t.Helper()
		if diff := cmp.Diff(before, ns.PodUIDs(selector)); diff != "" {
			t.Errorf("pods were replaced or restarted: -before, +after:\n%s", diff)
		}
	}
	const unedited = "controller=alpha"
	uneditedBefore := ns.PodUIDs(unedited)
	schema := ns.Get("crd", fooCRD).Field(".spec")

	saved := filepath.Join(t.TempDir(), "seen.yaml")
	probed := replaceOperator("--probe="+ns.Name+"-p", "--save="+saved, "--apply")
	operator, probes := "--operator="+ns.Name+"/sample-controller", "--probes="+saved
	planned := replaceOperator(operator, probes)
	if planned != probed {
		t.Errorf("the saved probes give other manifests:\n%s", cmp.Diff(probed, planned))
	}
	if _, err := ns.TryGet("xrd", fooCRD); err == nil || len(ns.Pods("app=sample-controller")) != 1 {
		t.Fatal("without --apply, the command has changed the cluster")
	}
	addWebhook := func(operation string) {
		ns.Applyf(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
  - name: foos.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: %[1]s, name: sample-controller}}
    rules: [{operations: [%[2]s], apiGroups: [samplecontroller.k8s.io], apiVersions: ["*"], resources: [foos]}]
`, ns.Name, operation)
	}
	addWebhook("DELETE")
	_, err := harness.Run("", harness.Plugin(t), "replace-operator", fooCRD, operator, "--ignore=example.com/seen", "--apply")
	if !strings.Contains(fmt.Sprint(err), "sends each Foo") {
		t.Fatalf("with a webhook of the operator, the error is %v", err)
	}
	ns.Delete("validatingwebhookconfiguration", ns.Name)
	if applied := replaceOperator(operator, probes, "--apply"); applied != planned {
		t.Errorf("--apply printed other manifests:\n%s", cmp.Diff(planned, applied))
	}
	requireSame(unedited, uneditedBefore)
	if pods := ns.List("pod", "app=sample-controller"); len(pods) > 0 {
		t.Errorf("the operator still has %d pods", len(pods))
	}
	if managers := ns.Get("deployment", "front").Field(".metadata.managedFields[*].manager"); strings.Contains(managers, "sample-controller") {
		t.Errorf("the operator is still among the field managers: %s", managers)
	}
	traffic.RequireNoFailures()

	// Crossplane now does the operator's work.
	requests := ns.StartTraffic("http://alpha")
	foo("beta", "deploymentName: back, replicas: 2")
	foo("delta", "deploymentName: extra")
	ns.WaitField(fooCRD, "beta", ".status.availableReplicas", "2")
	ns.Patch(fooCRD, "beta", "spec: {replicas: 1}")
	ns.WaitField(fooCRD, "beta", ".status.availableReplicas", "1")
	ns.WaitReady(fooCRD, "delta")
	got, want := ns.Get("deployment", "extra").Field(".spec.template"), ns.Get("deployment", "front").Field(".spec.template")
	if got != strings.ReplaceAll(want, "alpha", "delta") {
		t.Errorf("a new Foo has the template %s, want one like %s", got, want)
	}
	ns.Delete(fooCRD, "beta")
	ns.WaitGone("deployment", "back")

	// The webhook of the stopped operator would make the way back fail halfway.
	addWebhook("UPDATE")
	harness.Eventually(t, func() error {
		if _, err := ns.TryKubectl("", "label", "--dry-run=server", fooCRD, "alpha", "tried=yes"); err == nil {
			return errors.New("a Foo can still be written")
		}
		return nil
	})
	if _, err := harness.Run("", harness.Plugin(t), "replace-operator", fooCRD, "--undo", "--apply"); !strings.Contains(fmt.Sprint(err), "nothing was changed") {
		t.Fatalf("with a webhook that is down, the error is %v", err)
	}
	ns.Delete("validatingwebhookconfiguration", ns.Name)

	before := ns.PodUIDs("controller=delta")
	replaceOperator("--undo", "--apply")
	if !strings.Contains(said, "/extra lacks example.com/seen") || strings.Contains(said, "/front lacks") {
		t.Errorf("the way back does not name just the Deployment that was made without the ignored annotation:\n%s", said)
	}
	system.WaitField("deployment", "crossplane", ".status.readyReplicas", "1")
	ns.WaitGone("xrd", fooCRD)
	if got := ns.Get("crd", fooCRD); got.Field(".spec") != schema || len(got.GetOwnerReferences()) > 0 {
		t.Errorf("the CRD is not as the operator had it:\n%s\n%v", cmp.Diff(schema, got.Field(".spec")), got.GetOwnerReferences())
	}
	requireSame("controller=delta", before)
	ns.Patch(fooCRD, "delta", "spec: {replicas: 2}")
	ns.WaitField(fooCRD, "delta", ".status.availableReplicas", "2")
	ns.Delete(fooCRD, "delta")
	ns.WaitGone("deployment", "extra")

	// Once Crossplane works again, it has left the Foos alone.
	ns.ApplyApp("witness", "image: nginx:1.25, replicas: 0")
	ns.WaitReady("app", "witness")
	if left := fmt.Sprint(ns.Get(fooCRD, "alpha").Object, ns.Get("deployment", "front").Object); strings.Contains(left, "crossplane.io") {
		t.Errorf("Crossplane has left something behind: %s", left)
	}
	requireSame(unedited, uneditedBefore)
	requests.RequireNoFailures()
}
