package operator

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A reviewer asks of each term whether the examples are evidence for it.
//
// A rival is another rule that fits the same examples. Only a resource on which the two disagree could decide between them,
// and no example is such a resource. So each rival becomes a fence around just those resources.
type reviewer struct {
	*deriver
	fences []fence
	// copied are the fields whose values reach the objects, and tested those that a condition or a lookup compares.
	copied, tested map[string]bool
	// named has, by field, the fences that a rule is spared because its place has the field's name. That holds only if no other place fits.
	named map[string][]fence
	// runs has the lists that are mapped item by item.
	runs map[string]run
}

// A branch is a place of the App spec under some conditions, and the examples that meet them.
type branch struct {
	place string
	when  []*condition
	seen  []sample
}

func (b branch) at(place string) branch {
	b.place = place
	return b
}

func (b branch) where(c *condition) branch {
	return branch{b.place, append(slices.Clip(b.when), c), filter(b.seen, c.holds)}
}

func newReviewer(d *deriver) *reviewer {
	return &reviewer{deriver: d, copied: map[string]bool{}, tested: map[string]bool{}, named: map[string][]fence{}, runs: map[string]run{}}
}

// forbid fences the resources of a branch that meet some more conditions. The last one is about the field that is named to their author.
func (r *reviewer) forbid(b branch, more ...*condition) {
	r.fences = append(r.fences, fence(slices.Concat(b.when, more)))
}

// conclude adds the fences of the fields that fit several places by name.
func (r *reviewer) conclude() {
	for _, path := range slices.Sorted(maps.Keys(r.named)) {
		if len(r.named[path]) > 1 {
			r.fences = append(r.fences, r.named[path]...)
		}
	}
}

func (r *reviewer) review(t term, b branch) {
	switch t := t.(type) {
	case literal:
		if !envelope.MatchString(b.place) {
			r.fixedText(text(t.value), b)
		}
		if _, isNumber := t.value.(int64); isNumber && podsName.MatchString(b.place) {
			r.morePods(b)
		}
		r.itemCount(text(t.value), b)
		if generatedKey.MatchString(b.place) && len(b.seen) == 1 { // One random value may as well be fixed.
			r.forbid(b, unlike(ownName(), b.seen))
		}
	case formula:
		r.formula(t, b)
	case lookup:
		r.lookup(t, b)
	case choice:
		r.choice(t, b)
	case object:
		r.object(t, b)
	case list:
		r.list(t, b)
	case lines:
		r.list(t.list, b)
	case run:
		r.run(t, b.where(whenSet(t.from)))
	}
}

var generatedKey = regexp.MustCompile(`^secrets.*\.generate\.key$`)

// itemCount has a rival to a fixed number in each list that always has that many items.
func (r *reviewer) itemCount(fixed string, b branch) {
	for _, s := range r.sources {
		hasAsMany := func(in sample) bool { n := len(listOf(in.values[s.path])); return n > 1 && strconv.Itoa(n) == fixed }
		if s.view == nil && len(b.seen) > 0 && every(b.seen, hasAsMany) {
			r.forbid(b, expressed(s, "size("+s.cel+") != "+fixed, "does not have "+fixed+" items"))
		}
	}
}

var podsName = regexp.MustCompile(`(maxSurge|maxUnavailable|minAvailable)$`)

// morePods has a rival to a fixed number of pods: a share of the replicas, rounded.
func (r *reviewer) morePods(b branch) {
	for _, s := range filter(r.sources, func(s *source) bool { return countName.MatchString(s.path) }) {
		if _, isNumber := s.valuesIn(r.samples)[0].(int64); isNumber {
			most := int64(1)
			for _, value := range s.valuesIn(b.seen) {
				number, _ := value.(int64)
				most = max(most, number)
			}
			r.forbid(b, above(s, most))
		}
	}
}

// fixedText has a rival in each field whose only value, or an item of that, stands in it.
func (r *reviewer) fixedText(fixed string, b branch) {
	for _, s := range r.sources {
		isField := s.inSpec() && s.view == nil
		isOwn := isField || s.path == nameSource || s.path == namespaceSource
		if !isOwn || s.isIndex() {
			continue
		}
		sole := s.soleValue(b.seen)
		_, isFlag := sole.(bool)
		_, isObject := sole.(fields) // Its fields are sources of their own, as a list's items are not.
		stands := func(own string) bool {
			isPart := len(own) > 1 && indexAlone(fixed, own) >= 0
			return own != "" && (own == fixed || isPart)
		}
		if !isFlag && !isObject && slices.ContainsFunc(textsIn(sole), stands) {
			r.forbid(b, unlike(s, b.seen))
		}
	}
}

