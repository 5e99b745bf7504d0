package resolve

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/step"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// surroundings are what an input sees beside the composite. They are the same for every release that a call builds.
type surroundings struct {
	call      *call.Call
	namespace *structpb.Struct
}

// Observe must precede any evaluation. It asks for the Namespace only if an expression reads it, since Crossplane hangs without
// the right to. It reports whether that is missing, and whether Crossplane has yet to answer.
func (in *Input) Observe(c *call.Call, namespace string) (missing, pending bool) {
	in.surroundings = surroundings{call: c}
	if !in.readsNamespace {
		return false, false
	}
	fetched := true
	if namespace != "" {
		in.surroundings.namespace, fetched = c.Lookup("v1", "Namespace", "", namespace)
	}
	return in.surroundings.namespace == nil, !fetched
}

// newScope offers the observed resources without their connection details, and without those of the steps that are switched off.
func (in *Input) newScope(c *call.Call, composite *structpb.Struct) *expr.Scope {
	resources := wire.Copy(nil)
	for key, observed := range c.Request.GetObserved().GetResources() {
		if !in.IsOff(key) {
			resources.Fields[key] = structpb.NewStructValue(observed.GetResource())
		}
	}
	scope := &expr.Scope{
		Composite: composite, Context: c.Request.GetContext(), Resources: resources, Namespace: in.surroundings.namespace,
		ContextIsOff: in.contextIsOff, ResourceIsOff: in.IsOff,
	}
	if in.surroundings.call != nil {
		scope.Required = in.surroundings.call.Given()
	}
	return scope
}

// IsOff reports whether a resource key belongs to a step that has said that it is switched off. Only earlier steps have had their say.
func (in *Input) IsOff(key string) bool {
	c := in.surroundings.call
	if c == nil {
		return false
	}
	obj := c.Observed(key)
	if obj == nil {
		obj = c.Request.GetDesired().GetResources()[key].GetResource()
	}
	switch {
	case obj != nil:
		return in.saysOff(wire.Annotation(obj, kinds.AnnotationStep))
	case strings.HasSuffix(key, "workload"):
		return in.saysOff(key)
	}
	// Nothing has the key, so only its form can tell. Each dash may be the end of a step's name.
	words := strings.Split(key, "-")
	for i := range words {
		name := step.Name(strings.Join(words[:i], "-"))
		if in.saysOff(name.WorkloadKey()) && name.Own(key).IsKnown() {
			return true
		}
	}
	return false
}

// contextIsOff reports whether a key of the context is the one that a step would publish, if it were not switched off.
func (in *Input) contextIsOff(key string) bool {
	workloadKey, ours := strings.CutPrefix(key, v1beta1.Group+"/")
	return ours && in.saysOff(workloadKey)
}

// saysOff takes the key of a step's workload.
func (in *Input) saysOff(workloadKey string) bool {
	prefix, ok := strings.CutSuffix(workloadKey, "workload")
	name := step.Name(strings.TrimSuffix(prefix, "-"))
	return ok && in.surroundings.call != nil && wire.Bool(in.surroundings.call.Response.GetContext(), name.OffKey())
}
