package fn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

func TestReadyMeansThisSpecIsServing(t *testing.T) {
	for name, change := range map[string]func(*world){
		"EditNotApplied":  func(w *world) { w.setSpec("image: b, replicas: 1, env: [{name: A, value: a}]") },
		"FieldRemoved":    func(w *world) { w.setSpec("image: a, replicas: 1") },
		"Scaled":          func(w *world) { w.setSpec("image: a, replicas: 2, env: [{name: A, value: a}]") },
		"StaleGeneration": func(w *world) { w.edit("workload", "9", "metadata", "generation") },
		"OldPodRemains":   func(w *world) { w.edit("workload", "2", "status", "replicas") },
		"OldImage": func(w *world) {
			w.edit("workload", "[{name: app, image: old}]", "spec", "template", "spec", "containers")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t, "image: a, replicas: 1, env: [{name: A, value: a}]").want(ready, "Available")
			change(w)
			w.reconcile().want(ready, "RollingOut")
		})
	}
}

func TestLoadBalancerWithoutAddress(t *testing.T) {
	w := running(t, "image: a, port: 80, service: {type: LoadBalancer}")
	w.edit("service", "{}", "status").reconcile().want(ready, "WaitingForObject", "Service web")
}

func TestRefusalReachesTheClaimFirst(t *testing.T) {
	w := running(t, "image: a").setInput("onRefusal: Fail").setSpec("image: a, port: 0, replica: 1").reconcile()
	w.want(ready, "InvalidSpec", "spec.port", "spec.replica")
	results := w.response.GetResults()
	requireSame(t, []fnv1.Severity{fnv1.Severity_SEVERITY_WARNING, fnv1.Severity_SEVERITY_FATAL},
		[]fnv1.Severity{results[0].GetSeverity(), results[1].GetSeverity()})
	requireSame(t, fnv1.Target_TARGET_COMPOSITE_AND_CLAIM, results[0].GetTarget())
	requireSame(t, fnv1.Target_TARGET_COMPOSITE_AND_CLAIM, w.response.GetConditions()[0].GetTarget())
	requireSame(t, 1, len(w.reconcile().response.GetResults()))
}

func TestIdentityIsImmutable(t *testing.T) {
	for _, edit := range []struct{ from, to, field string }{
		{"", "workload: StatefulSet", "spec.workload:"},
		{"", "workloadName: other", "spec.workloadName"},
		{"workloadName: other", "", "spec.workloadName"},
		{"", "selectorLabels: {app: web}", "spec.selectorLabels"},
		{"selectorLabels: {app: web, v: '1'}", "selectorLabels: {app: web}", "spec.selectorLabels"},
	} {
		w := running(t, "image: a, "+edit.from).setInput("onRefusal: Fail").setSpec("image: a, " + edit.to).reconcile()
		if w.want(ready, "InvalidSpec", edit.field, "immutable"); w.fatal() == "" {
			t.Errorf("%v is not fatal", edit)
		}
	}
}

func TestImmutableFieldsBlockNothingElse(t *testing.T) {
	w := running(t, "image: a, workload: StatefulSet, storage: [{name: data, mountPath: /data, size: 3Gi}]")
	templates := wire.Get(w.objects["workload"], "spec", "volumeClaimTemplates")
	w.setSpec("image: b, workload: StatefulSet, statefulSet: {podManagementPolicy: Parallel}, " +
		"storage: [{name: data, mountPath: /data, size: 6Gi}, {name: logs, size: 1Gi}]")
	w.settle().want(applied, "ImmutableField", "resize", "podManagementPolicy")
	requireSame(t, templates, wire.Get(w.objects["workload"], "spec", "volumeClaimTemplates"))
	w.wantField(w.template(), "[{name: app, image: b, volumeMounts: [{name: data, mountPath: /data}]}]", "spec", "containers")
	w.edit("workload", `"2026-01-15T12:00:00Z"`, "metadata", "deletionTimestamp").reconcile()
	requireSame(t, 2, len(wire.List(w.objects["workload"], "spec", "volumeClaimTemplates")))

	w = running(t, "image: a, port: 80, routes: [{}]").setSpec("image: a, port: 80, routes: [{service: front}], service: {name: front}")
	w.settle().want(applied, "ImmutableField", "cannot be renamed")
	if ingress := string(wire.JSON(w.objects["ingress"])); strings.Contains(ingress, "front") {
		t.Errorf("the route points to a Service that does not exist: %s", ingress)
	}
}

