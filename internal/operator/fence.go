package operator

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A fence refuses the resources that meet all of its conditions, because nothing shows what the operator makes of those.
// The last condition is about the field that is named to their author.
type fence []*condition

func (f fence) field() string { return f[len(f)-1].on.path }

// brief leaves out the conditions that another one implies.
func (f fence) brief() (kept fence) {
	for i, c := range f {
		implies := func(other *condition) bool {
			inside := c.isPresence() && other.opposite == nil && other.on.has != "" && strings.HasPrefix(other.on.path, c.on.path+".")
			testsInside := inside && strings.HasPrefix(other.cel, other.on.has)
			return testsInside || and(other.cel, c.cel) == other.cel
		}
		isImplied := c.cel == "true" || slices.ContainsFunc(f[i+1:], implies) || slices.ContainsFunc(kept, implies)
		if i == len(f)-1 || !isImplied {
			kept = append(kept, c)
		}
	}
	return kept
}

// catches is false also if only the function could tell.
func (f fence) catches(in sample) bool {
	return every(f, func(c *condition) bool { return c.holds != nil && c.holds(in) })
}

func (f fence) cel() string {
	var tests []string
	for _, c := range f.brief() {
		tests = append(tests, c.cel)
	}
	return and(tests...)
}

func (f fence) says() string {
	var all []string
	for _, c := range slices.Backward(f.brief()) {
		all = append(all, c.says)
	}
	if len(all) == 1 {
		return all[0]
	}
	return all[0] + " while " + enumerate(all[1:], "and")
}

// covers reports whether a fence refuses all that another does.
func (f fence) covers(other fence) bool {
	return sets.New(conjuncts(other.cel())...).HasAll(conjuncts(f.cel())...)
}

// shortest drops the fences that others cover.
func shortest(all []fence) (kept []fence) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b fence) int { return cmp.Compare(len(a.brief()), len(b.brief())) })
	for _, f := range all {
		if !slices.ContainsFunc(kept, func(k fence) bool { return k.covers(f) }) {
			kept = append(kept, f)
		}
	}
	slices.SortStableFunc(kept, func(a, b fence) int { return cmp.Compare(a.field(), b.field()) })
	return kept
}

// fitted makes fences wider until they are short enough. It fences the condition that most of them share, if no user's resource meets it.
func fitted(fences []fence, users []sample, room int) []fence {
	for {
		size, shared := 0, map[string]int{}
		for _, rule := range policyRules(fences) {
			size += len(rule.Expression)
		}
		var widest *condition
		for _, f := range filter(fences, func(f fence) bool { return len(f.brief()) > 1 }) {
			for _, c := range filter(f, func(c *condition) bool { return c.holds != nil && !slices.ContainsFunc(users, c.holds) }) {
				if shared[c.cel] += len(f.cel()); widest == nil || shared[c.cel] > shared[widest.cel] {
					widest = c
				}
			}
		}
		if size <= room || widest == nil {
			return fences
		}
		isCovered := func(f fence) bool {
			return slices.ContainsFunc(f, func(c *condition) bool { return c.cel == widest.cel })
		}
		fences = shortest(append(slices.DeleteFunc(fences, isCovered), fence{widest}))
	}
}

// fenceAdvice ends the message of every fence.
const fenceAdvice = "To teach it, see kubectl app replace-operator --help."

// maxRules is the function's limit for the rules of one input.
const maxRules = 100

// policyRules prints the fences as a step's rules, named after their fields. Only if there are too many do those of one field share a rule.
func policyRules(fences []fence) (rules []v1beta1.ExpressionRule) {
	byField := map[string][]fence{}
	for _, f := range fences {
		byField[f.field()] = append(byField[f.field()], f)
	}
	for _, path := range slices.Sorted(maps.Keys(byField)) {
		size := 1
		if len(fences) > maxRules {
			size = len(fences)
		}
		for n, group := range slices.Collect(slices.Chunk(byField[path], size)) {
			var tests, cases []string
			for _, f := range group {
				tests, cases = append(tests, not(f.cel())), append(cases, f.says())
			}
			name := strings.TrimSuffix(fmt.Sprint(path, "-", n+1), "-1")
			if len(validation.IsValidLabelValue(name)) > 0 {
				name = fmt.Sprint("fence-", len(rules)+1)
			}
			rules = append(rules, v1beta1.ExpressionRule{
				Name: name, Expression: and(tests...),
				Message: "Nothing shows what the operator does when " + strings.Join(cases, ", or when ") + ". " + fenceAdvice,
			})
		}
	}
	return rules
}

