package operator

import (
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
	prover      *prover // Once it is needed.
}

type modelStep struct {
	role
	deriver           *deriver
	root              object
	serviceIsOptional bool
}

func (p *plan) newModel(examples []*example) (*model, error) {
	all, err := roles(examples)
	if err != nil {
		return nil, err
	}
	m, sources := &model{examples: examples}, readSources(examples, p.part("spec")).sorted()
	for _, r := range all {
		samples, serviceIsOptional := r.samples()
		d := newDeriver(sources, samples)
		step := modelStep{role: r, deriver: d, root: d.keys("", samples), serviceIsOptional: serviceIsOptional}
		for _, t := range within[mystery](step.root) {
			m.unexplained = append(m.unexplained, r.prefix()+t.place+": "+t.why)
		}
		m.steps, m.unexplained = append(m.steps, step), append(m.unexplained, p.checkNamespace(r)...)
	}
	return m, nil
}

// knowledge is what is known of each field, and the fences around the rest.
type knowledge struct {
	fences               []fence
	learnt, idle, fenced []string
	// unknown are the fenced fields that more examples of the same changes would not teach.
	unknown []string
}

// review weighs the evidence for every term, and then fences the fields that no term covers.
func (m *model) review(spec *source, bans []fence) knowledge {
	r := newReviewer(nil)
	for _, step := range m.steps {
		r.deriver = step.deriver
		r.review(step.root, branch{seen: step.deriver.samples})
		r.pullPolicy(step.root)
	}
	r.conclude()
	f := fencer{reviewer: r}
	f.children(spec, r.samples)
	f.finish()
	users := filter(r.samples, func(in sample) bool { return in.example.probe == nil })
	k := knowledge{fences: fitted(shortest(slices.Concat(r.fences, bans)), users, m.room()), idle: f.idle, fenced: slices.Clone(f.fenced), unknown: f.fenced}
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

// room returns how much of that limit the bindings leave to the fences.
func (m *model) room() int {
	most := 0
	for _, step := range m.steps {
		var b binder
		b.bind(step.root, "", nil)
		size := 0
		for _, binding := range b.bindings {
			size += len(binding.When) + len(binding.Expression)
		}
		most = max(most, size)
	}
	return maxExpressionBytes - most
}

// compositionOf prints the model. Every step has the fences, or it would act on a resource that another one refuses.
func (p *plan) compositionOf(m *model, fences []fence, status func(role) []v1beta1.StatusMapping) *unstructured.Unstructured {
	var pipeline []any
	for _, step := range m.steps {
		pipeline = append(pipeline, p.step(step, policyRules(fences), status(step.role)))
	}
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": crossplaneAPIs + "/v1", "kind": "Composition", "metadata": fields{"name": p.Name},
		"spec": fields{
			"compositeTypeRef": fields{"apiVersion": p.kind().GroupVersion().String(), "kind": p.Spec.Names.Kind},
			"mode":             "Pipeline", "pipeline": pipeline,
		},
	}}
}
