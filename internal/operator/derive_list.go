package operator

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A row is one sample's list.
type row struct {
	sample
	slots []slot
}

// A slot is one item of a list, or the run of items that come from one source.
type slot struct {
	sample
	run string // Its key.
}

// list explains a list, and its order: another order would be another pod template.
func (d *deriver) list(place string, samples []sample) term {
	rows := make([]row, len(samples))
	for i, s := range samples {
		rows[i].sample = s
		for n, item := range listOf(s.value) {
			rows[i].slots = append(rows[i].slots, slot{sample: s.below(n, item)})
		}
	}
	runs, rest := map[string]run{}, rows
	for _, s := range d.ranked(place) {
		// An item may bring about several objects, and those are sorted by kind.
		for n := 0; n == 0 || isEntries(place); n++ {
			key := fmt.Sprint(s.path, "*", n)
			r, cut := d.longestRun(place, s, key, rest)
			if cut == nil {
				break
			}
			runs[key], rest = r, cut
		}
	}
	t := d.items(place, rest, runs)
	if len(runs) > 0 && !explained(t) {
		return d.items(place, rows, nil)
	}
	return t
}

func isEntries(place string) bool { return place == "objects" || place == "secrets" }

// maxWidth bounds the items that come from one, as a flag and its value do, or the lines of a block.
const maxWidth = 6

// longestRun tries wider runs if single items cover only some of a source's, or need conditions. It returns no rows if there is no run.
func (d *deriver) longestRun(place string, s *source, key string, rows []row) (best run, rest []row) {
	covered, all := 0, 0
	for _, r := range rows {
		all += len(originsOf(s, r.sample))
	}
	for width := 1; width <= maxWidth && all > 0; width++ {
		for shift := range width {
			cut, pairs := cutRun(s, key, width, shift, rows)
			if len(pairs) == 0 || width > 1 && len(pairs) < all {
				continue
			}
			r, found := d.run(place, s, width > 1, pairs)
			if found && (len(pairs) > covered || guessCount(r) < guessCount(best)) {
				best, rest, covered = r, cut, len(pairs)
			}
			if covered == all && guessCount(best) == 0 {
				return best, rest
			}
		}
		if isEntries(place) || best.wide {
			break
		}
	}
	return best, rest
}

// A pair is an item of the resource's list, or an entry of its map, and the item that it may have become.
type pair struct {
	sample
	index  int
	origin any
}

type mapEntry struct {
	key   string
	value any
}

func originsOf(s *source, in sample) []any {
	if !s.inSpec() || s.view != nil && s.inner == "" || s.isStruct() {
		return nil
	}
	origins, entries := slices.Clone(listOf(in.values[s.path])), child(in.values, s.path)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		origins = append(origins, mapEntry{key, entries[key]})
	}
	return origins
}

// cutRun finds the items in each row that hold the most of a source's items, and puts one slot in their place.
// What is fixed in a wide item may come before or after its value, so shift passes over that many equally good places, from the last.
func cutRun(s *source, key string, width, shift int, rows []row) (cut []row, pairs []pair) {
	for _, r := range rows {
		origins := originsOf(s, r.sample)
		size, best := width*len(origins), 1
		var starts []int
		for i := 0; size > 0 && i+size <= len(r.slots); i++ {
			if score := likeness(origins, r.slots[i:i+size]); score > best {
				starts, best = []int{i}, score
			} else if score == best {
				starts = append(starts, i)
			}
		}
		if len(starts) > 0 {
			start := starts[max(0, len(starts)-1-shift)]
			for i, origin := range origins {
				pairs = append(pairs, pair{joined(r.slots[start+i*width:][:width]), i, origin})
			}
			r.slots = slices.Concat(r.slots[:start], []slot{{sample: r.sample, run: key}}, r.slots[start+size:])
		}
		cut = append(cut, r)
	}
	return cut, pairs
}

// joined returns the sample of one slot, or one that has the list of several.
func joined(slots []slot) sample {
	if len(slots) == 1 {
		return slots[0].sample
	}
	var items []any
	for _, s := range slots {
		items = append(items, s.value)
	}
	return sample{values: slots[0].values, value: items, example: slots[0].example}
}

// likeness counts the text that items share with their origins. It is zero if one of them shares none.
func likeness(origins []any, slots []slot) (total int) {
	if slices.ContainsFunc(slots, func(s slot) bool { return s.run != "" }) {
		return 0
	}
	width := len(slots) / len(origins)
	for i, origin := range origins {
		item, shared := strings.Join(textsIn(joined(slots[i*width:][:width]).value), "\n"), 0
		for _, own := range textsIn(origin) {
			if strings.Contains(item, own) {
				shared += max(1, len(own))
			}
		}
		if shared == 0 {
			return 0
		}
		total += shared
	}
	return total
}

