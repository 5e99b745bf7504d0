package fn

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/app"
	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/reasons"
	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func runWorkload(c *call.Call) {
	if wire.Name(c.Composite()) == "" {
		c.Fatal(v1beta1.ReasonInvalidInput, "input: Workload needs a composite with a name: use it in a Composition")
		return
	}
	in, errs := resolve.ReadInput(c.Request.GetInput())
	owner := c.Owner()
	if owner.ClusterScoped {
		owner.Namespace = in.Namespace
	}
	// An App is namespaced, and lacks a namespace only in a local render.
	if owner.Namespace == "" && !resolve.IsApp(c) {
		errs = append(errs, field.Required(field.NewPath("input", "namespace"),
			"the composite has neither a namespace nor a claim: create a claim, or name the namespace in the step's input"))
	}
	if len(errs) > 0 {
		app.Refuse(c, in.Step, reasons.Finding{Reason: v1beta1.ReasonInvalidInput, Text: call.Explain(errs)})
		return
	}
	app.Run(c, in.WithSettings(c), owner.Namespace)
	app.KeepData(c)
}
