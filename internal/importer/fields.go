package importer

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/internal/manifest"
)

// fields is a part of a manifest. Import moves these about untyped: a typed
// copy would respell quantities and drop a false or a 0 that was written.
type fields = map[string]any

var child = manifest.Child

// children returns the objects of a list.
func children(f fields, name string) []fields {
	list, _ := f[name].([]any)
	objects := make([]fields, 0, len(list))
	for _, item := range list {
		if object, ok := item.(fields); ok {
			objects = append(objects, object)
		}
	}
	return objects
}

func text(f fields, name string) string {
	s, _ := f[name].(string)
	return s
}

// pick returns a copy of the named fields.
func pick(f fields, names ...string) fields {
	picked := fields{}
	for _, name := range names {
		if value, set := f[name]; set {
			picked[name] = runtime.DeepCopyJSONValue(value)
		}
	}
	return picked
}

// omit returns a copy of all but the named fields.
func omit(f fields, names ...string) fields {
	rest := fields{}
	for name, value := range f {
		rest[name] = runtime.DeepCopyJSONValue(value)
	}
	for _, name := range names {
		delete(rest, name)
	}
	return rest
}

// join returns the fields of all parts in one object.
func join(parts ...fields) fields {
	all := fields{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

// put sets a field, or removes it if the value is empty.
func put(f fields, name string, value any) {
	if manifest.IsEmpty(value) {
		delete(f, name)
		return
	}
	f[name] = value
}

func appendTo(f fields, name string, item fields) {
	list, _ := f[name].([]any)
	f[name] = append(list, item)
}

// walk visits every field below an object, in order. It visits the items of a list under the list's name.
func walk(f fields, visit func(name string, value any)) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		items, isList := f[name].([]any)
		if !isList {
			items = []any{f[name]}
		}
		for _, item := range items {
			visit(name, item)
			if object, ok := item.(fields); ok {
				walk(object, visit)
			}
		}
	}
}

// tidy drops the nulls that templates leave behind, and gives whole numbers one type.
func tidy(value any) any {
	switch v := value.(type) {
	case fields:
		for name, item := range v {
			if item == nil {
				delete(v, name)
				continue
			}
			v[name] = tidy(item)
		}
	case []any:
		for i, item := range v {
			v[i] = tidy(item)
		}
	case float64:
		if v == float64(int64(v)) {
			return int64(v)
		}
	}
	return value
}
