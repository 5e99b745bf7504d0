package operator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A condition is a test of the resource.
type condition struct {
	kind testKind
	// on is the field that it tests, and value what it compares that with.
	on    *source
	value any
	// cel is the test as an expression, and says is the same test in words.
	cel, says string
	holds     func(sample) bool
	// opposite is set on a negation, and parts on a combination of two tests.
	opposite *condition
	parts    []*condition
	// pins is set on a test for any value but the single one that was seen.
	pins bool
}

// The kinds of test, from the one that operators use most to switch something on.
type testKind int

const (
	isFlag testKind = iota
	isOption
	isPresent
	isAbove
	isOther
)

func whenSet(s *source) *condition {
	return &condition{kind: isPresent, on: s, cel: cmp.Or(s.has, "true"), says: s.path + " is set", holds: s.isSet}
}

func equals(s *source, value any) *condition {
	c := &condition{kind: isOption, on: s, value: value, cel: and(s.has, s.cel+" == "+celValue(value)), says: s.path + " is " + spelled(value)}
	if on, flag := value.(bool); flag {
		c.kind, c.cel = isFlag, and(s.has, map[bool]string{true: s.cel, false: "!" + s.cel}[on])
	}
	c.holds = func(in sample) bool { return in.values[s.path] == value }
	return c
}

func above(s *source, limit int64) *condition {
	return &condition{
		kind: isAbove, on: s, value: limit, cel: and(s.has, fmt.Sprint(s.cel, " > ", limit)), says: fmt.Sprint(s.path, " is above ", limit),
		holds: func(in sample) bool { number, _ := in.values[s.path].(int64); return number > limit },
	}
}

// outside tests for a field that is set to none of some values.
func outside(s *source, values ...any) *condition {
	test := "!(" + s.cel + " in " + celValue(values) + ")"
	if len(values) == 1 {
		test = s.cel + " != " + celValue(values[0])
	}
	return &condition{
		kind: isOther, on: s, pins: len(values) == 1, cel: and(s.has, test), says: s.path + " has a new value",
		holds: func(in sample) bool {
			return s.isSet(in) && !slices.ContainsFunc(values, func(value any) bool { return spelled(value) == spelled(in.values[s.path]) })
		},
	}
}

// lowPorts tests for a port that needs privileges, in a field or in the items of a list.
func lowPorts(s *source, samples []sample) (all []*condition) {
	isLow := func(value any) bool { number, isNumber := value.(int64); return isNumber && number < 1024 }
	if portName.MatchString(s.path) && slices.ContainsFunc(s.valuesIn(samples), isLow) {
		c := expressed(s, s.cel+" < 1024", "is below 1024")
		c.holds = func(in sample) bool { return isLow(in.values[s.path]) }
		return []*condition{c}
	}
	for _, key := range []string{"port", "containerPort"} {
		c := expressed(s, s.cel+".exists(item, has(item."+key+") && item."+key+" < 1024)", "has a "+key+" that is below 1024")
		c.holds = func(in sample) bool {
			return slices.ContainsFunc(listOf(in.values[s.path]), func(item any) bool { object, _ := item.(fields); return isLow(object[key]) })
		}
		if slices.ContainsFunc(samples, c.holds) {
			all = append(all, c)
		}
	}
	return all
}

// expressed is a test that only the function evaluates.
func expressed(s *source, cel, says string) *condition {
	return &condition{kind: isOther, on: s, cel: and(s.has, cel), says: s.path + " " + says}
}

func (c *condition) not() *condition {
	if c.opposite != nil {
		return c.opposite
	}
	n := &condition{kind: c.kind, on: c.on, value: c.value, opposite: c, parts: c.parts, cel: not(c.cel), holds: func(s sample) bool { return !c.holds(s) }}
	if n.says = strings.Replace(c.says, " is ", " is not ", 1); len(c.parts) > 0 {
		n.says = "(" + c.parts[0].not().says + " or " + c.parts[1].not().says + ")"
	}
	return n
}

func both(a, b *condition) *condition {
	return &condition{
		kind: isOther, on: a.on, parts: []*condition{a, b}, cel: and(a.cel, b.cel), says: a.says + " and " + b.says,
		holds: func(s sample) bool { return a.holds(s) && b.holds(s) },
	}
}

// tests returns the simple tests that a condition is made of.
func (c *condition) tests() []*condition {
	if len(c.parts) > 0 {
		return c.parts
	}
	return []*condition{c}
}

func (c *condition) isPresence() bool { return c.kind == isPresent && c.opposite == nil }

// isMarked reports whether a test holds for what an author has asked for, and not for what a resource has anyway.
func (c *condition) isMarked() bool {
	hasDefault := c.on.schema != nil && c.on.schema.Default != nil
	isDefault := hasDefault && strings.Trim(string(c.on.schema.Default.Raw), `"`) == spelled(c.value)
	return c.kind != isAbove && !isDefault
}

// concerns reports whether a condition tests a field, or one around or inside it.
func (c *condition) concerns(s *source) bool {
	return slices.ContainsFunc(c.tests(), func(test *condition) bool { return overlap(test.on.path, s.path) })
}

// separates reports whether a condition holds for all of some samples, and for none of others.
func (c *condition) separates(yes, no []sample) bool {
	return every(yes, c.holds) && !slices.ContainsFunc(no, c.holds)
}

// conditionsOf lists the simple tests that tell some of the samples from others.
func conditionsOf(sources []*source, samples []sample) (all []*condition) {
	for _, s := range sources {
		values := s.valuesIn(samples)
		if len(values) == 0 || s.view != nil {
			continue
		}
		_, flag := values[0].(bool)
		if !flag {
			all = append(all, whenSet(s))
		}
		if _, number := values[0].(int64); number {
			all = append(all, above(s, 0), above(s, 1))
		}
		for _, value := range slices.Backward(options(s, samples)) {
			all = append(all, equals(s, value))
		}
	}
	return filter(all, func(c *condition) bool { return slices.ContainsFunc(samples, c.holds) && !every(samples, c.holds) })
}

var optionWord = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// options returns the values of a flag, of an enum, or of a word that examples share. Any other field would fit any values.
func options(s *source, samples []sample) []any {
	values := s.valuesIn(samples)
	if !s.inSpec() || s.view != nil || len(s.enum()) == 0 && s.isSecretIn(samples) {
		return nil
	}
	closed := len(s.enum()) > 0 || every(values, func(value any) bool { _, flag := value.(bool); return flag })
	set := filter(samples, s.isSet)
	shared := len(values) > 1 && len(values) < len(set)
	isProbed := slices.ContainsFunc(values, func(value any) bool { return isMadeUp(text(value)) })
	return filter(values, func(value any) bool {
		if _, single := textOf(value); !single || closed {
			return single
		}
		word, _ := value.(string)
		isWord := shared && optionWord.MatchString(word) && !isMadeUp(word)
		return isWord && (!isProbed || len(filter(set, equals(s, value).holds)) > 1)
	})
}
