package store

import (
	"encoding/json"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/resolve"
	"github.com/function-workload/function-workload/fn/internal/wire"
)

// TenantDigest is the same for two releases whose author wrote the same, settings aside.
func TenantDigest(t *resolve.Tenant) string {
	if t == nil {
		return ""
	}
	return wire.Hash(append(wire.JSON(WithoutSettings(t.Spec)), wire.JSON(t.Fields)...), hashLength)
}

// packTenant leaves out what the recorded spec has too: null stands for its field, and a name for an entry of its list.
// It returns nil if the spec is all that the author wrote.
func packTenant(t *resolve.Tenant, written *structpb.Struct) json.RawMessage {
	if t.Spec == written && t.Fields == nil {
		return nil
	}
	own, whole := wire.Copy(WithoutSettings(t.Spec)), WithoutSettings(written)
	if t.Fields == nil && proto.Equal(own, whole) {
		return nil
	}
	for name, v := range own.GetFields() {
		switch other := wire.Get(whole, name); {
		case wire.IsNull(v):
			delete(own.Fields, name)
		case v == other || proto.Equal(v, other):
			own.Fields[name] = structpb.NewNullValue()
		case v.GetListValue() != nil:
			items, others := slices.Clone(v.GetListValue().GetValues()), wire.ByName(other.GetListValue().GetValues())
			for i, item := range items {
				if entry := wire.String(item.GetStructValue(), "name"); others[entry] == item || proto.Equal(others[entry], item) {
					items[i] = structpb.NewStringValue(entry)
				}
			}
			own.Fields[name] = wire.ListOf(items)
		}
	}
	packed := wire.With(nil, structpb.NewStructValue(own), "spec")
	if t.Fields != nil {
		packed.Fields["fields"] = structpb.NewStructValue(t.Fields)
	}
	return wire.JSON(packed)
}

// Tenant returns what the author wrote, given the recorded spec. It is nil if that is not known.
func (r *Record) Tenant(written *structpb.Struct) *resolve.Tenant {
	packed := &structpb.Struct{}
	switch {
	case r.NoInput:
		return nil
	case packed.UnmarshalJSON(r.Input) != nil:
		return &resolve.Tenant{Spec: written}
	}
	own := wire.Copy(wire.Object(packed, "spec"))
	for name, v := range own.GetFields() {
		if wire.IsNull(v) {
			own.Fields[name] = wire.Get(written, name)
		}
		items, others := v.GetListValue().GetValues(), wire.ByName(wire.List(written, name))
		for i, item := range items {
			if entry := others[item.GetStringValue()]; entry != nil {
				items[i] = entry
			}
		}
	}
	return &resolve.Tenant{Spec: own, Fields: wire.Object(packed, "fields")}
}

// FollowsFirstRules reports whether the record is of a spec that the first rules resolved, and that its author has not edited since.
func (r *Record) FollowsFirstRules(first *resolve.Spec) bool {
	switch {
	case r == nil:
		return false
	case r.Input == nil: // Today a record has an input, or says that it has none, once bindings or enforced values are in play.
		return r.FirstRules || !r.NoInput
	}
	return r.FirstRules && TenantDigest(r.Tenant(first.Written)) == TenantDigest(first.Tenant)
}
