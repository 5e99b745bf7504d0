package operator

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A deriver finds the simplest terms that give each example's App spec from its resource.
// It only has to fit the examples: whether they are evidence for a term is the reviewer's question.
type deriver struct {
	sources    []*source
	samples    []sample
	conditions []*condition
	rankings   map[string][]*source // By place.
	// splits bounds the conditions that one value depends on.
	splits int
}

func newDeriver(all []*source, samples []sample) *deriver {
	set := filter(all, func(s *source) bool { return slices.ContainsFunc(samples, s.isSet) })
	return &deriver{sources: set, samples: samples, conditions: conditionsOf(set, samples), rankings: map[string][]*source{}, splits: maxSplits}
}

func (d *deriver) ranked(place string) []*source {
	if d.rankings[place] == nil {
		d.rankings[place] = ranked(d.sources, place)
	}
	return d.rankings[place]
}

// derive finds the term for one place of the App spec. A place is a path in the form of a binding's "to".
func (d *deriver) derive(place string, samples []sample) term {
	i := slices.IndexFunc(samples, hasValue)
	if i < 0 {
		return nil
	}
	switch samples[i].value.(type) {
	case fields:
		return d.copied(place, samples, d.object)
	case []any:
		return d.copied(place, samples, d.list)
	}
	return d.value(place, samples, d.splits)
}

// ownParts have fields that only an App has, so a resource's field of the same name is of another type.
var ownParts = []string{
	"", "service", "autoscaling", "serviceAccount", "pod", "rollout", "statefulSet", "cronJob", "storage", "objects", "secrets",
}

// copied explains a list or an object as a copy of one of the resource's fields. Failing that, byParts explains it.
func (d *deriver) copied(place string, samples []sample, byParts func(string, []sample) term) term {
	if slices.Contains(ownParts, place) {
		return byParts(place, samples)
	}
	for _, s := range d.ranked(place) {
		// Any two empty values are equal.
		shows := func(in sample) bool { return !manifest.IsEmpty(in.values[s.path]) && !manifest.IsEmpty(in.value) }
		if !s.inSpec() || s.view != nil || !slices.ContainsFunc(samples, shows) {
			continue
		}
		if !every(samples, func(in sample) bool { return !s.isSet(in) || isCopy(s, in, place) }) {
			continue
		}
		_, unset := partition(samples, s.isSet)
		if !slices.ContainsFunc(unset, hasValue) {
			return copyOf(s)
		}
		// What a list has without the field may be there with it too, and then the field only adds to it.
		if fallback := d.derive(place, unset); explained(fallback) && len(within[run](fallback)) == 0 && !isOptional(fallback, unset) {
			return choice{when: whenSet(s), then: copyOf(s), otherwise: fallback}
		}
	}
	return byParts(place, samples)
}

func isOptional(t term, samples []sample) bool {
	_, isList := t.(list)
	return isList && !every(samples, hasValue)
}

func isCopy(s *source, in sample, place string) bool {
	value := in.values[s.path]
	if _, single := textOf(value); single {
		return false
	}
	if in.value == nil && manifest.IsEmpty(value) {
		return in.app == nil || in.allows(value)
	}
	return in.amountsTo(value, affinity(s, place) > 0)
}

// amountsTo reports whether a list or an object equals the sample's value.
// If the field's name makes that likely, differences in server defaults and in the spelling of quantities are ignored.
func (s sample) amountsTo(value any, likely bool) bool {
	if reflect.DeepEqual(value, s.value) {
		return true
	}
	sameShape := reflect.TypeOf(value) == reflect.TypeOf(s.value) && len(listOf(value)) == len(listOf(s.value))
	mayBeEqual := sameShape || s.value == nil
	return likely && mayBeEqual && s.allows(value)
}

// object explains an object that some examples may lack: by optional fields alone, or else by a condition.
func (d *deriver) object(place string, samples []sample) term {
	present, absent := partition(samples, hasValue)
	if len(absent) == 0 {
		return asOneLookup(place, d.keys(place, samples), samples)
	}
	byKeys := d.keys(place, samples)
	conditional := slices.ContainsFunc(within[choice](byKeys), func(c choice) bool { return c.otherwise == nil })
	if explained(byKeys) && !conditional && len(reads(byKeys)) > 0 {
		return byKeys
	}
	whole := d.onlyIf(place, d.derive(place, present), present, absent)
	// An object that either of two fields brings about is better told by its keys.
	c, _ := whole.(choice)
	isEither := c.when != nil && len(c.when.parts) > 0 && c.when.opposite != nil && explained(byKeys)
	if explained(whole) && !isEither || len(byKeys.keys) == 0 {
		return whole
	}
	return byKeys
}

