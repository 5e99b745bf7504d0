package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/function-workload/function-workload/test/harness"
)

// adoptChart generates a password each time that it is rendered, names its pod template, and has hooks.
const adoptChart = `
{{- $labels := "{app: shop, app.kubernetes.io/managed-by: Helm, helm.sh/chart: shop-1.0.0}" }}
apiVersion: v1
kind: Secret
metadata: {name: shop}
stringData: {password: {{ randAlphaNum 20 | quote }}}
---
apiVersion: v1
kind: Service
metadata: {name: shop, labels: {{ $labels }}}
spec: {selector: {app: shop}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop, labels: {{ $labels }}}
spec:
  minReadySeconds: {{ .Values.minReadySeconds | default 1 }}
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {name: shop, labels: {{ $labels }}, annotations: {checksum/secret: abc}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: web, image: "nginx:1.25", envFrom: [{secretRef: {name: shop}}]}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: shop-wipe, annotations: {helm.sh/hook: pre-delete}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: wipe, image: "busybox:1.36", command: ["true"]}]}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: shop-migrate, annotations: {helm.sh/hook: pre-upgrade}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: migrate, image: "nginx:1.25", command: [nginx, -v]}]}}}
`

// adoptRun runs the plugin in the namespace.
func adoptRun(t *testing.T, ns *harness.Namespace, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var report bytes.Buffer
	cmd := exec.CommandContext(t.Context(), harness.Plugin(t), append(args, "--namespace", ns.Name)...)
	cmd.Stderr = &report
	out, err := cmd.Output()
	return string(out), report.String(), err
}

func adoptMustRun(t *testing.T, ns *harness.Namespace, args ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, err := adoptRun(t, ns, args...)
	if err != nil {
		t.Fatalf("kubectl app %s: %v\n%s", strings.Join(args, " "), err, stderr)
	}
	return stdout, stderr
}

