package resolve

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/function-workload/function-workload/fn/internal/wire"
)

// lookup follows a path, and returns nil if it leads nowhere.
func lookup(v *structpb.Value, path []string) *structpb.Value {
	for _, segment := range path {
		items := v.GetListValue().GetValues()
		if items == nil {
			v = wire.Get(v.GetStructValue(), segment)
			continue
		}
		i := pick(segment, "name").find(items)
		if i < 0 {
			return nil
		}
		v = items[i]
	}
	return v
}

// An itemPicker picks a list item: by position, or by the value of one field.
type itemPicker struct {
	index        int
	field, value string
}

// pick reads a path segment that follows a list: 0, name=web, or just web for the list's usual key.
func pick(segment, usualKey string) itemPicker {
	if index, err := strconv.Atoi(segment); err == nil && index >= 0 {
		return itemPicker{index: index}
	}
	if name, value, ok := strings.Cut(segment, "="); ok && name != "" {
		return itemPicker{field: name, value: strings.Trim(value, `"'`)}
	}
	return itemPicker{field: usualKey, value: segment}
}

// find returns the position of the item, or -1.
func (p itemPicker) find(items []*structpb.Value) int {
	if p.field == "" {
		if p.index < len(items) {
			return p.index
		}
		return -1
	}
	for i, item := range items {
		if text, ok := scalarText(wire.Get(item.GetStructValue(), p.field)); ok && text == p.value {
			return i
		}
	}
	return -1
}

func scalarText(v *structpb.Value) (string, bool) {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return kind.StringValue, true
	case *structpb.Value_NumberValue:
		return strconv.FormatFloat(kind.NumberValue, 'f', -1, 64), true
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(kind.BoolValue), true
	}
	return "", false
}
