package operator

import (
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"
)

// value explains a single value, by the first of these that fits: a formula, a literal, lines, a lookup, or a choice between such terms.
func (d *deriver) value(place string, samples []sample, splits int) term {
	if t, fits := d.direct(place, samples); fits {
		return t
	}
	present, absent := partition(samples, hasValue)
	if t := d.byOptionalField(place, samples); t != nil {
		return t
	}
	if len(absent) > 0 {
		if t := d.onlyIf(place, d.value(place, present, splits), present, absent); explained(t) {
			return t
		}
	}
	// Some option or flag nearly always fits a value that somebody has edited by hand.
	if s := d.equalButOnce(place, samples); s != nil {
		return unexplained(place, "it equals "+s.path+" in most examples, but not in all", samples)
	}
	if t := d.byLines(place, samples); t != nil {
		return t
	}
	if t := d.byTable(place, samples); t != nil {
		return t
	}
	if t := d.bySplit(place, samples, splits); t != nil {
		return t
	}
	if len(absent) > 0 {
		return unexplained(place, whyAbsent, samples)
	}
	return unexplained(place, "it differs between the examples, and follows from no field of theirs", samples)
}

// direct finds a formula or a literal that fits every sample. The term is nil if no sample has a value.
func (d *deriver) direct(place string, samples []sample) (_ term, found bool) {
	present := filter(samples, hasValue)
	if len(present) == 0 {
		return nil, true
	}
	like := present[0].value
	mustHide := func(fixed any) bool {
		return inSecret.MatchString(place) && slices.ContainsFunc(present, func(in sample) bool { return in.example.hides(fixed) })
	}
	for _, s := range d.ranked(place) {
		t := formula{pieces: []piece{{from: s, like: present[0].values[s.path]}}, like: like}
		if _, single := textOf(t.pieces[0].like); single && mayFit(present, t.of) && mayFollow(s, samples, place) && fits(samples, t.of) {
			return t, true
		}
	}
	if _, isText := like.(string); isText {
		t := formula{pieces: d.template(place, present), like: like}
		if len(reads(t)) > 0 && !slices.ContainsFunc(t.pieces, func(p piece) bool { return mustHide(p.fixed) }) && fits(samples, t.of) {
			return t, true
		}
	}
	return literal{like}, !mustHide(like) && fits(samples, func(fields) any { return like })
}

// mayFollow prefers a literal to a field that has one value in all samples, unless its name speaks for the field.
func mayFollow(s *source, samples []sample, place string) bool {
	return s.soleValue(samples) == nil || plausible(s, place)
}

// mayFit is the part of fits that needs no render.
func mayFit(samples []sample, rule func(values fields) any) bool {
	return every(samples, func(s sample) bool {
		value := rule(s.values)
		if value == nil || s.value == nil {
			return s.value == nil
		}
		return text(value) == text(s.value) || isSameQuantity(value, s.value)
	})
}

// fits reports whether a rule gives every sample's value, or else one that makes no difference.
func fits(samples []sample, rule func(values fields) any) bool {
	like := samples[max(0, slices.IndexFunc(samples, hasValue))].value
	return mayFit(samples, rule) && every(samples, func(s sample) bool {
		value := rule(s.values)
		same := hasValue(s) && text(value) == text(s.value)
		return value == nil || same || s.allows(converted(value, like))
	})
}

// isSameQuantity compares two quantities by value, because the API server rewrites 0.5 as 500m.
func isSameQuantity(a, b any) bool {
	x, errX := resource.ParseQuantity(text(a))
	if errX != nil {
		return false
	}
	y, errY := resource.ParseQuantity(text(b))
	return errY == nil && x.Equal(y)
}

// converted changes between text and numbers, as a binding does.
func converted(value, like any) any {
	if _, isText := like.(string); isText {
		return text(value)
	}
	if number, err := strconv.ParseInt(text(value), 10, 64); err == nil {
		return number
	}
	return value
}

// byOptionalField explains a value by a field where that is set, and by the operator's own default elsewhere.
func (d *deriver) byOptionalField(place string, samples []sample) term {
	for _, s := range d.ranked(place) {
		if !occursIn(s, samples) || every(samples, s.isSet) {
			continue
		}
		set, unset := partition(samples, s.isSet)
		then, fits := d.direct(place, set)
		if !fits || !slices.Contains(reads(then), s) {
			continue
		}
		if otherwise, fits := d.direct(place, unset); fits {
			return choice{when: whenSet(s), then: then, otherwise: otherwise}
		}
	}
	return nil
}

func (d *deriver) equalButOnce(place string, samples []sample) *source {
	for _, s := range d.ranked(place) {
		equal := filter(samples, func(in sample) bool { return s.isSet(in) && text(in.values[s.path]) == text(in.value) })
		if s.inSpec() && len(equal) > 1 && len(equal) == len(samples)-1 && mayFollow(s, equal, place) {
			return s
		}
	}
	return nil
}

// byTable explains values by a field that names one of a few options.
func (d *deriver) byTable(place string, samples []sample) term {
	for _, s := range d.ranked(place) {
		if !slices.ContainsFunc(d.conditions, func(c *condition) bool { return c.on == s && c.kind == isOption }) {
			continue
		}
		set, unset := partition(samples, s.isSet)
		t := lookup{from: s, entries: fields{}}
		for _, in := range set {
			t.entries[text(in.values[s.path])] = in.value
		}
		isEntry := func(in sample) bool {
			key := text(in.values[s.path])
			return hasValue(in) && !isPrivate(in) && !isMadeUp(key) && t.entries[key] == in.value
		}
		if len(t.entries) < 2 || !every(set, isEntry) {
			continue
		}
		if otherwise, fits := d.direct(place, unset); fits && otherwise == nil {
			return t
		} else if fits {
			return choice{when: whenSet(s), then: t, otherwise: otherwise}
		}
	}
	return nil
}
