package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

const pluginInterrupted = 130

// pluginShop has a job that fails until the ConfigMap "gate" lets it pass, and then tries to colour the terminal.
const pluginShop = `
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: shop}
spec:
  image: %s
  port: 80
  pod: {terminationGracePeriodSeconds: 1}
  config: [{name: vars, data: {MODE: live}}]
  routes: [{host: shop.example.com}]
  processes:
    - {name: worker, image: "busybox:1.36", command: [sh, -c, "echo working; exec httpd -f -p 8081"], env: [{name: ROLE, value: worker}]}
  jobs:
    - name: migrate
      backoffLimit: 0
      envFrom: [{configMapRef: {name: gate}}]
      command: [sh, -c, 'printf "table \033[31musers\033[0m is %%s\n" $STATE; test $STATE = free']
`

func pluginGate(ns *harness.Namespace, state string) {
	ns.Applyf("{apiVersion: v1, kind: ConfigMap, metadata: {name: gate}, data: {STATE: %s}}", state)
}

func TestPluginOperatesAnApp(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	editor, viewer := ns.Editor(), ns.Viewer()
	pluginGate(ns, "free")
	v1, v2 := fmt.Sprintf(pluginShop, "nginx:1.25"), fmt.Sprintf(pluginShop, "nginx:1.26")
	apply := func(app string) {
		t.Helper()
		if _, err := ns.TryKubectl(app, "apply", "--as=editor", "--filename=-"); err != nil {
			t.Fatal(err)
		}
	}
	requireImage := func(want string) {
		t.Helper()
		for _, pod := range ns.Pods(harness.Selector("shop")) {
			if got := pod.Field(".spec.containers[0].image"); got != want {
				t.Fatalf("pod %s runs %s, want %s", pod.GetName(), got, want)
			}
		}
	}

	apply(v1)
	viewer.Start(v1, "wait", "-f", "-").Exits(0).Prints(`App shop: Ready$`)
	t.Log(viewer.Run(0, "status", "shop").Prints(
		`^App \S+/shop: Ready$`, `^Release: +1, Released$`, `http://shop.example.com/`, `^Deployment/shop +- +1/1 +1 +nginx:1.25$`,
		`^Deployment/shop-worker +worker +1/1`, `^migrate +Complete`, `^shop-worker-\S+ +yes +Running`))
	viewer.Run(0, "status").Prints(`^shop +Ready +Available +1/1 +1 +nginx:1.25`)
	pluginReachesPods(t, ns, editor, viewer)

	// A failed migration ends the wait, with its cause and its last lines, which cannot colour the terminal.
	t.Log(viewer.Start(v2, "diff", "-f", "-").Exits(1).Prints(`^  runs job "migrate"$`, `^  restarts pods of Deployment shop$`, `^\+ +image: nginx:1.26$`))
	pluginGate(ns, "locked")
	apply(v2)
	waiting := viewer.Start("", "wait", "shop")
	ns.WaitCondition("app", "shop", "WorkloadReady", metav1.ConditionFalse, "JobFailed")
	failed := time.Now()
	waiting.Exits(1).Prints(`^error: App shop has failed: JobFailed`, `table \\u001b\[31musers\\u001b\[0m is locked$`, `kubectl app retry shop`)
	t.Logf("wait ended %.1f s after the App reported the failure:\n%s", time.Since(failed).Seconds(), waiting)
	if strings.Contains(waiting.String(), "\x1b") {
		t.Error("wait has passed on an escape character")
	}
	t.Log(viewer.Run(0, "status", "shop").Prints(`^Cause: +JobFailed`, `^Next: .*--job migrate`, `^Release: +2, JobFailed; release 1 runs$`))

	// A command changes no generation, and still the wait after it does not take the old failure for the answer.
	pluginGate(ns, "free")
	viewer.Run(1, "retry", "shop").Prints(`^error: you lack the right to patch apps`)
	editor.Run(0, "retry", "shop").Prints(`is running job "migrate" again`)
	viewer.Run(0, "wait", "shop")
	requireImage("nginx:1.26")
	editor.Run(1, "retry", "shop").Prints("nothing to retry")
}

