// Package wire converts between the protocol's structpb values and Go types,
// and reads and compares them in place. The detours through JSON or
// map[string]any cost more than the rest of a call, and stop at the first error.
package wire

import (
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
)

// Get returns the value at a path of field names, or nil. The getters of a nil value are safe to call.
func Get(s *structpb.Struct, path ...string) *structpb.Value {
	var v *structpb.Value
	for _, name := range path {
		v = s.GetFields()[name]
		s = v.GetStructValue()
	}
	return v
}

// Has reports whether there is a value other than null at the path.
func Has(s *structpb.Struct, path ...string) bool { return !IsNull(Get(s, path...)) }

// String returns the string at the path, or "".
func String(s *structpb.Struct, path ...string) string { return Get(s, path...).GetStringValue() }

// Int returns the number at the path, or 0.
func Int(s *structpb.Struct, path ...string) int64 { return int64(Get(s, path...).GetNumberValue()) }

// Bool returns the boolean at the path, or false.
func Bool(s *structpb.Struct, path ...string) bool { return Get(s, path...).GetBoolValue() }

// Object returns the object at the path, or nil.
func Object(s *structpb.Struct, path ...string) *structpb.Struct {
	return Get(s, path...).GetStructValue()
}

// List returns the items of the list at the path, or nil.
func List(s *structpb.Struct, path ...string) []*structpb.Value {
	return Get(s, path...).GetListValue().GetValues()
}

// Time returns the RFC 3339 time at the path, or the zero time.
func Time(s *structpb.Struct, path ...string) time.Time {
	text := String(s, path...)
	if text == "" {
		return time.Time{}
	}
	t, _ := time.Parse(time.RFC3339, text)
	return t
}

// Find returns the first object in a list whose field has the given text, or nil.
func Find(list []*structpb.Value, name, text string) *structpb.Struct {
	for _, item := range list {
		if s := item.GetStructValue(); String(s, name) == text {
			return s
		}
	}
	return nil
}

// Name returns a Kubernetes object's name.
func Name(obj *structpb.Struct) string { return String(obj, "metadata", "name") }

// Annotation returns one annotation of a Kubernetes object, or "".
func Annotation(obj *structpb.Struct, key string) string {
	return String(obj, "metadata", "annotations", key)
}

// Deleting reports whether a Kubernetes object is being deleted.
func Deleting(obj *structpb.Struct) bool { return Has(obj, "metadata", "deletionTimestamp") }

// Collect returns the values other than null at a path that may lead through the items of lists.
func Collect(s *structpb.Struct, path ...string) (values []*structpb.Value) {
	v := Get(s, path[0])
	switch {
	case IsNull(v):
		return nil
	case len(path) == 1:
		return []*structpb.Value{v}
	case v.GetListValue() == nil:
		return Collect(v.GetStructValue(), path[1:]...)
	}
	for _, item := range v.GetListValue().GetValues() {
		values = append(values, Collect(item.GetStructValue(), path[1:]...)...)
	}
	return values
}

// Condition returns a Kubernetes object's status condition of the given type, or nil.
func Condition(obj *structpb.Struct, conditionType string) *structpb.Struct {
	return Find(List(obj, "status", "conditions"), "type", conditionType)
}

// Keys returns an object's field names, sorted.
func Keys(s *structpb.Struct) []string { return slices.Sorted(maps.Keys(s.GetFields())) }

// IsNull reports whether a value is absent or null.
func IsNull(v *structpb.Value) bool {
	switch v.GetKind().(type) {
	case nil, *structpb.Value_NullValue:
		return true
	}
	return false
}

// ByName indexes the items of a list that have a name.
func ByName(items []*structpb.Value) map[string]*structpb.Value {
	index := make(map[string]*structpb.Value, len(items))
	for _, item := range items {
		if name := String(item.GetStructValue(), "name"); name != "" {
			index[name] = item
		}
	}
	return index
}
