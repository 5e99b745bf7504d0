package live

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// Controller returns the reference to an object's controller, or nil.
func Controller(obj *structpb.Struct) *structpb.Struct {
	for _, owner := range wire.List(obj, "metadata", "ownerReferences") {
		if wire.Bool(owner.GetStructValue(), "controller") {
			return owner.GetStructValue()
		}
	}
	return nil
}

// NamespaceOwner returns the reference that keeps the garbage collector from an object once its App is deleted, or nil.
func NamespaceOwner(obj *structpb.Struct) *structpb.Struct {
	return wire.Find(wire.List(obj, "metadata", "ownerReferences"), "kind", "Namespace")
}

// OwnerReference refers to an object.
func OwnerReference(to *structpb.Struct) *structpb.Struct {
	return &structpb.Struct{Fields: map[string]*structpb.Value{
		"apiVersion": wire.Get(to, "apiVersion"), "kind": wire.Get(to, "kind"), "name": wire.Get(to, "metadata", "name"), "uid": wire.Get(to, "metadata", "uid"),
	}}
}

// WithOwner returns an object with a further owner. It does nothing if that is nil, or there already.
func WithOwner(obj, owner *structpb.Struct) *structpb.Struct {
	owners := wire.List(obj, "metadata", "ownerReferences")
	if owner == nil || wire.Find(owners, "uid", wire.String(owner, "uid")) != nil {
		return obj
	}
	return wire.With(obj, wire.ListOf(append(slices.Clip(owners), structpb.NewStructValue(owner))), "metadata", "ownerReferences")
}
