package resolve

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/expr"
	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/fn/paths"
	"github.com/function-workload/function-workload/input/v1beta1"
)

type binding struct {
	v1beta1.Binding
	at   *field.Path
	from []string
	to   []hop
	// leaf is the Go type of the field that the binding sets.
	leaf reflect.Type

	when, expression *expr.Program
	// table is the binding's map.
	table *structpb.Struct
}

// A hop is one segment of a path into the App spec.
type hop struct {
	// name is a field of an object, or a key of a map. If it is empty, item picks from a list.
	name string
	item itemPicker
	// in is the type that the hop starts from, and key the type of the field that item compares.
	in, key  reflect.Type
	mergeKey string
}

func parseBinding(b v1beta1.Binding, table *structpb.Value, at *field.Path) (parsed binding, errs field.ErrorList) {
	const syntax = "must be a field path, such as spec.replicas, env[name=URL].value or metadata.labels[example.com/team]"
	parsed = binding{Binding: b, at: at, table: table.GetStructValue()}
	var ok bool
	switch parsed.from, ok = paths.Parse(b.From); {
	case b.From == "" && b.Expression == "":
		errs = append(errs, field.Required(at.Child("from"), "give a field path, or an expression"))
	case b.From != "" && !ok:
		errs = append(errs, field.Invalid(at.Child("from"), b.From, syntax))
	}
	to, ok := paths.Parse(b.To)
	if !ok {
		return parsed, append(errs, field.Invalid(at.Child("to"), b.To, syntax))
	}
	if problem := parsed.plan(to); problem != "" {
		return parsed, append(errs, field.Invalid(at.Child("to"), b.To, problem))
	}
	return parsed, append(errs, parsed.checkTable()...)
}

// checkTable tries every entry of the map against the target's type, so that a typo shows before an App picks that entry.
func (b *binding) checkTable() field.ErrorList {
	if b.Map == nil {
		return nil
	}
	at := b.at.Child("map")
	if len(b.table.GetFields()) == 0 {
		return field.ErrorList{field.Required(at, "give an entry for each allowed value, such as {small: 1, large: 4}")}
	}
	if b.Format != "" || b.leaf == freeForm {
		return nil
	}
	entries := wire.Copy(b.table)
	for key, v := range entries.GetFields() {
		entries.Fields[key] = coerce(v, b.leaf)
	}
	return wire.Decode(entries, reflect.New(reflect.MapOf(reflect.TypeFor[string](), b.leaf)).Interface(), at)
}

// plan follows the target path through the App spec's types.
func (b *binding) plan(path []string) (problem string) {
	t, mergeKey := specType, ""
	for _, segment := range path {
		h := hop{name: segment, in: t}
		switch schema := wire.SchemaOf(t); {
		case t == manifestType && slices.Contains([]string{"data", "stringData", "binaryData"}, segment):
			t = reflect.TypeFor[map[string]string]()
		case t == manifestType && schema.Field(segment) == nil:
			t = freeForm
		case t == freeForm:
			if _, err := strconv.Atoi(segment); err == nil || strings.Contains(segment, "=") {
				h.name, h.item, h.key = "", pick(segment, "name"), freeForm
			}
		case schema != nil:
			f := schema.Field(segment)
			if f == nil {
				return segment + ": " + schema.Unknown(segment)
			}
			t, mergeKey, h.mergeKey = f.Type, f.MergeKey, f.MergeKey
		case t.Kind() == reflect.Map:
			t = t.Elem()
		case t.Kind() == reflect.Slice:
			t = t.Elem()
			h.name, h.item = "", pick(segment, "name")
			if h.item.field != "" {
				item := wire.SchemaOf(t)
				if item == nil || item.Field(h.item.field) == nil {
					return fmt.Sprintf("the list's items have no field %q: pick one by number or by %s", h.item.field, cmp.Or(mergeKey, "another field"))
				}
				h.key = wire.Deref(item.Field(h.item.field).Type)
			}
		default:
			return segment + ": the field before it holds a single value"
		}
		t = wire.Deref(t)
		b.to = append(b.to, h)
	}
	b.leaf = t
	return ""
}

// coerce converts between text and numbers, so that a port can become a variable and the reverse.
func coerce(v *structpb.Value, to reflect.Type) *structpb.Value {
	text, ok := scalarText(v)
	if !ok {
		return v
	}
	switch kind := to.Kind(); {
	case kind == reflect.String:
		return structpb.NewStringValue(text)
	case kind == reflect.Bool && (text == "true" || text == "false"):
		return structpb.NewBoolValue(text == "true")
	case kind == reflect.Int32, kind == reflect.Int64, to == reflect.TypeFor[intstr.IntOrString]():
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return structpb.NewNumberValue(float64(n))
		}
	}
	return v
}

// write returns base with the value merged in at the end of the hops. It reports false if a position lies past a list's end.
func (b *binding) write(base *structpb.Value, hops []hop, v *structpb.Value) (*structpb.Value, bool) {
	h, last := hops[0], len(hops) == 1
	below := func(old *structpb.Value) (*structpb.Value, bool) {
		if last {
			return merge(old, v, b.leaf, h.mergeKey), true
		}
		return b.write(old, hops[1:], v)
	}
	if h.name != "" {
		next, ok := below(wire.Get(base.GetStructValue(), h.name))
		out := wire.With(base.GetStructValue(), next, h.name)
		dropRivals(out, h.name, h.in)
		return structpb.NewStructValue(out), ok
	}
	items := slices.Clone(base.GetListValue().GetValues())
	i := h.item.find(items)
	if i < 0 {
		if h.item.index > len(items) {
			return base, false
		}
		i, items = len(items), append(items, nil)
	}
	next, ok := below(items[i])
	if s := next.GetStructValue(); h.item.field != "" && s != nil && !wire.Has(s, h.item.field) {
		next = structpb.NewStructValue(wire.With(s, coerce(structpb.NewStringValue(h.item.value), h.key), h.item.field))
	}
	items[i] = next
	return wire.ListOf(items), ok
}