func pluginReachesPods(t *testing.T, ns *harness.Namespace, editor, viewer *harness.Tenant) {
	t.Helper()
	viewer.Run(0, "logs", "shop", "--job", "migrate").Prints("is free$")
	viewer.Run(0, "logs", "shop", "--job", "migrate", "--follow").Prints("is free$")
	following := viewer.Start("", "logs", "shop", "--process", "worker", "--follow", "--prefix")
	following.Await(`^\[shop-worker-\S+\] working$`)
	following.Interrupt().Code()
	viewer.Run(1, "logs", "shop", "--process", "wroker").Prints(`^error: App shop has no process "wroker"; it has: worker$`)

	editor.Start("piped\n", "exec", "shop", "-i", "--", "sh", "-c", "cat; echo $MODE; exit 3").Exits(3).Prints("^piped\nlive$")
	editor.Run(0, "exec", "shop", "--process", "worker", "--", "sh", "-c", "echo $ROLE").Prints("^worker$")
	viewer.Run(1, "exec", "shop", "--", "true").Prints(`^error: you lack the right to create pods/exec`)

	for want, args := range map[string][]string{"nginx": nil, "404 Not Found": {"--process", "worker", ":8081"}} {
		forwarding := editor.Start("", append([]string{"port-forward", "shop"}, args...)...)
		response, err := http.Get("http://" + forwarding.Await(`^Forwarding from (127\S+)`)[1])
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(page), want) {
			t.Errorf("port-forward %v leads to %q, want %q", args, page, want)
		}
		forwarding.Interrupt().Exits(0)
	}

	editor.Start("piped\n", "run", "shop", "-i", "--", "sh", "-c", `cat; echo "$MODE" '$(MODE)'; exit 4`).Exits(4).Prints(`^piped\nlive \$\(MODE\)$`)
	running := editor.Start("", "run", "shop", "--process", "worker", "--", "sh", "-c", "echo as $ROLE; sleep 600")
	pod := ns.Get("pod", running.Await(`pod (\S+), which`)[1])
	running.Await("^as worker$")
	if pod = ns.Get("pod", pod.GetName()); pod.Condition("Ready").Status == metav1.ConditionTrue || pod.GetLabels()["workload.fn.crossplane.io/process"] != "" {
		t.Errorf("the one-off pod could get traffic: %v, %v", pod.GetLabels(), pod.Condition("Ready"))
	}
	running.Interrupt().Exits(pluginInterrupted).Prints("^error: interrupted$")
	for _, pod := range ns.Pods("") {
		if strings.Contains(pod.GetName(), "-run-") {
			t.Errorf("run has left pod %s behind", pod.GetName())
		}
	}
}

func TestPluginWaitCatchesLogsBeforeARollback(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	viewer := ns.Viewer()
	const app = `image: "busybox:1.36", pod: {terminationGracePeriodSeconds: 1}, rollout: {onFailure: Rollback, progressDeadlineSeconds: %d},
		readinessProbe: {exec: {command: [test, -e, /tmp/up]}, periodSeconds: 1}, command: [sh, -c, %q]`
	ns.ApplyApp("web", fmt.Sprintf(app, 600, "touch /tmp/up; echo serving; sleep 600"))
	viewer.Run(0, "wait", "web")

	ns.ApplyApp("web", fmt.Sprintf(app, 20, "echo no such table; exit 1"))
	viewer.Run(2, "wait", "web", "--timeout", "1s").Prints(`^error: timed out after 1s waiting for App web`)
	waiting := viewer.Run(1, "wait", "web", "-o", "json").Prints(`^error: App web has failed: (RolledBack|.*deadline)`, `^  \| no such table$`)
	var results []struct {
		State string
		Logs  struct{ Lines []string }
	}
	if err := json.Unmarshal([]byte(waiting.Stdout.String()), &results); err != nil || len(results) != 1 ||
		results[0].State != "Failed" || !slices.Equal(results[0].Logs.Lines, []string{"no such table"}) {
		t.Errorf("got %+v, %v from %s", results, err, waiting)
	}
}

func TestPluginOnClaimsAndOtherKinds(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	editor := ns.Editor()
	const claim = `{apiVersion: workload.fn.crossplane.io/v1beta1, kind: AppClaim,
		metadata: {name: api, annotations: {kubernetes.io/change-cause: "ship %[1]s"}}, spec: {image: %[1]q, port: 80, replicas: 0, %[2]s}}`
	image := func() string { return ns.Get("deployment", "api").Field(".spec.template.spec.containers[0].image") }

	// The tenant cannot read the claim's composite.
	ns.Applyf(claim, "nginx:1.25", "rollout: {history: 3}")
	editor.Run(0, "wait", "appclaim/api")
	editor.Start(fmt.Sprintf(claim, "nginx:1.25", "rollout: {history: 3}"), "diff", "-f", "-").Exits(0).Prints("no change", "shipped Composition stands in")
	next := fmt.Sprintf(claim, "nginx:1.26", "rollout: {history: 3}")
	editor.Start(next, "diff", "-f", "-").Exits(1).Prints("restarts pods of Deployment api")
	ns.Apply(next)
	if editor.Run(0, "wait", "appclaim/api"); image() != "nginx:1.26" {
		t.Error("wait has taken the claim's previous edit for the answer")
	}
	editor.Run(0, "status").Prints(`^appclaim/api +Ready`)
	editor.Run(0, "status", "appclaim/api").Prints(`^Deployment/api `, `^Release: +2`)
	editor.Run(1, "rollback", "appclaim/api", "--to", "7").Prints("has no release 7")
	rollback := editor.Run(0, "rollback", "appclaim/api", "--wait")
	if rollback.Prints(`rolling back to release 1 \(nginx:1.25\)`, `^Undo: +kubectl app retry appclaim/api -n `+ns.Name); image() != "nginx:1.25" {
		t.Error("rollback --wait has ended too soon")
	}
	editor.Run(0, "history", "appclaim/api").Prints(`^1 +\*.* ship nginx:1.25$`, `^2 +RolledBack .* image +ship nginx:1.26 `)
	editor.Run(1, "wait", "appclaim/api").Prints("RolledBack")

	const nginx = `{apiVersion: stable.underneathall.com/v1, kind: Nginx, metadata: {name: site}, spec: {replicas: 0}}`
	ns.Apply(nginx)
	editor.Run(1, "status", "nginx/site").Prints(`^error: you lack the right to get nginx.stable.underneathall.com in namespace ` + ns.Name)
	ns.Apply(`{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: sites},
		rules: [{apiGroups: [stable.underneathall.com], resources: [nginx], verbs: [get, patch]}]}`)
	ns.Kubectl("create", "rolebinding", "sites", "--role=sites", "--user=editor")
	ns.WaitReady("nginx", "site")
	editor.Start(nginx, "wait", "-f", "-").Exits(0)
	editor.Start(strings.Replace(nginx, "replicas: 0", "replicas: 2", 1), "diff", "-f", "-").Exits(1).Prints("scales Deployment site-deploy from 0 to 2")
	editor.Run(1, "history", "nginx/site").Prints("keeps no history; set rollout.history")
	editor.Run(0, "restart", "nginx/site", "--wait")
	if ns.Get("deployment", "site-deploy").Field(".spec.template.metadata.annotations") == "" {
		t.Error("restart has not marked the pods of an App without a history")
	}
	editor.Run(0, "wait", "nginx/site")
	editor.Run(1, "status", "site").Prints(`^error: there is no App "site" in namespace`)
}

