package operator

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A binder turns terms into defaults and bindings, with an expression only where nothing plainer will do.
type binder struct{ bindings []v1beta1.Binding }

// bind adds the bindings for a term under these conditions, and returns the part of it that is fixed.
func (b *binder) bind(t term, to string, when []*condition) (fixed any) {
	switch t := t.(type) {
	case literal:
		return t.value
	case mystery:
		return t.usual
	case formula:
		b.add(t.binding(inManifest(to)), to, when, reads(t))
	case lookup:
		entries, _ := json.Marshal(t.entries) // They came from JSON.
		b.add(v1beta1.Binding{From: t.from.path, Map: &runtime.RawExtension{Raw: entries}}, to, when, reads(t))
	case lines:
		b.add(v1beta1.Binding{Expression: t.cel()}, to, when, nil)
	case run:
		if t.each == nil {
			return b.bind(copyOf(t.from), to, when)
		}
		expression, _ := celOf(t)
		b.add(v1beta1.Binding{Expression: expression}, to, when, []*source{t.from})
	case choice:
		// A binding would merge with an object or a list, not replace it. A map would refuse the options that it lacks.
		_, guard := celOf(t.then)
		replaces := len(within[object](t.otherwise))+len(within[list](t.otherwise))+len(within[lookup](t.otherwise)) == 0 &&
			and(t.when.cel, guard) == t.when.cel
		if replaces {
			fixed = b.bind(t.otherwise, to, when)
		} else {
			b.bindAll(t.otherwise, to, append(slices.Clip(when), t.when.not()))
		}
		b.bindAll(t.then, to, append(slices.Clip(when), t.when))
	case object:
		return b.object(t, to, when)
	case list:
		return b.list(t, to, when)
	}
	return fixed
}

// bindAll binds the fixed part too, for a term that cannot be in the defaults.
func (b *binder) bindAll(t term, to string, when []*condition) {
	var rest binder
	fixed := rest.bind(t, to, when)
	// A binding to env[name=X].value makes the item, if it applies.
	item, _ := fixed.(fields)
	onlyNamed := len(item) == 1 && strings.HasSuffix(to, "[name="+text(item["name"])+"]")
	if implied := onlyNamed && len(rest.bindings) > 0 && alwaysGives(t, when); fixed != nil && !implied {
		b.add(v1beta1.Binding{Expression: celValue(fixed)}, to, when, nil)
	}
	b.bindings = append(b.bindings, rest.bindings...)
}

func alwaysGives(t term, when []*condition) bool {
	return len(within[choice](t)) == 0 && !slices.ContainsFunc(reads(t), func(s *source) bool {
		return s.has != "" && !slices.ContainsFunc(when, func(c *condition) bool { return c.cel == s.has })
	})
}

// add leaves out the tests for fields that the binding reads, since it is skipped without them.
func (b *binder) add(binding v1beta1.Binding, to string, when []*condition, read []*source) {
	var tests []string
	for _, c := range when {
		if !c.isPresence() || !slices.ContainsFunc(read, func(s *source) bool { return s == c.on || strings.HasPrefix(s.path, c.on.path+".") }) {
			tests = append(tests, c.cel)
		}
	}
	for _, s := range read {
		// The function refuses a resource that sets only some of an expression's fields.
		if len(read) > 1 && binding.Expression != "" {
			tests = append(tests, s.has)
		}
		tests = append(tests, s.filled)
	}
	binding.To, binding.When = to, and(tests...)
	b.bindings = append(b.bindings, binding)
}

// inManifest reports whether a place is in an object of any kind. A binding knows no types there: it converts no value, and merges no list.
func inManifest(to string) bool { return strings.Contains(to, "].manifest") }

func (t formula) binding(untyped bool) v1beta1.Binding {
	read := reads(t)
	converts := len(t.pieces) == 1 && reflect.TypeOf(t.like) != reflect.TypeOf(t.pieces[0].like)
	if untyped && converts || slices.ContainsFunc(read, func(s *source) bool { return s != read[0] || s.computed }) {
		expression, _ := t.cel()
		return v1beta1.Binding{Expression: expression}
	}
	binding := v1beta1.Binding{From: read[0].path}
	if len(t.pieces) > 1 {
		for _, p := range t.pieces {
			if binding.Format += strings.ReplaceAll(p.fixed, "%", "%%"); p.from != nil {
				binding.Format += "%s"
			}
		}
	}
	return binding
}

