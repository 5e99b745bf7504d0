package operator

import (
	"encoding/json"
	"slices"
	"strings"
)

// lines is a file or a shell command, as a list of its lines or parts. In JSON, a line's comma depends on the next one, so it is not part of the line.
type lines struct {
	list
	separator string
	isJSON    bool
}

// byLines explains a file in which some lines depend on a condition, or stand for the items of a list.
func (d *deriver) byLines(place string, samples []sample) term {
	separator := ""
	for _, s := range []string{" && ", "\n"} {
		if slices.ContainsFunc(samples, func(in sample) bool { return strings.Contains(text(in.value), s) }) {
			separator = s
		}
	}
	if separator == "" || !every(samples, hasValue) {
		return nil
	}
	isJSON := separator == "\n" && every(samples, func(in sample) bool { return json.Valid([]byte(text(in.value))) })
	split := make([]sample, len(samples))
	for i, in := range samples {
		var all []any
		for line := range strings.SplitSeq(text(in.value), separator) {
			if isJSON {
				line = strings.TrimSuffix(line, ",")
			}
			all = append(all, line)
		}
		split[i] = sample{values: in.values, value: all, example: in.example}
	}
	if t, isList := d.list(place, split).(list); isList && explained(t) {
		return lines{t, separator, isJSON}
	}
	return nil
}

func (t lines) cel() string {
	all := t.list.cel()
	if t.isJSON {
		const isLast = `n + 1 == size(a) || line.matches("[{[]$") || a[n + 1].matches("^\\s*([]}]|$)")`
		all = "[" + all + "].map(a, a.transformList(n, line, " + isLast + ` ? line : line + ","))[0]`
	}
	return "(" + all + ").join(" + quote(t.separator) + ")"
}
