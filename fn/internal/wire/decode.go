package wire

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Decode fills the struct that into points to. It reports every unknown field
// and wrong type, in a stable order. Null counts as absent. Errors never quote
// a value, which may be secret.
func Decode(s *structpb.Struct, into any, path *field.Path) field.ErrorList {
	errs := decoder{strict: true}.value(structpb.NewStructValue(s), reflect.ValueOf(into).Elem(), path)
	slices.SortFunc(errs, func(a, b *field.Error) int { return strings.Compare(a.Field, b.Field) })
	return errs
}

// Read fills what into points to from a value that the cluster wrote. It skips
// what does not fit, such as the fields of a newer Kubernetes.
func Read(v *structpb.Value, into any) {
	decoder{}.value(v, reflect.ValueOf(into).Elem(), nil)
}

type decoder struct{ strict bool }

func (d decoder) value(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	if IsNull(v) {
		return nil
	}
	t := into.Type()
	switch {
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return d.value(v, into.Elem(), path)
	case t.Kind() == reflect.Struct && SchemaOf(t) != nil:
		return d.object(v, into, path)
	case t.Kind() == reflect.Struct, t == reflect.TypeFor[[]byte]():
		return decodeOwnForm(v, into, path)
	case t.Kind() == reflect.Map:
		return d.dictionary(v, into, path)
	case t.Kind() == reflect.Slice:
		return d.list(v, into, path)
	default:
		return decodeScalar(v, into, path)
	}
}

func (d decoder) object(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	if _, ok := v.GetKind().(*structpb.Value_StructValue); !ok {
		return mismatch(path, "an object", v)
	}
	var errs field.ErrorList
	schema := SchemaOf(into.Type())
	for name, item := range v.GetStructValue().GetFields() {
		if f := schema.Field(name); f != nil {
			errs = append(errs, d.value(item, into.FieldByIndex(f.index), path.Child(name))...)
		} else if d.strict && !schema.IsOpen {
			errs = append(errs, field.Forbidden(path.Child(name), schema.Unknown(name)))
		}
	}
	return errs
}

func (d decoder) dictionary(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	if _, ok := v.GetKind().(*structpb.Value_StructValue); !ok {
		return mismatch(path, "a map", v)
	}
	var errs field.ErrorList
	t, entries := into.Type(), v.GetStructValue().GetFields()
	into.Set(reflect.MakeMapWithSize(t, len(entries)))
	for key, item := range entries {
		if IsNull(item) {
			continue
		}
		elem := reflect.New(t.Elem()).Elem()
		errs = append(errs, d.value(item, elem, path.Key(key))...)
		into.SetMapIndex(reflect.ValueOf(key).Convert(t.Key()), elem)
	}
	return errs
}

func (d decoder) list(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	if _, ok := v.GetKind().(*structpb.Value_ListValue); !ok {
		return mismatch(path, "a list", v)
	}
	var errs field.ErrorList
	items := v.GetListValue().GetValues()
	if d.strict && len(items) > MaxListItems {
		return field.ErrorList{field.TooMany(path, len(items), MaxListItems)}
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if d.strict && IsNull(item) {
			errs = append(errs, field.Required(path.Index(i), "the item is empty: fill it in or remove it"))
		}
		errs = append(errs, d.value(item, into.Index(i), path.Index(i))...)
	}
	return errs
}

// MaxListItems bounds any list that Decode reads: an empty item takes two bytes on the wire and hundreds as a struct.
const MaxListItems = 5000

func decodeScalar(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		if into.Kind() == reflect.String {
			into.SetString(kind.StringValue)
			return nil
		}
	case *structpb.Value_BoolValue:
		if into.Kind() == reflect.Bool {
			into.SetBool(kind.BoolValue)
			return nil
		}
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; into.CanInt() {
			if n != math.Trunc(n) || math.Abs(n) > 1<<53 || into.OverflowInt(int64(n)) {
				return invalid(path, fmt.Sprintf("must be a whole number that fits in %d bits", into.Type().Bits()))
			}
			into.SetInt(int64(n))
			return nil
		}
	}
	switch {
	case into.CanInt():
		return mismatch(path, "a whole number", v)
	case into.Kind() == reflect.Bool:
		return mismatch(path, "true or false", v)
	default:
		return mismatch(path, "text", v)
	}
}

// maxQuantityLength keeps absurd quantities from the parser, whose time grows faster than their length.
const maxQuantityLength = 64

// decodeOwnForm reads the types that have a JSON form of their own.
func decodeOwnForm(v *structpb.Value, into reflect.Value, path *field.Path) field.ErrorList {
	data, err := json.Marshal(v.AsInterface())
	target := into.Addr().Interface()
	if _, ok := target.(*resource.Quantity); ok && (len(data) > maxQuantityLength || hasHugeExponent(data)) {
		return invalid(path, "is too large or too precise for a quantity")
	}
	if err == nil {
		err = json.Unmarshal(data, target)
	}
	if err == nil {
		return nil
	}
	switch target.(type) {
	case *resource.Quantity:
		return invalid(path, "must be a quantity, such as 500m, 2 or 1Gi")
	case *intstr.IntOrString:
		return invalid(path, "must be a whole number or text")
	case *[]byte:
		return invalid(path, "must be base64 text")
	default:
		return invalid(path, "must be a valid "+into.Type().Name())
	}
}

// hasHugeExponent spots quantities such as 1e999999999, which take minutes to parse or compare.
func hasHugeExponent(data []byte) bool {
	_, exponent, _ := strings.Cut(strings.ToLower(string(data)), "e")
	return len(strings.Trim(exponent, `+-" `)) > 2
}
