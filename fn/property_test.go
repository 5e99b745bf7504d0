package fn_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// features are independent parts of a spec, each with its variants.
var features = [][]string{
	{
		"workload: Deployment, rollout: {onFailure: Rollback}", "workload: StatefulSet, storage: [{name: d, mountPath: /d, size: 1Gi}]",
		"processes: [{name: " + strings.Repeat("p", 63) + ", port: 81, service: {}, serviceAccount: {create: true}, sidecars: [{name: s}]}]",
	},
	{"replicas: 0", "replicas: 3", "autoscaling: {maxReplicas: 3}", "autoscaling: {minReplicas: 2, external: true}"},
	{"config: [{name: a, data: {A: a}}]", "config: [{name: " + strings.Repeat("c", 56) + ", mountPath: /c, data: {a: b}}]"},
	{"jobs: [{name: " + strings.Repeat("j", 63) + "}]", "jobs: [{name: a, ttlSecondsAfterFinished: 5}, {name: b}]"},
	{"cronJobs: [{name: backup, schedule: '@daily'}]"},
	{"routes: [{host: a.example.com}, {name: inner}]", "routes: [{host: '*.example.com', gateway: {name: g, namespace: edge}}]"},
	{"extraServices: [{name: peers, headless: true}]"},
	{"disruptionBudget: {}, networkPolicy: {egress: []}, monitoring: {}"},
	{"serviceAccount: {create: true}", "serviceAccount: {create: true, name: runner}"},
	{"reloadOn: [{kind: Secret, name: db}]"},
	{"labels: {a: b}, annotations: {c: d}, pod: {labels: {e: f}}"},
}

func randomSpec(t *rapid.T, features [][]string) string {
	spec := "port: 80, image: " + rapid.SampledFrom([]string{"a", "b"}).Draw(t, "image")
	for _, variants := range features {
		if rapid.Bool().Draw(t, "has") {
			spec += ", " + rapid.SampledFrom(variants).Draw(t, "feature")
		}
	}
	return spec
}

var randomName = rapid.OneOf(
	rapid.StringMatching(`[a-z0-9]([-a-z0-9]{0,8}[a-z0-9])?(\.[a-z0-9]{1,5})?`),
	rapid.StringMatching(`[a-z0-9]{38,44}[-.][a-z0-9]{9,18}`),
)

func randomWorld(t *rapid.T) *world {
	w := newWorld(t, randomSpec(t, features)).setSecret("eA==").withCRDs()
	w.xr = wire.With(w.xr, structpb.NewStringValue(randomName.Draw(t, "name")), "metadata", "name")
	return w.setInput(rapid.SampledFrom([]string{
		"", "name: worker", "hardening: Restricted, namespace: other", "enforced: {ports: [{containerPort: 81}], sidecars: [{name: s, image: s}]}",
		`specFrom: Composite, bindings: [{from: metadata.name, to: "pod.annotations[namespace]"}], defaults: {env: [{name: A}]}`,
	}).Draw(t, "input"))
}

func encoded(t tb, m proto.Message) string {
	t.Helper()
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func TestSameRequestSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := randomWorld(t)
		for range 3 {
			w.reconcile()
			if again := w.call(w.request); encoded(t, again) != encoded(t, w.response) {
				t.Fatalf("got\n%v\nand then\n%v", w.response, again)
			}
			w.succeed().setSpec(randomSpec(t, features))
		}
	})
}

func TestFixedPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := randomWorld(t)
		w.now = w.now.Add(time.Hour)
		w.settle().reconcile().reconcile()
		settled := encoded(t, w.response)
		for range 3 {
			w.now = w.now.Add(7 * time.Hour)
			for _, key := range w.keys("Deployment") { // Server defaults.
				w.edit(key, "{type: RollingUpdate}", "spec", "strategy").edit(key, "ClusterFirst", "spec", "template", "spec", "dnsPolicy")
				if !wire.Has(w.objects[key], "spec", "replicas") {
					w.edit(key, "1", "spec", "replicas")
				}
			}
			if encoded(t, w.succeed().reconcile().response) != settled {
				t.Fatalf("the response changed to %v", w.response)
			}
		}
	})
}

func TestObjectsHaveValidNamesAndStayHome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := randomWorld(t).reconcile()
		for _, selector := range w.response.GetRequirements().GetResources() {
			if selector.GetNamespace() != "team-a" && selector.GetKind() != "CustomResourceDefinition" {
				t.Errorf("%v reads outside the namespace", selector)
			}
		}
		for key, obj := range w.settle().objects {
			var own, pod metav1.ObjectMeta
			kind := wire.String(obj, "kind")
			wire.Read(wire.Get(obj, "metadata"), &own)
			wire.Read(wire.Get(obj, kinds.Named(kind).InTemplate("metadata")...), &pod)
			errs := append(apivalidation.ValidateObjectMeta(&own, true, nameRule(kind), nil), metavalidation.ValidateLabels(pod.Labels, nil)...)
			if len(errs) > 0 || own.Namespace != "team-a" {
				t.Errorf("%s, in namespace %q: %v", key, own.Namespace, errs)
			}
		}
	})
}

func nameRule(kind string) apivalidation.ValidateNameFunc {
	return func(name string, _ bool) []string {
		problems := validation.IsDNS1123Subdomain(name)
		if limit := map[string]int{"Job": 63, "CronJob": 52, "StatefulSet": 52}[kind]; limit > 0 && len(name) > limit {
			problems = append(problems, "too long")
		}
		switch kind {
		case "Service":
			problems = append(problems, validation.IsDNS1035Label(name)...)
		case "StatefulSet":
			problems = append(problems, validation.IsDNS1123Label(name)...)
		}
		return problems
	}
}

