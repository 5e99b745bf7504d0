package search_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/labels"
)

const (
	group      = "workload.fn.crossplane.io"
	apiVersion = group + "/v1beta1"
	pausedKey  = "crossplane.io/paused"
)

// input is that of the shipped Composition.
var input = encode(tree{"apiVersion": apiVersion, "kind": "Workload", "onRefusal": "Hold", "checkImage": "function-workload", "status": []any{
	tree{"from": "release", "to": "status.release"}, tree{"from": "phase", "to": "status.phase"}, tree{"from": "canary", "to": "status.canary"},
}}).GetStructValue()

// A composite is the App, and what Crossplane remembers about it.
type composite struct {
	spec spec
	// previous is what the last edit replaced.
	previous        release
	annotations     map[string]string
	uid, generation int
	created         instant
	refs            []ref
	status          *structpb.Struct
	conditions      []condition

	// dirty is true if something that Crossplane watches has changed. Otherwise it reconciles when due.
	dirty        bool
	due, backOff instant
	requirements *fnv1.Requirements
	podsSeen     string
	// absent is true until a restore has created the App.
	absent bool
}

type ref struct{ apiVersion, kind, name string }

func (x *composite) isWatched() bool { return !x.absent && x.annotations[pausedKey] == "" }

func (x *composite) wantsReconcile(now instant) bool {
	return x.isWatched() && (x.dirty || now >= x.due)
}

func (x *composite) nextReconcile() instant {
	if !x.isWatched() {
		return forever
	}
	return x.due
}

func (x *composite) requiresPod(podLabels map[string]string) bool {
	for _, selector := range x.requirements.GetResources() {
		if selector.GetKind() == "Pod" && selects(selector, "", podLabels) {
			return true
		}
	}
	return false
}

func (x *composite) condition(kind string) condition {
	if i := slices.IndexFunc(x.conditions, func(c condition) bool { return c.kind == kind }); i >= 0 {
		return x.conditions[i]
	}
	return condition{}
}

func (x *composite) is(kind string) bool { return x.condition(kind).status == "True" }
func (x *composite) phase() string       { return get(x.status, "phase").GetStringValue() }
func (x *composite) number() int         { return int(get(x.status, "release").GetNumberValue()) }

func (w *world) setCondition(kind, status, reason, message string) {
	x := &w.xr
	old := x.condition(kind)
	c := condition{kind: kind, status: status, reason: reason, message: message, generation: x.generation, changed: old.changed}
	if c == old {
		return
	}
	c.changed, x.dirty = w.now, true
	x.conditions = append(slices.DeleteFunc(x.conditions, func(c condition) bool { return c.kind == kind }), c)
	slices.SortFunc(x.conditions, func(a, b condition) int { return cmp.Compare(a.kind, b.kind) })
}

func (w *world) observedComposite() *structpb.Struct {
	x := &w.xr
	var refs, conditions []any
	for _, r := range x.refs {
		refs = append(refs, tree{"apiVersion": r.apiVersion, "kind": r.kind, "name": r.name})
	}
	for _, c := range x.conditions {
		conditions = append(conditions, c.tree())
	}
	whole := tree{
		"apiVersion": apiVersion, "kind": "App", "spec": with(w.manifest(x.spec), encode(refs), "crossplane", "resourceRefs").GetFields(),
		"metadata": tree{
			"name": appName, "namespace": namespace, "uid": uidText(x.uid), "generation": x.generation, "creationTimestamp": x.created,
			"annotations": x.annotations, "labels": tree{"crossplane.io/composite": appName},
		},
	}
	if conditions != nil {
		whole["status"] = with(x.status, encode(conditions), "conditions").GetFields()
	}
	return encode(whole).GetStructValue()
}

// reconcile follows Crossplane 2.4: observe, run the function, delete, save the references, apply, and write the status.
func (w *world) reconcile() {
	x := &w.xr
	x.dirty = false
	observed := map[string]*object{}
	for _, r := range x.refs {
		if o := w.find(r.kind, r.name); o != nil {
			observed[o.key] = o
		}
	}
	rsp := w.runFunction(observed)
	if key := w.trouble.racing; key != "" {
		w.remove(w.byKey(key))
		w.trouble.racing = ""
	}
	if fatal := fatalResult(rsp); fatal != nil {
		w.fail(rsp.GetConditions(), "pipeline step returned a fatal result: "+fatal.GetMessage())
		return
	}

	w.noteSpec()
	desired := rsp.GetDesired().GetResources()
	for _, key := range slices.Sorted(maps.Keys(observed)) {
		if o := observed[key]; desired[key] == nil && o.owned {
			w.checkDelete(o)
			w.remove(o)
		}
	}
	var sent []*object
	var refs []ref
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		body := desired[key].GetResource()
		if o := observed[key]; o != nil && get(body, "metadata", "name").GetStringValue() != o.name {
			body = with(body, encode(o.name), "metadata", "name")
		}
		o := w.read(key, body)
		sent, refs = append(sent, o), append(refs, ref{o.apiVersion, o.kind, o.name})
	}
	if !slices.Equal(refs, x.refs) {
		x.refs, x.generation, x.dirty = refs, x.generation+1, true
	}
	if unsynced, failedAt := w.applyAll(sent); failedAt != "" {
		w.fail(nil, fmt.Sprintf("cannot apply composed resource %q: etcdserver: request timed out", failedAt))
	} else {
		w.report(rsp, unsynced)
	}
}

