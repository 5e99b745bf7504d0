package resolve

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// groups are the objects whose fields have nothing to do with each other, so that one can be edited where the object is missing.
var groups = []string{"labels", "annotations", "workloadLabels", "workloadAnnotations", "rollout", "service"}

// Rebase makes in onto the edit that led from before to after. conflict is true if it touches a field in which onto and before differ. The edit then wins.
func Rebase(onto, before, after *structpb.Struct) (_ *structpb.Struct, conflict bool) {
	if proto.Equal(before, after) {
		return onto, false
	}
	out := onto
	for _, name := range union(wire.Keys(before), wire.Keys(after)) {
		v, clashes := rebaseValue(wire.Get(onto, name), wire.Get(before, name), wire.Get(after, name), slices.Contains(groups, name))
		out, conflict = wire.With(out, v, name), conflict || clashes
	}
	return out, conflict
}

func rebaseValue(onto, before, after *structpb.Value, isGroup bool) (_ *structpb.Value, conflict bool) {
	areObjects := onto.GetStructValue() != nil && before.GetStructValue() != nil && after.GetStructValue() != nil
	switch {
	case proto.Equal(before, after):
		return onto, false
	case proto.Equal(onto, before):
		return after, false
	case isGroup, areObjects:
		object, conflict := Rebase(onto.GetStructValue(), before.GetStructValue(), after.GetStructValue())
		if len(object.GetFields()) == 0 {
			return nil, conflict
		}
		return structpb.NewStructValue(object), conflict
	}
	return rebaseList(onto, before, after)
}

// rebaseList matches items by name, or routes by host and path. Any other list is one field.
func rebaseList(onto, before, after *structpb.Value) (_ *structpb.Value, conflict bool) {
	var order []string
	var items [3]*structpb.Struct
	for i, list := range []*structpb.Value{onto, before, after} {
		if list != nil && list.GetListValue() == nil {
			return after, true
		}
		items[i] = wire.Copy(nil)
		for _, item := range list.GetListValue().GetValues() {
			s := item.GetStructValue()
			id := wire.String(s, "name") + " " + wire.String(s, "host") + " " + wire.String(s, "path")
			if s == nil || wire.Has(items[i], id) {
				return after, true
			}
			items[i].Fields[id], order = item, append(order, id)
		}
	}
	rebased, conflict := Rebase(items[0], items[1], items[2])
	var out []*structpb.Value
	for _, id := range union(order) {
		if item := wire.Get(rebased, id); item != nil {
			out = append(out, item)
		}
	}
	if out == nil {
		return nil, conflict
	}
	return wire.ListOf(out), conflict
}

// Differences names the fields at the top of two specs that differ.
func Differences(a, b *structpb.Struct) []string {
	return slices.DeleteFunc(union(wire.Keys(a), wire.Keys(b)), func(name string) bool { return proto.Equal(wire.Get(a, name), wire.Get(b, name)) })
}

// union keeps the first of each name.
func union(lists ...[]string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(name string) bool {
		defer func() { seen[name] = true }()
		return seen[name]
	})
}
