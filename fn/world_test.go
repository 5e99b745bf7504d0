package fn_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// TestMain fixes the seed. -rapid.seed=0 picks a new one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// tb is what a world needs of testing.T and rapid.T.
type tb interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A world plays Crossplane and the API server for the App team-a/web. It does
// not merge or default: the cluster tests cover server-side apply.
type world struct {
	t   tb
	now time.Time

	xr, input, context *structpb.Struct
	// earlier is what the steps before ours desire.
	earlier *fnv1.State
	// objects are the composed ones by key, and others what lookups can find.
	objects map[string]*structpb.Struct
	others  []*structpb.Struct
	// settings, if set, is what the Composition's own requirement finds.
	settings *fnv1.Resources
	// skip, if set, picks the objects that a reconcile fails before it applies.
	skip func() bool
	// prefill sends what the last reconcile required with the first call, as Crossplane does since 2.4.
	prefill bool
	// gatewayIsSilent keeps succeed from accepting routes.
	gatewayIsSilent bool

	request  *fnv1.RunFunctionRequest
	response *fnv1.RunFunctionResponse
}

// newWorld takes the inside of the spec's YAML flow mapping, and reconciles nothing yet.
func newWorld(t tb, spec string) *world {
	t.Helper()
	w := &world{t: t, now: time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC), objects: map[string]*structpb.Struct{}}
	w.xr = parse(t, "apiVersion: "+v1beta1.APIVersion+", kind: App, metadata: {name: web, namespace: team-a, uid: web-uid}")
	return w.setSpec(spec)
}

// running returns a world whose App is Ready.
func running(t tb, spec string) *world {
	t.Helper()
	return newWorld(t, spec).settle()
}

// parse reads the inside of a YAML flow mapping.
func parse(t tb, text string) *structpb.Struct {
	t.Helper()
	s := &structpb.Struct{}
	if err := yaml.Unmarshal([]byte("{"+strings.ReplaceAll(text, "\t", " ")+"}"), s); err != nil {
		t.Fatalf("cannot parse {%s}: %v", text, err)
	}
	return s
}

func (w *world) set(obj *structpb.Struct, text string, path ...string) *structpb.Struct {
	w.t.Helper()
	return wire.With(obj, wire.Get(parse(w.t, "value: "+text), "value"), path...)
}

func (w *world) setSpec(spec string) *world {
	w.xr = w.set(w.xr, "{"+spec+"}", "spec")
	return w
}

func (w *world) setInput(input string) *world {
	w.input = parse(w.t, "apiVersion: "+v1beta1.APIVersion+", kind: Workload, "+input)
	return w
}

// edit changes a composed object behind Crossplane's back.
func (w *world) edit(key, text string, path ...string) *world {
	w.objects[key] = w.set(w.objects[key], text, path...)
	return w
}

func (w *world) call(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	w.t.Helper()
	before := proto.CloneOf(req)
	rsp, err := fn.New(logging.NewNopLogger(), func() time.Time { return w.now }).RunFunction(context.Background(), req)
	if err != nil || !proto.Equal(before, req) {
		w.t.Fatalf("the function changed its request, or failed: %v", err)
	}
	return rsp
}

// reconcile calls the function until its requirements stand, and applies the result.
func (w *world) reconcile() *world {
	w.t.Helper()
	observed := &fnv1.State{Composite: &fnv1.Resource{Resource: w.xr}, Resources: map[string]*fnv1.Resource{}}
	for key, obj := range w.objects {
		observed.Resources[key] = &fnv1.Resource{Resource: obj}
	}
	w.request = &fnv1.RunFunctionRequest{Observed: observed, Desired: w.earlier, Input: w.input, Context: w.context}
	if w.prefill {
		w.request.RequiredResources = w.fetchAll(w.response.GetRequirements())
	}
	var previous *fnv1.Requirements
	for calls := 1; ; calls++ {
		if w.settings != nil {
			w.request.RequiredResources = maps.Collect(maps.All(w.request.GetRequiredResources()))
			w.request.RequiredResources[v1beta1.SettingsRequirement] = w.settings
		}
		w.response = w.call(w.request)
		if w.fatal() != "" || proto.Equal(previous, w.response.GetRequirements()) {
			break
		}
		if calls == 6 {
			w.t.Fatalf("the requirements do not settle")
		}
		previous = w.response.GetRequirements()
		w.request.RequiredResources, w.request.Context = w.fetchAll(previous), w.response.GetContext()
	}
	w.apply()
	return w
}

