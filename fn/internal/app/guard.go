package app

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/build"
	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// Guardrails are checked last, on the final objects. Every version passes through here, whether an edit, a hold or a rollback has built it.

// checkGuardrails judges each object by itself, so that a hold can still repair those that pass.
func (b *versions) checkGuardrails(v *version) {
	denied, warned := b.in.CheckRules(b.call, v.from, v.finalBodies)
	wholly := len(denied) > 0
	for _, o := range v.Objects {
		d, w := b.checkPolicy(v, o)
		d = append(d, v.unenforced(o, o.Body)...)
		denied, warned = append(denied, d...), append(warned, w...)
		isUnhardened := len(v.Unhardened) > 0 && kinds.Of(o.Body).RunsPods()
		breaksRule := wholly && !b.closesWayIn(v, o)
		if breaksRule || len(d) > 0 || isUnhardened {
			v.block(o.Key)
		}
	}
	if v.Canary != nil {
		d, w := b.checkCanary(v)
		denied, warned = append(denied, d...), append(warned, w...)
	}
	slices.Sort(denied)
	slices.Sort(warned)
	v.denied = append(slices.Compact(denied), v.Unhardened...)
	v.Warnings = append(reasons.Findings(v1beta1.ReasonPolicyWarning, slices.Compact(warned)), v.Warnings...)
}

func (b *versions) checkPolicy(v *version, o *build.Object) (denied, warned []string) {
	if kinds.IsEntry(o.Body) {
		return policy.CheckEntry(b.in.Policy, policy.Entry{Body: o.Body, Enforced: v.from.Enforced, Has: func(kind *kinds.Kind, name string) bool {
			return slices.ContainsFunc(v.Objects, func(other *build.Object) bool {
				return other.Name() == name && other.GroupVersionKind().GroupKind() == kind.GroupKind()
			})
		}})
	}
	asked := &v1beta1.AppSpec{Autoscaling: o.Autoscaling}
	if o.Kind == kinds.NetworkPolicy.Name {
		asked.NetworkPolicy = b.in.Asked(v.from).NetworkPolicy
	}
	return policy.Check(b.in.Policy, asked, []metav1.Object{o.Typed})
}

// closesWayIn reports whether an object brings an enforced value to a Service, a route or a network policy. A broken rule does not hold that up.
func (b *versions) closesWayIn(v *version, o *build.Object) bool {
	kind, observed := kinds.Of(o.Body), b.objects[o.Key]
	if kind == kinds.NetworkPolicy {
		return wire.Has(v.from.Enforced, "networkPolicy")
	}
	isWayIn := kind == kinds.Service || kind.IsRoute()
	return isWayIn && observed != nil && len(v.unenforced(o, observed)) > 0
}

// checkCanary spares the policy the canary's copies of the App's own objects, and the Jobs that run the platform's image.
func (b *versions) checkCanary(v *version) (denied, warned []string) {
	stable := ptr.Deref(v.Spec.Replicas, 1)
	if scaling := v.Spec.Autoscaling; scaling != nil {
		stable = ptr.Deref(cmp.Or(scaling.MaxReplicas, scaling.MinReplicas), 1)
	}
	denied, warned = policy.CheckCanary(b.in.PolicyOfChecks(), v.rollout().Canary, stable, wantedCanary(v).PeakSize(stable, v.Canary.Routed))
	for _, o := range v.Canary.Checks {
		if !build.IsQuery(o.Body) {
			d, w := policy.Check(b.in.Policy, &v1beta1.AppSpec{}, []metav1.Object{o.Typed})
			denied, warned = append(denied, d...), append(warned, w...)
		}
	}
	for _, o := range append(v.canaryObjects(), v.Canary.Shared) {
		denied = append(denied, v.unenforced(o, o.Body)...)
	}
	return denied, warned
}

func (v *version) canaryObjects() []*build.Object {
	if v.Canary == nil {
		return nil
	}
	return slices.Concat(v.Canary.Objects(), v.Canary.Checks, v.Canary.Watches)
}

// finalBodies returns every object that the version may come to have.
func (v *version) finalBodies() (bodies []*structpb.Struct) {
	for _, o := range slices.Concat(v.Objects, v.canaryObjects()) {
		bodies = append(bodies, o.Body)
	}
	return bodies
}

// unenforced lists the enforced values that an object would lack with a body.
func (v *version) unenforced(o *build.Object, body *structpb.Struct) []string {
	enforced := policy.Enforced{Values: v.from.Enforced, Spec: v.Spec, PodLabels: v.PodLabels}
	return enforced.Check(policy.Object{Part: o.Part, Body: body, IsQuery: kinds.Of(body) == kinds.Job && build.IsQuery(body)})
}

// excuseFirstRecipe judges a release that runs without the recipe's improvements as if it had them. It is warned of what it lacks.
func (b *versions) excuseFirstRecipe(v *version) {
	improved, _ := b.build(v.from, false)
	if improved != nil && len(improved.denied) < len(v.denied) {
		v.denied, v.blocked, v.isExcused = improved.denied, improved.blocked, true
	}
}

// enforcesWaysIn reports whether the platform decides on the routes or Services. One that it has ruled out does not wait for a release.
func (v *version) enforcesWaysIn(kind *kinds.Kind) bool {
	enforces := func(name string) bool { return len(v.blocked) == 0 && wire.Has(v.from.Enforced, name) }
	if kind == kinds.Service {
		return enforces("service") || enforces("extraServices")
	}
	return kind.IsRoute() && (enforces("routes") || enforces("routing"))
}

// keepEnforced takes back what the old pods were granted against an enforced value, which never waits for pods.
func (b *blueprint) keepEnforced() {
	for _, key := range b.keys {
		p := b.parts[key]
		built := p.of.Find(key)
		if built == nil || built.Body == p.Body || len(p.of.unenforced(built, p.Body)) == 0 {
			continue
		}
		body := p.Body
		for _, name := range wire.Keys(wire.Object(p.Body, "spec")) {
			granted, wanted := wire.Get(p.Body, "spec", name), wire.Get(built.Body, "spec", name)
			if !proto.Equal(granted, wanted) && len(p.of.unenforced(built, wire.With(built.Body, granted, "spec", name))) > 0 {
				body = wire.With(body, wanted, "spec", name)
			}
		}
		b.revise(key, body)
	}
}