// unlike tests for a value that none of the samples has. A secret is not printed, so it stays with the resources that have it.
func unlike(s *source, samples []sample) *condition {
	values := s.valuesIn(samples)
	if given := filter(values, func(value any) bool { return !isMadeUp(spelled(value)) }); len(given) > 0 {
		values = given
	}
	if (len(s.enum()) > 0 || !s.isSecretIn(samples)) && !slices.ContainsFunc(values, holdsSecret) {
		return outside(s, values...)
	}
	c := outside(ownName(), ownName().valuesIn(filter(samples, s.isSet))...)
	return &condition{kind: isOther, on: s, cel: and(s.has, c.cel), says: s.path + " is set in a new resource", holds: both(whenSet(s), c).holds}
}

func holdsSecret(value any) bool {
	object, _ := value.(fields)
	for key, item := range object {
		if secretName.MatchString(key) || holdsSecret(item) {
			return true
		}
	}
	isSecretVariable := secretName.MatchString(text(object["name"])) && object["value"] != nil
	return isSecretVariable || slices.ContainsFunc(listOf(value), holdsSecret)
}

// A fencer goes through the fields of spec, and fences what no rule and no probe has covered.
type fencer struct {
	*reviewer
	// learnt, idle and fenced sort the fields. A learnt one may still have a fence for some of its values.
	learnt, idle, fenced []string
	// zeros tests for the empty values that no example has. Many operators take those as not set.
	zeros []*condition
}

// maxFieldRules is the number of fenced fields from which one rule lists the others instead.
const maxFieldRules = 9

// field fences one field. seen are the examples that have its parent.
func (f *fencer) field(s, parent *source, seen []sample) {
	if known := slices.IndexFunc(f.sources, func(o *source) bool { return o.path == s.path }); known >= 0 {
		s = f.sources[known]
	}
	if !f.uses(s) {
		seen = filter(seen, func(in sample) bool { return in.example.provesNoEffect(s) })
	}
	set := filter(seen, s.isSet)
	if len(set) == 0 {
		f.fences, f.fenced = append(f.fences, fence{whenSet(s)}), append(f.fenced, s.path)
		return
	}
	f.required(s, parent, seen)
	value := set[0].values[s.path]
	_, isObject := value.(fields)
	_, isFlag := value.(bool)
	isOpen := f.copied[s.path] || f.runs[s.path].items != nil || f.hasCopiedView(s)
	isWord := func(value any) bool { return optionWord.MatchString(text(value)) && !isMadeUp(text(value)) }
	namesOption := optionName.MatchString(s.path) && every(s.valuesIn(set), isWord)
	isCompared := f.tested[s.path] && len(options(s, set)) > 0
	switch {
	case isObject && !isOpen && (f.uses(s) || !s.isMap()):
		f.zero(s, set, fields{})
		f.children(s, set)
	case isFlag && f.uses(s):
		f.learnt = append(f.learnt, s.path)
		f.together(equals(s, true), func(c *condition) bool { return isOn(c) && c.on.path < s.path })
	case isOpen && !isCompared && !namesOption && len(s.enum()) == 0:
		f.learnt = append(f.learnt, s.path)
		f.inside(s, set)
	case f.usesFirstItem(s):
		f.firstItem(s, set)
	default:
		f.closed(s, set)
	}
}

func (f *fencer) uses(s *source) bool {
	for _, used := range []map[string]bool{f.copied, f.tested} {
		for path, is := range used {
			if is && overlap(strings.TrimSuffix(path, "?"), s.path) && len(path) >= len(s.path) {
				return true
			}
		}
	}
	return false
}

func (f *fencer) hasCopiedView(s *source) bool {
	return slices.ContainsFunc(f.sources, func(o *source) bool { return f.copied[o.path] && strings.HasPrefix(o.path, s.path+"[joined") })
}

func (f *fencer) usesFirstItem(s *source) bool { return s.view == nil && f.uses(s.first()) }

// open takes the fields of an item for copied where they vary, since other rules read the list. Those that do not may be what picks the item.
func (f *fencer) open(item *source, sources []*source, samples []sample) {
	for _, s := range sources {
		if values := s.valuesIn(samples); overlap(s.path, item.path) && len(values) > 1 && (isSingle(values[0]) || len(s.path) > len(item.path)) {
			f.copied[s.path] = true
		}
	}
}

