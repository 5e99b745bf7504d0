package operator

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A change gives one field another value. Its value is nil if it takes the field out.
type change struct {
	key   string
	field field
	value func(maker) any
	// beside has the kind that it gives the field's block.
	beside fields
}

// A design says how to build probes: from one user's resource, and the changes that the schema allows.
type design struct {
	*definition
	base    *example
	spec    field
	changes []change
	// loadBalancers is set if probes may ask for one.
	loadBalancers bool
}

// newDesign starts from the resource that sets the most, since its blocks are known to be valid.
func newDesign(d *definition, users []*example, loadBalancers bool) *design {
	s := &design{definition: d, spec: field{source: specSource(d.part("spec"))}, loadBalancers: loadBalancers}
	s.base = slices.MaxFunc(users, func(a, b *example) int {
		return len(textsIn(a.resource.Object["spec"])) - len(textsIn(b.resource.Object["spec"]))
	})
	for _, e := range slices.Concat([]*example{s.base}, users) {
		s.spec.seen = append(s.spec.seen, e.resource.Object["spec"])
	}
	s.addBlock(s.spec)
	for _, key := range []string{"labels", "annotations"} {
		s.add(field{source: &source{path: "metadata." + key}}, "new", func(m maker) any { return fields{m.word(): m.word()} })
	}
	return s
}

func (s *design) add(f field, variant string, value func(maker) any) {
	s.changes = append(s.changes, change{key: f.path + "=" + variant, field: f, value: value})
}

func (s *design) addFixed(f field, values ...any) {
	for _, value := range values {
		if s.mayTry(f, value) {
			s.add(f, spelled(value), func(maker) any { return value })
		}
	}
}

func (s *design) baseValue(f field) any {
	value, _, _ := unstructured.NestedFieldNoCopy(child(s.base.resource.Object, "spec"), f.keys...)
	return value
}

// maxDepth leaves the inside of embedded types alone.
const maxDepth = 5

func (s *design) addBlock(block field) {
	defer s.addForEachKind(block, len(s.changes))
	for _, key := range block.children() {
		f := block.child(key)
		isRequired := block.schema != nil && slices.Contains(block.schema.Required, key)
		if s.baseValue(f) != nil && !isRequired {
			s.add(f, "none", nil)
		}
		if len(f.keys) <= maxDepth {
			s.addField(f)
		}
	}
}

var kindName = regexp.MustCompile(`^(kind|type|mode|provider)$`)

// addForEachKind repeats the changes of a block's single values for each kind that the block can be. Most count only for one.
func (s *design) addForEachKind(block field, first int) {
	own := filter(s.changes[first:], func(c change) bool {
		isSingle := c.field.kind() != "object" && c.field.kind() != "array"
		return isSingle && c.value != nil && len(c.field.keys) == len(block.keys)+1 && !kindName.MatchString(c.field.name())
	})
	for _, name := range filter(block.children(), kindName.MatchString) {
		for _, option := range filter(block.child(name).words(), func(option any) bool { return len(block.keys) > 0 && s.mayTry(block.child(name), option) }) {
			for _, c := range own {
				c.key, c.beside = c.key+","+name+"="+spelled(option), fields{name: option}
				s.changes = append(s.changes, c)
			}
		}
	}
}

func (s *design) mayTry(f field, value any) bool {
	return value != s.baseValue(f) && (value != "LoadBalancer" || s.loadBalancers)
}

func (s *design) addField(f field) {
	anew := func(m maker) any { return m.value(f) }
	switch kind := f.kind(); {
	case f.shape() != nil:
		for i, sample := range f.shape().samples {
			s.add(f, fmt.Sprint("new", i+1), func(m maker) any { return m.sample(sample) })
		}
	case len(f.words()) > 0:
		s.addFixed(f, f.words()...)
		if optionName.MatchString(f.name()) && len(f.enum()) == 0 {
			s.add(f, "new", func(m maker) any { return m.text(f) })
		}
	case kind == "boolean":
		s.addFixed(f, true, false)
	case kind == "integer" || kind == "number":
		s.addNumber(f)
	case kind == "string":
		s.add(f, "new", anew)
		if ending := latestOf(f); ending != "" {
			s.add(f, "latest", func(m maker) any { return m.fill(ending) })
		}
	case kind == "array":
		s.addList(f)
	case f.isMap():
		s.add(f, "new", anew)
	case kind == "object":
		if s.baseValue(f) == nil {
			s.add(f, "new", anew)
		}
		s.addBlock(f)
	}
}

// latestOf returns the template of a value that gives an image the tag latest, which changes the server's default pull policy.
func latestOf(f field) string {
	switch name := strings.ToLower(f.name()); {
	case strings.HasSuffix(name, "image") && strings.Contains(f.form().template, ":"):
		return "$w.invalid/$w:latest"
	case strings.HasSuffix(name, "tag") || strings.HasSuffix(name, "version"):
		return "latest"
	}
	return ""
}

// addNumber tries the small numbers too, which operators treat apart.
func (s *design) addNumber(f field) {
	s.add(f, "new", func(m maker) any { return m.number(f) })
	small := []int64{0, 1, 2}
	if portName.MatchString(f.name()) {
		small = nil
		s.add(f, "low", func(m maker) any { return m.between(f.bounds(101, 999)) })
	}
	for _, number := range small {
		if f.schema == nil || f.schema.Minimum == nil || int64(*f.schema.Minimum) <= number {
			s.addFixed(f, number)
		}
	}
}

