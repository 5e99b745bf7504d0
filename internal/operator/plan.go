package operator

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// settings are the flags that shape a plan.
type settings struct {
	function       string
	matches        []match
	ignore, reveal []string
	// edited has the Composition to prove in place of a derived one, and maybe its XRD.
	edited []*manifest.Document
}

// A plan is an XRD and a Composition for an installation, and what is known about them.
type plan struct {
	*installation
	settings
	knowledge

	renderer *render.Renderer
	// all are the users' examples, and probed those of the probes.
	all, probed []*example
	learner     *learner

	xrd, composition *unstructured.Unstructured
	prover           *prover
	// notes say what the plan takes for granted, and changes are the differences that users of the API will see.
	notes, changes []string
	// dropped has the labels, annotations and variables that new objects do without, each after its object's kind.
	// specCopies are the annotations among them that only repeat the spec.
	dropped, specCopies sets.Set[string]
	// typed has the kinds that go into an App's own fields. holders has, by its mark, the place of each generated value.
	typed   sets.Set[string]
	holders map[string]string
	// unexplained are places of the App spec, and mismatches are fields of live objects. A proven plan has neither.
	unexplained, mismatches []string
}

// newPlan derives a plan and tries to prove it. It fails for what no Composition could carry.
func newPlan(in *installation, s settings) (*plan, error) {
	p := &plan{installation: in, settings: s, dropped: sets.New[string](), typed: sets.New(typedKinds...), holders: map[string]string{}}
	var err error
	if p.renderer, err = render.New(packages.Shipped, time.Now()); err != nil {
		return nil, err
	}
	if obstacles := p.readExamples(); len(obstacles) > 0 {
		return nil, listError("cannot replace the operator of "+in.Name, obstacles)
	}
	if err := p.readProbes(in.probes); err != nil {
		return nil, err
	}
	if len(s.edited) > 0 {
		err = p.takeEdited()
	} else {
		err = p.derive()
	}
	if err == nil {
		err = p.complete()
	}
	if err == nil && p.failure() == nil {
		p.proveProbes()
	}
	return p, err
}

func (p *plan) readExamples() (obstacles []string) {
	slices.SortFunc(p.resources, byID)
	p.all, obstacles = p.examples()
	p.specCopies = findSpecCopies(p.all)
	if len(p.all) == 0 {
		obstacles = []string{fmt.Sprintf("there is no %s to learn from; create a few different ones, and let the operator act on them", p.Spec.Names.Kind)}
	}
	return onceEach(slices.Concat(p.obstacles(), obstacles, p.convertAll()))
}

var (
	advisedFlags = regexp.MustCompile(`(with|pass|as in) --(match|reveal|ignore) .*`)
	advisedMatch = regexp.MustCompile(`with (--match [^ ,]+)`)
)

// onceEach keeps the first of the obstacles that the same flags would remove, and ends with the flags that take over every object.
func onceEach(obstacles []string) (kept []string) {
	var matches []string
	seen := sets.New[string]()
	for _, line := range obstacles {
		if advice := advisedFlags.FindString(line); advice == "" || !seen.Has(advice) {
			kept = append(kept, line)
			seen.Insert(advice)
			if match := advisedMatch.FindStringSubmatch(line); match != nil {
				matches = append(matches, match[1])
			}
		}
	}
	if len(matches) > 1 {
		kept = append(kept, "to take all of those over, pass "+strings.Join(matches, " "))
	}
	return kept
}

// ownerless returns the kinds of the objects that their resources do not own yet.
func (p *plan) ownerless() []string {
	all := sets.New[string]()
	for _, e := range p.all {
		for _, o := range filter(e.objects, func(o *unstructured.Unstructured) bool { return !owns(e.resource, o) }) {
			all.Insert(o.GetKind())
		}
	}
	return sets.List(all)
}

// convertAll starts again without a kind if one object of it fits no App, since all examples must hold it in the same way.
func (p *plan) convertAll() (obstacles []string) {
	for _, e := range slices.Concat(p.all, p.probed) {
		if p.convert(e); len(e.misfits) > 0 {
			p.typed.Delete(manifest.KindOf(e.misfits[0]).String())
			p.learner = nil
			return p.convertAll()
		}
		if e.probe == nil {
			obstacles = append(obstacles, e.flaws...)
		}
	}
	return obstacles
}