func (r *reviewer) formula(t formula, b branch) {
	before := ""
	for i, p := range t.pieces {
		if p.from == nil {
			before = p.fixed
			r.fixedText(p.fixed, b)
			continue
		}
		after := ""
		if i+1 < len(t.pieces) {
			after = t.pieces[i+1].fixed
		}
		r.copyOf(p.from, b.at(around(b.place, before, after)))
		if _, isText := p.like.(string); isText && p.from.inSpec() && strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`) {
			r.forbid(branch{}, expressed(p.from, "string("+p.from.cel+`).matches("[\"\\\\\n]")`, "has a character that needs escaping between quotes"))
		}
	}
}

// identifying matches the places that tell one resource's objects from another's. There, a name that varies elsewhere is no coincidence.
var identifying = regexp.MustCompile(`^(\w+|extraServices\S*|objects\S*\.metadata|secrets\S*)\.(name|secretName|labels\S*|selector\S*) `)

// servicePort matches a place that stands for two, since a targetPort that equals the port is left out.
var servicePort = regexp.MustCompile(`ports[^.]*\.port `)

// copyOf has two rivals: a fixed value, if the field never varies, and any other field that always equals it.
func (r *reviewer) copyOf(s *source, b branch) {
	r.copied[s.path] = true
	set := filter(b.seen, s.isSet)
	if sole := s.soleValue(set); sole != nil {
		_, isFlag := sole.(bool)
		switch {
		case s.isSecret(), s.path == "metadata.uid", s.isIndex(): // No operator has these in its code.
			return
		case isFlag && len(set) > 1 && len(set) < len(b.seen):
		case s.path == nameSource && s.soleValue(r.samples) == nil && identifying.MatchString(b.place):
			return
		case s.path == namespaceSource && namedAs(s, b.place):
			return
		case namedAs(s, b.place) && !servicePort.MatchString(b.place):
			r.named[s.path] = append(r.named[s.path], append(slices.Clip(b.when), unlike(s, set)))
			return
		default:
			r.forbid(b, unlike(s, set))
		}
	}
	for _, twin := range r.sources {
		same := func(in sample) bool { return spelled(in.values[twin.path]) == spelled(in.values[s.path]) }
		if twin != s && !overlap(twin.path, s.path) && every(set, twin.isSet) && every(set, same) && len(set) > 0 {
			r.forbid(b, whenSet(s), differs(twin, s, set[0]))
		}
	}
}

func differs(s, from *source, example sample) *condition {
	a, b := s.cel, from.cel
	if celValue(example.values[s.path]) != celValue(example.values[from.path]) {
		a, b = "string("+a+")", "string("+b+")"
	}
	return &condition{kind: isOther, on: s, cel: not(and(s.has, a+" == "+b)), says: s.path + " differs from " + from.path}
}

func (r *reviewer) lookup(t lookup, b branch) {
	r.tested[t.from.path] = true
	for _, value := range t.from.valuesIn(b.seen) {
		entry := choice{when: equals(t.from, value), then: literal{t.entries[text(value)]}}
		r.rivalConditions(entry, b)
		r.loneExample(entry.when, entry.then, b)
		for _, fixed := range textsIn(t.entries[text(value)]) {
			r.fixedText(fixed, b.where(entry.when))
		}
	}
}

func (r *reviewer) choice(t choice, b branch) {
	for _, test := range t.when.tests() {
		r.tested[test.on.path] = r.tested[test.on.path] || test.kind != isPresent
		r.copied[presenceOf(test.on)] = true
		if test.kind == isAbove {
			r.gap(test, b)
		}
	}
	r.rivalConditions(t, b)
	if !needs(t.then, t.when) {
		r.loneExample(t.when, t.then, b)
		r.loneExample(t.when.not(), t.otherwise, b)
	}
	if t.otherwise != nil {
		r.precedence(t, b)
	}
	r.review(t.then, b.where(t.when))
	r.review(t.otherwise, b.where(t.when.not()))
}

// presenceOf is the key under which copied records that a rule depends on whether a field is set.
func presenceOf(s *source) string { return s.path + "?" }

// rivalConditions finds the tests that could stand in a choice's place, or beside its own with "and" or "or".
// If the term needs its field anyway, only a flag or an option could be a further condition.
func (r *reviewer) rivalConditions(t choice, b branch) {
	yes, no := partition(b.seen, t.when.holds)
	needed := needs(t.then, t.when)
	for _, rival := range r.conditions {
		isSwitch := rival.kind == isFlag || rival.kind == isOption
		mayCompete := isSwitch || !needed
		if t.when.concerns(rival.on) || !rival.on.inSpec() || !mayCompete {
			continue
		}
		sometimes := slices.ContainsFunc(b.seen, rival.holds) && !every(b.seen, rival.holds)
		switch {
		case !sometimes:
		case rival.separates(no, yes):
			r.forbid(b, rival, t.when)
			r.forbid(b, rival.not(), t.when.not())
		case !rival.isMarked() && !rival.separates(yes, no):
		default:
			if every(yes, rival.holds) {
				r.forbid(b, rival.not(), t.when)
			}
			if !needed && !slices.ContainsFunc(no, rival.holds) {
				r.forbid(b, t.when.not(), rival)
			}
		}
	}
}

// loneExample has the plainest rival of all: that one example is special. So the branch stays that resource's, unless the names speak for it.
func (r *reviewer) loneExample(c *condition, t term, b branch) {
	lone := filter(b.seen, c.holds)
	if t == nil || len(lone) != 1 || related(c.on, b.place, t) {
		return
	}
	isIt := equals(ownName(), lone[0].name())
	r.forbid(b, isIt.not(), c)
	if !slices.ContainsFunc(b.seen, both(isIt, c.not()).holds) {
		r.forbid(b, isIt, c.not())
	}
}

// gap fences the numbers between the examples on the two sides of a limit.
func (r *reviewer) gap(c *condition, b branch) {
	limit, _ := c.value.(int64)
	low, high := int64(-1), int64(1<<62)
	for _, value := range c.on.valuesIn(b.seen) {
		if number, _ := value.(int64); number > limit {
			high = min(high, number)
		} else {
			low = max(low, number)
		}
	}
	if high-low > 1 {
		r.forbid(b, expressed(c.on, and(c.on.cel+" > "+text(low), c.on.cel+" < "+text(high)), "is between "+text(low)+" and "+text(high)))
	}
}

// precedence fences the cases in which no example shows what wins: a choice's condition, or one inside it.
func (r *reviewer) precedence(t choice, b branch) {
	var inner []*condition
	for _, side := range t.parts() {
		for _, c := range within[choice](side) {
			inner = append(inner, c.when)
		}
		for _, s := range reads(side) {
			inner = append(inner, whenSet(s))
		}
	}
	for _, c := range filter(inner, func(c *condition) bool { return !t.when.concerns(c.on) }) {
		for _, pair := range [][2]*condition{{t.when, c}, {t.when, c.not()}, {t.when.not(), c}, {t.when.not(), c.not()}} {
			if slices.ContainsFunc(b.seen, pair[1].holds) && !slices.ContainsFunc(b.seen, both(pair[0], pair[1]).holds) {
				r.forbid(b, pair[0], pair[1])
			}
		}
	}
}

func (r *reviewer) object(t object, b branch) {
	var own []string
	for _, key := range slices.Sorted(maps.Keys(t.keys)) {
		r.review(t.keys[key], b.at(childPath(b.place, key)))
		// Either side could win, and a probe shows that only for a single value.
		showsWinner := func(in sample) bool {
			theirs := child(in.values, t.more.path)[key]
			meets := theirs != nil && (presence(t.keys[key]) == nil || presence(t.keys[key]).holds(in))
			return meets && (isSingle(theirs) || in.example.probe == nil)
		}
		switch c, isChoice := t.keys[key].(choice); {
		case t.more == nil || slices.ContainsFunc(b.seen, showsWinner):
		case isChoice && c.otherwise == nil:
			r.forbid(b, c.when, whenSet(t.more.child(key)))
		default:
			own = append(own, key)
		}
	}
	if t.more != nil {
		r.copyOf(t.more, b)
	}
	if len(own) > 0 {
		r.forbid(b, expressed(t.more, t.more.cel+".exists(k, k in "+celValue(own)+")", "has the key "+enumerate(own, "or")))
	}
}

// list fences the pairs of items whose order no example shows, and the items that are named like one of the operator's own.
func (r *reviewer) list(t list, b branch) {
	var names []string
	follows := map[[2]int]bool{}
	for j, item := range t.items {
		place := b.place
		if name := fixedName(item); name != "" {
			names, place = append(names, name), place+"[name="+name+"]"
		}
		r.review(item, b.at(place))
		for i := j - 1; i >= 0; i-- {
			first, second := presence(t.items[i]), presence(item)
			known := first == nil || second == nil || slices.ContainsFunc(b.seen, both(first, second).holds)
			for k := i + 1; k < j && !known; k++ {
				known = follows[[2]int{i, k}] && follows[[2]int{k, j}]
			}
			if follows[[2]int{i, j}] = known; !known && first.on != second.on && b.place != "objects" {
				r.forbid(b, first, second)
			}
		}
	}
	for _, item := range t.items {
		if each, isRun := unconditional(item).(run); isRun && len(names) > 0 && each.nameCEL() != "" {
			test := each.from.cel + ".exists(" + each.item().cel + ", " + each.nameCEL() + " in " + celValue(names) + ")"
			r.forbid(b, expressed(each.from, test, "has an item named "+enumerate(names, "or")))
		}
	}
}

// nameCEL spells the name that an item gets, if that is one of its origin's values.
func (t run) nameCEL() string {
	if t.each == nil {
		return t.item().cel + `.?name.orValue("")`
	}
	o, _ := t.each.(object)
	if name, isFormula := o.keys["name"].(formula); isFormula && len(name.pieces) == 1 && !name.pieces[0].from.isIndex() {
		if expression, guard := name.cel(); guard == "" {
			return expression
		}
		return name.pieces[0].from.loose + `.orValue("")`
	}
	return ""
}

// run reviews the rule for an item as if the items were resources. While no list has two, the operator may as well read only the first.
func (r *reviewer) run(t run, b branch) {
	isTwin := func(s *source) bool {
		same := func(in sample) bool { return spelled(in.values[s.path]) == spelled(in.values[t.from.path]) }
		return s != t.from && s.lacking == t.from.lacking && every(b.seen, same)
	}
	if t.from.inner != "" {
		r.copied[run{from: t.from.view}.item().child(t.from.inner).path] = true
		if slices.ContainsFunc(r.sources, isTwin) {
			r.forbid(b, expressed(t.from.view, t.from.lacking, "has an item with no "+t.from.inner))
		}
	}
	// A copied word may need its flag again.
	hasWord := func(in sample) bool { return slices.ContainsFunc(originsOf(t.from, in), isSingle) }
	hasSeveral := func(in sample) bool { return len(originsOf(t.from, in)) > 1 }
	if (t.each != nil || slices.ContainsFunc(b.seen, hasWord)) && !slices.ContainsFunc(b.seen, hasSeveral) {
		r.forbid(b, expressed(t.from, "size("+t.from.cel+") > 1", "has more than one item"))
	}
	if t.each == nil {
		r.copyOf(t.from, b)
		return
	}
	items := newReviewer(t.items)
	items.review(t.each, branch{place: b.place + "[*]", seen: t.items.samples})
	items.conclude()
	maps.Copy(r.copied, items.copied)
	maps.Copy(r.tested, items.tested)
	maps.Copy(r.runs, items.runs)
	r.forbidItems(t.from, b, items.fences)
	if known := r.runs[t.from.path]; known.items == nil || len(known.items.samples) < len(t.items.samples) {
		r.runs[t.from.path] = t
	}
}

// forbidItems fences the lists that have an item behind some fence.
func (r *reviewer) forbidItems(list *source, b branch, fences []fence) {
	itemName, indexName := list.variables()
	for _, f := range shortest(fences) {
		test := list.cel + ".exists(" + itemName + ", " + f.cel() + ")"
		if slices.ContainsFunc(f, func(c *condition) bool { return strings.Contains(c.on.path+c.says, list.path+"[#]") }) {
			test = list.cel + ".exists(" + indexName + ", " + itemName + ", " + f.cel() + ")"
		}
		r.forbid(b, expressed(list, test, "has an item where "+f.says()))
	}
}

var pinnedImage = regexp.MustCompile(`(:[^/]+|@.*)$`)

// pullPolicy fences a new kind of image tag. The server's default policy depends on the tag, and so hides whether the operator sets one.
func (r *reviewer) pullPolicy(root object) {
	read := filter(reads(root.keys["image"]), (*source).inSpec)
	isLatest := func(in sample) bool {
		image := text(in.app.spec["image"])
		return strings.HasSuffix(image, ":latest") || !pinnedImage.MatchString(image)
	}
	samples := filter(r.samples, hasValue)
	latest, others := partition(samples, isLatest)
	if len(read) == 0 || root.keys["imagePullPolicy"] != nil || min(len(latest), len(others)) > 0 || !samples[0].app.hasPullPolicy() {
		return
	}
	image, guard := celOf(root.keys["image"])
	test, says := "("+image+`).matches("(^|/)[^:@/]+(:latest)?$")`, "gives the image the tag latest, or none"
	if len(latest) > 0 {
		test, says = not(test), "gives the image a tag other than latest"
	}
	r.forbid(branch{}, expressed(read[len(read)-1], and(guard, test), says))
}
