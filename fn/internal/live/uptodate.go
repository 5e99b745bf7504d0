// Package live fits a desired object to the one in the cluster: what
// server-side apply would make of it, and what Kubernetes would refuse.
package live

import (
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// AnnotationSpecHash identifies the spec that was applied to a workload. It shows a removed field, which no comparison could.
const AnnotationSpecHash = v1beta1.Group + "/spec-hash"

// IsUpToDate reports whether applying desired would leave the observed workload's spec as it is.
func IsUpToDate(observed, desired *structpb.Struct) bool {
	if hash := wire.Annotation(observed, AnnotationSpecHash); observed == nil || hash != "" && hash != wire.Annotation(desired, AnnotationSpecHash) {
		return false
	}
	want, got := wire.Get(desired, "spec"), wire.Get(observed, "spec")
	if covers(got, want) {
		return true
	}
	// Later steps, webhooks and feature gates change what we send. Only an edit by someone else is drift.
	crossplane, ok := wire.Crossplane(observed)
	return ok && wire.Annotation(observed, AnnotationSpecHash) != "" && !takenOver(want, got, wire.Get(crossplane.Extract(observed), "spec"))
}

// covers reports whether got has all of want. The API server drops zero values, and adds fields and items.
func covers(got, want *structpb.Value) bool {
	if wire.IsNull(got) {
		return wire.IsNull(want) || wire.IsZero(want)
	}
	switch want := want.GetKind().(type) {
	case *structpb.Value_StructValue:
		for name, v := range want.StructValue.GetFields() {
			if !covers(wire.Get(got.GetStructValue(), name), v) {
				return false
			}
		}
		return true
	case *structpb.Value_ListValue:
		missing := want.ListValue.GetValues()
		for _, item := range got.GetListValue().GetValues() {
			if len(missing) > 0 && covers(item, missing[0]) {
				missing = missing[1:]
			}
		}
		return len(missing) == 0
	case *structpb.Value_StringValue:
		return want.StringValue == got.GetStringValue() || want.StringValue == fmt.Sprint(got.AsInterface())
	}
	return want.AsInterface() == got.AsInterface()
}

// takenOver reports whether got differs from want in a field that is no longer ours.
func takenOver(want, got, ours *structpb.Value) bool {
	switch {
	case wire.IsNull(got) || covers(got, want):
		return false
	case wire.IsNull(ours):
		return true
	}
	for name, v := range want.GetStructValue().GetFields() {
		if takenOver(v, wire.Get(got.GetStructValue(), name), wire.Get(ours.GetStructValue(), name)) {
			return true
		}
	}
	gotItems, ourItems := wire.ByName(got.GetListValue().GetValues()), wire.ByName(ours.GetListValue().GetValues())
	for name, item := range wire.ByName(want.GetListValue().GetValues()) {
		if takenOver(item, gotItems[name], ourItems[name]) {
			return true
		}
	}
	return false
}
