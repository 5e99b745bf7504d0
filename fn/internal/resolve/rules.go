package resolve

import (
	"cmp"
	"slices"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// CheckRules returns the rules of the policy that a spec breaks, split by whether they deny or only warn.
// A rule that cannot be evaluated is broken, or leaving a field out would get an App past it.
func (in *Input) CheckRules(c *call.Call, spec *Spec) (denied, warned []string) {
	if len(in.rules) == 0 {
		return nil, nil
	}
	// The typed spec is what gets built. It also has one spelling for each value: cpu: 0.5 is "500m".
	encoded := wire.Encode(spec.AppSpec)
	// Rules that only warn have a budget of their own, so that trying out a costly one refuses nobody.
	denying, warning := newScope(c), newScope(c)
	denying.Spec, warning.Spec = encoded, encoded
	if spec.Composite != nil {
		denying.Composite, warning.Composite = spec.Composite, spec.Composite
	}
	for i, rule := range in.Policy.Rules {
		if spec.Composite == nil && !in.rules[i].ReadsSpec() {
			continue // The spec is an earlier release's, and the composite has moved on: a refused edit must not count against it.
		}
		scope, broken := denying, &denied
		if slices.Contains(in.Policy.WarnOnly, v1beta1.PolicyRule(rule.Name)) {
			scope, broken = warning, &warned
		}
		met, err := in.rules[i].Eval(scope)
		if met.GetBoolValue() {
			continue
		}
		text := rule.Name + ": " + cmp.Or(rule.Message, "the spec must meet "+rule.Expression)
		if err != nil {
			text += " (the rule cannot be evaluated: " + err.Error() + ")"
		}
		*broken = append(*broken, text)
	}
	return denied, warned
}