func (b *binder) object(t object, to string, when []*condition) any {
	fixed := fields{}
	for _, key := range slices.SortedFunc(maps.Keys(t.keys), byKeyOrder) {
		if strings.Contains(key, "%s") {
			b.add(v1beta1.Binding{Expression: object{keys: map[string]term{key: t.keys[key]}}.cel()}, to, when, nil)
		} else if value := b.bind(t.keys[key], childPath(to, key), when); value != nil {
			fixed[key] = value
		}
	}
	if t.more != nil {
		b.bind(copyOf(t.more), to, when)
	}
	if isBound := len(t.keys) > 0 || t.more != nil; len(fixed) == 0 && isBound && !t.mayBeEmpty {
		return nil
	}
	return fixed
}

// mergingList matches the lists to which a binding adds items. It replaces any other.
var mergingList = regexp.MustCompile(`(^|\.)(env|ports|volumes|volumeMounts|sidecars|initContainers|extraServices|objects|secrets)$`)

// list keeps items in the defaults up to the first that may be missing. Bindings add the rest, in order.
func (b *binder) list(t list, to string, when []*condition) any {
	if len(t.items) == 0 {
		return nil
	}
	if only, isChoice := t.items[0].(choice); len(t.items) == 1 && isChoice && only.otherwise == nil && only.then != nil {
		b.bindAll(list{[]term{only.then}}, to, append(slices.Clip(when), only.when))
		return nil
	}
	places, steady := t.places(to)
	if isFixed := len(reads(t))+len(within[choice](t)) == 0; places == nil || inManifest(to) && !isFixed {
		expression := t.cel()
		if every(t.items, func(item term) bool { return presence(item) != nil }) { // An empty list would bring the objects around it along.
			expression = "[" + expression + "].map(all, size(all) > 0 ? dyn(all) : null)[0]"
		}
		b.add(v1beta1.Binding{Expression: expression}, to, when, nil)
		return nil
	}
	var fixed []any
	for i, item := range t.items {
		if i >= steady || i > len(fixed) {
			b.bindAll(item, places[i], when)
		} else if value := b.bind(item, places[i], when); value != nil {
			fixed = append(fixed, value)
		}
	}
	if len(fixed) == 0 {
		return nil
	}
	return fixed
}

// unconditional returns what a term gives when it gives something.
func unconditional(t term) term {
	if c, isChoice := t.(choice); isChoice && c.otherwise == nil {
		return unconditional(c.then)
	}
	return t
}

// presence returns the condition under which a list has an item, or nil if it always has.
func presence(item term) *condition {
	switch t := item.(type) {
	case choice:
		if t.otherwise == nil {
			return t.when
		}
	case run:
		return whenSet(t.from)
	}
	return nil
}

func fixedName(item term) string {
	o, _ := unconditional(item).(object)
	name, _ := o.keys["name"].(literal)
	return text(name.value)
}

// places returns where to bind each item, and how many items come before the first that may be missing.
// It returns nil if an item has neither a name nor a certain position, or is an argument that must not shift.
func (t list) places(to string) (places []string, steady int) {
	steady = len(t.items)
	for i, item := range t.items {
		m, isMystery := item.(mystery)
		isUnusual := isMystery && m.usual == nil
		if presence(item) != nil || isUnusual {
			steady = min(steady, i)
		}
		_, isRun := unconditional(item).(run)
		_, isObject := unconditional(item).(object)
		isFixed := len(reads(item))+len(within[choice](item)) == 0
		name := fixedName(item)
		isUnique := len(filter(t.items, func(other term) bool { return fixedName(other) == name })) == 1
		switch {
		case isRun && (len(t.items) == 1 || mergingList.MatchString(to)):
			places = append(places, to)
		case name != "" && isUnique:
			places = append(places, to+"[name="+name+"]")
		case i <= steady && (isObject || isFixed):
			places = append(places, fmt.Sprintf("%s[%d]", to, i))
		default:
			return nil, 0
		}
	}
	return places, steady
}
