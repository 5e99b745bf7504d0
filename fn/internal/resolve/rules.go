package resolve

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/policy"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// CheckRules returns the rules of the policy that a spec or its final objects break, split by whether they deny or only warn.
// A rule that cannot be evaluated is broken, or leaving a field out would get an App past it.
func (in *Input) CheckRules(c *call.Call, spec *Spec, objects func() []*structpb.Struct) (denied, warned []string) {
	if len(in.rules) == 0 {
		return nil, nil
	}
	composite := c.Composite()
	if spec.Composite != nil && spec.Composite != composite {
		composite = in.withEarlierSpec(spec)
	}
	denying := in.newScope(c, in.placed(c, composite))
	// The typed spec is what gets built. It also has one spelling for each value: cpu: 0.5 is "500m".
	denying.Spec = wire.Encode(spec.AppSpec)
	for _, obj := range objects() {
		denying.Objects = append(denying.Objects, structpb.NewStructValue(obj))
		if kind := kinds.Of(obj); kind.RunsPods() {
			denying.Pods = append(denying.Pods, wire.Get(obj, kind.Template...))
		}
	}
	// Rules that only warn have a budget of their own, so that trying out a costly one refuses nobody.
	warning := new(*denying)
	for i, rule := range in.Policy.Rules {
		if spec.Composite == nil && !in.rules[i].ReadsResult() {
			continue // The spec is an earlier release's, and the composite has moved on: a refused edit must not count against it.
		}
		scope, broken := denying, &denied
		if in.onlyWarns(rule) {
			scope, broken = warning, &warned
		}
		*broken = append(*broken, in.breach(i, scope)...)
	}
	return denied, warned
}

// CheckComposite returns the broken rules among those that deny, and need no App spec.
func (in *Input) CheckComposite(c *call.Call) (denied []string) {
	scope := in.newScope(c, in.placed(c, c.Composite()))
	for i, rule := range in.rules {
		if !rule.ReadsResult() && !in.onlyWarns(in.Policy.Rules[i]) {
			denied = append(denied, in.breach(i, scope)...)
		}
	}
	return denied
}

// breach returns nothing for a rule that is met.
func (in *Input) breach(i int, scope *expr.Scope) []string {
	met, err := in.rules[i].Eval(scope)
	if met.GetBoolValue() {
		return nil
	}
	rule := in.Policy.Rules[i]
	text := rule.Name + ": " + cmp.Or(rule.Message, "the spec must meet "+rule.Expression)
	if err != nil {
		text += " (the rule cannot be evaluated: " + err.Error() + ")"
	}
	return []string{text}
}

func (in *Input) onlyWarns(rule v1beta1.ExpressionRule) bool {
	return slices.Contains(in.Policy.WarnOnly, v1beta1.PolicyRule(rule.Name))
}

// withEarlierSpec returns the composite of an earlier release with all of its App spec: a rule that is newer than the release may read any field.
func (in *Input) withEarlierSpec(spec *Spec) *structpb.Struct {
	composite := spec.Composite
	if in.SpecSource() != v1beta1.SpecFromComposite || spec.Tenant == nil {
		return composite
	}
	for _, f := range wire.SchemaOf(specType).Fields {
		from := spec.Tenant.Spec
		if f.Name == "replicas" || f.Name == "autoscaling" { // Whichever release runs gets today's.
			from = spec.Written
		}
		if f.Name != "workloadName" {
			composite = wire.With(composite, wire.Get(from, f.Name), "spec", f.Name)
		}
	}
	return composite
}

// CanJudge reports whether the rules can vouch for an earlier release. If its record does not say what the author wrote,
// they can only where the fields that they read have given it the same values as they give today's spec, which has passed.
func (in *Input) CanJudge(earlier, today *Spec) bool {
	if earlier.Composite != nil {
		return true
	}
	for i, rule := range in.rules {
		if in.onlyWarns(in.Policy.Rules[i]) {
			continue
		}
		for _, path := range in.pathsSetFrom(rule.CompositeReads()) {
			if today == nil || !proto.Equal(valueAt(earlier.Written, path), valueAt(today.Written, path)) {
				return false
			}
		}
	}
	return true
}

// pathsSetFrom returns the places in the App spec that depend on fields of the composite's spec.
func (in *Input) pathsSetFrom(reads []expr.Read) (paths [][]hop) {
	isRead := func(path []string) bool {
		return len(path) > 0 && path[0] == "spec" && slices.ContainsFunc(reads, func(r expr.Read) bool {
			shared := min(len(r.Path), len(path))
			return slices.Equal(r.Path[:shared], path[:shared])
		})
	}
	for i := range in.bindings {
		b := &in.bindings[i]
		own := slices.Concat(b.when.CompositeReads(), b.expression.CompositeReads())
		if b.expression == nil && b.fromComposite() {
			own = append(own, expr.Read{Path: b.from})
		}
		if slices.ContainsFunc(own, func(r expr.Read) bool { return isRead(r.Path) }) {
			paths = append(paths, b.to)
		}
	}
	for _, f := range wire.SchemaOf(specType).Fields {
		if in.SpecSource() == v1beta1.SpecFromComposite && isRead([]string{"spec", f.Name}) {
			paths = append(paths, []hop{{name: f.Name}})
		}
	}
	return paths
}

// PolicyOfChecks returns the policy for a canary. The pod of a Prometheus check is outside the egress rules, so
// where those are enforced it may query only the addresses that the platform has allowed, or has itself written.
func (in *Input) PolicyOfChecks() *v1beta1.Policy {
	p := ptr.Deref(in.Policy, v1beta1.Policy{})
	if p.AllowedCheckAddresses != nil || !policy.Restricts(in.enforced, "Egress") {
		return in.Policy
	}
	p.AllowedCheckAddresses = []string{}
	for _, layer := range []*structpb.Struct{in.defaults, in.enforced} {
		for _, address := range wire.Collect(layer, "rollout", "canary", "checks", "prometheus", "address") {
			p.AllowedCheckAddresses = append(p.AllowedCheckAddresses, address.GetStringValue())
		}
	}
	return &p
}
