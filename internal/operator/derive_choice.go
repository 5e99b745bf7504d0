package operator

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

const (
	// maxSplits bounds the conditions that one value depends on, and maxTries those that are followed up at each of them.
	maxSplits, maxTries = 3, 3

	whyAbsent = "only some examples have it, and no field of theirs tells which"
)

// admissible keeps out the conditions that would explain an edit by hand as well:
// a number or the presence of an unrelated field needs two examples on each side.
func admissible(t choice, place string, yes, no []sample) bool {
	c := t.when
	if needs(t.then, c) {
		return true
	}
	set := filter(slices.Concat(yes, no), c.on.isSet) // The condition tells some of them from others, so there is one.
	own := set[0].values[c.on.path]
	_, isBlock := own.(fields)
	isSwitch := c.kind == isFlag || c.kind == isOption || isBlock
	// A field that one example sets is taken for a fixed value. One that a user's objects show elsewhere is acted on, so it may switch more.
	isShown := c.kind == isPresent && slices.ContainsFunc(textsIn(own), func(word string) bool {
		e := set[0].example
		isHere := c.isPresence() && indexAlone(strings.Join(textsIn(set[0].value), " "), word) >= 0
		return isHere || e.probe == nil && len(word) > 2 && indexAlone(publicText(e.objects), word) >= 0
	})
	return c.on.inSpec() && (isSwitch || isShown || related(c.on, place, t.then) || min(len(yes), len(no)) > 1)
}

// likelier orders the choices that fit the same examples.
func likelier(place string) func(a, b choice) int {
	rank := func(t choice) int {
		rank := 2 * int(t.when.kind)
		if t.when.opposite != nil {
			rank++
		}
		switch {
		case t.when.kind == isFlag && slices.ContainsFunc(reads(t.then), func(s *source) bool { return areSiblings(s, t.when.on) }):
			return rank - 300 // A part's settings may be set while the part is switched off.
		case needs(t.then, t.when):
			return rank - 200
		case related(t.when.on, place, t.then):
			return rank - 100
		}
		return rank
	}
	return func(a, b choice) int { return cmp.Compare(rank(a), rank(b)) }
}

func areSiblings(a, b *source) bool {
	parent := b.path[:max(0, strings.LastIndex(b.path, "."))]
	return parent != "spec" && strings.HasPrefix(a.path, parent+".")
}

// onlyIf puts a term under the condition that tells the present samples from the absent ones.
func (d *deriver) onlyIf(place string, then term, present, absent []sample) term {
	var fitting []choice
	for _, test := range d.conditions {
		for _, c := range []*condition{test, test.not()} {
			if t := (choice{when: c, then: then}); c.separates(present, absent) && admissible(t, place, present, absent) {
				fitting = append(fitting, t)
			}
		}
	}
	if len(fitting) > 0 {
		return slices.MinFunc(fitting, likelier(place))
	}
	if c := d.twoTests(present, absent); c != nil {
		return choice{when: c, then: then}
	}
	if c := d.twoTests(absent, present); c != nil {
		return choice{when: c.not(), then: then}
	}
	return unexplained(place, whyAbsent, slices.Concat(present, absent))
}

// twoTests finds two conditions that hold together for just the first samples. Each must be the only one to fail in two of the others.
func (d *deriver) twoTests(yes, no []sample) *condition {
	var shared []*condition
	holds := map[*condition]*big.Int{} // A bit for each of the others.
	for _, test := range d.conditions {
		for _, c := range []*condition{test, test.not()} {
			if len(yes) > 1 && every(yes, c.holds) && len(filter(no, c.holds)) > 1 {
				shared, holds[c] = append(shared, c), c.bits(no)
			}
		}
	}
	slices.SortStableFunc(shared, func(a, b *condition) int { return cmp.Compare(a.kind, b.kind) })
	for i, a := range shared {
		for _, b := range shared[:i] {
			if new(big.Int).And(holds[a], holds[b]).Sign() == 0 {
				return both(b, a)
			}
		}
	}
	return nil
}

func (c *condition) bits(samples []sample) *big.Int {
	bits := new(big.Int)
	for i, in := range samples {
		if c.holds(in) {
			bits.SetBit(bits, i, 1)
		}
	}
	return bits
}

// bySplit explains a value by a condition, and a term for each side of it.
func (d *deriver) bySplit(place string, samples []sample, splits int) term {
	if splits == 0 {
		return nil
	}
	tests := d.mostTelling(samples)
	var fitting []choice
	for _, c := range tests {
		yes, no := partition(samples, c.holds)
		if then, fits := d.direct(place, yes); fits {
			if otherwise, fits := d.direct(place, no); fits && admissible(either(c, then, otherwise), place, yes, no) {
				fitting = append(fitting, either(c, then, otherwise))
			}
		}
	}
	if len(fitting) > 0 {
		return slices.MinFunc(fitting, likelier(place))
	}
	for _, c := range tests[:min(len(tests), maxTries)] {
		yes, no := partition(samples, c.holds)
		then := d.value(place, yes, splits-1)
		hasSupport := needs(then, c) || min(len(yes), len(no)) > 1
		if !hasSupport || !explained(then) {
			continue
		}
		if otherwise := d.value(place, no, splits-1); explained(otherwise) {
			return either(c, then, otherwise)
		}
	}
	return nil
}

func either(c *condition, then, otherwise term) choice {
	if then == nil {
		return choice{when: c.not(), then: otherwise}
	}
	return choice{when: c, then: then, otherwise: otherwise}
}

// mostTelling returns the conditions that split the samples, first those that best sort alike values together.
// Values are alike if they are equal apart from the fields that they hold.
func (d *deriver) mostTelling(samples []sample) []*condition {
	held := filter(d.sources, func(s *source) bool { return occursIn(s, samples) })
	shapes := make([]string, len(samples))
	for i, in := range samples {
		shapes[i] = spelled(in.value)
		for _, s := range filter(held, func(s *source) bool { return s.isSet(in) }) {
			shapes[i] = strings.ReplaceAll(shapes[i], text(in.values[s.path]), "\x00")
		}
	}
	purity := map[*condition]float64{}
	for _, c := range d.conditions {
		counts, sizes := map[bool]map[string]int{true: {}, false: {}}, map[bool]int{}
		for i, in := range samples {
			side := c.holds(in)
			counts[side][shapes[i]]++
			sizes[side]++
		}
		if len(sizes) == 2 {
			purity[c] = sumOfSquares(counts[true])/float64(sizes[true]) + sumOfSquares(counts[false])/float64(sizes[false])
		}
	}
	splitting := filter(d.conditions, func(c *condition) bool { return purity[c] > 0 })
	slices.SortStableFunc(splitting, func(a, b *condition) int { return cmp.Compare(purity[b], purity[a]) })
	return splitting
}

func sumOfSquares(counts map[string]int) float64 {
	sum := 0
	for _, n := range counts {
		sum += n * n
	}
	return float64(sum)
}

// occursIn reports whether a field's value is in each sample that has both.
func occursIn(s *source, samples []sample) bool {
	found := false
	for _, in := range samples {
		if !hasValue(in) || !s.isSet(in) {
			continue
		}
		own, single := textOf(in.values[s.path])
		if found = single && (strings.Contains(text(in.value), own) || isSameQuantity(own, in.value)); !found {
			return false
		}
	}
	return found
}
