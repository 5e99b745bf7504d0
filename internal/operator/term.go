package operator

import (
	"maps"
	"slices"
)

// A term is a rule: it says how one part of the App spec follows from a resource. A nil term gives nothing.
type term interface {
	parts() []term
}

// A literal is the same for every resource.
type literal struct{ value any }

// A formula is one field of the resource, or text that holds fields.
type formula struct {
	pieces []piece
	// like is an example of its result, which gives the result's type.
	like any
}

// A piece is fixed text, or a field and one of its values.
type piece struct {
	fixed string
	from  *source
	like  any
}

// A lookup has a value for each value of a field.
type lookup struct {
	from    *source
	entries fields
}

// A choice is one of two terms.
type choice struct {
	when            *condition
	then, otherwise term
}

// An object has a term for each key, and may take further keys from a field of the resource. In a key, %s is the resource's name.
type object struct {
	keys map[string]term
	more *source
	// mayBeEmpty is set if the object is there even without a key, as an emptyDir is.
	mayBeEmpty bool
}

// A list has a term for each item, or run of items.
type list struct{ items []term }

// A run has one item for each item of a list or map of the resource. The term each gives that item, which is a copy if each is nil.
type run struct {
	from *source
	each term
	// wide is set if each gives a list of several items.
	wide bool
	// items has the sources and the samples that each was derived from.
	items *deriver
}

// A label is the name of an entry, made of its object's name.
type label struct{ of term }

// A mystery follows from no field. usual is what most examples have, and stands in for it in a draft.
type mystery struct {
	place, why string
	usual      any
}

func (literal) parts() []term  { return nil }
func (formula) parts() []term  { return nil }
func (lookup) parts() []term   { return nil }
func (label) parts() []term    { return nil }
func (mystery) parts() []term  { return nil }
func (t choice) parts() []term { return []term{t.then, t.otherwise} }
func (t list) parts() []term   { return t.items }
func (t run) parts() []term    { return []term{t.each} }

func (t object) parts() (all []term) {
	for _, key := range slices.Sorted(maps.Keys(t.keys)) {
		all = append(all, t.keys[key])
	}
	return all
}

func copyOf(s *source) formula { return formula{pieces: []piece{{from: s}}} }

// within returns the terms of one type in a term, itself included.
func within[T term](t term) (found []T) {
	if t == nil {
		return nil
	}
	if one, ok := t.(T); ok {
		found = append(found, one)
	}
	for _, part := range t.parts() {
		found = append(found, within[T](part)...)
	}
	return found
}

func explained(t term) bool { return len(within[mystery](t)) == 0 }

// reads returns the sources whose values a term takes.
func reads(t term) (all []*source) {
	for _, part := range within[term](t) {
		switch part := part.(type) {
		case formula:
			for _, p := range part.pieces {
				all = append(all, p.from)
			}
		case lookup:
			all = append(all, part.from)
		case run:
			all = append(all, part.from)
		case object:
			all = append(all, part.more)
		}
	}
	return slices.DeleteFunc(all, func(s *source) bool { return s == nil })
}

// needs reports whether a term cannot do without the field whose presence a condition tests.
func needs(t term, c *condition) bool {
	return c.isPresence() && slices.ContainsFunc(reads(t), c.concerns)
}

// of returns the formula's value for a resource, or nil if that lacks a field.
func (t formula) of(values fields) any {
	var all string
	for _, p := range t.pieces {
		if p.from == nil {
			all += p.fixed
			continue
		}
		value := values[p.from.path]
		if value == nil || len(t.pieces) == 1 {
			return value
		}
		all += text(value)
	}
	return all
}
