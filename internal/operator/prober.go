package operator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// An oracle has the operator act on resources. It answers for those that the API server has accepted.
type oracle interface {
	ask(ctx context.Context, resources []*unstructured.Unstructured) ([]answer, error)
}

// An answer is a resource as the operator has left it, and its objects.
type answer struct {
	resource *unstructured.Unstructured
	objects  []*unstructured.Unstructured
	// complaint is a warning that the operator has given about it.
	complaint string
}

// A prober asks an operator until fresh resources bring nothing new, or its budget is spent.
type prober struct {
	*plan
	design    *design
	oracle    oracle
	namespace string
	unlimited bool
	// limit is the number of resources that it may still make.
	limit    int
	deadline time.Time
	// progress is called after each batch, with a line to show.
	progress func(line string) error
	asked    map[string]bool // By name, whether answered or not.
	settled  bool            // Whether it has ended for lack of news.
}

const (
	batchSize, roundSize = 48, 24
	// maxRounds bounds the rounds of fresh resources, and enoughFresh is the number of them after which a round without news ends the run.
	maxRounds, enoughFresh = 10, 72
	// maxUnclear bounds the mismatches that one round takes apart.
	maxUnclear = 2
)

func (pr *prober) run(ctx context.Context) error {
	pr.asked = map[string]bool{}
	for _, e := range pr.probed {
		pr.asked[e.resource.GetName()] = true
	}
	singles := pr.design.singles()
	if err := pr.ask(ctx, "Unchanged", singles[:2]); err != nil {
		return err
	}
	if err := pr.checkBase(); err != nil {
		return err
	}
	if err := pr.ask(ctx, "One change at a time", singles[2:]); err != nil {
		return err
	}
	before := ""
	for round := pr.lastRound() + 1; ; round++ {
		if err := pr.relearn(ctx); err != nil {
			return err
		}
		learnt := spelled(pr.composition.Object)
		fresh, deciding := pr.draw(round)
		if pr.settled = pr.hasEnough(learnt == before, len(deciding) > 0); pr.settled || round > maxRounds || pr.isSpent() {
			return nil
		}
		before = learnt
		if err := pr.ask(ctx, fmt.Sprint("Fresh resources, round ", round), append(fresh, deciding...)); err != nil {
			return err
		}
	}
}

func (pr *prober) isSpent() bool { return pr.limit <= 0 || time.Now().After(pr.deadline) }

func (p *plan) lastRound() (last int) {
	for _, e := range p.probed {
		last = max(last, e.probe.Round)
	}
	return last
}

// hasEnough reports whether enough fresh resources have been compared, and the last round of them has matched or taught nothing.
func (pr *prober) hasEnough(unchanged, hasDoubts bool) bool {
	fresh := filter(pr.probed, func(e *example) bool { return e.probe.Round > 0 })
	last := filter(fresh, func(e *example) bool { return e.probe.Round == pr.lastRound() })
	allMatched := every(last, func(e *example) bool { return e.probe.Result == matched })
	return len(fresh) >= min(enoughFresh, 3*len(pr.design.changes)) && (allMatched && !hasDoubts || unchanged)
}

// checkBase requires the operator to treat a disguised resource as it has the user's.
func (pr *prober) checkBase() error {
	if err := pr.derive(); err != nil {
		return err
	}
	if len(pr.learner.model.plain()) > len(pr.all) || pr.isSpent() {
		return nil
	}
	why := "the API server refuses it"
	if len(pr.probed) > 0 {
		why = pr.whyRejected(pr.probed[0])
	}
	return fmt.Errorf("nothing can be learnt from a copy of %s with other text, since %s", pr.design.base, why)
}

func (pr *prober) whyRejected(e *example) string {
	if len(e.flaws) > 0 && slices.ContainsFunc(e.objects, isWorkloadObject) {
		return strings.Join(e.flaws, "; ")
	}
	if len(e.apps) == 0 {
		return "the operator has made only " + kindsOf(e.objects) + " of it, or failed on it; if it waits for a pod, a load balancer or a volume, pass --probe-allow"
	}
	m, err := pr.newModel(append(slices.Clip(pr.all), e))
	switch {
	case err != nil:
		return err.Error()
	case len(m.unexplained) > 0:
		return "no rule explains " + strings.Join(m.unexplained, "; ")
	}
	for _, other := range m.examples {
		if !pr.learner.gives(m, []*example{other}) && m.prover != nil {
			return "no Composition gives its objects: " + m.prover.check(other).String()
		}
	}
	return "no Composition gives its objects beside those of the other probes"
}

func kindsOf(objects []*unstructured.Unstructured) string {
	kinds := []string{}
	for _, o := range objects {
		kinds = append(kinds, o.GetKind())
	}
	slices.Sort(kinds)
	return "[" + strings.Join(kinds, " ") + "]"
}

