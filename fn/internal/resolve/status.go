package resolve

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
)

// ComputeStatus returns a value for each status mapping. It is nil unless the mapping's expression has a result.
// The expressions see the context with what this step has published.
func (in *Input) ComputeStatus(c *call.Call) (values []*structpb.Value, errs field.ErrorList) {
	var scope *expr.Scope
	values = make([]*structpb.Value, len(in.status))
	for i, program := range in.status {
		if program == nil {
			continue
		}
		if scope == nil {
			scope = in.newScope(c, in.placed(c, c.Composite()))
			scope.Context = c.Response.GetContext()
		}
		var err error
		values[i], err = program.Eval(scope)
		if _, isMissing := errors.AsType[*expr.MissingError](err); err != nil && !isMissing {
			at := field.NewPath("input", "status").Index(i).Child("expression")
			errs = append(errs, field.Invalid(at, field.OmitValueType{}, fmt.Sprintf("for %s: %v", in.Status[i].To, err)))
		}
	}
	return values, errs
}