func (w *world) applyAll(sent []*object) (unsynced []string, failedAt string) {
	if w.trouble.applies < 0 {
		slices.Reverse(sent)
	}
	applied := 0
	for _, o := range sent {
		switch {
		case !w.changes(o):
		case w.invalid(o):
			unsynced = append(unsynced, o.key)
		case applied > 0 && w.trouble.applies != 0:
			return nil, o.key
		default:
			w.apply(o)
			applied++
		}
	}
	slices.Sort(unsynced)
	return unsynced, ""
}

// fail leaves Ready and the status as they were.
func (w *world) fail(kept []*fnv1.Condition, why string) {
	w.setCondition("Synced", "False", "ReconcileError", "cannot compose resources: "+why)
	w.setConditions(kept)
	for _, c := range slices.Clone(w.xr.conditions) {
		if c.kind != "Ready" && c.kind != "Synced" && !slices.ContainsFunc(kept, func(k *fnv1.Condition) bool { return k.GetType() == c.kind }) {
			w.setCondition(c.kind, "Unknown", "FatalError", "A fatal error occurred before the status of this condition could be determined.")
		}
	}
	w.retryLater()
}

func (w *world) retryLater() {
	w.xr.backOff = min(max(2*w.xr.backOff, 1), 30)
	w.xr.due = w.now + w.xr.backOff
}

func (w *world) setConditions(conditions []*fnv1.Condition) {
	for _, c := range conditions {
		status := map[fnv1.Status]string{fnv1.Status_STATUS_CONDITION_TRUE: "True", fnv1.Status_STATUS_CONDITION_FALSE: "False"}[c.GetStatus()]
		w.setCondition(c.GetType(), cmp.Or(status, "Unknown"), c.GetReason(), c.GetMessage())
	}
}

func (w *world) report(rsp *fnv1.RunFunctionResponse, unsynced []string) {
	x, composite := &w.xr, rsp.GetDesired().GetComposite()
	x.requirements = rsp.GetRequirements()
	if status := get(composite.GetResource(), "status").GetStructValue(); !maps.EqualFunc(status.GetFields(), x.status.GetFields(), same) {
		x.status, x.dirty = status, true
	}
	w.setConditions(rsp.GetConditions())

	ready := true
	for _, resource := range rsp.GetDesired().GetResources() {
		ready = ready && resource.GetReady() == fnv1.Ready_READY_TRUE
	}
	if composite.GetReady() != fnv1.Ready_READY_UNSPECIFIED {
		ready = composite.GetReady() == fnv1.Ready_READY_TRUE
	}
	w.setCondition("Ready", truth(ready), map[bool]string{true: "Available", false: "Creating"}[ready], "")

	if unsynced != nil {
		w.setCondition("Synced", "False", "ReconcileError", "Unsynced resources: "+strings.Join(unsynced, ", "))
		w.retryLater()
		return
	}
	w.setCondition("Synced", "True", "ReconcileSuccess", "")
	x.backOff, x.due = 0, forever
	if ttl := rsp.GetMeta().GetTtl().AsDuration(); ttl > 0 {
		x.due = w.now + instant((ttl+time.Second-1)/time.Second)
	}
}

func fatalResult(rsp *fnv1.RunFunctionResponse) *fnv1.Result {
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result
		}
	}
	return nil
}

// runFunction starts with what the last reconcile required, and calls until the function has got what it asks for.
func (w *world) runFunction(observed map[string]*object) *fnv1.RunFunctionResponse {
	const maxCalls = 6
	state := &fnv1.State{Composite: &fnv1.Resource{Resource: w.observedComposite()}, Resources: map[string]*fnv1.Resource{}}
	for key, o := range observed {
		state.Resources[key] = &fnv1.Resource{Resource: w.observed(o)}
	}
	required := w.xr.requirements
	for calls := 1; ; calls++ {
		req := &fnv1.RunFunctionRequest{Observed: state, Input: input, RequiredResources: map[string]*fnv1.Resources{}}
		for key, selector := range required.GetResources() {
			req.RequiredResources[key] = w.fetch(selector)
		}
		rsp := w.call(req, w.now)
		if len(rsp.GetRequirements().GetResources()) == 0 || fatalResult(rsp) != nil || proto.Equal(required, rsp.GetRequirements()) {
			return rsp
		}
		if required = rsp.GetRequirements(); calls == maxCalls {
			w.violate("the requirements do not settle")
			return rsp
		}
	}
}

func selects(selector *fnv1.ResourceSelector, name string, has map[string]string) bool {
	if selector.GetMatchName() != "" {
		return selector.GetMatchName() == name
	}
	return labels.SelectorFromValidatedSet(selector.GetMatchLabels().GetLabels()).Matches(labels.Set(has))
}

var routeCRD = encode(tree{
	"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": tree{"name": "httproutes.gateway.networking.k8s.io"},
	"spec": tree{"versions": []any{tree{"name": "v1", "served": true}}},
}).GetStructValue()

func (w *world) fetch(selector *fnv1.ResourceSelector) *fnv1.Resources {
	found := &fnv1.Resources{}
	add := func(s *structpb.Struct) { found.Items = append(found.Items, &fnv1.Resource{Resource: s}) }
	if selector.GetMatchName() == get(routeCRD, "metadata", "name").GetStringValue() {
		add(routeCRD)
	}
	for _, o := range w.objects {
		if o.kind == selector.GetKind() && selects(selector, o.name, o.labels) {
			add(w.observed(o))
		}
		if selector.GetKind() != "Pod" {
			continue
		}
		if o.job.uid != 0 && selects(selector, "", jobPodLabels(o)) {
			add(jobPodWireForm(o))
		}
		for _, p := range w.podsOf(o) {
			if selects(selector, "", p.Labels) {
				add(p.wireForm())
			}
		}
	}
	return found
}