// relearn derives the plan again. It takes each unclear mismatch apart, by repeating it with one change left out.
func (pr *prober) relearn(ctx context.Context) error {
	for {
		if err := pr.derive(); err != nil {
			return err
		}
		var neighbours []*probe
		for _, e := range pr.learner.unclear[:min(len(pr.learner.unclear), maxUnclear)] {
			for i := range e.probe.Changes {
				neighbours = append(neighbours, &probe{Changes: slices.Delete(slices.Clone(e.probe.Changes), i, i+1), Seed: e.probe.Seed, Without: e.resource.GetName()})
			}
		}
		before := len(pr.probed)
		if err := pr.ask(ctx, "Taking a mismatch apart", neighbours); err != nil {
			return err
		}
		if len(pr.probed) == before {
			return cmp.Or(pr.complete(), pr.failure())
		}
	}
}

// draw combines the changes that have been learnt, or have shown no effect.
// The fresh ones are taken as they come. The deciding ones are picked, because each tells a rule from a rival.
func (pr *prober) draw(round int) (fresh, deciding []*probe) {
	usable := filter(pr.design.changes, func(c change) bool {
		isFenced := slices.ContainsFunc(pr.unknown, func(path string) bool { return overlap(path, c.field.path) && len(path) <= len(c.field.path) })
		own := filter(pr.learner.model.examples, func(e *example) bool { return e.probe != nil && slices.Equal(e.probe.Changes, []string{c.key}) })
		return len(own) > 0 && (!isFenced || c.value == nil || c.beside != nil)
	})
	size := min(roundSize, 3*len(pr.design.changes))
	doubts := slices.Clone(pr.doubts)
	for try := 0; try < 40*size && len(deciding) < size; try++ {
		next := combination(usable, uint64(round*100_000+try))
		in := pr.learner.sampleOf(pr.stored(pr.design.build(next, pr.namespace)))
		lifted, rest := partition(doubts, func(f fence) bool { return f.catches(in) })
		switch {
		case pr.learner.isBanned(in):
		case len(fresh) < size:
			next.Round, fresh, doubts = round, append(fresh, next), rest
		case len(lifted) > 0:
			deciding, doubts = append(deciding, next), rest
		}
	}
	return fresh, deciding
}

// ask makes the probes that have not been made yet, as far as the budget goes.
func (pr *prober) ask(ctx context.Context, stage string, probes []*probe) error {
	byName := map[string]*probe{}
	var resources []*unstructured.Unstructured
	for _, one := range probes {
		if u := pr.design.build(one, pr.namespace); !pr.asked[u.GetName()] {
			byName[u.GetName()], resources, one.After = one, append(resources, u), len(pr.probed)
		}
	}
	for done := 0; done < len(resources) && !pr.isSpent(); {
		batch := resources[done:min(len(resources), done+batchSize, done+pr.limit)]
		answers, err := pr.oracle.ask(ctx, batch)
		if err != nil {
			return err
		}
		for _, u := range batch {
			pr.asked[u.GetName()] = true
		}
		for _, a := range answers {
			if err := pr.record(byName[a.resource.GetName()], a); err != nil {
				return err
			}
		}
		done, pr.limit = done+len(batch), pr.limit-len(batch)
		if err := pr.progress(fmt.Sprintf("%s: %d of %d", stage, done, len(resources))); err != nil {
			return err
		}
	}
	return nil
}

// record adds an answer to the installation. A fresh resource is first compared with what has been learnt without it.
func (pr *prober) record(one *probe, a answer) error {
	one.Outcome, one.Unlimited = pr.outcomeOf(one, a), pr.unlimited
	one.mark(a.resource)
	pr.probes, pr.objects = append(pr.probes, a.resource), append(pr.objects, a.objects...)
	if err := pr.readProbes([]*unstructured.Unstructured{a.resource}); err != nil || one.Round == 0 {
		return err
	}
	e := pr.probed[len(pr.probed)-1]
	switch v := pr.prover.check(e); {
	case v.refusal != nil:
		e.probe.Result = refused
	case v.matches():
		e.probe.Result = matched
	default:
		e.probe.Result = differed
	}
	e.probe.mark(a.resource)
	return nil
}

// outcomeOf compares a probe's status with the user's resource, and with an unchanged probe, which has no pods either.
func (pr *prober) outcomeOf(one *probe, a answer) outcome {
	user := pr.design.base
	status, hasFewer := child(a.resource.Object, "status"), len(a.objects) < len(user.objects)
	var plain fields
	if len(pr.probed) > 0 {
		plain = child(pr.probed[0].resource.Object, "status")
	}
	lags := len(one.Changes) > 0 && !reaches(status, plain)
	switch {
	case a.complaint != "" || lags:
		return failed
	case status != nil && reaches(status, child(user.resource.Object, "status")):
		return finished
	case hasFewer: // Nothing tells an object that is not wanted from one that is not made yet.
		return failed
	}
	return waiting
}

// reaches reports whether a status has got as far as another: it has the same phase, and each flag and condition that is true there.
func reaches(status, other fields) bool {
	if status == nil {
		return other == nil
	}
	for key, value := range other {
		isState := stateName.MatchString(key) || value == true
		if isState && spelled(status[key]) != spelled(value) {
			return false
		}
	}
	return slices.Equal(trueConditions(status), trueConditions(other))
}

func trueConditions(status fields) (types []string) {
	for _, item := range listOf(status["conditions"]) {
		if c, _ := item.(fields); c["status"] == "True" {
			types = append(types, text(c["type"]))
		}
	}
	slices.Sort(types)
	return slices.Compact(types)
}
