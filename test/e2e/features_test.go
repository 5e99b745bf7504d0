package e2e

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// It runs before the parallel tests, which install the kind.
func TestMissingCRD(t *testing.T) {
	ns := harness.New(t)
	if _, err := ns.TryGet("crd", harness.PodMonitors); err == nil {
		harness.Env(t, "E2E_RESTART_API_SERVER") // Only the test cluster's kinds are ours to delete.
		ns.Kubectl("delete", "crd", harness.PodMonitors)
	}
	ns.ApplyApp("web", "image: nginx:1.25, port: 80, monitoring: {}")
	ns.WaitReady("app", "web")
	requireMentions(t, ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "MissingCRD").Message, harness.PodMonitors)

	ns.InstallCRD(harness.PodMonitors)
	ns.WaitExists("podmonitor", "web")
	ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionTrue, "")
}

// TestExamplesBecomeReady also shows that package/setup grants every right, and that no kind of child keeps an App unready.
func TestExamplesBecomeReady(t *testing.T) {
	t.Parallel()
	for _, file := range []string{
		"routes/ingress", "routes/gateway", "services/app", "autoscaling/app", "daemonset/app", "cronjob/report", "cronjob/backup", "sidecars/app", "release/app",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.InstallCRD(harness.HTTPRoutes)
			ns.InstallCRD(harness.PodMonitors)
			manifest := harness.File(t, "example/"+file+".yaml")
			if gateway := "gateway: {name: public, namespace: gateways}"; strings.Contains(manifest, gateway) {
				harness.Env(t, "E2E_GATEWAY")
				// The test cluster's gateway has no HTTPS listener, so a route with tls would rightly get a warning.
				manifest = strings.NewReplacer(gateway, harness.ViaHTTPRoute, "tls: {}", "").Replace(manifest)
			}
			ns.Apply(manifest)
			app := ns.WaitReady("app", objectsIn(t, manifest)[0].GetName())
			for _, conditionType := range []string{"WorkloadReady", "SpecApplied", "WarningFree"} {
				if c := app.Condition(conditionType); c.Status != metav1.ConditionTrue {
					t.Errorf("%s is %s: %s", conditionType, c.Reason, c.Message)
				}
			}
		})
	}
}

// requireRevisions counts a Deployment's rollouts, once the App has settled.
func requireRevisions(t *testing.T, ns *harness.Namespace, name, want string) {
	t.Helper()
	ns.WaitReady("app", name)
	requireFields(t, ns.Get("deployment", name), map[string]string{`.metadata.annotations.deployment\.kubernetes\.io/revision`: want})
}

func TestConfigRollsOnce(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply("{apiVersion: v1, kind: Secret, metadata: {name: shop-db}, stringData: {DB_PASSWORD: first}}")
	ns.Apply(harness.File(t, "example/config/app.yaml"))
	requireRevisions(t, ns, "shop", "1")
	old := ns.Get("deployment", "shop").Field(".spec.template.spec.volumes[0].configMap.name")

	ns.Apply(strings.Replace(harness.File(t, "example/config/app.yaml"), "Open for business", "Closed", 1))
	ns.WaitPage("http://shop", "Closed")
	requireRevisions(t, ns, "shop", "2")
	ns.WaitGone("configmap", old)

	ns.Patch("app", "shop", "spec: {replicas: 2, routes: [{host: shop.example.com}], labels: {team: a}}")
	ns.Patch("secret", "shop-db", "metadata: {labels: {not: data}}")
	requireRevisions(t, ns, "shop", "2")

	ns.Patch("secret", "shop-db", "stringData: {DB_PASSWORD: second}")
	ns.WaitField("deployment", "shop", `.metadata.annotations.deployment\.kubernetes\.io/revision`, "3")
	ns.Kubectl("rollout", "status", "deployment/shop", "--timeout=3m")
	if got := ns.Kubectl("exec", ns.Pods(harness.Selector("shop"))[0].GetName(), "--", "sh", "-c", "echo $DB_PASSWORD $LOG_LEVEL"); got != "second info\n" {
		t.Errorf("the pods have the variables %q", got)
	}

	ns.Delete("secret", "shop-db")
	ns.WaitCondition("app", "shop", "WarningFree", metav1.ConditionFalse, "ReloadSourceMissing")
	requireRevisions(t, ns, "shop", "3")
}

