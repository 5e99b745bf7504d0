package e2e

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// The stand-in database is a Deployment that is ready while its Secret exists. A Service gives it an address.
const databasePipeline = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: blogs}
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1, kind: Blog}
  mode: Pipeline
  pipeline:
  - step: database
    functionRef: {name: function-workload}
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload
      name: db
      specFrom: None
      defaults: {image: "nginx:1.25", port: 80, envFrom: [{secretRef: {name: db-license}}]}
  - step: workload
    functionRef: {name: function-workload}
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload
      waitFor: [db-workload]
      defaults: {port: 80}
      bindings:
      - {from: spec.image, to: image}
      - {source: Resource, resource: db-service, from: spec.clusterIP, to: "env[name=DB_HOST].value"}
      - {source: Resource, resource: db-workload, from: status.readyReplicas, to: "labels[databases]"}
  - step: ready
    functionRef: {name: function-auto-ready}
`

// installKind applies an example's XRD, and waits until its kind is served.
func installKind(t *testing.T, ns *harness.Namespace, folder string) {
	t.Helper()
	xrd := harness.File(t, "example/"+folder+"/xrd.yaml")
	ns.Apply(xrd)
	ns.WaitCondition("compositeresourcedefinition", objectsIn(t, xrd)[0].GetName(), "Established", metav1.ConditionTrue, "")
}

func applyOnceServed(t *testing.T, ns *harness.Namespace, documents string) {
	t.Helper()
	harness.Eventually(t, func() error { return ns.TryApply(documents) })
}

func TestAppWaitsForItsDatabaseAndOutlivesIt(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.InstallAutoReady()
	installKind(t, ns, "go-templating")
	ns.Apply(databasePipeline)
	applyOnceServed(t, ns, harness.File(t, "example/go-templating/blog.yaml"))

	ns.WaitCondition("blog", "blog", "DbWorkloadReady", metav1.ConditionFalse, "ConfigMissing")
	waitMessage(t, ns, "blog", "blog", "WaitingForValue", "db-workload")
	if _, err := ns.TryGet("deployment", "blog"); err == nil || ns.Get("blog", "blog").Condition("Ready").Status == metav1.ConditionTrue {
		t.Fatal("the application did not wait for its database")
	}

	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: db-license}}"
	ns.Apply(secret)
	ns.WaitReady("blog", "blog")
	address := ns.Get("service", "db-blog").Field(".spec.clusterIP")
	if got := ns.Kubectl("exec", "deployment/blog", "--", "sh", "-c", "echo $DB_HOST"); got != address+"\n" {
		t.Errorf("DB_HOST is %q, want %q", got, address)
	}
	traffic := ns.StartTraffic("http://blog")
	running := snapshot(ns, "blog", "blog")

	// The database turns unready, and a bound value disappears with its pod.
	ns.Delete("secret", "db-license")
	ns.Delete("pod", ns.Pods(harness.Selector("db-blog"))[0].GetName())
	ns.WaitCondition("blog", "blog", "DbWorkloadReady", metav1.ConditionFalse, "ConfigMissing")
	waitMessage(t, ns, "blog", "blog", "WaitingForValue")
	running.requireUnchanged(t)

	ns.Apply(secret)
	ns.WaitReady("blog", "blog")
	running.requireUnchanged(t)
	traffic.RequireNoFailures()
}

func TestWebAndWorker(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	installKind(t, ns, "web-and-worker")
	ns.Apply(harness.File(t, "example/web-and-worker/composition.yaml"))
	applyOnceServed(t, ns, harness.File(t, "example/web-and-worker/shop.yaml"))

	shop := ns.WaitReady("shop", "shop")
	requireFields(t, shop, map[string]string{
		".status.readyWorkers": "2",
		`.status.conditions[?(@.type=="WebWorkloadReady")].status`:    "True",
		`.status.conditions[?(@.type=="WorkerWorkloadReady")].status`: "True",
	})
	url := strings.TrimSpace(ns.Kubectl("exec", "deployment/worker-shop", "--", "sh", "-c", "echo $WEB_URL"))
	requireFields(t, shop, map[string]string{".status.url": url})
	ns.WaitPage(url, "nginx")
}
