package fn_test

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
)

// withDatabase has an earlier step compose a database.
func (w *world) withDatabase(status string, said fnv1.Ready) *world {
	database := parse(w.t, "apiVersion: db.example.com/v1, kind: Database, metadata: {name: db}, spec: {}")
	w.earlier = &fnv1.State{Resources: map[string]*fnv1.Resource{"database": {Resource: database, Ready: said}}}
	w.objects["database"] = w.set(database, status, "status")
	return w
}

func TestWaitFor(t *testing.T) {
	const up, down = `{conditions: [{type: Ready, status: "True"}]}`, `{conditions: [{type: Ready, status: "False"}]}`
	w := newWorld(t, "image: a, port: 80").setInput("waitFor: [database]")
	w.reconcile().want(ready, "WaitingForResource", `"database"`)
	w.withDatabase(down, fnv1.Ready_READY_UNSPECIFIED).reconcile().want(ready, "WaitingForResource")
	w.withDatabase(up, fnv1.Ready_READY_FALSE).reconcile().want(ready, "WaitingForResource")
	requireSame(t, []string{"database", "service"}, w.keys(""))
	requireSame(t, fnv1.Ready_READY_FALSE, w.response.GetDesired().GetComposite().GetReady())

	w.withDatabase(up, fnv1.Ready_READY_UNSPECIFIED).reconcile().want(ready, "Creating")
	w.succeed().reconcile().withDatabase(down, fnv1.Ready_READY_FALSE).setSpec("image: b, port: 80").reconcile().want(ready, "RollingOut")
}

func TestValueThatDisappears(t *testing.T) {
	w := newWorld(t, everything).withCRDs().setInput(`specFrom: Composite,
		bindings: [{source: Resource, resource: database, from: status.host, to: "env[name=HOST].value"}]`)
	w.withDatabase("{}", fnv1.Ready_READY_TRUE).reconcile().want(ready, "WaitingForValue", "status.host")
	requireSame(t, []string{"database"}, w.keys(""))

	before := w.withDatabase("{host: db.internal}", fnv1.Ready_READY_TRUE).settle().response.GetDesired().GetResources()
	for _, status := range []string{"{}", `{host: ""}`} {
		after := w.withDatabase(status, fnv1.Ready_READY_TRUE).reconcile().want(ready, "WaitingForValue").response.GetDesired().GetResources()
		requireSame(t, len(before), len(after))
		for key := range before {
			requireSame(t, before[key].GetResource().GetFields()["spec"], after[key].GetResource().GetFields()["spec"])
		}
	}
}

func TestPublishedContextAndStatus(t *testing.T) {
	w := newWorld(t, "image: a, port: 80, replicas: 2, routes: [{host: a.example.com, path: /shop, tls: {}}]")
	w.xr = w.set(w.xr, "7", "metadata", "generation")
	w.settle().wantField(w.response.GetContext(), `{name: web, namespace: team-a, kind: Deployment, ready: true, selector: {workload.fn.crossplane.io/name: web},
		serviceName: web, ports: [{port: 80, targetPort: 80}], url: "https://a.example.com/shop",
		internalURL: "http://web.team-a.svc:80", keys: [ingress, service, workload]}`,
		"workload.fn.crossplane.io/workload")
	w.wantField(w.status(), `{replicas: 2, readyReplicas: 2, updatedReplicas: 2, selector: workload.fn.crossplane.io/name=web, image: a, workloadName: web,
		url: "https://a.example.com/shop", internalURL: "http://web.team-a.svc:80", observedGeneration: 7}`, "status")
}

func (w *world) status() *structpb.Struct {
	return w.response.GetDesired().GetComposite().GetResource()
}

func TestStatusOfAnotherXRD(t *testing.T) {
	for input, want := range map[string]string{
		"":                                     "{replicas: 1, readyReplicas: 1, image: a, selector: workload.fn.crossplane.io/name=web}",
		"name: api":                            "{api: {replicas: 1, readyReplicas: 1, image: a, selector: workload.fn.crossplane.io/name=api-web}}",
		"specFrom: None, defaults: {image: a}": "null",
		"bindings: [{from: spec.image, to: image}], status: [{from: ready, to: status.app.up}]": "{app: {up: true}}",
	} {
		w := newWorld(t, "image: a, forAnotherStep: 1").setInput(input)
		w.xr = w.set(w.xr, "example.com/v1", "apiVersion")
		w.settle().wantField(w.status(), want, "status")
	}
}

func TestRepeatedStep(t *testing.T) {
	web := newWorld(t, everything).withCRDs().setSpec("image: a, port: 80, config: [{name: c}]").setInput("name: web").settle()
	second := func(input string) *world {
		w := newWorld(t, "image: a, port: 80, config: [{name: c}]").setInput(input)
		w.earlier, w.context = web.response.GetDesired(), web.response.GetContext()
		return w
	}
	w := second("name: worker").settle().want("WorkerWorkloadReady", "Available")
	requireSame(t, []int{6, 2}, []int{len(w.objects), len(w.response.GetContext().GetFields())})
	w.wantField(w.status(), "web-web", "status", "steps", "web", "workloadName")
	w.wantField(w.status(), "worker-web", "status", "steps", "worker", "workloadName")

	second("name: web").reconcile().want("WebWorkloadReady", "InvalidInput", "input.name")
	second("name: worker, enforced: {workloadName: web-web}").reconcile().want("WorkerWorkloadReady", "InvalidInput", "Deployment web-web")
}

func TestPolicyOnTheFinalObjects(t *testing.T) {
	const policy = "hardening: Restricted, policy: {allowedRegistries: [ghcr.io], maxReplicas: 3, allowNetworkPolicy: false, warnOnly: [maxReplicas]}, " +
		"defaults: {networkPolicy: {}}, onRefusal: Fail"
	w := newWorld(t, "image: ghcr.io/a, replicas: 4").setInput(policy).settle().want(warningFree, "PolicyWarning", "maxReplicas")
	w.wantField(w.template(), "true", "spec", "securityContext", "runAsNonRoot")
	w.setSpec("image: ghcr.io/a, autoscaling: {external: true, minReplicas: 4}").reconcile().want(warningFree, "PolicyWarning", "minReplicas 4")
	w.setSpec("image: ghcr.io/a, networkPolicy: {ingress: [{}]}, jobs: [{name: j, image: other, securityContext: {privileged: true}}]").reconcile()
	if w.want(ready, "PolicyViolation", "allowedRegistries", "allowNetworkPolicy", "privileged", "job j"); w.fatal() == "" {
		t.Error("a violation is not fatal")
	}
}
