package resolve

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/expr"
)

// An expression is a field of the input, and the place for its program.
type expression struct {
	kind    expr.Kind
	text    string
	at      *field.Path
	program **expr.Program
}

// compile gives every expression its program.
func (in *Input) compile(root *field.Path) (errs field.ErrorList) {
	all := in.expressions(root)
	length := 0
	for _, e := range all {
		length += len(e.text)
	}
	if len(all) > expr.MaxPerInput || length > expr.MaxBytesPerInput {
		return field.ErrorList{field.Forbidden(root, fmt.Sprintf("has %d expressions of %d bytes together: use at most %d of %d bytes, and from or map for the rest",
			len(all), length, expr.MaxPerInput, expr.MaxBytesPerInput))}
	}
	for _, e := range all {
		var err error
		if *e.program, err = expr.Compile(e.kind, e.text); err != nil {
			errs = append(errs, field.Invalid(e.at, e.text, err.Error()))
		}
		in.readsNamespace = in.readsNamespace || (*e.program).ReadsNamespace()
	}
	return errs
}

func (in *Input) expressions(root *field.Path) (all []expression) {
	add := func(kind expr.Kind, text string, at *field.Path, name string, program **expr.Program) {
		if text != "" {
			all = append(all, expression{kind, text, at.Child(name), program})
		}
	}
	add(expr.Condition, in.When, root, "when", &in.when)
	for i := range in.bindings {
		b := &in.bindings[i]
		add(expr.Condition, b.When, b.at, "when", &b.when)
		add(expr.Value, b.Expression, b.at, "expression", &b.expression)
	}
	if in.Policy != nil {
		in.rules = make([]*expr.Program, len(in.Policy.Rules))
		for i, rule := range in.Policy.Rules {
			add(expr.Rule, rule.Expression, root.Child("policy", "rules").Index(i), "expression", &in.rules[i])
		}
	}
	in.status = make([]*expr.Program, len(in.Status))
	for i, mapping := range in.Status {
		add(expr.Value, mapping.Expression, root.Child("status").Index(i), "expression", &in.status[i])
	}
	return all
}
