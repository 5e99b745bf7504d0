package wire

import (
	"encoding/json"
	"reflect"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Encode converts a struct, or a pointer to one. Server-side apply owns every
// field that it is sent, so Encode leaves out nil and the zero values that Go
// cannot tell from unset. What a pointer points to is kept, even if zero, and
// so is an empty list, or a number or boolean without omitempty.
func Encode(v any) *structpb.Struct { return EncodeValue(v).GetStructValue() }

// EncodeValue is Encode for a value of any type.
func EncodeValue(v any) *structpb.Value { return encode(reflect.ValueOf(v)) }

func encode(v reflect.Value) *structpb.Value {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		return encode(v.Elem())
	case kind == reflect.String:
		return structpb.NewStringValue(v.String())
	case kind == reflect.Bool:
		return structpb.NewBoolValue(v.Bool())
	case v.CanInt():
		return structpb.NewNumberValue(float64(v.Int()))
	case kind == reflect.Map:
		fields := make(map[string]*structpb.Value, v.Len())
		for it := v.MapRange(); it.Next(); {
			fields[it.Key().String()] = encode(it.Value())
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	case kind == reflect.Slice && v.Type() != reflect.TypeFor[[]byte]():
		items := make([]*structpb.Value, v.Len())
		for i := range items {
			items[i] = encode(v.Index(i))
		}
		return ListOf(items)
	case kind == reflect.Struct && SchemaOf(v.Type()) != nil:
		return encodeObject(v)
	default:
		return encodeOwnForm(v.Interface())
	}
}

func encodeObject(v reflect.Value) *structpb.Value {
	fields := map[string]*structpb.Value{}
	schema := SchemaOf(v.Type())
	for i := range schema.Fields {
		f := &schema.Fields[i]
		if item := v.FieldByIndex(f.index); !unset(item) || f.required && (item.CanInt() || item.Kind() == reflect.Bool) {
			fields[f.Name] = encode(item)
		}
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: fields})
}

func unset(v reflect.Value) bool {
	return v.IsZero() || v.Kind() == reflect.Map && v.Len() == 0
}

func encodeOwnForm(v any) *structpb.Value {
	switch v := v.(type) {
	case resource.Quantity:
		return structpb.NewStringValue(v.String())
	case intstr.IntOrString:
		if v.Type == intstr.Int {
			return structpb.NewNumberValue(float64(v.IntVal))
		}
		return structpb.NewStringValue(v.StrVal)
	}
	out := structpb.NewNullValue()
	if data, err := json.Marshal(v); err == nil {
		_ = out.UnmarshalJSON(data) // Any JSON is a Value.
	}
	return out
}