func TestSimilarNamesStayDistinct(t *testing.T) {
	long := strings.Repeat("a", 62)
	seen := map[string]string{}
	for _, name := range []string{long + "x", long + "y", "1st.app", "1st-app", "a.b", "a-b"} {
		w := newWorld(t, "image: a, port: 80, jobs: [{name: j}], cronJobs: [{name: c, schedule: '@daily'}], config: [{name: c}]")
		w.xr = w.set(w.xr, name, "metadata", "name")
		for _, obj := range w.settle().objects {
			id := wire.String(obj, "kind") + " " + wire.Name(obj)
			if seen[id] != "" {
				t.Errorf("%s and %s both compose %s", seen[id], name, id)
			}
			seen[id] = name
		}
	}
}

func randomStruct(t *rapid.T, depth int) *structpb.Struct {
	s := wire.Copy(nil)
	for _, name := range rapid.SliceOfN(rapid.StringMatching(`x[a-z./]{0,5}`), 0, 3).Draw(t, "fields") {
		values := []*structpb.Value{structpb.NewNullValue(), structpb.NewNumberValue(0), structpb.NewStringValue(name), wire.ListOf(nil)}
		if depth > 0 {
			values = append(values, structpb.NewStructValue(randomStruct(t, depth-1)))
		}
		s.Fields[name] = values[rapid.IntRange(0, len(values)-1).Draw(t, "value")]
	}
	return s
}

func TestOtherStepsPassThrough(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := randomWorld(t)
		resource := func() *fnv1.Resource {
			return &fnv1.Resource{
				Resource: wire.With(randomStruct(t, 2), structpb.NewStructValue(randomStruct(t, 1)), "status"),
				Ready:    fnv1.Ready(rapid.Int32Range(0, 2).Draw(t, "ready")), ConnectionDetails: map[string][]byte{"key": {0}},
			}
		}
		w.context, w.earlier = randomStruct(t, 2), &fnv1.State{Composite: resource(), Resources: map[string]*fnv1.Resource{"x": resource(), "config-x": resource()}}
		for _, spec := range []string{randomSpec(t, features), randomSpec(t, features), "image: ''"} {
			desired := w.setSpec(spec).reconcile().succeed().response.GetDesired()
			for key, want := range w.earlier.GetResources() {
				requireSame(t, want, desired.GetResources()[key])
			}
			want, got := w.earlier.GetComposite(), desired.GetComposite()
			requireKept(t, w.context, w.response.GetContext())
			requireKept(t, wire.With(want.GetResource(), nil, "status"), got.GetResource())
			requireKept(t, wire.Object(want.GetResource(), "status"), wire.Object(got.GetResource(), "status"))
			requireSame(t, want.GetConnectionDetails(), got.GetConnectionDetails())
			if withheld := len(w.keys("Deployment"))+len(w.keys("StatefulSet")) == 0; !withheld {
				requireSame(t, want.GetReady(), got.GetReady())
			}
		}
	})
}

func requireKept(t tb, want, got *structpb.Struct) {
	t.Helper()
	for name, v := range want.GetFields() {
		requireSame(t, v, wire.Get(got, name))
	}
}

// requireNothingLost checks the last reconcile: of the objects before it, none is gone that the spec gives when it starts afresh.
func (w *world) requireNothingLost(before map[string]*structpb.Struct) {
	w.t.Helper()
	fresh := newWorld(w.t, "")
	fresh.xr, fresh.input, fresh.others = wire.With(w.xr, nil, "status"), w.input, w.others
	fresh.reconcile().succeed().reconcile()
	for _, key := range slices.Sorted(maps.Keys(before)) {
		kind := wire.String(before[key], "kind")
		asked := fresh.objects[key] != nil || kind == "Deployment" || kind == "StatefulSet"
		if asked && kind != "Job" && w.objects[key] == nil {
			w.t.Fatalf("%s was dropped: %v", key, w.response.GetConditions())
		}
	}
}

func TestNoHistoryLosesAnObjectOrItsConfig(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const rollback = ", rollout: {onFailure: Rollback}"
		w := newWorld(t, randomSpec(t, features[1:])+rollback).withCRDs().settle()
		for range 8 {
			switch rapid.IntRange(0, 3).Draw(t, "event") {
			case 0:
				w.setSpec(randomSpec(t, features[1:]) + rollback)
			case 1:
				w.succeed()
			case 2:
				w.missDeadline()
			case 3:
				for _, key := range w.keys("Job") {
					w.edit(key, jobFails, "status")
				}
			}
			before := w.objects
			if w.reconcile(); wire.String(wire.Condition(w.xr, ready), "reason") != "RolledBack" {
				w.requireNothingLost(before)
			}
			w.requireReferencesResolve()
		}
	})
}

// requireReferencesResolve checks that every ConfigMap which the pods name is composed.
func (w *world) requireReferencesResolve() {
	w.t.Helper()
	pod := wire.Object(w.template(), "spec")
	for _, source := range slices.Concat(wire.List(pod, "volumes"), wire.List(wire.List(pod, "containers")[0].GetStructValue(), "envFrom")) {
		name := wire.String(source.GetStructValue(), "configMap", "name") + wire.String(source.GetStructValue(), "configMapRef", "name")
		if !slices.ContainsFunc(w.keys("ConfigMap"), func(key string) bool { return wire.Name(w.objects[key]) == name }) {
			w.t.Fatalf("the pods need ConfigMap %s, and there are %v", name, w.keys("ConfigMap"))
		}
	}
}
