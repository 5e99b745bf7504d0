package resolve

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/call"
	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// A Tenant is what an App's author wrote. It is stored with a release, so it has only those fields of the composite that the step reads.
type Tenant struct {
	// Spec is the layer that specFrom names.
	Spec *structpb.Struct
	// Fields are by path, with / between escaped names. null stands for an absent field. A path that ends in ? says only whether it is there.
	Fields *structpb.Struct
}

// tenantRoots are the parts of a composite that its author writes.
var tenantRoots = [][]string{{"spec"}, {"metadata", "labels"}, {"metadata", "annotations"}}

// tenantFields returns the fields of the composite that the bindings and rules read. written is the spec that the bindings have given.
func (in *Input) tenantFields(composite, written *structpb.Struct) *structpb.Struct {
	reads := in.storableReads(written)
	if len(reads) == 0 {
		return nil
	}
	view, fields := tenantView(composite), wire.Copy(nil)
	view = wire.With(view, structpb.NewStructValue(withoutSecretData(wire.Object(view, "spec"), written)), "spec")
	for _, read := range reads {
		for _, root := range tenantRoots {
			switch shared := min(len(root), len(read.Path)); {
			case !slices.Equal(root[:shared], read.Path[:shared]):
			case len(read.Path) < len(root):
				noteField(fields, view, expr.Read{Path: root})
			case len(read.Path) == len(root) || !isPlatformField(root, read.Path[len(root)]):
				noteField(fields, view, read)
			}
		}
	}
	return fields
}

// isPlatformField reports whether Crossplane, kubectl or a command writes a field of the spec, a label or an annotation.
func isPlatformField(root []string, name string) bool {
	if root[0] == "spec" {
		return slices.Contains(machinery, name)
	}
	return strings.Contains(name, "crossplane.io/") || strings.HasPrefix(name, "kubectl.kubernetes.io/")
}

func tenantView(composite *structpb.Struct) (view *structpb.Struct) {
	for _, root := range tenantRoots {
		own := wire.Copy(wire.Object(composite, root...))
		maps.DeleteFunc(own.GetFields(), func(name string, _ *structpb.Value) bool { return isPlatformField(root, name) })
		view = wire.With(view, structpb.NewStructValue(own), root...)
	}
	return view
}

// noteField follows a path as far as it leads through objects. A list counts as one field.
func noteField(fields, view *structpb.Struct, read expr.Read) {
	v, names := structpb.NewStructValue(view), make([]string, 0, len(read.Path))
	for _, name := range read.Path {
		if v.GetStructValue() == nil {
			break
		}
		v, names = wire.Get(v.GetStructValue(), name), append(names, url.PathEscape(name))
	}
	switch key := strings.Join(names, "/"); {
	case v == nil:
		fields.Fields[key] = structpb.NewNullValue()
	case read.PresenceOnly && len(names) == len(read.Path):
		fields.Fields[key+"?"] = structpb.NewBoolValue(true)
	default:
		fields.Fields[key] = withoutSecretsInside(v)
	}
}

// onto returns today's composite with the fields as they were. A field that was not read then is as it is today.
func (t *Tenant) onto(composite *structpb.Struct) *structpb.Struct {
	today := composite
	var present [][]string
	for _, key := range wire.Keys(t.Fields) {
		text, presenceOnly := strings.CutSuffix(key, "?")
		path, v := strings.Split(text, "/"), t.Fields.GetFields()[key]
		for i := range path {
			path[i], _ = url.PathUnescape(path[i]) // We escaped it.
		}
		switch {
		case presenceOnly:
			present = append(present, path)
		case wire.IsNull(v):
			composite = wire.With(composite, nil, path...)
		default:
			composite = wire.With(composite, v, path...)
		}
	}
	for _, path := range present {
		if !wire.Has(composite, path...) {
			composite = wire.With(composite, structpb.NewStructValue(wire.Copy(nil)), path...)
		}
	}
	for _, root := range tenantRoots {
		for name, v := range wire.Object(today, root...).GetFields() {
			if isPlatformField(root, name) {
				composite = wire.With(composite, v, append(root, name)...)
			}
		}
	}
	return composite
}

// ResolveEarlier merges today's defaults and bindings with what the author wrote for an earlier release.
// composite is what the rules are to see. Without errors, written is nil while a value is missing.
func (in *Input) ResolveEarlier(c *call.Call, t *Tenant) (written, composite *structpb.Struct, errs field.ErrorList) {
	composite = t.onto(c.Composite())
	earlier := &call.Call{Request: &fnv1.RunFunctionRequest{
		Context:  c.Request.GetContext(),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: composite}, Resources: c.Request.GetObserved().GetResources()},
	}}
	written, _, errs = in.layer(earlier, t.Spec, nil, nil)
	return written, composite, errs
}
