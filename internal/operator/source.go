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
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// fields is a part of a manifest. An operator's resources have no Go type here.
type fields = map[string]any

const (
	nameSource      = "metadata.name"
	namespaceSource = "metadata.namespace"
)

// A source is a field of the operator's resources that a binding can read.
type source struct {
	// path is the field as a binding's from spells it, and cel as an expression does.
	path, cel string
	// loose is cel with every step optional that may be missing.
	loose string
	// has is the expression that tells whether the field is set. It is empty for a field that always is.
	has string
	// optional fields may be missing from a parent that is set.
	optional bool
	// computed sources can be read only by an expression.
	computed bool
	// view is the list that this source shows in another form: joined, flattened, or only its first item.
	view *source
	// inner is the key of the lists inside a list's items, if this source has those flattened. lacking tests for an item without one.
	inner, lacking string
	// filled is the test for a value, if some example leaves the field empty. The operator then takes that as not set.
	filled string
	schema *extv1.JSONSchemaProps
	words  []string // Those of the path, once they are needed.
}

func specSource(schema *extv1.JSONSchemaProps) *source {
	return &source{path: "spec", cel: "composite.spec", schema: schema}
}

func ownName() *source { return &source{path: nameSource, cel: "composite." + nameSource} }

func (s *source) inSpec() bool { return !strings.HasPrefix(s.path, "metadata.") }

func (s *source) isStruct() bool { return s.schema != nil && len(s.schema.Properties) > 0 }

func (s *source) isMap() bool {
	return s.schema != nil && s.schema.AdditionalProperties != nil && s.schema.AdditionalProperties.Schema != nil
}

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

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	secretName = regexp.MustCompile(`(?i)(password|passwd|passphrase|token|(api|access|secret|private|license)_?key)\]?$`)
)

// isSecret reports whether the field's values must stay out of the printed files.
func (s *source) isSecret() bool { return secretName.MatchString(s.path) }

func (s *source) child(key string) *source {
	c := &source{path: childPath(s.path, key), computed: s.computed, view: s.view, has: s.has, optional: true}
	if s.schema != nil {
		if property, declared := s.schema.Properties[key]; declared {
			c.schema, c.optional = &property, property.Default == nil && !slices.Contains(s.schema.Required, key)
		}
	}
	parent := cmp.Or(s.loose, s.cel)
	step, looseStep, test := "."+key, ".?"+key, "has("+parent+"."+key+")"
	if !identifier.MatchString(key) || slices.Contains([]string{"in", "true", "false", "null"}, key) {
		step, looseStep = "["+quote(key)+"]", "[?"+quote(key)+"]"
		test = parent + looseStep + ".hasValue()"
	}
	if c.cel, c.loose = s.cel+step, parent+step; c.optional {
		c.loose, c.has = parent+looseStep, test
	}
	return c
}

// first is the source of a list's first item.
func (s *source) first() *source {
	loose := cmp.Or(s.loose, s.cel) + "[?0]"
	c := &source{path: s.path + "[0]", cel: s.cel + "[0]", loose: loose, has: loose + ".hasValue()", computed: s.computed, view: s}
	if s.schema != nil && s.schema.Items != nil {
		c.schema = s.schema.Items.Schema
	}
	return c
}

func childPath(path, key string) string {
	if strings.ContainsAny(key, "./") {
		return path + "[" + key + "]"
	}
	return strings.TrimPrefix(path+"."+key, ".")
}

// overlap reports whether two paths are the same, or one leads into the other.
func overlap(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || strings.HasPrefix(b, a+".") || strings.HasPrefix(b, a+"[")
}

// sources holds every source that some example sets, by path.
type sources map[string]*source

func (all sources) sorted() []*source {
	return slices.SortedFunc(maps.Values(all), func(a, b *source) int { return cmp.Compare(a.path, b.path) })
}

// readSources gives each example its values, and returns their sources.
func readSources(examples []*example, spec *extv1.JSONSchemaProps) sources {
	all := sources{}
	for _, e := range examples {
		e.values = all.read(e.resource, spec)
	}
	all.addJoined(examples)
	all.addFlattened(examples)
	for _, e := range examples {
		all.dropEmpty(e.values)
	}
	return all
}

// toolKeys start the labels and annotations that tools put on a resource. Passing those on would restart the pods.
var toolKeys = []string{"crossplane.io/", v1beta1.Group + "/", "kubectl.kubernetes.io/"}