func TestPluginDoctorCuresAnUndoneAdoption(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	editor := ns.Editor()
	ns.Apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, annotations: {workload.fn.crossplane.io/adopt-by: web}},
		spec: {replicas: 0, selector: {matchLabels: {app: web}},
			template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "nginx:1.24"}]}}}}`)
	ns.WaitField("deployment", "web", `.metadata.annotations.deployment\.kubernetes\.io/revision`, "1")
	const app = `{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web}, spec: {image: %q, replicas: 0, selectorLabels: {app: web}}}`
	editor.Start(fmt.Sprintf(app, "nginx:1.25"), "diff", "-f", "-").Exits(1).Prints("adopts Deployment web", "restarts pods")
	ns.Applyf(app, "nginx:1.25")
	editor.Run(0, "wait", "web")
	editor.Run(0, "doctor").Prints(`^skipped +Function +you lack the right to list functions`, `^ok +Your rights`, `^ok +Reconciling`)
	ns.Applyf(`{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: %s}, spec: {mode: Pipeline,
		compositeTypeRef: {apiVersion: example.org/v1, kind: Unused}, pipeline: [{step: app, functionRef: {name: old-function-workload}}]}}`, ns.Name)
	ns.Admin().Run(1, "doctor").Prints(`^ok +Function +\S+ is healthy`, `^ok +Crossplane's rights`,
		`^failed +Function +Composition `+ns.Name+` calls the function "old-function-workload"`, "Fix: set its functionRef.name to "+harness.FunctionName(t))

	ns.Kubectl("rollout", "undo", "deployment/web", "--to-revision=1")
	ns.WaitCondition("app", "web", "Synced", metav1.ConditionFalse, "")
	editor.Run(1, "wait", "web").Prints("has lost the annotation", "^Next: kubectl app doctor")
	cure := editor.Run(1, "doctor").Await(`(?s)^failed +Reconciling +Crossplane has stopped reconciling App web.*Fix: kubectl ([^\n]+)`)[1]
	ns.Kubectl(append(strings.Fields(cure), "--as=editor")...)
	ns.WaitField("deployment", "web", ".spec.template.spec.containers[0].image", "nginx:1.25")
	ns.WaitReady("app", "web")
	editor.Run(0, "doctor")
}

func TestPluginInstallsFromGit(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, replicas: 0")
	root, err := filepath.Abs(harness.Path("."))
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	bin := filepath.Join(home, "bin")
	run := func(script string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script, "sh", "file://"+root, ns.Name)
		cmd.Dir, cmd.Env = home, append(os.Environ(), "GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"))
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
		return string(out)
	}
	run(`git clone --quiet "$1" source; go install -C source -ldflags="-s -w" ./cmd/kubectl-app; rm -rf source; ln -s kubectl-app bin/kubectl_complete-app`)

	for script, want := range map[string]string{
		`kubectl app wait web -n "$2"`:                                         "App web: Ready",
		`kubectl get app web -n "$2" -o yaml | kubectl app render --settled -`: "kind: Deployment",
		`kubectl get app web -n "$2" -o yaml | kubectl app diff -f -`:          "no change",
		`kubectl __complete app status -n "$2" w`:                              "web\n",
	} {
		if got := run(script); !strings.Contains(got, want) {
			t.Errorf("%s printed %q, want %q", script, got, want)
		}
	}
}
