package wire

import (
	"reflect"

	"google.golang.org/protobuf/types/known/structpb"
)

// IsZero reports whether a value is false, 0, "", {} or [].
func IsZero(v *structpb.Value) bool {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_BoolValue:
		return !kind.BoolValue
	case *structpb.Value_NumberValue:
		return kind.NumberValue == 0
	case *structpb.Value_StringValue:
		return kind.StringValue == ""
	case *structpb.Value_ListValue:
		return len(kind.ListValue.GetValues()) == 0
	case *structpb.Value_StructValue:
		return len(kind.StructValue.GetFields()) == 0
	}
	return false
}

// KeepZeros puts back into encoded, a T, the zero values that the user wrote
// and Encode left out. Fields of written that a T lacks are ignored.
func KeepZeros[T any](encoded, written *structpb.Struct) {
	if encoded == nil {
		return
	}
	schema := SchemaOf(reflect.TypeFor[T]())
	for name, v := range written.GetFields() {
		if schema.Field(name) != nil {
			keepField(encoded, name, v)
		}
	}
}

func keepField(encoded *structpb.Struct, name string, written *structpb.Value) {
	if present, ok := encoded.GetFields()[name]; ok {
		keepBelow(present, written)
	} else if IsZero(written) && name != "protocol" { // An empty protocol would become part of a port's list key.
		encoded.Fields[name] = written
	}
}

func keepBelow(encoded, written *structpb.Value) {
	if s := encoded.GetStructValue(); s.GetFields() != nil {
		for name, v := range written.GetStructValue().GetFields() {
			keepField(s, name, v)
		}
	}
	KeepZerosInItems(encoded.GetListValue().GetValues(), written.GetListValue().GetValues())
}

// KeepZerosInItems is KeepZeros for two lists that start with the same items.
func KeepZerosInItems(encoded, written []*structpb.Value) {
	for i := range min(len(encoded), len(written)) {
		keepBelow(encoded[i], written[i])
	}
}
