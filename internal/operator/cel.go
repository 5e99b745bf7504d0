package operator

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// quote spells text for CEL, which reads Go's escapes.
func quote(s string) string { return strconv.Quote(s) }

// and joins tests, each once. None has an || outside brackets.
func and(tests ...string) string {
	var all []string
	for _, test := range tests {
		for _, part := range conjuncts(test) {
			if part != "" && !slices.Contains(all, part) {
				all = append(all, part)
			}
		}
	}
	return strings.Join(all, " && ")
}

// conjuncts splits a test at each && that is outside brackets and quotes.
func conjuncts(test string) (parts []string) {
	start := 0
	for i := range outermost(test) {
		if strings.HasPrefix(test[i:], " && ") {
			parts, start = append(parts, test[start:i]), i+len(" && ")
		}
	}
	return append(parts, test[start:])
}

// outermost yields the positions of an expression that are outside brackets and quotes.
func outermost(expression string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, depth := 0, 0; i < len(expression); i++ {
			switch expression[i] {
			case '"':
				quoted, _ := strconv.QuotedPrefix(expression[i:]) // quote has written it.
				i += max(0, len(quoted)-1)
			case '(', '[', '{':
				depth++
			case ')', ']', '}':
				depth--
			default:
				if depth == 0 && !yield(i) {
					return
				}
			}
		}
	}
}

func not(test string) string {
	for i := range outermost(test) {
		if test[i] == ' ' {
			return "!(" + test + ")"
		}
	}
	if rest, negated := strings.CutPrefix(test, "!"); negated {
		return rest
	}
	return "!" + test
}

func celValue(value any) string {
	var items []string
	switch v := value.(type) {
	case string:
		return quote(v)
	case fields:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			items = append(items, quote(key)+": "+celValue(v[key]))
		}
		return "{" + strings.Join(items, ", ") + "}"
	case []string:
		for _, item := range v {
			items = append(items, quote(item))
		}
	case []any:
		for _, item := range v {
			items = append(items, celValue(item))
		}
	case nil:
		return "null"
	default:
		return text(v)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// celOf spells a term as one expression, which is valid while its guard holds.
func celOf(t term) (expression, guard string) {
	switch t := t.(type) {
	case literal:
		return celValue(t.value), ""
	case formula:
		return t.cel()
	case lookup:
		return celValue(t.entries) + "[string(" + t.from.cel + ")]", t.from.has
	case choice:
		then, guard := celOf(t.then)
		if t.otherwise == nil {
			return then, and(t.when.cel, guard)
		}
		otherwise, otherGuard := celOf(t.otherwise)
		expression = "(" + t.when.cel + " ? dyn(" + then + ") : " + otherwise + ")"
		if ensured := and(t.when.cel, guard) == t.when.cel; ensured && otherGuard == "" {
			return expression, ""
		}
		return expression, "(" + t.when.cel + " ? " + cmp.Or(guard, "true") + " : " + cmp.Or(otherGuard, "true") + ")"
	case object:
		return t.cel(), ""
	case list:
		return t.cel(), ""
	case lines:
		return t.cel(), ""
	case run:
		if t.each == nil {
			return t.from.cel, t.from.has
		}
		each, _ := celOf(t.each)
		itemName, indexName := t.from.variables()
		expression = t.from.cel + ".map(" + itemName + ", " + each + ")"
		if slices.ContainsFunc(reads(t.each), func(s *source) bool { return s.cel == indexName }) {
			expression = t.from.cel + ".transformList(" + indexName + ", " + itemName + ", " + each + ")"
		}
		if t.wide {
			expression += ".flatten()"
		}
		return expression, t.from.has
	case label:
		name, _ := celOf(t.of)
		return "(" + name + `).replace(".", "-")`, ""
	case mystery:
		if t.usual != nil {
			return celValue(t.usual), ""
		}
	}
	return "null", "false"
}

func (t formula) cel() (expression, guard string) {
	var pieces, guards []string
	_, wantsText := t.like.(string)
	for _, p := range t.pieces {
		_, isText := p.like.(string)
		_, wantsNumber := t.like.(int64)
		switch {
		case p.from == nil:
			pieces = append(pieces, quote(p.fixed))
			continue
		case wantsText && !isText:
			pieces = append(pieces, "string("+p.from.cel+")")
		case wantsNumber && isText:
			pieces = append(pieces, "int("+p.from.cel+")")
		default:
			pieces = append(pieces, p.from.cel)
		}
		guards = append(guards, p.from.has)
	}
	return strings.Join(pieces, " + "), and(guards...)
}

func (t object) cel() string {
	var entries []string
	for _, key := range slices.Sorted(maps.Keys(t.keys)) {
		if value, guard := celOf(t.keys[key]); guard == "" {
			entries = append(entries, celKey(key)+": "+value)
		} else {
			entries = append(entries, "?"+celKey(key)+": "+guard+" ? optional.of("+value+") : optional.none()")
		}
	}
	own := "{" + strings.Join(entries, ", ") + "}"
	if t.more == nil {
		return own
	}
	more := t.more.cel
	if t.more.has != "" {
		more = "(" + t.more.has + " ? " + more + " : {})"
	}
	if len(entries) == 0 {
		return more
	}
	return "[[dyn(" + own + "), " + more + "]].map(m, (m[0].map(k, k) + m[1].map(k, k)).distinct().transformMapEntry(n, k, {k: m[1][?k].orValue(m[0][k])}))[0]"
}

// celKey spells a key in which %s stands for the resource's name.
func celKey(key string) string {
	spelled := strings.ReplaceAll(quote(key), "%s", `" + composite.metadata.name + "`)
	return strings.TrimSuffix(strings.TrimPrefix(spelled, `"" + `), ` + ""`)
}

func (t list) cel() string {
	var segments, plain []string
	// The two sides of a + must have one type, which two lists of objects seldom have.
	typed := func(items string) string {
		if strings.Contains(items, "{") && len(t.items) > 1 {
			return "dyn(" + items + ")"
		}
		return items
	}
	flush := func() {
		if len(plain) > 0 {
			segments, plain = append(segments, typed("["+strings.Join(plain, ", ")+"]")), nil
		}
	}
	for _, item := range t.items {
		value, guard := celOf(item)
		if _, isRun := unconditional(item).(run); !isRun {
			if guard == "" {
				plain = append(plain, value)
				continue
			}
			value = "[" + value + "]"
		}
		flush()
		if value = typed(value); guard != "" {
			value = "(" + guard + " ? " + value + " : [])"
		}
		segments = append(segments, value)
	}
	if flush(); len(segments) == 0 {
		return "[]"
	}
	return strings.Join(segments, " + ")
}