// Crossplane would copy it into resourceRefs, and then fail every reconcile.
func TestUIDIsNeverSent(t *testing.T) {
	for _, edit := range []string{"service: {headless: true}", "service: {name: front}", "jobs: [{name: migrate}]"} {
		w := running(t, "image: a, port: 80").edit("service", "live-uid", "metadata", "uid").edit("workload", "live-uid", "metadata", "uid")
		for _, obj := range w.setSpec("image: b, port: 80, " + edit).reconcile().objects {
			w.wantField(obj, "null", "metadata", "uid")
		}
	}
}

func TestNamespace(t *testing.T) {
	const claimRef = "image: a, port: 80, claimRef: {name: shop, namespace: team-b}"
	for name, tc := range map[string]struct{ metadata, spec, input, want string }{
		"Claim":              {"{name: shop-x7k2p}", claimRef, "namespace: other", "team-b/shop"},
		"ForgedClaimRef":     {"{name: web, namespace: team-a}", claimRef, "namespace: other", "team-a/web"},
		"ClusterScoped":      {"{name: web}", "image: a, port: 80", "namespace: other", "other/web"},
		"ClusterScopedAlone": {"{name: web}", "image: a, port: 80", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, tc.spec).setInput(tc.input)
			w.xr = w.set(w.set(w.xr, tc.metadata, "metadata"), "XApp", "kind")
			if tc.want == "" {
				w.reconcile().want(ready, "InvalidInput", "input.namespace")
				return
			}
			for _, obj := range w.settle().objects {
				requireSame(t, tc.want, wire.String(obj, "metadata", "namespace")+"/"+wire.Name(obj))
			}
		})
	}
}

func TestExistingObjects(t *testing.T) {
	const (
		consent = "annotations: {workload.fn.crossplane.io/adopt-by: web}"
		spec    = "image: a, selectorLabels: {app: web}, env: [{name: A, value: a}], livenessProbe: {grpc: {port: 1}}, autoscaling: {minReplicas: 2, maxReplicas: 9}"
	)
	cases := map[string]struct{ metadata, selector, container, reason, mention string }{
		"NoConsent":     {"", "web", "name: app", "NameConflict", "adopt-by=web"},
		"OthersConsent": {"annotations: {workload.fn.crossplane.io/adopt-by: other}", "web", "name: app", "NameConflict", "adopt-by=web"},
		"Controlled":    {consent + ", ownerReferences: [{kind: Old, name: operator, uid: x, controller: true}]", "web", "name: app", "NameConflict", "Old operator"},
		"Deleting":      {consent + `, deletionTimestamp: "2026-01-15T12:00:00Z"`, "web", "name: app", "AdoptionRefused", "deleted"},
		"Selector":      {consent, "other", "name: app", "AdoptionRefused", "app=other"},
		"Container":     {consent, "web", "name: server", "AdoptionRefused", `"server"`},
		"Variable":      {consent, "web", "name: app, env: [{name: A, valueFrom: {fieldRef: {}}}]", "AdoptionRefused", "variable A"},
		"Probe":         {consent, "web", "name: app, livenessProbe: {exec: {}}", "AdoptionRefused", "livenessProbe"},
		"Adopted":       {consent, "web", "name: app", "Creating", ""},
		"OursAlready":   {"ownerReferences: [{uid: web-uid, controller: true}]", "web", "name: app", "Creating", ""},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, spec)
			w.others = append(w.others,
				parse(t, "apiVersion: apps/v1, kind: Deployment, metadata: {name: web, "+tc.metadata+"}, spec: {replicas: 7, selector: {matchLabels: {app: "+
					tc.selector+"}}, template: {spec: {containers: [{"+tc.container+"}]}}}"))
			w.reconcile().want(ready, tc.reason, tc.mention)
			if tc.reason == "Creating" {
				w.wantField(w.objects["workload"], "7", "spec", "replicas")
			} else if len(w.objects) > 0 || w.fatal() != "" {
				t.Errorf("got the objects %v and the fatal result %q, want neither", w.keys(""), w.fatal())
			}
		})
	}
}