// adoptKilledAfterEachWrite runs the plugin through a proxy that kills it once the API server has taken one write,
// again and again until a run ends by itself.
func adoptKilledAfterEachWrite(t *testing.T, ns *harness.Namespace, args ...string) {
	t.Helper()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	requireNoError(t, err)
	server, err := url.Parse(config.Host)
	requireNoError(t, err)
	running := make(chan *os.Process, 1)
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, err = rest.TransportFor(config)
	requireNoError(t, err)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ModifyResponse = func(rsp *http.Response) error {
		if req := rsp.Request; req.Method != http.MethodGet && !req.URL.Query().Has("dryRun") && rsp.StatusCode < http.StatusMultipleChoices {
			t.Logf("killed after %s %s", req.Method, req.URL.Path)
			return (<-running).Kill()
		}
		return nil
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		if req.Method == http.MethodDelete && bytes.Contains(body, []byte(`"dryRun"`)) { // A deletion has its options in its body.
			req.URL.RawQuery = "dryRun=All"
		}
		req.Body = io.NopCloser(bytes.NewReader(body))
		proxy.ServeHTTP(w, req)
	}))
	defer front.Close()

	args = append(args, "--namespace", ns.Name, "--server", front.URL, "--cache-dir", t.TempDir(), "--kubeconfig", tempFile(t, ""))
	for kills := range 25 {
		var report bytes.Buffer
		cmd := exec.CommandContext(t.Context(), harness.Plugin(t), args...)
		cmd.Stderr = &report
		requireNoError(t, cmd.Start())
		running <- cmd.Process
		if err := cmd.Wait(); cmd.ProcessState.Exited() {
			// After the last write of disown there is nothing left to name.
			if finished := err == nil || args[0] == "disown" && strings.Contains(report.String(), "there is no App"); !finished || kills == 0 {
				t.Fatalf("after %d kills: %v\n%s", kills, err, &report)
			}
			return
		}
	}
	t.Fatal("it writes again each time")
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func adoptManagers(o *harness.Object) (names []string) {
	for _, entry := range o.GetManagedFields() {
		if entry.Subresource == "" {
			names = append(names, strings.SplitN(entry.Manager, "/", 2)[0])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// adoptMarks returns what disown must put back.
func adoptMarks(ns *harness.Namespace, name string) (marks []any) {
	for _, kind := range []string{"deployment", "service"} {
		o := ns.Get(kind, name)
		marks = append(marks, o.GetLabels(), o.GetAnnotations(), o.GetOwnerReferences())
	}
	return marks
}

func TestAdoptAHelmReleaseAndDisownIt(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	chart := t.TempDir()
	requireNoError(t, os.Mkdir(filepath.Join(chart, "templates"), 0o700))
	requireNoError(t, os.WriteFile(filepath.Join(chart, "Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
	requireNoError(t, os.WriteFile(filepath.Join(chart, "templates", "all.yaml"), []byte(adoptChart), 0o600))
	helm := func(args ...string) (string, error) {
		return harness.Run("", "helm", append(args, "--namespace", ns.Name)...)
	}
	_, err := helm("install", "shop", chart)
	requireNoError(t, err)
	ns.WaitField("deployment", "shop", ".status.availableReplicas", "1")
	before, secret, marks := identities(ns, "app=shop"), ns.Get("secret", "shop"), adoptMarks(ns, "shop")
	requireUntouched := func() {
		t.Helper()
		requireSameIdentities(t, ns, "app=shop", before)
		requireFields(t, ns.Get("secret", "shop"), map[string]string{".metadata.resourceVersion": secret.GetResourceVersion()})
		if jobs := ns.List("job", ""); len(jobs) > 0 {
			t.Errorf("the hook %s has run", jobs[0].GetName())
		}
	}

	apps, plan := adoptMustRun(t, ns, "adopt", "--helm", "shop")
	requireMentions(t, plan, "Secret "+ns.Name+"/shop", "reloadOn", "pre-delete", "- name: migrate", "Nothing was changed")
	if objects := objectsIn(t, apps); len(objects) != 1 || objects[0].GetKind() != "App" || strings.Contains(plan, secret.Field(".data.password")) {
		t.Errorf("want one App, and no password:\n%s\n%s", apps, plan)
	}
	if diff := cmp.Diff(marks, adoptMarks(ns, "shop")); diff != "" || len(ns.List("app", "")) > 0 {
		t.Fatalf("the plan has changed something:\n%s", diff)
	}
	_, refusal, _ := adoptRun(t, ns, "adopt", "deployment/shop", "--apply")
	requireMentions(t, refusal, "--helm shop")

	adoptKilledAfterEachWrite(t, ns, "adopt", "--helm", "shop", "--apply")
	ns.WaitReady("app", "shop")
	ns.WaitCondition("app", "shop", "SpecApplied", metav1.ConditionTrue, "")
	for _, kind := range []string{"deployment", "service"} {
		o := ns.Get(kind, "shop")
		requireFields(t, o, map[string]string{".metadata.ownerReferences[*].kind": "App", `.metadata.labels.helm\.sh/chart`: ""})
		if managers := adoptManagers(o); slices.Contains(managers, "helm") {
			t.Errorf("%s: Helm is still among the managers %v", kind, managers)
		}
	}
	for _, args := range [][]string{{"uninstall", "shop"}, {"upgrade", "--install", "shop", chart}} {
		if _, err := helm(args...); err == nil {
			t.Errorf("helm %s has worked", args[0])
		}
	}
	kubectlApply(t, ns, apps) // What was committed is what was applied.
	requireUntouched()

	adoptKilledAfterEachWrite(t, ns, "disown", "shop", "--apply")
	ns.WaitGone("app", "shop")
	requireUntouched()
	if diff := cmp.Diff(marks, adoptMarks(ns, "shop")); diff != "" {
		t.Errorf("-before adopt, +after disown:\n%s", diff)
	}
	_, err = helm("upgrade", "shop", chart, "--no-hooks", "--set", "minReadySeconds=2")
	requireNoError(t, err)
	requireFields(t, ns.Get("deployment", "shop"), map[string]string{".spec.minReadySeconds": "2"})
}

// kubectl apply holds the server's defaults too, which would refuse another strategy and another kind of probe.
func TestAdoptLeavesNothingInTheWayOfEdits(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	kubectlApply(t, ns, strings.NewReplacer(
		"replicas: 2", "replicas: 1",
		"        ports:", "        readinessProbe: {httpGet: {port: 80}, periodSeconds: 1}\n        ports:",
	).Replace(handMade))
	const restartedAt = `.spec.template.metadata.annotations.kubectl\.kubernetes\.io/restartedAt`
	restart := func(at string) { // As kubectl rollout restart does, which refuses two in a second.
		ns.Kubectl("patch", "deployment/web", "--field-manager=kubectl-rollout", "--patch",
			fmt.Sprintf(`{"spec": {"template": {"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": %q}}}}}`, at))
		ns.Kubectl("rollout", "status", "deployment/web", "--timeout=3m")
	}
	restart("first")
	before := identities(ns, "app=web")

	runScript(t, ns, documented(t, "Adopt what kubectl, Flux or Argo CD has applied"))
	ns.WaitReady("app", "web")
	requireSameIdentities(t, ns, "app=web", before)

	restart("second")
	ns.Patch("app", "web", "spec: {rollout: {minReadySeconds: null}}")
	ns.WaitField("deployment", "web", ".spec.minReadySeconds", "")
	requireFields(t, ns.Get("deployment", "web"), map[string]string{restartedAt: "second"})

	ns.Patch("app", "web", "spec: {rollout: {strategy: {type: Recreate}}, readinessProbe: {httpGet: null, tcpSocket: {port: 80}}}")
	ns.WaitField("deployment", "web", ".spec.template.spec.containers[0].readinessProbe.tcpSocket.port", "80")
	requireFields(t, ns.Get("deployment", "web"), map[string]string{".spec.strategy": `{"type":"Recreate"}`})
}

func adoptConfigMaps(ns *harness.Namespace, want ...string) func() error {
	return func() error {
		if n := len(ns.List("configmap", "")); n != len(want) {
			return fmt.Errorf("there are %d ConfigMaps, want %q", n, want)
		}
		return nil
	}
}

func TestDisownAClaim(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(`{apiVersion: workload.fn.crossplane.io/v1beta1, kind: AppClaim, metadata: {name: web}, spec: {
  image: "nginx:1.25", port: 80, rollout: {onFailure: Rollback}, config: [{name: settings, data: {A: b}}]}}`)
	composite := ns.WaitReady("appclaim", "web").Field(".spec.resourceRef.name")
	harness.Eventually(t, adoptConfigMaps(ns, "the settings", "the ledger", "the cluster's certificate"))
	before := identities(ns, harness.Selector("web"))
	_, refusal, _ := adoptRun(t, ns, "disown", "xapp/"+composite, "--apply")
	requireMentions(t, refusal, "disown appclaim/web")

	manifests, _ := adoptMustRun(t, ns, "disown", "appclaim/web")
	adoptKilledAfterEachWrite(t, ns, "disown", "appclaim/web", "--apply")
	ns.WaitGone("appclaim", "web")
	ns.WaitGone("xapp", composite)
	harness.Eventually(t, adoptConfigMaps(ns, "the settings", "the cluster's certificate"))
	for _, o := range objectsIn(t, manifests) {
		live := ns.Get(o.GetKind(), o.GetName())
		marks := fmt.Sprint(live.GetAnnotations(), live.GetOwnerReferences(), adoptManagers(live), live.GetLabels()["crossplane.io/composite"])
		if strings.Contains(marks, "crossplane.io") || strings.Contains(marks, composite) {
			t.Errorf("%s %s still has our marks: %s", o.GetKind(), o.GetName(), marks)
		}
	}
	_, err := ns.TryKubectl(manifests, "apply", "--server-side", "--filename=-")
	requireNoError(t, err)

	// What an App has made can be adopted again.
	adoptMustRun(t, ns, "adopt", "deployment/web", "service/web", "--apply")
	requireFields(t, ns.Get("service", "web"), map[string]string{".metadata.ownerReferences[*].kind": "App"})
	requireSameIdentities(t, ns, harness.Selector("web"), before)
}