// derive writes the Composition. It may be called again once there are more probes.
func (p *plan) derive() error {
	if p.learner == nil {
		m, err := p.newModel(p.all)
		if err != nil {
			return listError("cannot replace the operator of "+p.Name, []string{err.Error()})
		}
		p.learner = &learner{plan: p, model: m}
	}
	// Saved probes are taken in the same portions as they were made, and so give the same rules.
	for i := p.learner.taken; i < len(p.probed); i++ {
		if i+1 == len(p.probed) || p.probed[i+1].probe.After != p.probed[i].probe.After {
			p.learner.take(p.probed[:i+1])
		}
	}
	m := p.learner.model
	spec, bans := specSource(p.part("spec")), slices.Concat(p.learner.bans, p.learner.provisional)
	p.unexplained, p.knowledge = m.unexplained, m.review(spec, bans, math.MaxInt)
	status := p.statusMappings(m)
	p.knowledge = m.review(spec, bans, m.room(status))
	p.composition = p.compositionOf(m, p.fences, status)
	for _, step := range m.steps {
		for _, s := range filter(slices.Concat(reads(step.root.keys["workloadName"]), reads(step.root.keys["selectorLabels"])), (*source).inSpec) {
			p.change("An edit of %s will be refused, since a workload cannot change its name or its selector.", s.path)
		}
	}
	return nil
}

// complete adds the XRD to the Composition, and proves both.
func (p *plan) complete() error {
	written, err := p.steps()
	if err != nil {
		return err
	}
	p.define(written)
	return p.prove()
}

func (p *plan) note(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(p.notes, line) {
		p.notes = append(p.notes, line)
	}
}

func (p *plan) change(format string, args ...any) {
	if line := fmt.Sprintf(format, args...); !slices.Contains(p.changes, line) {
		p.changes = append(p.changes, line)
	}
}

func (p *plan) takeEdited() error {
	for _, d := range p.edited {
		ref := child(d.Object, "spec", "compositeTypeRef")
		switch {
		case d.GetKind() == xrdKind && d.GetName() == p.Name:
			p.xrd = &d.Unstructured
		case d.GetKind() != "Composition" || ref["kind"] != p.Spec.Names.Kind:
		case p.composition != nil:
			return d.Errorf("is a second Composition for %s; give --composition one", p.Spec.Names.Kind)
		case ref["apiVersion"] != p.kind().GroupVersion().String():
			return d.Errorf("spec.compositeTypeRef.apiVersion: must be %s, the stored version", p.kind().GroupVersion())
		default:
			p.composition = &d.Unstructured
		}
	}
	if p.composition == nil {
		return fmt.Errorf("--composition has no Composition for the kind %s", p.Spec.Names.Kind)
	}
	return nil
}

// A pipelineStep is the part of a Composition's step that a plan needs.
type pipelineStep struct {
	FunctionRef struct {
		Name string `json:"name"`
	} `json:"functionRef"`
	Input struct {
		Status []v1beta1.StatusMapping `json:"status"`
	} `json:"input"`
}

func (p *plan) steps() (steps []pipelineStep, err error) {
	if err := manifest.Decode(child(p.composition.Object, "spec")["pipeline"], &steps); err != nil {
		return nil, fmt.Errorf("cannot read the pipeline of Composition %s: %w", p.composition.GetName(), err)
	}
	return steps, nil
}

// define writes the XRD, and lists what users of the API will find changed.
func (p *plan) define(steps []pipelineStep) {
	var mapped []v1beta1.StatusMapping
	for _, step := range steps {
		mapped = append(mapped, step.Input.Status...)
	}
	if p.xrd == nil {
		p.xrd = &unstructured.Unstructured{}
		var lost []string
		p.xrd.Object, lost = p.definition.xrd(p.composition.GetName(), mapped)
		p.changes = append(p.changes, lost...)
	}
	unwritten := slices.DeleteFunc(p.statusFields(), func(path string) bool {
		return slices.ContainsFunc(mapped, func(m v1beta1.StatusMapping) bool { return overlap(m.To, path) })
	})
	var dropped []string
	unwritten = slices.DeleteFunc(unwritten, func(path string) bool {
		if slices.ContainsFunc(leaves("status", p.part("status")), func(leaf string) bool { return overlap(leaf, path) }) {
			return false
		}
		dropped = append(dropped, path)
		return true
	})
	if len(dropped) > 0 {
		p.change("These fields go, since Crossplane keeps only the status that the schema declares: %s.", strings.Join(dropped, ", "))
	}
	if len(unwritten) > 0 {
		p.change("These fields will no longer be written, and keep their last values: %s.", strings.Join(unwritten, ", "))
	}
	if lost := p.lostConditions(mapped); len(lost) > 0 {
		p.change("These conditions go, and Ready, Synced and WorkloadReady take their place: %s.", strings.Join(lost, ", "))
	}
	if kinds := p.ownerless(); len(kinds) > 0 {
		p.change("Each resource will own its %s. Deleting it deletes those too, unless they are listed here as left behind.", enumerate(kinds, "and"))
	}
	for _, e := range p.all {
		for _, u := range filter(e.loose, outlivesItsApp) {
			p.change("Deleting a resource will leave its %s %s behind.", u.GetKind(), withoutName(u.GetName(), e.resource.GetName()))
		}
	}
}

func (p *plan) documents() []*manifest.Document {
	return []*manifest.Document{{Unstructured: *p.xrd, Source: "the XRD"}, {Unstructured: *p.composition, Source: "the Composition"}}
}
