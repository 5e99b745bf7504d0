package wire

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
)

// composedManagerPrefix starts the field manager name that Crossplane applies composed objects with.
const composedManagerPrefix = "apiextensions.crossplane.io/composed"

// A Manager is one entry of an object's managedFields.
type Manager struct {
	Name        string
	Subresource string
	Entry       *structpb.Struct
	// Fields is the entry's fieldsV1 tree.
	Fields *structpb.Struct
}

// IsCrossplane reports whether the entry records what the pipeline sent.
func (m Manager) IsCrossplane() bool { return strings.HasPrefix(m.Name, composedManagerPrefix) }

// Managers lists the entries of an object's managedFields. An object that no API server has seen has none.
func Managers(obj *structpb.Struct) []Manager {
	entries := List(obj, "metadata", "managedFields")
	managers := make([]Manager, len(entries))
	for i, entry := range entries {
		s := entry.GetStructValue()
		managers[i] = Manager{Name: String(s, "manager"), Subresource: String(s, "subresource"), Entry: s, Fields: Object(s, "fieldsV1")}
	}
	return managers
}

// LastWrite is when anyone last changed the object. If subresources are named,
// only writes through them count, and "" stands for the object itself.
func LastWrite(obj *structpb.Struct, subresources ...string) (last time.Time) {
	for _, entry := range List(obj, "metadata", "managedFields") {
		entry := entry.GetStructValue()
		if len(subresources) > 0 && !slices.Contains(subresources, String(entry, "subresource")) {
			continue
		}
		if t := Time(entry, "time"); t.After(last) {
			last = t
		}
	}
	return last
}

// Crossplane returns the manager that records what the pipeline sent, if the object has one.
func Crossplane(obj *structpb.Struct) (Manager, bool) {
	for _, m := range Managers(obj) {
		if m.IsCrossplane() {
			return m, true
		}
	}
	return Manager{}, false
}

// Owns reports whether the manager owns the field at a path of names, or anything below it.
func (m Manager) Owns(path ...string) bool {
	fields := m.Fields
	for _, name := range path {
		v, ok := fields.GetFields()["f:"+name]
		if !ok {
			return false
		}
		fields = v.GetStructValue()
	}
	return true
}

// Extract returns the part of obj that the manager owns.
func (m Manager) Extract(obj *structpb.Struct) *structpb.Struct {
	return extractObject(obj, m.Fields)
}

func extractObject(obj, owned *structpb.Struct) *structpb.Struct {
	out := Copy(nil)
	for key, below := range owned.GetFields() {
		if name, ok := strings.CutPrefix(key, "f:"); ok && Has(obj, name) {
			out.Fields[name] = extract(Get(obj, name), below.GetStructValue())
		}
	}
	return out
}

func extract(v *structpb.Value, owned *structpb.Struct) *structpb.Value {
	switch {
	case len(owned.GetFields()) == 0:
		return v
	case v.GetListValue() != nil:
		return ListOf(extractItems(v.GetListValue().GetValues(), owned))
	case v.GetStructValue() != nil:
		return structpb.NewStructValue(extractObject(v.GetStructValue(), owned))
	default:
		return v
	}
}

// extractItems picks list items by their keys, which read k:{"name":"app"} or, in a set, v:"text".
func extractItems(items []*structpb.Value, owned *structpb.Struct) []*structpb.Value {
	var keyFields []string
	for key := range owned.GetFields() {
		var fields map[string]json.RawMessage
		if text, ok := strings.CutPrefix(key, "k:"); ok && json.Unmarshal([]byte(text), &fields) == nil && len(fields) > len(keyFields) {
			keyFields = keyFields[:0]
			for name := range fields {
				keyFields = append(keyFields, name)
			}
		}
	}
	var out []*structpb.Value
	for _, item := range items {
		if below, ok := owned.GetFields()[itemKey(item, keyFields)]; ok {
			out = append(out, extract(item, below.GetStructValue()))
		}
	}
	return out
}

func itemKey(item *structpb.Value, keyFields []string) string {
	if item.GetStructValue() == nil {
		text, _ := json.Marshal(item.AsInterface())
		return "v:" + string(text)
	}
	key := Copy(nil)
	for _, name := range keyFields {
		if v := Get(item.GetStructValue(), name); v != nil {
			key.Fields[name] = v
		}
	}
	return "k:" + string(JSON(key))
}
