package operator

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A learner adds probes to the users' examples, as long as one model still gives them all.
// A probe that does not fit is never a reason to give up: what sets it apart is fenced.
type learner struct {
	*plan
	model *model
	// rejected are the probes that the operator failed on, or that no rule explains.
	rejected []*example
	// bans fence them.
	bans []fence
	// unclear are the rejected probes with several changes, of which the ones at fault are not known yet.
	unclear []*example
	// provisional fence each change of those.
	provisional []fence
	// troubled are the fields of the App spec on which it has last failed.
	troubled []string
	taken    int // The number of probes that it has seen.
}

// take learns from the probes that it has not seen yet.
func (l *learner) take(probes []*example) {
	fresh := probes[l.taken:]
	if l.taken = len(probes); len(fresh) == 0 {
		return
	}
	l.troubled = nil
	single, combined := partition(fresh, func(e *example) bool { return len(e.probe.Changes) < 2 })
	// Of two changes that no model gives together, the later one is fenced. That should be the special value, not the ordinary one.
	slices.SortStableFunc(single, func(a, b *example) int { return cmp.Compare(a.probe.rank(), b.probe.rank()) })
	l.admit(l.groupsOf(single))
	l.ban(probes)
	// Those that already fit go first, so that no rule is bent to fit the others.
	fitting, others := partition(l.groupsOf(combined), func(group []*example) bool { return l.gives(l.model, group) })
	// Probes that take a mismatch apart are nearly alike, so any condition would have the support of several.
	alike, others := partition(others, func(group []*example) bool { return group[0].probe.Without != "" })
	if l.rejected = append(l.rejected, slices.Concat(alike...)...); len(others) == 0 || !l.try(slices.Concat(fitting, others)) {
		l.admit(fitting)
		l.admit(others)
	}
	// A rule may have lacked only the examples that have come since.
	if again, rest := partition(l.rejected, func(e *example) bool { return len(e.apps) > 0 && l.gives(l.model, []*example{e}) }); len(again) > 0 {
		if l.try([][]*example{again}) {
			l.rejected = rest
		}
	}
	l.ban(probes)
}

// groupsOf rejects the probes that cannot be examples, and puts together those that make the same change.
func (l *learner) groupsOf(probes []*example) (groups [][]*example) {
	for _, e := range probes {
		sameChange := func(group []*example) bool {
			return len(e.probe.Changes) < 2 && slices.Equal(group[0].probe.Changes, e.probe.Changes)
		}
		switch i := slices.IndexFunc(groups, sameChange); {
		case len(e.apps) == 0 || l.isBanned(l.sampleOf(e.resource)):
			l.rejected = append(l.rejected, e)
		case i >= 0:
			groups[i] = append(groups[i], e)
		default:
			groups = append(groups, []*example{e})
		}
	}
	return groups
}

// admit finds the groups that do not fit by halving.
func (l *learner) admit(groups [][]*example) {
	switch {
	case len(groups) == 0 || l.try(groups):
	case len(groups) == 1:
		l.rejected = append(l.rejected, groups[0]...)
	default:
		l.admit(groups[:len(groups)/2])
		l.admit(groups[len(groups)/2:])
	}
}

// try adopts a model of the examples so far and some more, if there is one.
func (l *learner) try(groups [][]*example) bool {
	more := slices.Concat(groups...)
	// Halving meets the same trouble again and again, and one field takes much less time than all.
	m, err := l.newModel(slices.Concat(l.model.examples, more), l.troubled...)
	if err == nil && len(m.unexplained) == 0 && len(l.troubled) > 0 {
		m, err = l.newModel(m.examples)
	}
	if err != nil {
		return false
	}
	if len(m.unexplained) > 0 {
		l.troubled = m.troubled
		return false
	}
	// The earlier examples need no new proof where the rules have stayed.
	unproven := more
	if !l.sameRules(m) {
		unproven = slices.Concat(more, l.model.examples)
	}
	if !l.gives(m, unproven) {
		return false
	}
	l.model = m
	return true
}

func (l *learner) sameRules(m *model) bool {
	return spelled(l.compositionOf(m, nil, nil).Object) == spelled(l.compositionOf(l.model, nil, nil).Object)
}

// gives reports whether a model, without its fences, renders some examples to their objects.
func (l *learner) gives(m *model, examples []*example) bool {
	if m.prover == nil {
		m.prover, _ = newProver(l.compositionOf(m, nil, nil)) // A Composition that cannot be read gives nothing.
	}
	return m.prover != nil && every(examples, func(e *example) bool { return m.prover.check(e).matches() })
}

func (l *learner) sampleOf(resource *unstructured.Unstructured) sample {
	return sample{values: sources{}.read(resource, l.part("spec"))}
}