func (w *world) fetchAll(requirements *fnv1.Requirements) map[string]*fnv1.Resources {
	all := map[string]*fnv1.Resources{}
	for key, selector := range requirements.GetResources() {
		all[key] = w.fetch(selector)
	}
	return all
}

const compositeLabel = "crossplane.io/composite"

func (w *world) fetch(selector *fnv1.ResourceSelector) *fnv1.Resources {
	found := &fnv1.Resources{}
	for _, obj := range w.others {
		_, byComposite := selector.GetMatchLabels().GetLabels()[compositeLabel]
		if byComposite && !wire.Has(obj, "metadata", "labels", compositeLabel) {
			continue
		}
		if name := selector.GetMatchName(); wire.String(obj, "kind") == selector.GetKind() && (name == "" || name == wire.Name(obj)) {
			found.Items = append(found.Items, &fnv1.Resource{Resource: obj})
		}
	}
	return found
}

func (w *world) apply() {
	var conditions []*structpb.Value
	for _, c := range w.response.GetConditions() {
		status := map[bool]string{true: "True", false: "False"}[c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE]
		v, _ := structpb.NewValue(map[string]any{"type": c.GetType(), "status": status, "reason": c.GetReason(), "message": c.GetMessage()})
		conditions = append(conditions, v)
	}
	if w.skip == nil {
		w.xr = wire.With(w.xr, wire.ListOf(conditions), "status", "conditions")
	}
	if w.fatal() != "" {
		return
	}
	next := map[string]*structpb.Struct{}
	desired := w.response.GetDesired().GetResources()
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		old, obj := w.objects[key], desired[key].GetResource()
		if w.skip != nil && w.skip() {
			if old != nil {
				next[key] = old
			}
			continue
		}
		generation := wire.Int(old, "metadata", "generation")
		if !proto.Equal(wire.Get(old, "spec"), wire.Get(obj, "spec")) {
			generation++
		}
		obj = wire.With(obj, structpb.NewNumberValue(float64(generation)), "metadata", "generation")
		next[key] = wire.With(obj, wire.Get(old, "status"), "status")
	}
	w.objects = next
}

// succeed has every controller finish its work.
func (w *world) succeed() *world {
	for key, obj := range w.objects {
		n := int64(1)
		if wire.Has(obj, "spec", "replicas") {
			n = wire.Int(obj, "spec", "replicas")
		}
		status := fmt.Sprintf("observedGeneration: %d, ", wire.Int(obj, "metadata", "generation"))
		switch wire.String(obj, "kind") {
		case "Deployment", "StatefulSet":
			status += fmt.Sprintf("replicas: %d, updatedReplicas: %[1]d, readyReplicas: %[1]d, availableReplicas: %[1]d", n)
		case "DaemonSet":
			status += "desiredNumberScheduled: 2, currentNumberScheduled: 2, updatedNumberScheduled: 2, numberReady: 2, numberAvailable: 2"
		case "Job":
			status += `conditions: [{type: Complete, status: "True"}], completionTime: "2026-01-15T12:00:00Z"`
		case "Service":
			status += "loadBalancer: {ingress: [{ip: 192.0.2.1}]}"
		case "HTTPRoute":
			if !w.gatewayIsSilent {
				w.accept(key)
			}
			continue
		default:
			continue
		}
		w.edit(key, "{"+status+"}", "status")
	}
	return w
}

// accept has every gateway that an HTTPRoute names accept it.
func (w *world) accept(key string) *world {
	var reports []string
	for _, parent := range wire.List(w.objects[key], "spec", "parentRefs") {
		reports = append(reports, fmt.Sprintf(`{parentRef: %s, conditions: [{type: Accepted, status: "True", observedGeneration: %d}]}`,
			wire.JSON(parent.GetStructValue()), wire.Int(w.objects[key], "metadata", "generation")))
	}
	return w.edit(key, "{parents: ["+strings.Join(reports, ", ")+"]}", "status")
}

