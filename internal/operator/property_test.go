package operator

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

var operators = flag.Int("operators", 0, "How many generated operators the property tests try, in place of their few.")

// replaceOperator runs the command on manifests, with no cluster.
func replaceOperator(manifests string, flags ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd := Commands(nil, genericiooptions.IOStreams{In: strings.NewReader(manifests), Out: &out, ErrOut: &errOut})[0]
	cmd.SilenceUsage, cmd.SilenceErrors = true, true
	cmd.SetArgs(append([]string{"-f", "-"}, flags...))
	err = cmd.Execute()
	return out.String(), errOut.String(), err
}

type fataler interface{ Fatal(args ...any) }

func parse(t fataler, text string) []*manifest.Document {
	docs, err := manifest.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

// compose renders a resource with what the command has printed.
func compose(t fataler, printed, resource string) []*unstructured.Unstructured {
	renderer, err := render.New(packages.Shipped, time.Now())
	if err == nil {
		err = renderer.Use(parse(t, printed), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	result, err := renderer.Compose(parse(t, resource)[0])
	if err != nil {
		t.Fatal(err, "\n", printed)
	}
	return result.Objects
}

func asDocument(t fataler, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return "---\n" + string(data) + "\n"
}

// An oracle that needs no cluster.
type generatedOracle struct {
	generated
	t *testing.T
}

func (g generatedOracle) answer(w widget) answer {
	a := answer{resource: &parse(g.t, asDocument(g.t, w))[0].Unstructured}
	for _, o := range g.reconcile(w) {
		a.objects = append(a.objects, &parse(g.t, asDocument(g.t, o))[0].Unstructured)
	}
	return a
}

func (g generatedOracle) ask(_ context.Context, resources []*unstructured.Unstructured) (answers []answer, err error) {
	for _, u := range resources {
		w := widget{Status: fields{"phase": "Done"}}
		if err := manifest.Decode(u.Object, &w); err != nil {
			return nil, err
		}
		a := g.answer(w)
		a.resource.Object["spec"] = u.Object["spec"] // With its zeros.
		answers = append(answers, a)
	}
	return answers, nil
}

// plan learns from some widgets. It returns nil if the operator is refused.
func (g generatedOracle) plan(widgets ...widget) *plan {
	d, err := newDefinition(&parse(g.t, widgetCRD)[0].Unstructured)
	if err != nil {
		g.t.Fatal(err)
	}
	in := &installation{definition: d}
	for _, w := range widgets {
		a := g.answer(w)
		in.resources, in.objects = append(in.resources, a.resource), append(in.objects, a.objects...)
	}
	used := filter(g.matches(), func(m match) bool {
		return slices.ContainsFunc(in.objects, func(o *unstructured.Unstructured) bool {
			return slices.ContainsFunc(in.resources, func(u *unstructured.Unstructured) bool { return m.picks(o, u) })
		})
	})
	p, err := newPlan(in, settings{function: functionName, matches: used})
	if err = cmp.Or(err, p.failureIfAny()); err != nil {
		g.t.Log(err)
		return nil
	}
	p.matches = g.matches()
	return p
}

func (p *plan) failureIfAny() error {
	if p == nil {
		return nil
	}
	return p.failure()
}

func (g generatedOracle) prober(p *plan) *prober {
	return &prober{
		plan: p, design: newDesign(p.definition, p.all, true), oracle: g, namespace: "probes", unlimited: true,
		limit: 600, deadline: time.Now().Add(time.Hour), progress: func(string) error { return nil },
	}
}

// compare fails the test unless the printed files give a widget's objects, or refuse it by a fence.
func (g generatedOracle) compare(p *plan, w widget) result {
	a := g.answer(w)
	for _, o := range a.objects {
		for _, port := range listOf(child(o.Object, "spec")["ports"]) {
			delete(port.(fields), "nodePort") // The cluster chooses it.
		}
	}
	e := &example{resource: a.resource, objects: a.objects, loose: a.objects}
	p.hideSecrets(e, e.resource, e.objects)
	v := p.prover.check(e)
	switch {
	case v.matches():
		return matched
	case strings.Contains(fmt.Sprint(v.refusal), fenceAdvice):
		return refused
	}
	var printed strings.Builder
	_ = manifest.Write(&printed, p.composition.Object, keyOrder...)
	for _, e := range p.all {
		printed.WriteString(e.String() + " " + celValue(e.resource.Object["spec"]) + "\n")
	}
	g.t.Fatalf("%v\n%s%v\n%s\n%s", g.generated, asDocument(g.t, w), v.refusal, strings.Join(v.differences, "\n"), &printed)
	return differed
}

func forOperators(t *testing.T, few int, test func(g generatedOracle, random *rand.Rand)) {
	t.Helper()
	for seed := range uint64(cmp.Or(*operators, few)) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			test(generatedOracle{drawOperator(random), t}, random)
		})
	}
}

// nearly returns a new widget that takes each field from one of the examples, or else from a random one. A random one alone is nearly always fenced.
func nearly(t *testing.T, random *rand.Rand, examples []widget) (w widget) {
	t.Helper()
	specOf := func(w widget) fields { spec, _ := plain(w.Spec).(fields); return spec }
	base := pick(random, examples...)
	w = drawWidget(random, pick(random, "news", "news", base.Name), 50)
	spec, others := specOf(base), []fields{specOf(w), specOf(pick(random, examples...))}
	for range random.IntN(3) {
		from := pick(random, others...)
		key := pick(random, slices.Sorted(maps.Keys(pick(random, spec, from)))...)
		spec[key] = from[key]
	}
	w.Spec = widgetSpec{}
	if err := manifest.Decode(spec, &w.Spec); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestUnseenResourceIsRightOrFenced(t *testing.T) {
	t.Parallel()
	results, accepted, tried := map[result]int{}, 0, 0
	forOperators(t, 30, func(g generatedOracle, random *rand.Rand) {
		var examples []widget
		for _, name := range []string{"web", "shop", "shop-2", "api", "a", "billing-eu", "x1", "blog"}[:1+random.IntN(8)] {
			examples = append(examples, drawWidget(random, name, 35))
		}
		tried++
		if p := g.plan(examples...); p != nil {
			accepted++
			for range 25 {
				results[g.compare(p, nearly(g.t, random, examples))]++
			}
		}
	})
	t.Logf("%d of %d operators accepted; %v", accepted, tried, results)
	if 2*accepted < tried || 5*results[matched] < results[refused] {
		t.Errorf("refusing everything is no answer: %d of %d operators accepted; %v", accepted, tried, results)
	}
}

func TestProbingOneResourceTeachesNearlyAll(t *testing.T) {
	t.Parallel()
	results := map[result]int{}
	forOperators(t, 2, func(g generatedOracle, random *rand.Rand) {
		p := g.plan(drawWidget(random, "shop", 35))
		if p == nil {
			g.t.Fatal("the operator is refused")
		}
		if err := g.prober(p).run(t.Context()); err != nil {
			g.t.Fatal(err)
		}
		if p.proveProbes(); p.failure() != nil {
			g.t.Fatal(p.failure())
		}
		own := map[result]int{}
		for i := range 50 {
			verdict := g.compare(p, drawWidget(random, fmt.Sprint("new", i), 40))
			own[verdict]++
			results[verdict]++
		}
		g.t.Logf("%v\n%v\n%s", own, g.generated, p.coverage())
	})
	t.Log(results)
	if 100*results[matched] < 95*(results[matched]+results[refused]) {
		t.Errorf("fewer than 95%% match: %v", results)
	}
}