func (d *deriver) keys(place string, samples []sample) object {
	t := object{keys: map[string]term{}, more: d.mergedInto(place, samples)}
	t.mayBeEmpty = every(samples, hasValue) && slices.ContainsFunc(samples, func(s sample) bool { return manifest.IsEmpty(s.value) })
	for _, key := range keysOf(samples) {
		var below []sample
		for _, s := range samples {
			name := strings.ReplaceAll(key, "%s", s.name())
			if t.more == nil || child(s.values, t.more.path)[name] == nil {
				value, _ := s.value.(fields)
				below = append(below, s.below(name, value[name]))
			}
		}
		if part := d.derive(childPath(place, key), below); part != nil {
			t.keys[key] = part
		}
	}
	return t
}

// keysOf returns the keys of the samples' objects. Keys that differ only in the resource's name are one.
func keysOf(samples []sample) []string {
	names := map[string]map[string]bool{}
	for _, s := range samples {
		value, _ := s.value.(fields)
		for key := range value {
			pattern := withoutName(key, s.name())
			if names[pattern] == nil {
				names[pattern] = map[string]bool{}
			}
			names[pattern][key] = true
		}
	}
	var all []string
	for pattern, keys := range names {
		if len(keys) == 1 {
			pattern = slices.Collect(maps.Keys(keys))[0]
		}
		all = append(all, pattern)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// mergedInto finds a map of the resource, such as extra labels, whose entries are all in the object.
func (d *deriver) mergedInto(place string, samples []sample) *source {
	if slices.Contains(ownParts, place) {
		return nil
	}
	for _, s := range d.ranked(place) {
		// The keys of the operator's own structs are fields of their own, and a selector must not follow labels that can change.
		foreignMetadata := !s.inSpec() && !takesMetadata(place)
		isOwnStruct := s.isStruct() && field{source: s}.shape() == nil
		if isOwnStruct || s.view != nil || foreignMetadata {
			continue
		}
		entries := 0
		if every(samples, func(in sample) bool {
			there, _ := in.value.(fields)
			for key, value := range child(in.values, s.path) {
				if entries++; !isPartOf(value, there[key], s.isStruct()) {
					return false
				}
			}
			return true
		}) && entries > 0 {
			return s
		}
	}
	return nil
}

// isPartOf reports whether a value equals another. If deep is set, the other's objects may have further keys.
func isPartOf(part, whole any, deep bool) bool {
	own, isObject := part.(fields)
	other, _ := whole.(fields)
	if !deep || !isObject || other == nil {
		return reflect.DeepEqual(part, whole)
	}
	return every(slices.Collect(maps.Keys(own)), func(key string) bool { return isPartOf(own[key], other[key], deep) })
}

func takesMetadata(place string) bool {
	lower := strings.ToLower(place)
	return place != "selectorLabels" && (strings.HasSuffix(lower, "labels") || strings.HasSuffix(lower, "annotations"))
}

// asOneLookup joins the lookups of an object such as resources, as in small: {cpu: 100m, memory: 64Mi}.
func asOneLookup(place string, t term, samples []sample) term {
	lookups := within[lookup](t)
	if len(lookups) < 2 || slices.Contains(ownParts, place) || strings.HasSuffix(place, "]") || !explained(t) || len(within[choice](t)) > 0 ||
		slices.ContainsFunc(reads(t), func(s *source) bool { return s != lookups[0].from }) {
		return t
	}
	whole := lookup{from: lookups[0].from, entries: fields{}}
	for _, s := range samples {
		whole.entries[text(s.values[whole.from.path])] = s.value
	}
	return whole
}

// unexplained returns the term for a place that follows from no field, with the value that most samples have.
func unexplained(place, why string, samples []sample) term {
	t, counts, most := mystery{place: place, why: why}, map[string]int{}, 0
	for _, s := range samples {
		key := celValue(s.value)
		if counts[key]++; counts[key] > most && !isPrivate(s) {
			t.usual, most = s.value, counts[key]
		}
	}
	return t
}
