package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestWebServiceExample(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	// The images lie below the namespace's name, or a node would keep those of an earlier run.
	registry := harness.Registry(t) + "/" + ns.Name
	image := func(version int) string { return fmt.Sprintf("%s/shop:%d", registry, version) }
	for version := 1; version <= 4; version++ {
		ns.PushWithFiles("postgres:17", image(version), map[string]string{
			"bin/shop": harness.File(t, "test/e2e/testdata/shop"), "etc/shop-version": fmt.Sprint(version),
		})
	}
	adapt := strings.NewReplacer("registry.example.com", registry, "progressDeadlineSeconds: 300", "progressDeadlineSeconds: 45")
	installKind(t, ns, "webservice")
	ns.Apply(adapt.Replace(harness.File(t, "example/webservice/composition.yaml")))
	applyOnceServed(t, ns, adapt.Replace(harness.File(t, "example/webservice/shop.yaml")))

	const url, worker = "http://shop:8080", "workload.fn.crossplane.io/process=worker"
	began := time.Now()
	lap := func(what string) {
		t.Logf("%s after %s", what, time.Since(began).Round(time.Second))
		began = time.Now()
	}
	release := func(version int) { ns.Patch("webservice", "shop", fmt.Sprintf("spec: {image: %q}", image(version))) }
	waitPods := func(version int) {
		t.Helper()
		harness.Eventually(t, func() error {
			var running []string
			for _, pod := range append(ns.Pods(harness.Selector("shop")), ns.Pods(worker)...) {
				running = append(running, pod.Field(".spec.containers[0].image")+" "+string(pod.Condition("Ready").Status))
			}
			ready := image(version) + " True"
			if diff := cmp.Diff([]string{ready, ready, ready}, running); diff != "" {
				return fmt.Errorf("the web and worker pods: -want, +got:\n%s", diff)
			}
			return nil
		})
	}

	requireFields(t, ns.WaitReady("webservice", "shop"), map[string]string{
		".status.url": "http://shop.example.com", ".status.release": "1", ".status.database": "db-shop:5432",
	})
	lap("the first release was Ready")
	ns.WaitPage(url, "shop 1 in EUR on schema 1")
	requireFields(t, ns.Get("ingress", "shop"), map[string]string{".spec.rules[*].host": "shop.example.com"})
	traffic := ns.StartTraffic(url)
	web, workers, database := snapshot(ns, "shop", "shop"), snapshot(ns, "shop-worker", "shop"), ns.PodUIDs(harness.Selector("db-shop"))

	release(2)
	waitMessage(t, ns, "webservice", "shop", "JobFailed", "migrate")
	lap("the migration had failed")
	web.requireUnchanged(t)
	workers.requireUnchanged(t)

	// The web process of this release is sound, and rolls out before the worker's deadline passes.
	release(3)
	ns.WaitPage(url, "shop 3 in EUR on schema 3")
	waitMessage(t, ns, "webservice", "shop", "RolledBack", "shop-worker")
	waitPods(1)
	lap("both processes were rolled back")
	requireFields(t, ns.Get("cronjob", "shop-report"), map[string]string{".spec.jobTemplate.spec.template.spec.containers[0].image": image(1)})

	ns.Patch("webservice", "shop", fmt.Sprintf("spec: {image: %q, public: false}", image(4)))
	ns.WaitReady("webservice", "shop")
	lap("the fix was Ready")
	waitPods(4)
	ns.WaitGone("ingress", "shop")
	traffic.RequireNoFailures()

	// The database has the whole story: each migration ran once, and the first worker ran until the fix.
	ns.Kubectl("create", "job", "report", "--from=cronjob/shop-report")
	ns.WaitCondition("job", "report", "Complete", metav1.ConditionTrue, "")
	if got, want := ns.Kubectl("logs", "job/report"), "migrate1 work1 migrate3 migrate4 work4\n"; got != want {
		t.Errorf("the database recorded %q, want %q", got, want)
	}
	if !slices.Equal(database, ns.PodUIDs(harness.Selector("db-shop"))) {
		t.Error("a release replaced the database's pod")
	}

	// Without the database nothing waits for it, and its data stays.
	data := func() string {
		return fmt.Sprint(ns.Get("persistentvolumeclaim", "db-shop-data").GetUID(), ns.Get("secret", "shop-db").Field(".data.password"))
	}
	kept := data()
	ns.Patch("webservice", "shop", "spec: {database: null, migrate: null, workers: null, cron: null}")
	ns.WaitGone("deployment", "db-shop")
	ns.WaitCondition("webservice", "shop", "DbWorkloadReady", metav1.ConditionTrue, "SwitchedOff")
	ns.WaitField("deployment", "shop", ".spec.template.spec.containers[0].env[*].name", "CURRENCY")
	if requireFields(t, ns.Get("webservice", "shop"), map[string]string{".status.database": ""}); data() != kept {
		t.Error("the claim or the password has changed")
	}
	lap("the database was switched off")
}
