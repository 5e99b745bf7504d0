package app

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/store"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A version is the objects of one spec.
type version struct {
	*build.App

	// basis says how an earlier release was built.
	basis basis
	// from is the spec that it was built from.
	from       *resolve.Spec
	record     *store.Record
	recordText string

	// denied lists today's guardrails that it breaks. blocked has the keys of the objects that must not be applied.
	denied  []string
	blocked map[string]bool
	// isExcused is true if it passes only because it was built by the first recipe.
	isExcused bool
	// unapplied and missingSources are about its reloadOn.
	unapplied, missingSources []reasons.Finding
}

func (v *version) objects() []*build.Object {
	if v == nil {
		return nil
	}
	return v.Objects
}

func (v *version) spec() *resolve.Spec {
	if v == nil {
		return nil
	}
	return v.from
}

// hasID reports whether a release's ID is the version's, in this format or the last.
func (v *version) hasID(id string) bool {
	return id != "" && (id == v.record.Release || id == v.record.FormerRelease)
}

func (v *version) rollout() v1beta1.Rollout { return ptr.Deref(v.Spec.Rollout, v1beta1.Rollout{}) }

func (v *version) rollsBack() bool { return v.rollout().OnFailure == v1beta1.OnFailureRollback }

// needsLedger reports whether the spec uses a feature that must remember releases.
func (v *version) needsLedger() bool {
	return v != nil && (len(v.Spec.Jobs)+len(v.Spec.Processes) > 0 || v.rollsBack() || v.Canary != nil || ptr.Deref(v.rollout().History, 0) > 0)
}

func (v *version) history() int {
	const usual = 5
	if !v.needsLedger() {
		return 0
	}
	return int(ptr.Deref(v.rollout().History, usual))
}

func (v *version) block(key string) {
	if v.blocked == nil {
		v.blocked = map[string]bool{}
	}
	v.blocked[key] = true
}

// versions builds specs for one composite, around the names that its live objects have.
type versions struct {
	call      *call.Call
	in        *resolve.Input
	namespace string
	objects   map[string]*structpb.Struct
}

// resolve returns the version that the composite asks for, or why there is none.
func (b *versions) resolve() (*version, *reasons.Finding) {
	spec, missing, errs := b.in.Resolve(b.call)
	switch key := b.in.Step.WorkloadKey(); {
	case takenByEarlierStep(b.call, key):
		return nil, keyClash(key)
	case len(errs) > 0:
		return nil, b.withBrokenRules(&reasons.Finding{Reason: v1beta1.ReasonInvalidSpec, Text: call.Explain(errs)})
	case spec == nil:
		return nil, &reasons.Finding{Reason: v1beta1.ReasonWaitingForValue, Text: "waiting for " + strings.Join(missing, ", and for ")}
	}
	v, refusal := b.build(spec, false)
	if v != nil && len(v.denied) > 0 {
		return nil, &reasons.Finding{Reason: v1beta1.ReasonPolicyViolation, Text: strings.Join(v.denied, "; ")}
	}
	if refusal != nil && refusal.Reason == v1beta1.ReasonInvalidSpec {
		refusal = b.withBrokenRules(refusal)
	}
	return v, refusal
}

// withBrokenRules puts first the rules that the composite breaks. They speak of its own fields, and may be why the App spec is invalid.
func (b *versions) withBrokenRules(invalid *reasons.Finding) *reasons.Finding {
	if denied := b.in.CheckComposite(b.call); len(denied) > 0 {
		return &reasons.Finding{Reason: v1beta1.ReasonPolicyViolation, Text: strings.Join(append(denied, invalid.Text), "; ")}
	}
	return invalid
}

func (b *versions) params() build.Params {
	return build.Params{
		Owner: b.call.Owner().Name, Namespace: b.namespace, Step: b.in.Step, Harden: b.in.Hardening == v1beta1.HardeningRestricted,
		Enforced: b.in.Enforced, CheckImage: b.in.CheckImage, CheckImagePullSecrets: b.in.CheckImagePullSecrets,
		NoNodePorts: policy.ForbidsServiceType(b.in.Policy, corev1.ServiceTypeNodePort),
		LiveName:    func(key string) string { return wire.Name(b.call.Observed(key)) },
	}
}

