package fn

import (
	"reflect"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/podwatch"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

func runPodWatch(c *call.Call, journal *podwatch.Journal) {
	if c.Composite() == nil {
		c.Fatal(v1beta1.ReasonInvalidInput, "input: PodWatch needs a composite: use it in a Composition")
		return
	}
	var in v1beta1.PodWatch
	path := field.NewPath("input")
	errs := wire.Decode(c.Request.GetInput(), &in, path)
	errs = append(errs, in.Validate(path)...)
	namespace := c.Owner().Namespace
	if c.Owner().ClusterScoped {
		namespace = in.Namespace
	}
	if namespace == "" {
		errs = append(errs, field.Required(path.Child("namespace"), "the composite has neither a namespace nor a claim: name the namespace to watch"))
	}
	if len(errs) > 0 {
		c.Fail(v1beta1.ConditionPodsStable, v1beta1.ReasonInvalidInput, call.Explain(errs))
		return
	}

	var spec v1beta1.PodWatcherSpec
	path = field.NewPath("spec")
	errs = wire.Decode(watcherSpec(c.Composite()), &spec, path)
	if errs = append(errs, spec.Validate(path)...); len(errs) > 0 {
		c.Fail(v1beta1.ConditionPodsStable, v1beta1.ReasonInvalidSpec, call.Explain(errs))
		return
	}

	// An open circuit breaker drops pods' changes, but not this timer.
	c.Response.Meta.Ttl = durationpb.New(in.RecheckEvery())
	(&podwatch.Watcher{Call: c, Input: &in, Spec: &spec, Namespace: namespace, Journal: journal}).Run()
}

// watcherSpec drops Crossplane's part of a spec, and the fields that another XRD has for other steps.
func watcherSpec(xr *structpb.Struct) *structpb.Struct {
	spec := wire.Copy(wire.Object(xr, "spec"))
	ours := wire.String(xr, "apiVersion") == v1beta1.APIVersion
	schema := wire.SchemaOf(reflect.TypeFor[v1beta1.PodWatcherSpec]())
	for name := range spec.GetFields() {
		if name == "crossplane" || !ours && schema.Field(name) == nil {
			delete(spec.Fields, name)
		}
	}
	return spec
}
