package wire

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A Field is a struct field as JSON sees it.
type Field struct {
	Name string
	Type reflect.Type
	// MergeKey is the field that identifies the items of a list, if Kubernetes merges it by item.
	MergeKey string

	index    []int
	required bool
}

// A Schema lists a struct's fields, with those of inlined structs.
type Schema struct {
	Fields []Field
	// IsOpen is true if the type lists only some of the fields that may be written.
	IsOpen bool
	byName map[string]*Field
}

// Field returns the field with the given JSON name, or nil.
func (s *Schema) Field(name string) *Field { return s.byName[name] }

var schemas sync.Map // reflect.Type → *Schema

// SchemaOf describes a struct type. It returns nil for any other type, and for
// structs that have their own JSON form, such as quantities.
func SchemaOf(t reflect.Type) *Schema {
	if t.Kind() != reflect.Struct {
		return nil
	}
	if cached, ok := schemas.Load(t); ok {
		s, _ := cached.(*Schema)
		return s
	}
	var s *Schema
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		s = &Schema{Fields: fieldsOf(t, nil), IsOpen: reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ HasOtherFields() }]()), byName: map[string]*Field{}}
		for i := range s.Fields {
			s.byName[s.Fields[i].Name] = &s.Fields[i]
		}
	}
	schemas.Store(t, s)
	return s
}

// Deref returns the type that t points to, or t itself.
func Deref(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func fieldsOf(t reflect.Type, parent []int) []Field {
	var fields []Field
	for i := range t.NumField() {
		f := t.Field(i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		index := append(slices.Clone(parent), i)
		switch {
		case name == "" && f.Anonymous:
			fields = append(fields, fieldsOf(f.Type, index)...)
		case name != "" && name != "-":
			fields = append(fields, Field{
				Name: name, Type: f.Type, MergeKey: f.Tag.Get("patchMergeKey"),
				index: index, required: options == "",
			})
		}
	}
	return fields
}
