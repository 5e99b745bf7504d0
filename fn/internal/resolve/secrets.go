package resolve

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/kinds"
)

// What the author wrote is stored with a release, so it must lack whatever ends up as a Secret's data.

// withoutSecretData strips the entries of `objects` that are Secrets in one of the specs. A single layer need not name the kind.
func withoutSecretData(layer *structpb.Struct, specs ...*structpb.Struct) *structpb.Struct {
	var secrets []string
	for _, spec := range specs {
		for _, item := range wire.List(spec, "objects") {
			if entry := item.GetStructValue(); kinds.IsSecret(wire.Object(entry, "manifest")) {
				secrets = append(secrets, wire.String(entry, "name"))
			}
		}
	}
	if secrets == nil {
		return layer
	}
	return editItems(layer, func(entry *structpb.Struct) *structpb.Struct {
		if slices.Contains(secrets, wire.String(entry, "name")) {
			for _, path := range kinds.SecretData {
				entry = wire.With(entry, nil, append([]string{"manifest"}, path...)...)
			}
		}
		return entry
	}, "objects")
}

// withoutSecretsInside strips every Secret in a value, however deep it lies. No binding or rule can read their data.
func withoutSecretsInside(v *structpb.Value) *structpb.Value {
	if list := v.GetListValue(); list != nil {
		items := slices.Clone(list.GetValues())
		for i, item := range items {
			items[i] = withoutSecretsInside(item)
		}
		return wire.ListOf(items)
	}
	if v.GetStructValue() == nil {
		return v
	}
	object := wire.Copy(v.GetStructValue())
	for _, name := range slices.Collect(maps.Keys(object.GetFields())) {
		object.Fields[name] = withoutSecretsInside(object.GetFields()[name])
	}
	if kinds.IsSecret(object) {
		for _, path := range kinds.SecretData {
			object = wire.With(object, nil, path...)
		}
	}
	return structpb.NewStructValue(object)
}

// storableReads returns what the bindings and rules read of the composite, apart from what goes into a Secret's data.
// An earlier release gets today's values for that.
func (in *Input) storableReads(written *structpb.Struct) []expr.Read {
	bare := withoutSecretData(written, written)
	var plain, secret, tested []expr.Read
	for i := range in.bindings {
		b := &in.bindings[i]
		reads := b.expression.CompositeReads()
		if b.expression == nil && b.fromComposite() {
			reads = []expr.Read{{Path: b.from}}
		}
		if isSecret := bare != written && !proto.Equal(valueAt(written, b.to), valueAt(bare, b.to)); isSecret {
			secret = append(secret, reads...)
		} else {
			plain = append(plain, reads...)
		}
		tested = append(tested, b.when.CompositeReads()...)
	}
	for _, rule := range in.rules {
		tested = append(tested, rule.CompositeReads()...)
	}
	return append(plain, slices.DeleteFunc(tested, func(read expr.Read) bool {
		return !read.PresenceOnly && slices.ContainsFunc(secret, func(other expr.Read) bool { return overlap(read.Path, other.Path) })
	})...)
}
