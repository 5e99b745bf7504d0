package operator

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// lines is a file or a shell command, as a list of its lines or parts. In JSON, a line's comma depends on the next one, so it is not part of the line.
type lines struct {
	list
	prefix, separator string
	isJSON            bool
}

// byLines explains a file in which some lines depend on a condition, or stand for the items of a list.
// A single line counts as such a list only if it joins the items of one.
func (d *deriver) byLines(place string, samples []sample) term {
	if !every(samples, hasValue) {
		return nil
	}
	separates := func(s string) bool {
		return slices.ContainsFunc(samples, func(in sample) bool { return strings.Contains(text(in.value), s) })
	}
	if found := filter([]string{"\n", " && "}, separates); len(found) > 0 {
		return d.split(place, samples, lines{separator: found[0]})
	}
	prefix := beforeItems.FindString(text(samples[0].value))
	if !every(samples, func(in sample) bool { return strings.HasPrefix(text(in.value), prefix) }) {
		prefix = ""
	}
	for _, separator := range filter([]string{",", ";", " "}, separates) {
		for _, prefix := range slices.Compact([]string{"", prefix}) {
			t := d.split(place, samples, lines{prefix: prefix, separator: separator})
			if len(within[run](t)) > 0 && guessCount(t) == 0 {
				return t
			}
		}
	}
	return nil
}

// beforeItems matches a flag or a URL's scheme.
var beforeItems = regexp.MustCompile(`^[\w.+-]+(=|://)`)

func (d *deriver) split(place string, samples []sample, t lines) term {
	t.isJSON = t.separator == "\n" && every(samples, func(in sample) bool { return json.Valid([]byte(text(in.value))) })
	split := make([]sample, len(samples))
	for i, in := range samples {
		var all []any
		for line := range strings.SplitSeq(strings.TrimPrefix(text(in.value), t.prefix), t.separator) {
			if t.isJSON {
				line = strings.TrimSuffix(line, ",")
			}
			all = append(all, line)
		}
		split[i] = sample{values: in.values, value: all, example: in.example}
	}
	var isList bool
	if t.list, isList = d.list(place, split).(list); isList && explained(t) {
		return t
	}
	return nil
}

func (t lines) cel() string {
	all := t.list.cel()
	if t.isJSON {
		const isLast = `n + 1 == size(a) || line.matches("[{[]$") || a[n + 1].matches("^\\s*([]}]|$)")`
		all = "[" + all + "].map(a, a.transformList(n, line, " + isLast + ` ? line : line + ","))[0]`
	}
	return strings.TrimPrefix(quote(t.prefix)+" + (", `"" + `) + all + ").join(" + quote(t.separator) + ")"
}