func TestLaterEditsLookUpToo(t *testing.T) {
	w := running(t, "image: a")
	before := w.objects
	w.others = append(w.others, parse(t, "apiVersion: v1, kind: Service, metadata: {name: web}"))
	w.setSpec("image: a, port: 80").reconcile().want(ready, "NameConflict", "Service web")
	requireSame(t, before, w.objects)
}

func TestUnansweredLookupChangesNothing(t *testing.T) {
	w := running(t, "image: a, port: 80")
	before := w.response.GetDesired().GetResources()
	w.setSpec("image: b, disruptionBudget: {}")
	w.request.Observed.Composite.Resource = w.xr
	got := w.call(w.request).GetDesired().GetResources()
	requireSame(t, len(before), len(got))
	for key := range before {
		requireSame(t, before[key].GetResource(), got[key].GetResource())
	}
}

func TestMissingCRD(t *testing.T) {
	w := running(t, "image: a, port: 80, monitoring: {}").want(applied, "MissingCRD", "podmonitors.monitoring.coreos.com")
	for _, selector := range w.response.GetRequirements().GetResources() {
		requireSame(t, "CustomResourceDefinition", selector.GetKind())
	}
	requireSame(t, []string{"monitor", "service", "workload"}, w.withCRDs().settle().want(applied, "Applied").keys(""))
}

func TestSettledAppIsQuiet(t *testing.T) {
	w := newWorld(t, everything).withCRDs().settle().reconcile()
	if w.response.GetRequirements() != nil || len(w.response.GetResults()) > 0 {
		t.Errorf("a settled App requires %v, and has the events %v", w.response.GetRequirements(), w.response.GetResults())
	}
	for _, kind := range []string{"Service", "Ingress", "HTTPRoute", "CronJob", "Job", "ConfigMap", "PodMonitor", "NetworkPolicy", "PodDisruptionBudget"} {
		if !slices.ContainsFunc(w.keys(kind), func(key string) bool {
			return w.response.GetDesired().GetResources()[key].GetReady() == fnv1.Ready_READY_TRUE
		}) {
			t.Errorf("there is no ready %s", kind)
		}
	}
}

func TestOnlyAQuietHealthyAppRests(t *testing.T) {
	const written = `[{time: "2026-01-15T11:00:00Z"}, {time: "2026-01-15T11:59:30Z"}]`
	cases := map[string]struct {
		spec   string
		change func(*world)
		want   time.Duration
	}{
		"Quiet":           {want: 15 * time.Minute},
		"JobToRemove":     {spec: "jobs: [{name: a, ttlSecondsAfterFinished: 180}]", want: 181 * time.Second},
		"Requires":        {spec: "reloadOn: [{kind: Secret, name: db}]", want: time.Minute},
		"RequiresWatched": {spec: "reloadOn: [{kind: Secret, name: db}]", change: func(w *world) { w.prefill = true }, want: 15 * time.Minute},
		"RequiredWritten": {spec: "reloadOn: [{kind: Secret, name: db}]", want: time.Minute, change: func(w *world) {
			w.prefill, w.others[0] = true, w.set(w.others[0], written, "metadata", "managedFields")
		}},
		"ObjectWritten":    {change: func(w *world) { w.edit("service", written, "metadata", "managedFields") }, want: time.Minute},
		"CompositeWritten": {change: func(w *world) { w.xr = w.set(w.xr, written, "metadata", "managedFields") }, want: time.Minute},
		"NotReady":         {change: func(w *world) { w.setSpec("image: b, port: 80") }, want: 15 * time.Second},
		"BreakerOpen":      {change: func(w *world) { w.xr = w.set(w.xr, `[{type: Responsive, status: "False"}]`, "status", "conditions") }, want: 5 * time.Second},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, "image: a, port: 80, "+tc.spec).setSecret("YQ==").settle()
			if tc.change != nil {
				tc.change(w)
			}
			requireSame(t, tc.want, w.reconcile().ttl())
			requireSame(t, []string{"workload.fn.crossplane.io/workload"}, wire.Keys(w.response.GetContext())) // Our note to ourselves is gone.
		})
	}
}