func (f *fencer) firstItem(s *source, set []sample) {
	f.zero(s, set, []any{})
	if every(set, func(in sample) bool { return len(listOf(in.values[s.path])) == 1 }) {
		f.fences = append(f.fences, fence{expressed(s, "size("+s.cel+") > 1", "has more than one item")})
	}
	f.field(s.first(), s, set)
}

// required fences the omission of a field that every example sets: the operator may have a default for it.
func (f *fencer) required(s, parent *source, seen []sample) {
	if s.optional && every(seen, s.isSet) {
		f.fences = append(f.fences, fence{whenSet(parent), whenSet(s).not()})
	}
}

// inside fences what is still unknown of a field that is copied whole.
func (f *fencer) inside(s *source, set []sample) {
	switch value := set[0].values[s.path].(type) {
	case string:
		f.zero(s, set, "")
	case int64:
		f.zero(s, set, int64(0))
		f.oneOrSeveral(s, set)
	case []any:
		f.items(s)
		if f.usesFirstItem(s) {
			f.open(s.first(), f.sources, set)
			f.firstItem(s, set)
		} else {
			f.zero(s, set, []any{})
		}
	case fields:
		f.zero(s, set, fields{})
		// Probes have only a few samples of such a type, so what those share says nothing.
		if s.isMap() || slices.ContainsFunc(set, func(in sample) bool { return in.example.probe != nil }) {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			c := s.child(key)
			if f.required(c, s, set); len(child(value, key)) > 0 {
				f.inside(c, filter(set, c.isSet))
			}
		}
	}
}

// oneOrSeveral fences the side of 1 that no example's count is on. Operators often add something for several pods.
func (f *fencer) oneOrSeveral(s *source, set []sample) {
	for _, c := range []*condition{above(s, 1), equals(s, int64(1))} {
		if countName.MatchString(s.path) && !slices.ContainsFunc(set, c.holds) {
			f.fences = append(f.fences, fence{c})
		}
	}
}

// together fences the switches that no example has beside a field. Its effect, or more of it, may show only then.
func (f *fencer) together(own *condition, isSwitch func(*condition) bool) {
	with := filter(f.samples, own.holds)
	for _, c := range filter(f.conditions, isSwitch) {
		if !c.concerns(own.on) && c.on.computed == own.on.computed && len(with) > 0 && !slices.ContainsFunc(with, c.holds) {
			f.fences = append(f.fences, fence{c, own})
		}
	}
}

func isOn(c *condition) bool { return c.value == true }

// items fences the fields of a list's items, if those are not copied whole.
func (f *fencer) items(s *source) {
	if t, isMapped := f.runs[s.path]; isMapped {
		inner := fencer{reviewer: &reviewer{deriver: t.items, copied: f.copied, tested: f.tested, runs: f.runs}}
		if f.copied[s.path] {
			f.open(t.item(), t.items.sources, t.items.samples)
		}
		inner.field(t.item(), nil, t.items.samples)
		inner.finish()
		f.forbidItems(s, branch{}, inner.fences)
	}
}

func (f *fencer) zero(s *source, set []sample, zero any) {
	_, isList := zero.([]any)
	matters := isSingle(zero) || f.copied[presenceOf(s)] || isList && (f.usesFirstItem(s) || len(set) == len(f.samples))
	isSeen := s.filled != "" || slices.ContainsFunc(set, func(in sample) bool { return spelled(in.values[s.path]) == spelled(zero) })
	if matters && !isSeen && !excludesZero(s) && !s.isItem() {
		f.zeros = append(f.zeros, &condition{on: s, cel: and(s.has, s.cel+" == "+celValue(zero))})
	}
}

func excludesZero(s *source) bool {
	schema := s.schema
	if schema == nil {
		return false
	}
	hasMinimum := schema.Minimum != nil && *schema.Minimum > 0
	return hasMinimum || len(schema.Required) > 0 || schema.MinLength != nil || schema.MinItems != nil
}

// finish gives all empty values one fence.
func (f *fencer) finish() {
	var tests, paths []string
	for _, c := range f.zeros {
		tests, paths = append(tests, not(c.cel)), append(paths, c.on.path)
	}
	if len(tests) > 0 {
		on := &source{path: "empty-values"}
		f.fences = append(f.fences, fence{{kind: isOther, on: on, cel: not(and(tests...)), says: enumerate(paths, "or") + " is empty or zero"}})
	}
}

