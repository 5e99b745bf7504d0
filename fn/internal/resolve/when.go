package resolve

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
)

// A Switch is the result of a step's when. Its zero value is on.
type Switch struct {
	Off bool
	// Missing names a value without which there is no result. Unset is true if
	// that is not on its way: the author has left it out, or its step is switched off.
	Missing string
	Unset   bool
	Fault   *field.Error
}

// Switch evaluates the step's when.
func (in *Input) Switch(c *call.Call) Switch {
	if in.when == nil {
		return Switch{}
	}
	v, err := in.when.Eval(in.newScope(c, in.placed(c, c.Composite())))
	missing, isMissing := errors.AsType[*expr.MissingError](err)
	switch {
	case isMissing && (missing.External || !missing.InLoop):
		isAuthors := !missing.External && !strings.Contains(missing.Path, "composite.status")
		return Switch{Missing: missing.Path, Unset: isAuthors || missing.Off}
	case err != nil:
		return Switch{Fault: field.Invalid(field.NewPath("input", "when"), field.OmitValueType{}, err.Error())}
	}
	return Switch{Off: !v.GetBoolValue()}
}