func TestNewGenerationNeverStandsBesideAnOldReady(t *testing.T) {
	w := running(t, "image: a")
	w.xr = w.set(w.set(w.xr, "2", "metadata", "generation"), "1", "status", "observedGeneration")
	w.setSpec("image: b")
	for _, want := range []string{"1", "2"} {
		w.reconcile().want(ready, "RollingOut").wantField(w.status(), want, "status", "observedGeneration")
	}
}

func TestNoComposite(t *testing.T) {
	w := newWorld(t, "")
	w.xr = &structpb.Struct{}
	if w.reconcile().fatal() == "" {
		t.Error("a request without a composite is not refused")
	}
}

func TestRolloutWritesLittle(t *testing.T) {
	w := running(t, "image: a, replicas: 1").setSpec("image: a, replicas: 20").reconcile().want(ready, "RollingOut")
	w.xr = w.set(w.xr, `[{subresource: status, time: "2026-01-15T12:00:00Z"}]`, "metadata", "managedFields")
	w.xr = w.set(w.xr, "1", "status", "readyReplicas")
	w.succeed().edit("workload", "7", "status", "readyReplicas").edit("workload", "7", "status", "availableReplicas")
	for _, want := range []string{"1", "1", "7"} {
		w.now = w.now.Add(2 * time.Second)
		w.edit("workload", `"2026-01-15T12:00:00Z"`, "metadata", "creationTimestamp")
		w.reconcile().want(ready, "RollingOut").wantField(w.status(), want, "status", "readyReplicas")
		if want == "1" {
			requireSame(t, 5*time.Second, w.ttl()) // No event may come to bring the count that was held back.
		}
	}

	// The final counts go out at once, and Ready follows them.
	w.succeed().reconcile().want(ready, "RollingOut").wantField(w.status(), "20", "status", "readyReplicas")
	w.xr = w.set(w.xr, "20", "status", "readyReplicas")
	w.reconcile().want(ready, "Available")
}

func TestCreationWritesLittle(t *testing.T) {
	w := newWorld(t, "image: a, port: 80")
	for range 2 { // Crossplane lists the resources that are not ready in a message, which is to stay the same.
		resources := w.reconcile().want(ready, "Creating").response.GetDesired().GetResources()
		requireSame(t, fnv1.Ready_READY_TRUE, resources["service"].GetReady())
		requireSame(t, fnv1.Ready_READY_FALSE, resources["workload"].GetReady())
	}

	w.xr = w.set(w.xr, `[{subresource: status, time: "2026-01-15T12:00:00Z"}]`, "metadata", "managedFields")
	w.xr = w.set(w.set(w.xr, "0", "status", "replicas"), "0", "status", "readyReplicas")
	w.edit("workload", "{observedGeneration: 1, replicas: 1, updatedReplicas: 1}", "status")
	for _, want := range []string{"0", "0", "1"} { // A pod that is not ready yet is counted later.
		w.now = w.now.Add(6 * time.Second)
		w.edit("workload", w.now.Format(`"`+time.RFC3339+`"`), "metadata", "creationTimestamp")
		w.reconcile().want(ready, "Creating").wantField(w.status(), want, "status", "replicas")
	}
}

func TestSpecThatMultipliesIsRefused(t *testing.T) {
	large := strings.Repeat("x", 200<<10)
	var jobs, routes []string
	for i := range 20 {
		jobs, routes = append(jobs, fmt.Sprintf("{name: j%d}", i)), append(routes, fmt.Sprintf("{name: r%d}", i))
	}
	for _, spec := range []string{
		"env: [{name: A, value: " + large + "}], jobs: [" + strings.Join(jobs, ",") + "]",
		"annotations: {a: " + large + "}, routes: [" + strings.Join(routes, ",") + "]",
	} {
		newWorld(t, "image: a, port: 80, "+spec).reconcile().want(ready, "InvalidSpec", "limit of 1536 KiB")
	}
}