// whilePaused keeps a deletion from racing an apply, which would bring the object back as it was.
func whilePaused(ns *harness.Namespace, app string, do func()) {
	ns.Patch("app", app, `metadata: {annotations: {crossplane.io/paused: "true"}}`)
	ns.WaitCondition("app", app, "Synced", metav1.ConditionFalse, "ReconcilePaused")
	do()
	ns.Resume("app", app)
}

func TestDataOutlivesItsApp(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(harness.File(t, "example/statefulset/app.yaml"))
	ns.WaitReady("app", "db")
	ns.WaitPage("http://db-0.db-headless", "nginx")
	ns.Kubectl("exec", "db-0", "--", "sh", "-c", "echo precious > /data/file")

	// The immutable half of an edit does not block the other.
	ns.Patch("app", "db", "spec: {image: nginx:1.26, storage: [{name: data, mountPath: /data, size: 2Gi}]}")
	requireMentions(t, ns.WaitCondition("app", "db", "SpecApplied", metav1.ConditionFalse, "ImmutableField").Message, "resize", "--cascade=orphan")
	ns.WaitReady("app", "db")
	requireFields(t, ns.Get("pod", "db-0"), map[string]string{".spec.containers[0].image": "nginx:1.26"})

	// The message's way out keeps the pod.
	pods := ns.PodUIDs(harness.Selector("db"))
	whilePaused(ns, "db", func() { ns.Kubectl("delete", "statefulset", "db", "--cascade=orphan", "--wait=false") })
	ns.WaitField("statefulset", "db", ".spec.volumeClaimTemplates[0].spec.resources.requests.storage", "2Gi")
	ns.WaitCondition("app", "db", "SpecApplied", metav1.ConditionTrue, "")
	ns.WaitReady("app", "db")
	if got := ns.PodUIDs(harness.Selector("db")); !slices.Equal(pods, got) {
		t.Errorf("the pods were %v, and are %v", pods, got)
	}

	ns.Delete("app", "db")
	ns.WaitGone("app", "db")
	ns.WaitGone("pod", "db-0")
	ns.Apply(harness.File(t, "example/statefulset/app.yaml"))
	ns.WaitReady("app", "db")
	if got := ns.Kubectl("exec", "db-0", "--", "cat", "/data/file"); got != "precious\n" {
		t.Errorf("the file holds %q", got)
	}
}

func TestStrategyCanDropRollingUpdate(t *testing.T) {
	t.Parallel()
	for kind, tc := range map[string]struct{ field, strategy string }{
		"Deployment": {".spec.strategy", "Recreate"}, "StatefulSet": {".spec.updateStrategy", "OnDelete"}, "DaemonSet": {".spec.updateStrategy", "OnDelete"},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.ApplyApp("web", "image: nginx:1.25, workload: "+kind)
			ns.WaitReady("app", "web")
			ns.Patch("app", "web", "spec: {rollout: {strategy: {type: "+tc.strategy+"}}}")
			ns.WaitReady("app", "web")
			requireFields(t, ns.Get(kind, "web"), map[string]string{tc.field + ".type": tc.strategy, tc.field + ".rollingUpdate": ""})
		})
	}
}

func TestServiceEdits(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, port: 80")
	ns.WaitReady("app", "web")
	address := ns.Get("service", "web").Field(".spec.clusterIP")

	for _, edit := range []struct{ patch, path, want string }{
		{"{service: {type: NodePort}}", ".spec.type", "NodePort"},
		{"{service: null, port: null, ports: [{containerPort: 80}, {containerPort: 81}]}", ".spec.ports[*].name", "tcp-80 tcp-81"},
		{"{service: {enabled: false}, extraServices: [{name: web, ports: [{port: 82}]}]}", ".spec.ports[*].port", "82"},
		{"{extraServices: [{name: web, headless: true, ports: [{port: 83}]}]}", ".spec.ports[*].port", "83"},
	} {
		ns.Patch("app", "web", "spec: "+edit.patch)
		ns.WaitReady("app", "web")
		requireFields(t, ns.Get("service", "web"), map[string]string{edit.path: edit.want, ".spec.clusterIP": address})
	}
	ns.WaitCondition("app", "web", "SpecApplied", metav1.ConditionFalse, "ImmutableField")
	whilePaused(ns, "web", func() { ns.Delete("service", "web") })
	ns.WaitField("service", "web", ".spec.clusterIP", "None")
}
