package operator

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

// fields is a part of a manifest. An operator's resources have no Go type here.
type fields = map[string]any

const (
	nameSource      = "metadata.name"
	namespaceSource = "metadata.namespace"
	labelsSource    = "metadata.labels"
)

// A source is a field of the operator's resources that a binding can read.
type source struct {
	// path is the field as a binding's from spells it, and cel as an expression does.
	path, cel string
	// computed sources can be read only by an expression.
	computed bool
	// has is the expression that tells whether the field is set. It is empty for a field that always is.
	has string
	// blankIsUnset holds for text that some example leaves empty, as an operator does that writes its resources back.
	blankIsUnset bool
	schema       *extv1.JSONSchemaProps
	words        []string // Those of the path, once they are needed.
}

func (s *source) inSpec() bool { return !strings.HasPrefix(s.path, "metadata.") }

// enum returns the values that the schema allows, as text.
func (s *source) enum() (keys []string) {
	if s.schema == nil {
		return nil
	}
	for _, value := range s.schema.Enum {
		keys = append(keys, strings.Trim(string(value.Raw), `"`))
	}
	return keys
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (s *source) child(key string) *source {
	c := &source{path: childPath(s.path, key), cel: s.cel + "." + key, computed: s.computed}
	test := "has(" + c.cel + ")"
	if !identifier.MatchString(key) || slices.Contains([]string{"in", "true", "false", "null"}, key) {
		c.cel, test = s.cel+"["+quote(key)+"]", quote(key)+" in "+s.cel
	}
	if s.schema != nil {
		if property, declared := s.schema.Properties[key]; declared {
			c.schema = &property
			if property.Default != nil || slices.Contains(s.schema.Required, key) {
				test = ""
			}
		}
	}
	c.has = and(s.has, test)
	return c
}

func childPath(path, key string) string {
	if strings.ContainsAny(key, "./") {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

// sources holds every source that some example sets, by path.
type sources map[string]*source

func (all sources) sorted() []*source {
	return slices.SortedFunc(maps.Values(all), func(a, b *source) int { return cmp.Compare(a.path, b.path) })
}

// read returns the values of a resource's fields by path, and records their sources.
func (all sources) read(resource *unstructured.Unstructured, spec *extv1.JSONSchemaProps) fields {
	values := fields{}
	root := &source{path: "spec", cel: "composite.spec", schema: spec}
	for key, value := range child(resource.Object, "spec") {
		all.add(root.child(key), value, values)
	}
	metadata := child(resource.Object, "metadata")
	for _, key := range []string{"name", "namespace", "uid"} {
		all.add(&source{path: "metadata." + key, cel: "composite.metadata." + key}, metadata[key], values)
	}
	for _, key := range []string{"labels", "annotations"} {
		parent := (&source{path: "metadata", cel: "composite.metadata"}).child(key)
		for name, value := range child(metadata, key) {
			all.add(parent.child(name), value, values)
		}
	}
	if labels := child(metadata, "labels"); len(labels) > 0 {
		// Crossplane labels the resource, and passing that label on would restart the pods.
		const own = `composite.metadata.labels.transformMap(k, v, !k.startsWith("crossplane.io/"), v)`
		all[labelsSource], values[labelsSource] = &source{path: labelsSource, cel: own, computed: true}, labels
	}
	return values
}

// addJoined makes a source of each list of words, as one text. It takes a list of two to show the separator.
func (all sources) addJoined(examples []*example) {
	for _, s := range all.sorted() {
		lists := map[*example][]string{}
		for _, e := range examples {
			if items, isText, _ := unstructured.NestedStringSlice(e.values, s.path); isText {
				lists[e] = items
			}
		}
		if !slices.ContainsFunc(examples, func(e *example) bool { return len(lists[e]) > 1 }) {
			continue
		}
		for _, separator := range []string{",", " ", ";"} {
			joined := &source{
				path: s.path + "[joined by " + quote(separator) + "]", cel: s.cel + ".join(" + quote(separator) + ")",
				computed: true, has: s.has, words: words(s.path),
			}
			for e, items := range lists {
				all.add(joined, strings.Join(items, separator), e.values)
			}
		}
	}
}

// dropBlanks makes empty text count as not set, as it does for the operator.
func (all sources) dropBlanks(values fields) {
	for path, value := range values {
		if s := all[path]; value == "" {
			if delete(values, path); !s.blankIsUnset {
				s.has, s.blankIsUnset = and(s.has, s.cel+` != ""`), true
			}
		}
	}
}

func (all sources) add(s *source, value any, values fields) {
	if value == nil {
		return
	}
	all[s.path], values[s.path] = s, value
	object, _ := value.(fields)
	for key, item := range object {
		all.add(s.child(key), item, values)
	}
}

var child = manifest.Child

func listOf(value any) []any {
	list, _ := value.([]any)
	return list
}

// textOf spells a single value as a binding does. It reports false for nothing, a list or an object.
func textOf(value any) (string, bool) {
	switch v := value.(type) {
	case string:
		return v, true
	case int64:
		return strconv.FormatInt(v, 10), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

func text(value any) string {
	s, _ := textOf(value)
	return s
}
