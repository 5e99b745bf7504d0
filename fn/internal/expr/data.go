package expr

import (
	"math"
	"reflect"
	"regexp"
	"strconv"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// maxExact is the largest whole number that the protocol's doubles hold exactly.
const maxExact = 1 << 53

// A place is the path of a value below a variable. Only the parts of the request that an expression reaches are converted.
type place struct {
	scope  *Scope
	parent *place
	// name is a variable, a key, or empty for an item of a list.
	name string
	// external is true below the variables that the App's owner does not control.
	external bool
	// hidesBlanks is true where empty text counts as missing: providers blank a status field while they do not know it.
	hidesBlanks bool
}

func (p *place) child(name string) *place {
	return &place{scope: p.scope, parent: p, name: name, external: p.external, hidesBlanks: p.hidesBlanks}
}

// isOff reports whether the place is what a step that is switched off would give.
func (p *place) isOff() bool {
	if p.parent == nil || p.parent.parent != nil {
		return false
	}
	isOff := map[string]func(string) bool{varContext: p.scope.ContextIsOff, varResources: p.scope.ResourceIsOff}[p.parent.name]
	return isOff != nil && isOff(p.name)
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (p *place) String() string {
	switch {
	case p.parent == nil:
		return p.name
	case p.name == "":
		return p.parent.String() + "[*]"
	case identifier.MatchString(p.name):
		return p.parent.String() + "." + p.name
	default:
		return p.parent.String() + "[" + strconv.Quote(p.name) + "]"
	}
}

// read presents a value of the request to CEL.
func (p *place) read(v *structpb.Value) ref.Val {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return types.String(kind.StringValue)
	case *structpb.Value_BoolValue:
		return types.Bool(kind.BoolValue)
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; n == math.Trunc(n) && math.Abs(n) <= maxExact {
			return types.Int(n)
		}
		return types.Double(kind.NumberValue)
	case *structpb.Value_ListValue:
		if p.external {
			p.scope.externalList = p
		} else {
			p.scope.ownList = p
		}
		return types.NewJSONList(p.child(""), kind.ListValue)
	case *structpb.Value_StructValue:
		return &object{place: p, fields: withoutSecretData(kind.StructValue)}
	default:
		return types.NullValue
	}
}

// NativeToValue makes a place the adapter of a list's items.
func (p *place) NativeToValue(v any) ref.Val {
	if item, ok := v.(*structpb.Value); ok {
		return p.read(item)
	}
	return types.DefaultTypeAdapter.NativeToValue(v)
}

// IsSecret also finds a Secret that lies inside another object or in the context.
func IsSecret(s *structpb.Struct) bool {
	return wire.String(s, "kind") == "Secret" && wire.String(s, "apiVersion") == "v1"
}

// SecretParts are the fields of a Secret that nothing may read. Tools keep copies of the whole Secret in its annotations.
var SecretParts = [][]string{{"data"}, {"stringData"}, {"metadata", "annotations"}}

func withoutSecretData(s *structpb.Struct) *structpb.Struct {
	if !IsSecret(s) {
		return s
	}
	for _, part := range SecretParts {
		s = wire.With(s, nil, part...)
	}
	return s
}

// An object is a map of the request. It lacks the fields that are null, and the blanks that its place hides.
type object struct {
	place  *place
	fields *structpb.Struct
}

func (o *object) has(name string) bool {
	v := o.fields.GetFields()[name]
	text, isText := v.GetKind().(*structpb.Value_StringValue)
	return !wire.IsNull(v) && (!o.place.hidesBlanks || !isText || text.StringValue != "")
}

func (o *object) Find(key ref.Val) (ref.Val, bool) {
	text, ok := key.(types.String)
	switch name := string(text); {
	case !ok:
		return nil, false
	case o.has(name):
		return o.place.child(name).read(o.fields.GetFields()[name]), true
	case (name == "data" || name == "stringData") && IsSecret(o.fields):
		return types.NewErr("an expression cannot read a Secret's data: give the pods a secretKeyRef to %s", o.place), false
	default:
		o.place.scope.absent = append(o.place.scope.absent, o.place.child(name))
		return nil, false
	}
}

func (o *object) Get(key ref.Val) ref.Val {
	v, found := o.Find(key)
	if !found {
		return types.ValOrErr(v, "%s%v", noSuchKey, key)
	}
	return v
}

func (o *object) Contains(key ref.Val) ref.Val {
	name, ok := key.(types.String)
	return types.Bool(ok && o.has(string(name)))
}

func (o *object) keys() (keys []string) {
	for _, name := range wire.Keys(o.fields) {
		if o.has(name) {
			keys = append(keys, name)
		}
	}
	return keys
}

func (o *object) Iterator() traits.Iterator {
	return types.NewStringList(types.DefaultTypeAdapter, o.keys()).Iterator()
}

func (o *object) Size() ref.Val { return types.Int(len(o.keys())) }

func (o *object) Type() ref.Type { return types.MapType }

func (o *object) Equal(other ref.Val) ref.Val { return o.plain().Equal(other) }

func (o *object) Value() any { return o.plain().Value() }

func (o *object) ConvertToNative(t reflect.Type) (any, error) { return o.plain().ConvertToNative(t) }

func (o *object) ConvertToType(t ref.Type) ref.Val { return o.plain().ConvertToType(t) }

// plain returns the object as one of CEL's own maps.
func (o *object) plain() traits.Mapper {
	entries := map[ref.Val]ref.Val{}
	for _, name := range o.keys() {
		entries[types.String(name)] = o.Get(types.String(name))
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, entries)
}
