package operator

import (
	"fmt"
	"maps"
	"slices"
)

// A sample is what one example has in one place of the App spec.
type sample struct {
	// values are the resource's fields, by path.
	values fields
	// value is nil if the example has nothing there.
	value any
	// at is the path of the place, as keys and list positions.
	at []any
	// app has the place. It is nil for an item that the example lacks.
	app     *app
	example *example
}

// below moves a sample to a key or a position of its value.
func (s sample) below(step, value any) sample {
	s.value, s.at = value, append(slices.Clip(s.at), step)
	return s
}

// allows tells whether another value there gives the same objects, as a server default or a respelled quantity does.
func (s sample) allows(value any) bool {
	if s.app == nil || s.value == nil && isMadeUp(spelled(value)) { // That is no default.
		return false
	}
	key := fmt.Sprint(s.at, celValue(value))
	if _, known := s.app.tried[key]; !known {
		accepts := s.app.accepts
		if s.at[0] == "objects" || s.at[0] == "secrets" {
			accepts = s.example.acceptsInEntry
		}
		s.app.tried[key] = accepts(s.at, value)
	}
	return s.app.tried[key]
}

func (s sample) name() string { return text(s.values[nameSource]) }

// isPrivate reports whether the value must stay out of the printed files.
func isPrivate(s sample) bool { return s.example.hides(s.value) }

func hasValue(s sample) bool { return s.value != nil }

func (s *source) isSet(in sample) bool { return in.values[s.path] != nil }

// isSecretIn goes by the field's name, and by where the samples' values of it end up.
func (s *source) isSecretIn(samples []sample) bool {
	return s.isSecret() || slices.ContainsFunc(samples, func(in sample) bool { return in.example.hides(in.values[s.path]) })
}

// valuesIn returns the different values that the samples have in a field.
func (s *source) valuesIn(samples []sample) (values []any) {
	byText := fields{}
	for _, in := range samples {
		if value := in.values[s.path]; value != nil {
			byText[spelled(value)] = value
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byText)) {
		values = append(values, byText[key])
	}
	return values
}

// soleValue returns the value of a field that is the same wherever the samples set it, and else nil.
func (s *source) soleValue(samples []sample) (sole any) {
	for _, in := range samples {
		if value := in.values[s.path]; sole == nil {
			sole = value
		} else if value != nil && spelled(value) != spelled(sole) {
			return nil
		}
	}
	return sole
}

func partition[T any](all []T, test func(T) bool) (yes, no []T) {
	for _, one := range all {
		if test(one) {
			yes = append(yes, one)
		} else {
			no = append(no, one)
		}
	}
	return yes, no
}

func filter[T any](all []T, test func(T) bool) (yes []T) {
	for _, one := range all {
		if test(one) {
			yes = append(yes, one)
		}
	}
	return yes
}

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}