func (l *learner) isBanned(in sample) bool {
	return slices.ContainsFunc(l.bans, func(f fence) bool { return f.catches(in) })
}

// ban fences each rejected probe by the fewest of its traits that no fitting example has together.
// Those examples are the ones that differ from it, or from a user's, in a single change. So what is left is the cause.
func (l *learner) ban(probes []*example) {
	l.bans, l.unclear, l.provisional = nil, nil, nil
	all := sources{}
	samples := map[*example]sample{}
	for _, e := range slices.Concat(l.all, probes) {
		samples[e] = sample{values: all.read(e.resource, l.part("spec")), example: e}
	}
	samplesOf := func(examples []*example) (some []sample) {
		for _, e := range examples {
			some = append(some, samples[e])
		}
		return some
	}
	traits := traitsOf(all.sorted(), samplesOf(l.all), samplesOf(l.model.examples), samplesOf(slices.Concat(l.all, probes)))
	for _, bad := range l.rejected {
		if l.isBanned(samples[bad]) {
			continue
		}
		isNeighbour := func(e *example) bool { return e.probe != nil && e.probe.Without == bad.resource.GetName() }
		own := filter(traits, func(c *condition) bool { return c.holds(samples[bad]) })
		if len(bad.probe.Changes) > 1 && !slices.ContainsFunc(probes, isNeighbour) {
			l.unclear = append(l.unclear, bad)
			l.provisional = append(l.provisional, eachAlone(own, samplesOf(l.model.plain()))...)
			continue
		}
		near := filter(l.model.examples, func(e *example) bool { return e.probe == nil || len(e.probe.Changes) < 2 || isNeighbour(e) })
		l.bans = append(l.bans, fewest(own, samplesOf(near)))
	}
}

// plain returns the users' examples, and the probes that change nothing.
func (m *model) plain() []*example {
	return filter(m.examples, func(e *example) bool { return e.probe == nil || len(e.probe.Changes) == 0 })
}

// traitsOf lists what may set a probe apart, from the most particular to the most general.
func traitsOf(sources []*source, users, fitting, all []sample) []*condition {
	var values, missing, present []*condition
	for _, s := range sources {
		whole := s.path == "metadata.labels" || s.path == "metadata.annotations"
		isEntry := s.schema == nil && !slices.ContainsFunc(users, s.isSet)
		switch {
		case whole:
			present = append(present, whenSet(s))
			continue
		case s.path == nameSource:
			values = slices.Insert(values, 0, unlike(s, users))
			continue
		case !s.inSpec() || s.view != nil || isEntry:
			continue
		}
		missing = append(missing, lowPorts(s, all)...)
		known := users
		if optionName.MatchString(s.path) {
			known = fitting
		}
		if slices.ContainsFunc(known, s.isSet) {
			values = append(values, unlike(s, known))
		}
		if slices.ContainsFunc(fitting, s.isSet) {
			missing = append(missing, whenSet(s).not())
		}
		for _, value := range options(s, all) {
			missing = append(missing, equals(s, value))
		}
		missing, present = append(missing, equals(s, int64(0))), append(present, whenSet(s))
	}
	slices.Reverse(present)
	slices.Reverse(values[1:])
	return slices.Concat(values, missing, present)
}

// fewest drops one trait after the other, unless a fitting example would then have them all.
func fewest(traits []*condition, fitting []sample) fence {
	// A probe that differs in no trait fitted only by its values.
	_, fitting = partition(fitting, fence(traits).catches)
	for i := 0; i < len(traits) && len(traits) > 1; {
		if rest := slices.Delete(slices.Clone(traits), i, i+1); slices.ContainsFunc(fitting, fence(rest).catches) {
			i++
		} else {
			traits = rest
		}
	}
	return traits
}

// eachAlone fences every trait that the plain examples lack.
func eachAlone(traits []*condition, plain []sample) (all []fence) {
	for _, c := range traits {
		if !slices.ContainsFunc(plain, c.holds) {
			all = append(all, fence{c})
		}
	}
	return all
}

// readProbes turns the records of probes into examples. One that the operator failed on, or whose objects cannot be composed, has no apps.
func (p *plan) readProbes(records []*unstructured.Unstructured) error {
	among := newFamily(p.objects)
	notes, dropped := p.notes, maps.Clone(p.dropped)
	defer func() { p.notes, p.dropped = notes, dropped }() // They are about the users' objects.
	for _, record := range records {
		e := p.newExample(record, among)
		var err error
		if e.probe, err = takeProbe(e.resource); err != nil {
			return err
		}
		p.probed = append(p.probed, e)
		if p.convert(e); len(e.misfits) > 0 {
			p.convertAll()
		}
	}
	return nil
}