// pass lets time go by, and reconciles.
func (w *world) pass(d time.Duration) *world {
	w.now = w.now.Add(d)
	return w.reconcile()
}

// settle reconciles until the App is Ready.
func (w *world) settle() *world {
	w.t.Helper()
	for range 4 {
		if w.reconcile().ready() {
			return w
		}
		w.succeed()
	}
	w.t.Fatalf("the App does not become Ready: %v", w.response.GetConditions())
	return nil
}

// ready is the composite's Ready condition, as Crossplane derives it.
func (w *world) ready() bool {
	for _, resource := range w.response.GetDesired().GetResources() {
		if resource.GetReady() != fnv1.Ready_READY_TRUE {
			return false
		}
	}
	return w.fatal() == "" && w.response.GetDesired().GetComposite().GetReady() != fnv1.Ready_READY_FALSE
}

func (w *world) fatal() string {
	for _, result := range w.response.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result.GetMessage()
		}
	}
	return ""
}

func (w *world) ttl() time.Duration { return w.response.GetMeta().GetTtl().AsDuration() }

func isLedger(key string) bool { return strings.Contains(key, "ledger-") }

// keys returns the keys of the composed objects of a kind, or of all, apart from the ledger's ConfigMap.
func (w *world) keys(kind string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.objects)), func(key string) bool {
		return isLedger(key) || kind != "" && wire.String(w.objects[key], "kind") != kind
	})
}

func (w *world) template() *structpb.Struct {
	return wire.Object(w.objects["workload"], "spec", "template")
}

// want checks a condition's reason and parts of its message. Only WorkloadReady's Available goes with a Ready composite.
func (w *world) want(conditionType, reason string, mentions ...string) *world {
	w.t.Helper()
	c := wire.Condition(w.xr, conditionType)
	if got := wire.String(c, "reason"); got != reason {
		w.t.Fatalf("%s is %s (%s), want %s", conditionType, got, wire.String(c, "message"), reason)
	}
	for _, part := range mentions {
		if !strings.Contains(wire.String(c, "message"), part) {
			w.t.Errorf("%s does not mention %q: %s", conditionType, part, wire.String(c, "message"))
		}
	}
	if conditionType == ready && reason != "Available" && w.ready() {
		w.t.Errorf("the composite is Ready, though WorkloadReady is %s", reason)
	}
	return w
}

const ready, applied, warningFree = "WorkloadReady", "SpecApplied", "WarningFree"

// wantField compares a part of an object with YAML. null means absent.
func (w *world) wantField(obj *structpb.Struct, want string, path ...string) {
	w.t.Helper()
	if diff := cmp.Diff(wire.Get(parse(w.t, "value: "+want), "value").AsInterface(), wire.Get(obj, path...).AsInterface()); diff != "" {
		w.t.Errorf("%s: -want, +got:\n%s", strings.Join(path, "."), diff)
	}
}

func requireSame(t tb, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

const (
	optionalCRD = "apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %s}, spec: {versions: [{name: v1, served: true}]}"

	everything = `image: "shop:1", ports: [{name: http, containerPort: 8080}], env: [{name: A, value: b}], resources: {requests: {cpu: 1}},
		config: [{name: files, mountPath: /etc/shop, data: {a.yaml: one}}, {name: vars, data: {B: c}}],
		extraServices: [{name: peers, headless: true}], routes: [{host: a.example.com, tls: {}}, {host: b.example.com, gateway: {name: edge}}],
		autoscaling: {minReplicas: 2, maxReplicas: 5}, disruptionBudget: {}, networkPolicy: {egress: []}, monitoring: {}, serviceAccount: {create: true},
		jobs: [{name: migrate, command: [./migrate]}], cronJobs: [{name: backup, schedule: "@daily"}], rollout: {onFailure: Rollback}`
)

func (w *world) withCRDs() *world {
	for _, name := range []string{"httproutes.gateway.networking.k8s.io", "podmonitors.monitoring.coreos.com"} {
		w.others = append(w.others, parse(w.t, fmt.Sprintf(optionalCRD, name)))
	}
	return w
}
