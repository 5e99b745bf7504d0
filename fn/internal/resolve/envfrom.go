package resolve

import (
	"reflect"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/paths"
)

// The items of envFrom have no name to merge by, but each adds variables as an item of env does. So they add up, and only a default gives way.
var envFromType = reflect.TypeFor[[]corev1.EnvFromSource]()

// addEnvFrom puts the upper layer's sources last, where they win. An empty list still means none.
func addEnvFrom(base, top *structpb.Value) *structpb.Value {
	added := top.GetListValue().GetValues()
	if len(added) == 0 {
		return top
	}
	kept := slices.DeleteFunc(slices.Clone(base.GetListValue().GetValues()), func(source *structpb.Value) bool {
		return slices.ContainsFunc(added, func(other *structpb.Value) bool { return proto.Equal(source, other) })
	})
	return wire.ListOf(append(kept, added...))
}

// withBoundEnvFrom returns what a binding is to write into a spec.
func (in *Input) withBoundEnvFrom(b *binding, spec *structpb.Struct, v *structpb.Value) *structpb.Value {
	if b.leaf != envFromType || in.firstRules {
		return v
	}
	path := paths.Split(b.To)
	old := lookup(structpb.NewStructValue(spec), path)
	if old == lookup(structpb.NewStructValue(in.defaults), path) {
		return v
	}
	if v.GetListValue() != nil && len(v.GetListValue().GetValues()) == 0 && old != nil { // A binding that has nothing to add takes nothing away.
		return old
	}
	return addEnvFrom(old, v)
}

// withEnforcedEnvFrom gives a spec back the sources that the enforced ones have replaced.
func (in *Input) withEnforcedEnvFrom(spec, written *structpb.Struct) *structpb.Struct {
	if in.firstRules || len(wire.List(in.enforced, "envFrom")) == 0 {
		return spec
	}
	return wire.With(spec, addEnvFrom(wire.Get(written, "envFrom"), wire.Get(in.enforced, "envFrom")), "envFrom")
}

// enforcedIdentity knows a source of envFrom, which has no merge key, by all that it says.
func enforcedIdentity(item *structpb.Value, mergeKey string) string {
	if mergeKey == "" {
		return wire.Hash(wire.JSON(item.GetStructValue()), 16)
	}
	return identity(item, mergeKey)
}
