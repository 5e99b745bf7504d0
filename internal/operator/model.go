package operator

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/input/v1beta1"
)

// A model is what some examples teach of an operator: the terms for each of its workloads.
type model struct {
	examples []*example
	steps    []modelStep
	// unexplained are the places of the App spec that follow from no field.
	unexplained []string
	// troubled are the App spec's fields that have those places.
	troubled []string
	prover   *prover // Once it is needed.
}

type modelStep struct {
	role
	deriver *deriver
	root    object
	// when is nil if every resource has the workload.
	when              *condition
	serviceIsOptional bool
}

func (s modelStep) term() term {
	if s.when == nil {
		return s.root
	}
	return choice{when: s.when, then: s.root}
}

// newModel derives the whole App spec, or only some of its fields.
func (p *plan) newModel(examples []*example, only ...string) (*model, error) {
	all, err := roles(examples)
	if err != nil {
		return nil, err
	}
	m, sources := &model{examples: examples}, readSources(examples, p.part("spec")).sorted()
	for i, r := range all {
		present, serviceIsOptional := r.samples(i == 0)
		for _, in := range present {
			spec, _ := in.value.(fields)
			maps.DeleteFunc(spec, func(key string, _ any) bool { return len(only) > 0 && !slices.Contains(only, key) })
		}
		var absent []sample
		for _, e := range examples {
			if !slices.ContainsFunc(e.apps, func(a *app) bool { return slices.Contains(r.apps, a) }) {
				absent = append(absent, sample{values: e.values, example: e})
			}
		}
		d := newDeriver(sources, slices.Concat(present, absent))
		step := modelStep{role: r, deriver: d, root: d.keys("", present), serviceIsOptional: serviceIsOptional}
		mysteries := within[mystery](step.root)
		for key, t := range step.root.keys {
			if !explained(t) {
				m.troubled = append(m.troubled, key)
			}
		}
		if len(absent) > 0 && len(only) == 0 {
			switch t := d.onlyIf("workload "+r.name, step.root, present, absent).(type) {
			case choice:
				step.when = t.when
			case mystery:
				mysteries = append(mysteries, t)
			}
		}
		for _, t := range mysteries {
			m.unexplained = append(m.unexplained, r.prefix()+t.place+": "+t.why)
		}
		m.steps, m.unexplained = append(m.steps, step), append(m.unexplained, p.checkNamespace(r)...)
	}
	return m, nil
}

// knowledge is what is known of each field, and the fences around the rest.
type knowledge struct {
	fences []fence
	// doubts are the fences that another example could lift, before any is widened.
	doubts               []fence
	learnt, idle, fenced []string
	// unknown are the fenced fields that more examples of the same changes would not teach.
	unknown []string
}

// review weighs the evidence for every term, and then fences the fields that no term covers.
func (m *model) review(spec *source, bans []fence, room int) knowledge {
	r := newReviewer(nil)
	for _, step := range m.steps {
		r.deriver = step.deriver
		r.review(step.term(), branch{seen: step.deriver.samples})
		r.pullPolicy(step.root)
	}
	r.conclude()
	f := fencer{reviewer: r}
	f.children(spec, r.samples)
	f.finish()
	users := filter(r.samples, func(in sample) bool { return in.example.probe == nil })
	k := knowledge{
		fences: fitted(shortest(slices.Concat(r.fences, bans)), users, room), doubts: r.fences, idle: f.idle, fenced: slices.Clone(f.fenced), unknown: f.fenced,
	}
	for _, path := range f.learnt {
		isPinned := func(other fence) bool {
			last := other[len(other)-1]
			isWhole := last.pins || last.isPresence()
			return isWhole && len(other.brief()) == 1 && overlap(other.field(), path) && len(other.field()) <= len(path)
		}
		if slices.ContainsFunc(k.fences, isPinned) {
			k.fenced = append(k.fenced, path)
		} else {
			k.learnt = append(k.learnt, path)
		}
	}
	slices.Sort(k.fenced)
	return k
}

// maxExpressionBytes is the function's limit for the expressions of one input.
const maxExpressionBytes = 16 << 10

// room returns how much of that limit the other expressions leave to the fences.
func (m *model) room(status map[string][]v1beta1.StatusMapping) int {
	most := 0
	for _, step := range m.steps {
		var b binder
		b.bind(step.root, "", nil)
		size := 0
		if step.when != nil {
			size = len(step.when.cel)
		}
		for _, mapping := range status[step.name] {
			size += len(mapping.Expression)
		}
		for _, binding := range b.bindings {
			size += len(binding.When) + len(binding.Expression)
		}
		most = max(most, size)
	}
	return maxExpressionBytes - most
}

// compositionOf prints the model, with the status mappings of each step by its name.
//
// Every step has the fences, or it would act on a resource that another one refuses.
// A step that is switched off reads no fence and deletes its objects. So beside such a step, a refusal stops the whole pipeline.
func (p *plan) compositionOf(m *model, fences []fence, status map[string][]v1beta1.StatusMapping) *unstructured.Unstructured {
	onRefusal := v1beta1.OnRefusalHold
	if slices.ContainsFunc(m.steps, func(s modelStep) bool { return s.when != nil }) {
		onRefusal = v1beta1.OnRefusalFail
	}
	var pipeline []any
	for i, step := range m.steps {
		policy := fields{}
		if kinds := allowedKinds(m.examples); i == 0 && len(kinds) > 0 {
			policy["allowedKinds"] = plain(kinds)
		}
		if len(fences) > 0 && (i == 0 || onRefusal == v1beta1.OnRefusalHold) {
			policy["rules"] = plain(policyRules(fences))
		}
		pipeline = append(pipeline, p.step(step, policy, onRefusal, status[step.name]))
	}
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": crossplaneAPIs + "/v1", "kind": "Composition", "metadata": fields{"name": p.Name},
		"spec": fields{
			"compositeTypeRef": fields{"apiVersion": p.kind().GroupVersion().String(), "kind": p.Spec.Names.Kind},
			"mode":             "Pipeline", "pipeline": pipeline,
		},
	}}
}
