package e2e

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestStarterMyResource(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(harness.File(t, "example/starters/myresource.yaml"))
	ns.Apply("{apiVersion: example.com/v1, kind: MyResource, metadata: {name: bare}, spec: {}}")

	requireFields(t, ns.WaitReady("myresources", "demo-app"), map[string]string{".status.readyReplicas": "3"})
	requireFields(t, ns.Get("deployment", "demo-app-deployment"), map[string]string{
		".spec.replicas":                                           "3",
		".spec.selector":                                           `{"matchLabels":{"app":"demo-app"}}`,
		".spec.template.metadata.labels":                           `{"app":"demo-app"}`,
		".spec.template.spec.containers[*].name":                   "app",
		".spec.template.spec.containers[0].image":                  "nginx:1.25",
		".spec.template.spec.containers[0].ports[*].containerPort": "80",
	})
	ns.WaitReady("myresources", "bare")
	requireFields(t, ns.Get("deployment", "bare-deployment"), map[string]string{
		".spec.replicas": "1",
		".spec.template.spec.containers[0].image": "nginx:latest",
	})
	if services := ns.List("service", ""); len(services) > 0 {
		t.Errorf("a MyResource has no Service, but there is %s", services[0].GetName())
	}
}

func TestStarterNginx(t *testing.T) {
	t.Parallel()
	const name, deployment = "underneathall-nginx-1", "underneathall-nginx-1-deploy"
	ns := harness.New(t)
	ns.Apply(harness.File(t, "example/starters/nginx.yaml"))
	requireFields(t, ns.WaitReady("nginx", name), map[string]string{".status.readyReplicas": "3"})

	ns.Patch("nginx", name, "spec: {replicas: 1}")
	ns.WaitField("nginx", name, ".status.replicas", "1")
	nginx := ns.WaitReady("nginx", name)
	requireFields(t, nginx, map[string]string{".status.replicas": "1", ".status.readyReplicas": "1"})
	requireFields(t, ns.Get("deployment", deployment), map[string]string{".status.replicas": "1"})

	ns.Kubectl("delete", "nginx", name)
	waitRemoved(t, ns, deployment, nginx.Field(".status.selector"))
}

func TestStarterTraveller(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(harness.File(t, "example/starters/traveller.yaml"))
	requireFields(t, ns.WaitReady("traveller", "traveller-sample"), map[string]string{".status.readyReplicas": "1"})
	node := "http://" + ns.List("node", "")[0].Field(`.status.addresses[?(@.type=="InternalIP")].address`)
	ns.WaitPage("http://backend-service", "nginx")
	ns.WaitPage(node+":30685", "nginx")
	first := snapshot(ns, "hello-pod", "backend-service")

	ns.Apply("{apiVersion: my.domain/v1alpha1, kind: Traveller, metadata: {name: second}, spec: {}}")
	refusal := ns.WaitCondition("traveller", "second", "WorkloadReady", metav1.ConditionFalse, "NameConflict")
	requireMentions(t, refusal.Message, "hello-pod", "backend-service", "traveller-sample")
	ns.Delete("traveller", "second")
	ns.WaitGone("traveller", "second")

	ns.Apply(`{apiVersion: my.domain/v1alpha1, kind: Traveller, metadata: {name: third},
  spec: {deploymentName: other, serviceName: other, port: 8080, nodePort: 30686, image: ` + ns.PushImage("another page") + `}}`)
	ns.WaitReady("traveller", "third")
	ns.WaitPage("http://other:8080", "another page")
	ns.WaitPage(node+":30686", "another page")
	first.requireUnchanged(t)
}
