package search_test

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
)

// A tree is a JSON object on its way into a request.
type tree map[string]any

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// encode shares the parts that are encoded already. Like the API server, it leaves out fields that are 0, "" or never.
func encode(v any) *structpb.Value {
	switch v := v.(type) {
	case *structpb.Value:
		return v
	case map[string]*structpb.Value:
		return structpb.NewStructValue(&structpb.Struct{Fields: v})
	case instant:
		return structpb.NewStringValue(v.text())
	case tree:
		return encodeMap(v)
	case map[string]string:
		return encodeMap(v)
	case []any:
		list := &structpb.ListValue{}
		for _, item := range v {
			list.Values = append(list.Values, encode(item))
		}
		return structpb.NewListValue(list)
	}
	return must(structpb.NewValue(v))
}

func encodeMap[T any](m map[string]T) *structpb.Value {
	fields := make(map[string]*structpb.Value, len(m))
	for name, typed := range m {
		if v := any(typed); v != 0 && v != "" && v != instant(0) {
			fields[name] = encode(v)
		}
	}
	return encode(fields)
}

func get(s *structpb.Struct, path ...string) (v *structpb.Value) {
	for _, name := range path {
		v = s.GetFields()[name]
		s = v.GetStructValue()
	}
	return v
}

// with returns a copy that has a value at a path, or lacks the field if the value is nil.
func with(s *structpb.Struct, v *structpb.Value, path ...string) *structpb.Struct {
	fields := map[string]*structpb.Value{}
	maps.Copy(fields, s.GetFields())
	if len(path) > 1 {
		v = structpb.NewStructValue(with(fields[path[0]].GetStructValue(), v, path[1:]...))
	}
	if fields[path[0]] = v; v == nil {
		delete(fields, path[0])
	}
	return &structpb.Struct{Fields: fields}
}

func stringMap(v *structpb.Value) map[string]string {
	m := map[string]string{}
	for name, text := range v.GetStructValue().GetFields() {
		m[name] = text.GetStringValue()
	}
	return m
}

// same is proto.Equal without its reflection, which would take as long as the function.
func same(a, b *structpb.Value) bool {
	switch {
	case a.GetStructValue() != nil && b.GetStructValue() != nil:
		return maps.EqualFunc(a.GetStructValue().GetFields(), b.GetStructValue().GetFields(), same)
	case a.GetListValue() != nil && b.GetListValue() != nil:
		return slices.EqualFunc(a.GetListValue().GetValues(), b.GetListValue().GetValues(), same)
	}
	return a.AsInterface() == b.AsInterface()
}
