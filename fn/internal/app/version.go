package app

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/live"
	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/release"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A version is the objects of one spec, which today's policy allows.
type version struct {
	*build.App

	written *structpb.Struct
	record  *release.Record
}

func (v *version) rollsBack() bool {
	return v != nil && v.Spec.Rollout != nil && v.Spec.Rollout.OnFailure == v1beta1.OnFailureRollback
}

// newVersion builds a spec, or says why it is refused.
func (r *run) newVersion(spec *resolve.Spec) (*version, *build.Remark) {
	app, errs := build.Build(spec.AppSpec, spec.Written, build.Params{
		Owner: r.Owner().Name, Namespace: r.namespace, Step: r.in.Step, Harden: r.in.Hardening == v1beta1.HardeningRestricted,
		LiveName: func(key string) string { return wire.Name(r.Observed(key)) },
	})
	if len(errs) == 0 {
		errs = live.SameWorkload(app.Workload(), r.workload)
	}
	if len(errs) > 0 {
		return nil, &build.Remark{Reason: v1beta1.ReasonInvalidSpec, Text: call.Explain(errs)}
	}

	typed := make([]metav1.Object, len(app.Objects))
	for i, o := range app.Objects {
		r.reuseKey(o)
		if clash := r.clash(o); clash != nil {
			return nil, clash
		}
		typed[i] = o.Typed
	}
	denied, warned := policy.Check(r.in.Policy, r.in.Asked(spec), typed)
	if denied = slices.Concat(denied, app.Unhardened); len(denied) > 0 {
		return nil, &build.Remark{Reason: v1beta1.ReasonPolicyViolation, Text: strings.Join(denied, "; ")}
	}

	v := &version{App: app, written: spec.Written, record: release.NewRecord(spec.Written, app)}
	v.Warnings = append(remarks(v1beta1.ReasonPolicyWarning, warned), v.Warnings...)
	if v.rollsBack() && v.record.Spec == nil {
		v.Warnings = append(v.Warnings, build.Remark{
			Reason: v1beta1.ReasonRollbackUnavailable, Text: "the spec is too large to record, so no rollback can return to it: move variables to config",
		})
	}
	return v, nil
}

// restore builds a recorded spec with today's enforced values and scaling. It returns nil if that is lost or refused.
func (r *run) restore(record *release.Record) *version {
	var newer *structpb.Struct
	if r.wanted != nil {
		newer = r.wanted.written
	}
	written := record.Written(newer, r.configMap)
	if written == nil {
		return nil
	}
	spec, errs := r.in.Complete(written)
	if len(errs) > 0 {
		return nil
	}
	v, _ := r.newVersion(spec)
	return v
}

// configMap finds one by its key, which holds the hash of its data.
func (r *run) configMap(key string) *structpb.Struct {
	if r.wanted != nil {
		if i := slices.IndexFunc(r.wanted.Objects, func(o *build.Object) bool { return o.Key == key }); i >= 0 {
			return r.wanted.Objects[i].Body
		}
	}
	return r.ours[key]
}

// reuseKey keeps the key of a live object that has moved within the spec. Under a new one Crossplane would delete it first.
func (r *run) reuseKey(o *build.Object) {
	if r.Observed(o.Key) != nil {
		return
	}
	for key, observed := range r.ours {
		if is(observed, o) {
			o.Key = key
		}
	}
}

// clash refuses an object that another step composes.
func (r *run) clash(o *build.Object) *build.Remark {
	if kind := wire.String(r.Observed(o.Key), "kind"); r.takenByEarlierStep(o.Key) || kind != "" && kind != o.Kind {
		return keyClash(o.Key)
	}
	for _, desired := range r.Request.GetDesired().GetResources() {
		if is(desired.GetResource(), o) {
			return &build.Remark{Reason: v1beta1.ReasonInvalidInput, Text: fmt.Sprintf("an earlier step composes %s too: give one of them another name", o)}
		}
	}
	return nil
}

func (r *run) takenByEarlierStep(key string) bool {
	return r.Request.GetDesired().GetResources()[key] != nil
}

func keyClash(key string) *build.Remark {
	return &build.Remark{Reason: v1beta1.ReasonInvalidInput, Text: fmt.Sprintf("input.name: another step has the resource key %q: give this step a name of its own", key)}
}

// is reports whether obj and o are the same object in the cluster.
func is(obj *structpb.Struct, o *build.Object) bool {
	if wire.Name(obj) != o.Name() || wire.String(obj, "kind") != o.Kind || wire.String(obj, "apiVersion") != o.APIVersion {
		return false
	}
	namespace := wire.String(obj, "metadata", "namespace")
	return namespace == "" || namespace == o.Typed.GetNamespace()
}

func remarks(reason string, texts []string) (out []build.Remark) {
	for _, text := range texts {
		out = append(out, build.Remark{Reason: reason, Text: text})
	}
	return out
}