// textsIn returns the single values in a value, at any depth.
func textsIn(value any) (all []string) {
	switch v := value.(type) {
	case mapEntry:
		return append(textsIn(v.value), v.key)
	case fields:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(all, textsIn(v[key])...)
		}
	case []any:
		for _, item := range v {
			all = append(all, textsIn(item)...)
		}
	default:
		if own, single := textOf(v); single {
			return []string{own}
		}
	}
	return all
}

// variables names an item of a list and its position. Those of a list inside an item need other names.
func (s *source) variables() (item, index string) {
	depth := strings.TrimPrefix(fmt.Sprint(strings.Count(s.path, "[*]")), "0")
	return "item" + depth, "i" + depth
}

func (s *source) isIndex() bool { return strings.HasSuffix(s.path, "[#]") }

// isItem is true for the key of a map's entry too.
func (s *source) isItem() bool { return identifier.MatchString(s.cel) && !s.isIndex() }

func (r run) item() *source {
	itemName, _ := r.from.variables()
	item := &source{path: r.from.path + "[*]", cel: itemName, computed: true}
	if schema := r.from.schema; schema != nil && schema.Items != nil {
		item.schema = schema.Items.Schema
	}
	return item
}

// run explains the items that come from a source.
func (d *deriver) run(place string, s *source, wide bool, pairs []pair) (_ run, found bool) {
	r := run{from: s, wide: wide}
	_, isMap := pairs[0].origin.(mapEntry)
	if !isMap && !wide && every(pairs, func(p pair) bool { return p.amountsTo(p.origin, affinity(s, place) > 0) }) {
		return r, true
	}
	itemName, indexName := s.variables()
	own, samples, item := sources{}, make([]sample, len(pairs)), r.item()
	for i, p := range pairs {
		samples[i] = p.sample
		samples[i].values = maps.Clone(p.values)
		if entry, ok := p.origin.(mapEntry); ok {
			own.add(&source{path: item.path + ".key", cel: itemName, computed: true}, entry.key, samples[i].values)
			own.add(&source{path: item.path + ".value", cel: s.cel + "[" + itemName + "]", computed: true}, entry.value, samples[i].values)
		} else {
			own.add(item, p.origin, samples[i].values)
			own.add(&source{path: s.path + "[#]", cel: indexName, computed: true}, int64(p.index), samples[i].values)
		}
	}
	r.items = newDeriver(append(own.sorted(), filter(d.sources, func(o *source) bool { return !overlap(o.path, s.path) })...), samples)
	r.items.splits = min(d.splits, 1)
	r.each = r.items.derive(place+"[*]", samples)
	if entry, isObject := r.each.(object); isObject && place == "objects" && !explained(entry.keys["name"]) {
		entry.keys["name"] = labelOf(entry)
	}
	// Without its keys, a map would only be an object of which one field is read.
	showsItem := func(read *source) bool {
		if isMap {
			return read.path == item.path+".key"
		}
		return overlap(read.path, item.path)
	}
	// Two items of a list cannot have one name, unless they are mounts.
	hasOneName := fixedName(r.each) != "" && !strings.HasSuffix(place, "volumeMounts")
	return r, explained(r.each) && !hasOneName && slices.ContainsFunc(reads(r.each), showsItem)
}

// labelOf names an entry after its kind and its object, whose name may have dots.
func labelOf(entry object) term {
	body, _ := entry.keys["manifest"].(object)
	metadata, _ := body.keys["metadata"].(object)
	kind, isFixed := body.keys["kind"].(literal)
	name, isFormula := metadata.keys["name"].(formula)
	if !isFixed || !isFormula {
		return entry.keys["name"]
	}
	rest := filter(name.pieces, func(p piece) bool { return p.from == nil || p.from.path != nameSource })
	name.pieces = slices.Insert(rest, 0, piece{fixed: strings.ToLower(text(kind.value))})
	return label{name}
}

// items matches the examples' items by their names, or else by their positions.
func (d *deriver) items(place string, rows []row, runs map[string]run) term {
	byName := d.aligned(place, rows, runs, func(_ int, item sample) string { return itemKey(item) })
	if place == "objects" || explained(byName) && guessCount(byName) == 0 {
		return byName
	}
	plainer := *d
	if explained(byName) { // It is wanted only if it needs fewer conditions.
		plainer.splits = 0
	}
	byPosition := plainer.aligned(place, rows, runs, func(position int, _ sample) string { return fmt.Sprint(position) })
	isSimpler := !explained(byName) || guessCount(byPosition) < guessCount(byName)
	if explained(byPosition) && isSimpler {
		return byPosition
	}
	return byName
}

