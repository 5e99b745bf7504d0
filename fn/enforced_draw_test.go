package fn_test

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/internal/wire"
	"github.com/function-workload/function-workload/input/v1beta1"
)

// A leaf is a field of the App spec that holds one value. In its path, [] stands for a list's item, and k for a map's key.
type leaf struct {
	path []string
	t    reflect.Type
}

const anyItem = "[]"

// schemaLeaves come from the types, so that a new field is drawn as soon as it exists. mergedLists names the lists that merge by item.
var (
	mergedLists  = map[string]bool{}
	schemaLeaves = leavesOf(reflect.TypeFor[v1beta1.AppSpec](), nil)
)

func leavesOf(t reflect.Type, path []string) (leaves []leaf) {
	below := func(t reflect.Type, name string) []leaf { return leavesOf(t, append(slices.Clip(path), name)) }
	switch t = wire.Deref(t); {
	case wire.SchemaOf(t) != nil:
		for _, f := range wire.SchemaOf(t).Fields {
			mergedLists[f.Name] = mergedLists[f.Name] || f.MergeKey != ""
			leaves = append(leaves, below(f.Type, f.Name)...)
		}
		return leaves
	case t.Kind() == reflect.Map && t.Elem().Name() == "Quantity":
		return below(t.Elem(), "memory")
	case t.Kind() == reflect.Map:
		return below(t.Elem(), "k")
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return append(below(t.Elem(), anyItem), leaf{path, t})
	}
	return []leaf{{path, t}}
}

// stubs have what an object needs beside any one field, by the name of its place. Platform and tenant use the same names, so that they collide.
var stubs = map[string]string{
	"initContainers": "name: init, image: x", "sidecars": "name: side, image: x", "env": "name: E", "volumes": "name: v",
	"volumeMounts": "name: v, mountPath: /v", "extraServices": "name: extra", "processes": "name: p", "jobs": "name: j",
	"cronJobs": "name: c, schedule: '@daily'", "config": "name: files, mountPath: /files, data: {k: a}", "storage": "name: s, mountPath: /s, size: 1Gi",
	"secrets": "name: db, generate: [{key: password}]", "generate": "key: token", "objects": "name: o, manifest: {apiVersion: v1, kind: ConfigMap}",
	"autoscaling": "maxReplicas: 3", "serviceAccount": "create: true", "gateway": "name: edge", "envFrom": "secretRef: {name: a}",
	"livenessProbe": "httpGet: {port: 80}", "readinessProbe": "httpGet: {port: 80}", "startupProbe": "httpGet: {port: 80}",
	"tolerations": "key: k", "hostAliases": "ip: 192.0.2.1", "reloadOn": "kind: ConfigMap, name: a", "seccompProfile": "type: RuntimeDefault",
	"topologySpreadConstraints": "maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule",
}

// A drawer sets fields to values that leave a spec valid.
type drawer struct {
	*rand.Rand

	t        tb
	spec     *structpb.Struct
	validate func(*structpb.Struct) field.ErrorList
	// own tells its values from the other side's.
	own int
}

var quotedWord = regexp.MustCompile(`"([A-Za-z]+)"`)

// draw reports whether it has found a value for the leaf. It learns the values of an enumeration from the error.
func (d *drawer) draw(l leaf) bool {
	candidates := d.candidates(l.t)
	for i := 0; i < len(candidates); i++ {
		v, _ := structpb.NewValue(candidates[i])
		next := d.put(structpb.NewStructValue(d.spec), l.path, "", v).GetStructValue()
		errs := d.validate(next)
		if len(errs) == 0 {
			d.spec = next
			return true
		}
		if errs[0].Type != field.ErrorTypeNotSupported && errs[0].Type != field.ErrorTypeInvalid {
			return false
		}
		if words := quotedWord.FindAllStringSubmatch(errs[0].Detail, -1); i == 0 && len(words) > 0 {
			candidates = candidates[:1]
			for _, j := range d.Perm(len(words)) {
				candidates = append(candidates, words[j][1])
			}
		}
	}
	return false
}

func (d *drawer) candidates(t reflect.Type) []any {
	word := []string{"a", "b"}[d.own]
	switch {
	case t.Kind() == reflect.Bool:
		return []any{d.IntN(2) == 0}
	case t.Name() == "Quantity":
		return []any{[]string{"64Mi", "128Mi"}[d.own]}
	case t.Kind() == reflect.String:
		return []any{word, "/" + word, []string{"192.0.2.1", "192.0.2.2"}[d.own], "192.0.2.0/24", []string{"30s", "20s"}[d.own], "@daily", "a"}
	case t.Kind() == reflect.Slice:
		return []any{[]any{}}
	}
	return []any{2 + d.own, 1, 700 + d.own}
}

// put sets a value in one item of each list on the way.
func (d *drawer) put(at *structpb.Value, path []string, place string, v *structpb.Value) *structpb.Value {
	switch {
	case len(path) == 0:
		return v
	case path[0] == anyItem:
		items, i := slices.Clone(at.GetListValue().GetValues()), 0
		if len(items) == 0 {
			items = append(items, nil)
		} else if place == "checks" && slices.Contains(path, "prometheus") {
			i = len(items) - 1
		}
		items[i] = d.put(items[i], path[1:], place, v)
		return wire.ListOf(items)
	}
	object := at.GetStructValue()
	if object == nil {
		object = parse(d.t, stubs[place])
	}
	return structpb.NewStructValue(wire.With(object, d.put(wire.Get(object, path[0]), path[1:], path[0], v), path[0]))
}

// pick takes one step at a time from a prefix, so that the large parts of the schema do not crowd out the small ones.
func (d *drawer) pick(leaves []leaf, prefix []string) leaf {
	leaves = slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return len(l.path) < len(prefix) || !slices.Equal(l.path[:len(prefix)], prefix) })
	next := func(l leaf) string { return strings.Join(l.path[len(prefix):min(len(l.path), len(prefix)+1)], "") }
	var names []string
	for _, l := range leaves {
		names = append(names, next(l))
	}
	names = slices.Compact(names)
	if name := names[d.IntN(len(names))]; name != "" {
		return d.pick(leaves, append(slices.Clip(prefix), name))
	}
	return leaves[slices.IndexFunc(leaves, func(l leaf) bool { return next(l) == "" })]
}

// contest writes against an enforced leaf: the same field, its neighbours, and the fields of that name that lie nearest the top.
func (d *drawer) contest(enforced leaf) {
	d.draw(enforced)
	for range 3 {
		d.draw(d.pick(schemaLeaves, enforced.path[:max(1, len(enforced.path)-1-d.IntN(2))]))
	}
	tail := enforced.path
	if len(tail) > 1 && tail[1] != anyItem {
		tail = tail[1:]
	}
	namesakes := slices.DeleteFunc(slices.Clone(schemaLeaves), func(l leaf) bool {
		return len(l.path) < len(tail) || !slices.Equal(l.path[len(l.path)-len(tail):], tail)
	})
	slices.SortStableFunc(namesakes, func(a, b leaf) int { return len(a.path) - len(b.path) })
	for _, l := range namesakes[:min(len(namesakes), 12)] {
		if d.IntN(3) > 0 {
			d.draw(l)
		}
	}
}