// read returns the values of a resource's fields by path, and records their sources.
func (all sources) read(resource *unstructured.Unstructured, spec *extv1.JSONSchemaProps) fields {
	values := fields{"spec": resource.Object["spec"]}
	for key, value := range child(resource.Object, "spec") {
		all.add(specSource(spec).child(key), value, values)
	}
	metadata := child(resource.Object, "metadata")
	for _, key := range []string{"name", "namespace", "uid"} {
		all.add(&source{path: "metadata." + key, cel: "composite.metadata." + key}, metadata[key], values)
	}
	for _, key := range []string{"labels", "annotations"} {
		parent := (&source{path: "metadata", cel: "composite.metadata"}).child(key)
		own := fields{}
		for name, value := range child(metadata, key) {
			if !slices.ContainsFunc(toolKeys, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
				own[name] = value
			}
			if own[name] != nil && !isMadeUp(name) {
				all.add(parent.child(name), value, values)
			}
		}
		if len(own) > 0 {
			cel := parent.loose + ".orValue({}).transformMap(k, v, !" + celValue(toolKeys) + ".exists(p, k.startsWith(p)), v)"
			all[parent.path], values[parent.path] = &source{path: parent.path, cel: cel, has: "size(" + cel + ") > 0", computed: true}, own
		}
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
				computed: true, view: s, has: s.has, words: words(s.path),
			}
			for e, items := range lists {
				all.add(joined, strings.Join(items, separator), e.values)
			}
		}
	}
}

// addFlattened makes a source of the words that a list's items have under one key, such as the hosts of each certificate.
// An item without any adds nothing, or in a second source one empty word.
func (all sources) addFlattened(examples []*example) {
	for _, s := range filter(all.sorted(), func(s *source) bool { return s.view == nil }) {
		keys := sets.New[string]()
		for _, e := range examples {
			for _, item := range listOf(e.values[s.path]) {
				object, _ := item.(fields)
				for key := range object {
					if _, isWords, _ := unstructured.NestedStringSlice(object, key); isWords && identifier.MatchString(key) && object["image"] == nil {
						keys.Insert(key)
					}
				}
			}
		}
		for key := range keys {
			for _, blank := range [][]any{{}, {""}} {
				isEmpty := "size(each.?" + key + ".orValue([])) == 0"
				flat := &source{
					path: s.path + "[all " + key + " or " + celValue(blank) + "]", computed: true, view: s, has: s.has, words: words(s.path + "." + key),
					cel:   s.cel + ".map(each, " + isEmpty + " ? " + celValue(blank) + " : each." + key + ").flatten()",
					inner: key, lacking: s.cel + ".exists(each, " + isEmpty + ")",
				}
				for _, e := range examples {
					if words := flatten(listOf(e.values[s.path]), key, blank); len(words) > 0 {
						all.add(flat, words, e.values)
					}
				}
			}
		}
	}
}

func flatten(items []any, key string, blank []any) (all []any) {
	for _, item := range items {
		object, _ := item.(fields)
		if own := listOf(object[key]); len(own) > 0 {
			all = append(all, own...)
		} else {
			all = append(all, blank...)
		}
	}
	return all
}

// dropEmpty makes empty text and an empty list count as not set, as they do for the operator.
func (all sources) dropEmpty(values fields) {
	for path, value := range values {
		items, isList := value.([]any)
		isEmptyList := isList && len(items) == 0
		if value != "" && !isEmptyList {
			continue
		}
		delete(values, path)
		if s := all[path]; s.filled == "" {
			s.filled = s.cel + " != " + celValue(value)
			s.has = and(s.has, s.filled)
		}
	}
}

func (all sources) add(s *source, value any, values fields) {
	if value == nil {
		return
	}
	if all[s.path] == nil {
		all[s.path] = s
	}
	s, values[s.path] = all[s.path], value
	object, _ := value.(fields)
	for key, item := range object {
		if !isMadeUp(key) {
			all.add(s.child(key), item, values)
		}
	}
	if items := listOf(value); len(items) > 0 && s.view == nil {
		all.add(s.first(), items[0], values)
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

func isSingle(value any) bool {
	_, single := textOf(value)
	return single
}

func text(value any) string {
	s, _ := textOf(value)
	return s
}

// spelled gives equal values the same text.
func spelled(value any) string {
	if s, single := textOf(value); single {
		return s
	}
	return celValue(value)
}