// addList tries each optional field of the items on its own.
func (s *design) addList(f field) {
	item := f.item()
	if shape := item.shape(); shape != nil {
		for i, sample := range shape.samples {
			s.add(f, fmt.Sprint("new", i+1), func(m maker) any { return m.list(f, func(int) any { return m.sample(sample) }) })
		}
		return
	}
	if item.kind() == "" {
		return
	}
	s.add(f, "new", func(m maker) any { return m.value(f) })
	for _, key := range item.children() {
		if item.child(key).kind() == "" || !item.child(key).optional {
			continue
		}
		s.add(f, "new-"+key, func(m maker) any {
			return m.list(f, func(i int) any {
				object := m.object(item)
				if _, has := object[key]; has && i == 0 {
					delete(object, key)
				} else if i != 1 {
					object[key] = m.value(item.child(key))
				}
				return object
			})
		})
	}
}

// makerFor gives each change its own values, so that leaving one out of a probe changes no other.
func makerFor(seed uint64, key string) maker {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(key)) // It never fails.
	return maker{rand.New(rand.NewPCG(seed, hash.Sum64()))}
}

func (s *design) disguised(seed uint64) (spec fields, kept []string) {
	d := &disguise{maker: makerFor(seed, "spec"), replaced: map[string]string{}}
	spec, _ = d.of(s.spec, s.base.resource.Object["spec"]).(fields)
	return spec, d.kept
}

// build returns a probe's resource.
func (s *design) build(pr *probe, namespace string) *unstructured.Unstructured {
	// A neighbour shares its seed, but may not share names: they may be those of objects. Nor may the probes of two operators.
	identity := s.Name + pr.Without + strings.Join(pr.Changes, " ")
	spec, _ := s.disguised(makerFor(pr.Seed, identity).Uint64())
	u := &unstructured.Unstructured{Object: fields{"spec": spec}}
	u.SetGroupVersionKind(s.kind())
	u.SetNamespace(namespace)
	u.SetName(makerFor(pr.Seed, "name "+identity).word())
	for _, c := range s.changes {
		switch m := makerFor(pr.Seed, s.Name+c.key); {
		case !slices.Contains(pr.Changes, c.key):
		case c.value == nil:
			unstructured.RemoveNestedField(spec, c.field.keys...)
		case !c.field.inSpec():
			child(u.Object, "metadata")[c.field.name()] = c.value(m)
		default:
			s.set(spec, c, m)
		}
	}
	s.addVolumes(spec)
	return u
}

var switchName = regexp.MustCompile(`^(enabled?|create)$`)

// set makes the blocks around a field, and switches them on: a setting shows no effect while its part is off.
func (s *design) set(spec fields, c change, m maker) {
	block, f := spec, s.spec
	for _, key := range c.field.keys[:len(c.field.keys)-1] {
		if f = f.child(key); child(block, key) == nil {
			block[key] = m.object(f)
		}
		block = child(block, key)
		for _, name := range filter(f.children(), switchName.MatchString) {
			if block[name] == nil || block[name] == s.baseValue(f.child(name)) {
				block[name] = true
			}
		}
	}
	block[c.field.keys[len(c.field.keys)-1]] = c.value(m)
	maps.Copy(block, c.beside)
}

// addVolumes gives each made-up mount a volume, in the list of volumes beside it.
func (s *design) addVolumes(spec fields) {
	for _, c := range s.changes {
		if c.field.name() != "volumeMounts" {
			continue
		}
		block := child(spec, c.field.keys[:len(c.field.keys)-1]...)
		for _, item := range listOf(block["volumeMounts"]) {
			if mount, _ := item.(fields); !slices.Contains(textsIn(block["volumes"]), text(mount["name"])) {
				block["volumes"] = append(listOf(block["volumes"]), fields{"name": mount["name"], "emptyDir": fields{}})
			}
		}
	}
}

// singles returns the probes that make no change, or one. One example is no evidence, so each is there twice.
func (s *design) singles() []*probe {
	all := []*probe{{Seed: 1}, {Seed: 2}}
	for _, c := range s.changes {
		all = append(all, &probe{Changes: []string{c.key}, Seed: 1}, &probe{Changes: []string{c.key}, Seed: 2})
	}
	return all
}

// combination draws a probe that makes several of some changes, at most one to a field.
func combination(changes []change, seed uint64) *probe {
	m, byField := makerFor(seed, "changes"), map[string][]string{}
	for _, c := range changes {
		byField[c.field.path] = append(byField[c.field.path], c.key)
	}
	pr, share := &probe{Seed: seed}, m.between(20, 70)
	for _, path := range slices.Sorted(maps.Keys(byField)) {
		if none := path + "=none"; slices.Contains(byField[path], none) && m.between(1, 4) == 1 {
			pr.Changes = append(pr.Changes, none)
		} else if m.between(1, 100) <= share {
			pr.Changes = append(pr.Changes, byField[path][m.IntN(len(byField[path]))])
		}
	}
	return pr
}