func guessCount(t term) int { return len(within[choice](t)) + len(within[lookup](t)) }

var firstWord = regexp.MustCompile(`^\s*[^\s=:]*`)

// itemKey tells which items of two examples correspond: those whose names are equal apart from the resource's own values.
func itemKey(s sample) string {
	key := firstWord.FindString(text(s.value))
	if item, ok := s.value.(fields); ok {
		key = cmp.Or(text(item["name"]), text(item["mountPath"]), text(item["key"]))
	}
	return key
}

// withoutName blanks a resource's name wherever it stands as a word of its own.
func withoutName(s, name string) string {
	if i := indexAlone(s, name); i >= 0 {
		return s[:i] + "%s" + withoutName(s[i+len(name):], name)
	}
	return s
}

func (d *deriver) aligned(place string, rows []row, runs map[string]run, keyOf func(int, sample) string) term {
	sequences, whole := keySequences(rows, keyOf), make([]sample, len(rows))
	for n, r := range rows {
		whole[n] = r.sample
	}
	order, ok := mergeOrders(sequences)
	if !ok {
		return unexplained(place, "the examples have its items in different orders", whole)
	}
	var t list
	for position, key := range order {
		var present, absent []sample
		for n, r := range rows {
			if i := slices.Index(sequences[n], key); i >= 0 {
				present = append(present, r.slots[i].sample)
			} else {
				absent = append(absent, sample{values: r.values, example: r.example})
			}
		}
		var item term
		at := itemPlace(place, position, present)
		if r, isRun := runs[key]; isRun {
			item, absent = r, filter(absent, func(in sample) bool { return len(originsOf(r.from, in)) > 0 })
		} else {
			item = d.derive(at, present)
		}
		if len(absent) > 0 && explained(item) {
			item = d.onlyIf(at, item, present, absent)
		}
		t.items = append(t.items, item)
	}
	return t
}

// keySequences gives each slot a key that the corresponding slots of other rows share.
// An item's own key that no other row has is taken without the values of its resource, such as its name.
func keySequences(rows []row, keyOf func(int, sample) string) [][]string {
	holders := map[string]int{}
	keys := func(r row, keyOf func(int, sample) string) (sequence []string) {
		position, seen := 0, map[string]int{}
		for _, s := range r.slots {
			key := s.run
			if key == "" {
				key = keyOf(position, s.sample)
				position, seen[key], holders[key] = position+1, seen[key]+1, holders[key]+1
				key = fmt.Sprint(key, "#", seen[key])
			}
			sequence = append(sequence, key)
		}
		return sequence
	}
	for _, r := range rows {
		keys(r, keyOf)
	}
	shared, sequences := maps.Clone(holders), make([][]string, len(rows))
	for n, r := range rows {
		sequences[n] = keys(r, func(position int, item sample) string {
			key := keyOf(position, item)
			isShared := shared[key] > 1 && !isMadeUp(key)
			if key == fmt.Sprint(position) || isShared {
				return key
			}
			return withoutValues(key, item.values)
		})
	}
	return sequences
}

// withoutValues blanks a resource's name in a text, or else the longest of its other values.
func withoutValues(key string, values fields) string {
	if blanked := withoutName(key, text(values[nameSource])); blanked != key {
		return blanked
	}
	longest := ""
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if own := text(values[path]); strings.HasPrefix(path, "spec.") && len(own) > len(text(values[longest])) && indexAlone(key, own) >= 0 {
			longest = path
		}
	}
	if longest == "" {
		return key
	}
	return strings.ReplaceAll(withoutName(key, text(values[longest])), "%s", "%"+longest)
}

func itemPlace(place string, position int, present []sample) string {
	if name := nameOf(present[0].value); name != "" && every(present, func(s sample) bool { return nameOf(s.value) == name }) {
		return place + "[name=" + name + "]"
	}
	return fmt.Sprintf("%s[%d]", place, position)
}

// mergeOrders returns an order of all keys that agrees with every sequence.
func mergeOrders(sequences [][]string) (order []string, ok bool) {
	rest := slices.Clone(sequences)
	for {
		if rest = slices.DeleteFunc(rest, func(keys []string) bool { return len(keys) == 0 }); len(rest) == 0 {
			return order, true
		}
		next := slices.IndexFunc(rest, func(candidate []string) bool {
			return !slices.ContainsFunc(rest, func(keys []string) bool { return slices.Contains(keys[1:], candidate[0]) })
		})
		if next < 0 {
			return nil, false
		}
		key := rest[next][0]
		order = append(order, key)
		for i, keys := range rest {
			if keys[0] == key {
				rest[i] = keys[1:]
			}
		}
	}
}
