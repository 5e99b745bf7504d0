package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A Spec is a complete and valid App spec.
type Spec struct {
	*v1beta1.AppSpec
	// Written is the spec as its layers wrote it, with the zero values that AppSpec cannot show.
	Written *structpb.Struct
	// Enforced is the part of the platform's enforced values that fits its kind of workload.
	Enforced *structpb.Struct
	// Tenant is what the App's author wrote, and Composite is what the rules see. Both are nil for a stored spec that does not say.
	Tenant    *Tenant
	Composite *structpb.Struct
	// FirstRules is true if it was resolved by the first rules.
	FirstRules bool
}

// machinery lists the spec fields of a composite that belong to Crossplane.
var machinery = []string{
	"crossplane", "claimRef", "compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector",
	"compositionUpdatePolicy", "resourceRefs", "resourceRef", "compositeDeletePolicy", "writeConnectionSecretToRef",
	"publishConnectionDetailsTo", "environmentConfigRefs",
}

// Resolve merges defaults, the App spec, bindings and enforced values. While a
// required value is not there yet, it returns what is missing instead of a Spec.
func (in *Input) Resolve(c *call.Call) (spec *Spec, missing []string, errs field.ErrorList) {
	own, missing, errs := in.ownSpec(c)
	written, missing, errs := in.layer(c, own, missing, errs)
	if written == nil {
		return nil, missing, errs
	}
	if spec, errs = in.Complete(written); spec != nil {
		spec.Tenant = &Tenant{Spec: withoutSecretData(own, written, spec.Written), Fields: in.tenantFields(c.Composite(), spec.Written)}
		spec.Composite = c.Composite()
	}
	return spec, nil, errs
}

// layer merges defaults, the App spec and bindings. It adds to what is missing or wrong already, and then returns no spec.
func (in *Input) layer(c *call.Call, own *structpb.Struct, missing []string, errs field.ErrorList) (*structpb.Struct, []string, field.ErrorList) {
	values := make([]*structpb.Value, len(in.bindings))
	from := &sources{Call: c, in: in, composite: c.Composite()}
	if !in.firstRules {
		from.composite = in.placed(c, from.composite)
	}
	for i := range in.bindings {
		v, awaited, err := in.bindings[i].read(from)
		switch values[i] = v; {
		case err != nil:
			errs = append(errs, err)
		case awaited != "" && !slices.Contains(missing, awaited):
			missing = append(missing, awaited)
		}
	}
	if len(errs) > 0 || len(missing) > 0 {
		return nil, missing, errs
	}
	written, errs := in.bind(over(in.defaults, own), values)
	if defaults := fitting(in.defaults, in.kindOf(written)); defaults != in.defaults {
		written, errs = in.bind(over(defaults, own), values)
	}
	if len(errs) > 0 {
		return nil, nil, errs
	}
	return cmp.Or(written, &structpb.Struct{}), nil, nil
}

// Complete applies the enforced values to a spec, and checks the result.
func (in *Input) Complete(written *structpb.Struct) (*Spec, field.ErrorList) {
	root := field.NewPath("spec")
	enforced := fitting(in.enforced, in.kindOf(written))
	spec := &Spec{AppSpec: &v1beta1.AppSpec{}, Written: in.enforce(written, enforced), Enforced: enforced}
	spec.Written, spec.FirstRules = in.withEnforcedEnvFrom(spec.Written, written), in.firstRules
	errs := wire.Decode(spec.Written, spec.AppSpec, root)
	overrule(spec.AppSpec, in.Enforced)
	errs = slices.Concat(errs, misfits(spec.Written, root), withoutEchoes(spec.Validate(root), errs))
	if len(errs) > 0 {
		return nil, errs
	}
	return spec, nil
}

// Asked returns the spec for the policy to check. It leaves out a network policy that the platform itself has set.
func (in *Input) Asked(spec *Spec) *v1beta1.AppSpec {
	if spec.NetworkPolicy == nil || !proto.Equal(wire.Get(spec.Written, "networkPolicy"), wire.Get(over(in.defaults, in.enforced), "networkPolicy")) {
		return spec.AppSpec
	}
	asked := *spec.AppSpec
	asked.NetworkPolicy = nil
	return &asked
}

func (in *Input) kindOf(written *structpb.Struct) string {
	return cmp.Or(wire.String(in.enforced, "workload"), kindOf(written))
}

// LikelyKind guesses the kind of workload where there is no spec to tell. It may be "".
func (in *Input) LikelyKind(c *call.Call) string {
	return cmp.Or(wire.String(in.enforced, "workload"), wire.String(c.Composite(), "spec", "workload"), wire.String(in.defaults, "workload"))
}

func (in *Input) bind(spec *structpb.Struct, values []*structpb.Value) (_ *structpb.Struct, errs field.ErrorList) {
	for i, v := range values {
		if v == nil {
			continue
		}
		b := &in.bindings[i]
		if next, ok := b.write(structpb.NewStructValue(spec), b.to, in.withBoundEnvFrom(b, spec, v)); ok {
			spec = next.GetStructValue()
		} else {
			errs = append(errs, field.Invalid(b.at.Child("to"), b.To, "the list is shorter than that: pick the item by name, or use the next free position"))
		}
	}
	return spec, errs
}

// ownSpec returns the layer that specFrom names.
func (in *Input) ownSpec(c *call.Call) (spec *structpb.Struct, missing []string, errs field.ErrorList) {
	switch in.SpecSource() {
	case v1beta1.SpecFromNone:
		return nil, nil, nil
	case v1beta1.SpecFromContext:
		key := cmp.Or(in.ContextKey, in.Step.ContextKey("spec"))
		v := wire.Get(c.Request.GetContext(), key)
		if wire.IsNull(v) {
			return nil, []string{fmt.Sprintf("an App spec under the key %q of the pipeline's context", key)}, nil
		}
		if v.GetStructValue() == nil {
			return nil, nil, field.ErrorList{field.TypeInvalid(field.NewPath("context").Key(key), field.OmitValueType{}, "must be an object: an App spec")}
		}
		return v.GetStructValue(), nil, nil
	default:
		return in.compositeSpec(c), nil, nil
	}
}

func (in *Input) compositeSpec(c *call.Call) *structpb.Struct {
	spec := wire.Copy(wire.Object(c.Composite(), "spec"))
	// Another XRD may have fields for other steps. In our own kinds, an unknown field is a typo.
	foreign := !OwnKind(c)
	for name := range spec.GetFields() {
		if slices.Contains(machinery, name) || foreign && wire.SchemaOf(specType).Field(name) == nil {
			delete(spec.GetFields(), name)
		}
	}
	if name := wire.String(spec, "workloadName"); name != "" {
		spec.Fields["workloadName"] = structpb.NewStringValue(in.Step.Key(name))
	}
	return spec
}

// OwnKind reports whether the composite is one of this project's kinds, whose schema is known.
func OwnKind(c *call.Call) bool {
	return wire.String(c.Composite(), "apiVersion") == v1beta1.APIVersion
}

// IsApp reports whether the composite is an App, and not the XApp of a claim.
func IsApp(c *call.Call) bool { return OwnKind(c) && wire.String(c.Composite(), "kind") == "App" }
