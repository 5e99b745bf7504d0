package wire

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"
)

// With returns s with a value set at the path, or removed if the value is nil.
// It copies only the objects along the path and leaves s, which may be nil, as it is.
func With(s *structpb.Struct, v *structpb.Value, path ...string) *structpb.Struct {
	if v == nil && Get(s, path...) == nil {
		return s
	}
	out := Copy(s)
	switch name := path[0]; {
	case len(path) > 1:
		out.Fields[name] = structpb.NewStructValue(With(Object(s, name), v, path[1:]...))
	case v == nil:
		delete(out.Fields, name)
	default:
		out.Fields[name] = v
	}
	return out
}

// Copy returns a shallow copy of s, whose fields can be set even if s is nil.
func Copy(s *structpb.Struct) *structpb.Struct {
	fields := make(map[string]*structpb.Value, len(s.GetFields())+1)
	maps.Copy(fields, s.GetFields())
	return &structpb.Struct{Fields: fields}
}

// ListOf returns a list value with the given items.
func ListOf(items []*structpb.Value) *structpb.Value {
	return structpb.NewListValue(&structpb.ListValue{Values: items})
}