// optionName matches the fields whose text an operator may compare with words that no probe would hit upon.
var optionName = regexp.MustCompile(`(?i)(mode|type|kind|policy|strategy|level|class|tier|profile|preset|provider|engine|client|driver|` +
	`backend|flavou?r|plan|size|role|env|environment|format|protocol|scheme|version|edition|method|affinity)$`)

// closed fences the values that no example has, unless probes show that the field has no effect.
func (f *fencer) closed(s *source, set []sample) {
	probes := filter(set, func(in sample) bool { return in.example.probe != nil })
	values := s.valuesIn(set)
	_, isFlag := values[0].(bool)
	_, isText := values[0].(string)
	hasBoth := isFlag && len(values) == 2
	isComplete := hasBoth || len(s.enum()) == len(values)
	usual := usualOptions(s)
	hasUsual := isText && usual != nil && every(usual, func(option any) bool { return slices.Contains(values, option) })
	hasUntried := isText && optionName.MatchString(s.path) && !hasUsual
	mayBeOption := len(s.enum()) > 0 || hasUntried
	isIdle := !f.uses(s) && len(s.valuesIn(probes)) > 1
	switch {
	case isIdle && (isComplete || !mayBeOption):
		f.idle = append(f.idle, s.path)
		return
	case f.uses(s):
		f.learnt = append(f.learnt, s.path)
	default:
		f.fenced = append(f.fenced, s.path)
		for _, value := range filter(values, func(value any) bool { return value != false && !isMadeUp(spelled(value)) }) {
			own := whenSet(s)
			if isFlag || len(s.enum()) > 0 {
				own = equals(s, value)
			}
			f.together(own, func(c *condition) bool { return c.isMarked() && (isOn(c) || c.kind == isOption) })
		}
	}
	// A limit, or being set at all, may be all that counts.
	onlyCompared := f.uses(s) && !mayBeOption && len(options(s, set)) == 0 && len(s.valuesIn(probes)) > 2
	switch {
	case onlyCompared:
		f.inside(s, set)
	case isComplete:
	case every(values, func(value any) bool { return isMadeUp(spelled(value)) }):
		f.fences = append(f.fences, fence{whenSet(s)})
	default:
		f.fences = append(f.fences, fence{unlike(s, set)})
	}
}

// children fences the fields of an object. Where it may have any key, or most are fenced, one rule lists those that are not.
func (f *fencer) children(s *source, seen []sample) {
	keys := sets.New[string]()
	for _, in := range seen {
		keys.Insert(slices.DeleteFunc(slices.Collect(maps.Keys(child(in.values, s.path))), isMadeUp)...)
	}
	if s.schema != nil {
		keys.Insert(slices.Collect(maps.Keys(s.schema.Properties))...)
	}
	start := len(f.fences)
	var allowed []string
	isShut := func(other fence) bool {
		return len(other) == 1 && other[0].isPresence() && keys.Has(strings.TrimPrefix(other.field(), s.path+"."))
	}
	for _, key := range sets.List(keys) {
		before := len(f.fences)
		if f.field(s.child(key), s, seen); !slices.ContainsFunc(f.fences[before:], isShut) {
			allowed = append(allowed, key)
		}
	}
	isOpen := !s.isStruct() || s.schema.XPreserveUnknownFields != nil
	if s.schema != nil && s.path != "spec" && s.schema.XPreserveUnknownFields == nil && s.schema.AdditionalProperties == nil {
		isOpen = false
	}
	isShort := keys.Len()-len(allowed) < maxFieldRules || s.computed
	if !isOpen && isShort {
		return
	}
	f.fences = append(f.fences[:start], slices.DeleteFunc(f.fences[start:], isShut)...)
	known := fields{}
	for _, key := range allowed {
		known[key] = true
	}
	if s.path == "spec" {
		known[crossplaneSpecKey] = true
	}
	// A rule's message is fixed, but the lookup of an unknown key fails with that key's name.
	says := "has a field other than " + enumerate(allowed, "and")
	if len(allowed) == 0 {
		says = "has any field"
	}
	f.fences = append(f.fences, fence{expressed(s, "!"+s.cel+".all(field, "+celValue(known)+"[field])", says)})
}