func (b *versions) build(spec *resolve.Spec, firstRecipe bool) (*version, *reasons.Finding) {
	params := b.params()
	params.FirstRecipe = firstRecipe
	app, errs := build.Build(spec.AppSpec, spec.Written, params)
	if len(errs) == 0 {
		errs = live.SameWorkload(app.Workload().Body, app.Workload().WantedName, b.call.Observed(b.in.Step.WorkloadKey()))
	}
	if len(errs) > 0 {
		return nil, &reasons.Finding{Reason: v1beta1.ReasonInvalidSpec, Text: call.Explain(errs)}
	}
	b.placeEntries(app)
	for _, o := range app.Objects {
		b.reuseKey(app, o)
		if clash := b.clash(o); clash != nil {
			return nil, clash
		}
	}

	if app.Canary != nil {
		for _, o := range app.Canary.Objects() {
			if clash := b.clash(o); clash != nil {
				return nil, clash
			}
		}
	}

	v := &version{App: app, from: spec, record: store.NewRecord(spec, app)}
	v.recordText = v.record.String()
	if b.checkGuardrails(v); firstRecipe && len(v.denied) > 0 {
		b.excuseFirstRecipe(v)
	}
	isGate := func(step v1beta1.CanaryStep) bool { return step.Manual }
	if v.Canary != nil && !ptr.Deref(b.in.AllowCommands, true) && slices.ContainsFunc(v.rollout().Canary.Steps, isGate) {
		v.Warnings = append(v.Warnings, reasons.Finding{
			Reason: v1beta1.ReasonCanaryLimited,
			Text:   "nobody can promote a step with manual: true, since the platform sets allowCommands: false: use a pause or a check instead",
		})
	}
	if why := v.unstorable(); why != "" {
		v.Warnings = slices.Insert(v.Warnings, 0, reasons.Finding{Reason: v1beta1.ReasonRollbackUnavailable, Text: why})
	}
	return v, nil
}

// unstorable says what a rollback could not bring back of a version, or returns "".
func (v *version) unstorable() string {
	if !v.needsLedger() {
		return ""
	}
	size := len(v.recordText)
	for _, key := range v.record.Config {
		size += wire.Size(v.Find(key).Body)
	}
	switch {
	case v.record.Spec == nil:
		return "the spec is too large to record, so no rollback can return to it: move variables to config"
	case v.record.NoInput && v.from.Tenant != nil:
		return "the spec is too large to record beside the platform's values, so a rollback to it would not get later defaults and bindings: make it smaller"
	case size > store.MaxContentsBytes:
		return "the config is too large for the history, so only the next release can be rolled back to this one: move large files into the image"
	}
	return ""
}

// reuseKey keeps the key of a live object that has moved within the spec. Under a new one Crossplane would delete it first.
func (b *versions) reuseKey(app *build.App, o *build.Object) {
	if o.NamedBySpec || b.call.Observed(o.Key) != nil {
		return
	}
	for key, observed := range b.objects {
		if is(observed, o) && app.Find(key) == nil && !b.in.Step.Own(key).IsCanary() {
			o.Key = key
		}
	}
}

// clash refuses an object that another step composes.
func (b *versions) clash(o *build.Object) *reasons.Finding {
	if kind := wire.String(b.call.Observed(o.Key), "kind"); takenByEarlierStep(b.call, o.Key) || kind != "" && kind != o.Kind {
		return keyClash(o.Key)
	}
	for key, desired := range b.call.Request.GetDesired().GetResources() {
		if is(desired.GetResource(), o) && takenByEarlierStep(b.call, key) {
			return &reasons.Finding{Reason: v1beta1.ReasonInvalidInput, Text: fmt.Sprintf("an earlier step composes %s too: give one of them another name", o)}
		}
	}
	return nil
}

func keyClash(key string) *reasons.Finding {
	return &reasons.Finding{
		Reason: v1beta1.ReasonInvalidInput,
		Text:   fmt.Sprintf("input.name: another step has the resource key %q: give this step a name of its own", key),
	}
}

// is reports whether obj and o are the same object in the cluster.
func is(obj *structpb.Struct, o *build.Object) bool {
	if wire.Name(obj) != o.Name() || wire.String(obj, "kind") != o.Kind || kinds.GroupKindOf(obj).Group != o.GroupVersionKind().Group {
		return false
	}
	namespace := wire.String(obj, "metadata", "namespace")
	return namespace == "" || namespace == o.Typed.GetNamespace()
}
