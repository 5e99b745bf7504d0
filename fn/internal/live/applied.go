package live

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// LastApplied returns what was last applied to an object, so that sending it changes
// nothing. It repairs no drift, and so serves only where there is no spec to build from.
func LastApplied(observed *structpb.Struct) *structpb.Struct {
	sent := observed
	if crossplane, ok := wire.Crossplane(observed); ok {
		sent = crossplane.Extract(observed)
	}
	out := wire.Copy(sent)
	delete(out.Fields, "status")
	delete(out.Fields, "metadata")
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		out = wire.With(out, wire.Get(observed, path...), path...)
	}
	for _, name := range []string{"labels", "annotations"} {
		out = wire.With(out, wire.Get(sent, "metadata", name), "metadata", name)
	}
	if kinds.IsSecret(observed) {
		out = onlyIfUnchanged(out, observed)
	}
	return WithOwner(out, NamespaceOwner(observed))
}

// OnlyMetadata returns what of an object the API server cannot refuse for one that exists.
func OnlyMetadata(desired *structpb.Struct) *structpb.Struct {
	return &structpb.Struct{Fields: map[string]*structpb.Value{
		"apiVersion": wire.Get(desired, "apiVersion"), "kind": wire.Get(desired, "kind"), "metadata": wire.Get(desired, "metadata"),
	}}
}

// HasSpecOf reports whether an object has all of another's spec.
func HasSpecOf(obj, other *structpb.Struct) bool {
	return covers(wire.Get(obj, "spec"), wire.Get(other, "spec"))
}

// IsPodOf reports whether a pod has all the labels and the spec of a template.
func IsPodOf(pod, template *structpb.Struct) bool {
	return HasSpecOf(pod, template) && covers(wire.Get(pod, "metadata", "labels"), wire.Get(template, "metadata", "labels"))
}

// WithoutRepeats removes from the lists of a spec each object that repeats an earlier one, so that what a later step appends cannot pile up.
func WithoutRepeats(obj *structpb.Struct) *structpb.Struct {
	return wire.With(obj, withoutRepeats(wire.Get(obj, "spec")), "spec")
}

func withoutRepeats(v *structpb.Value) *structpb.Value {
	if s := v.GetStructValue(); s != nil {
		out := wire.Copy(nil)
		for name, field := range s.GetFields() {
			out.Fields[name] = withoutRepeats(field)
		}
		return structpb.NewStructValue(out)
	}
	if v.GetListValue() == nil {
		return v
	}
	var items []*structpb.Value
	seen := map[string]bool{}
	for _, item := range v.GetListValue().GetValues() {
		text := string(wire.JSON(item.GetStructValue()))
		if item.GetStructValue() == nil || !seen[text] { // An argument may well be repeated.
			items, seen[text] = append(items, withoutRepeats(item)), true
		}
	}
	return wire.ListOf(items)
}
