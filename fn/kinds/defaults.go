package kinds

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// A Default is a value that the API server fills in. Its path goes through lists as if each were one item; "a|b" is either field.
// The value may be derived from the object that holds the field.
type Default struct {
	path  string
	value any
}

type (
	fields  = map[string]any
	derived = func(parent fields) any
	// A spelledOut default is never dropped: it says something to a reader, or is filled in only in some cases.
	spelledOut struct{ value any }
)

// DropDefaults removes each field of an object that holds its default.
func (k *Kind) DropDefaults(object map[string]any) {
	if k.RunsPods() {
		for _, d := range podDefaults {
			d.drop(object, strings.Join(k.InTemplate("spec", d.path), "."))
		}
	}
	for _, d := range k.Defaults {
		d.drop(object, d.path)
	}
}

// IsDefault reports whether a field holds its default, and whether it has one.
// The path has the names of fields, and nothing for the items of lists. parent holds the field.
func (k *Kind) IsDefault(path []string, parent *structpb.Struct) (is, hasDefault bool) {
	defaults := k.Defaults
	if pod := k.InTemplate("spec"); k.RunsPods() && len(path) > len(pod) && slices.Equal(path[:len(pod)], pod) {
		defaults, path = podDefaults, path[len(pod):]
	}
	isOneOf := func(names, name string) bool { return slices.Contains(strings.Split(names, "|"), name) }
	for _, d := range defaults {
		if strings.Count(d.path, ".")+1 == len(path) && slices.EqualFunc(strings.Split(d.path, "."), path, isOneOf) {
			is, hasDefault = is || d.isIn(parent.AsMap(), path[len(path)-1]), true
		}
	}
	return is, hasDefault
}

func (d Default) drop(value any, path string) {
	if _, stays := d.value.(spelledOut); stays {
		return
	}
	switch parent := value.(type) {
	case []any:
		for _, item := range parent {
			d.drop(item, path)
		}
	case fields:
		names, rest, deeper := strings.Cut(path, ".")
		for name := range strings.SplitSeq(names, "|") {
			if deeper {
				d.drop(parent[name], rest)
			} else if d.isIn(parent, name) {
				delete(parent, name)
			}
		}
	}
}

// isIn compares as JSON, in which numbers have one type.
func (d Default) isIn(parent fields, name string) bool {
	value, set := parent[name]
	if !set {
		return false
	}
	want := d.value
	switch v := want.(type) {
	case derived:
		want = v(parent)
	case spelledOut:
		want = v.value
	}
	a, errA := json.Marshal(value)
	b, errB := json.Marshal(want)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
