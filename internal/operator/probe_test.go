package operator

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A quirky operator changes each answer of a generated one.
type quirky struct {
	generatedOracle
	quirk func(spec fields, a *answer)
}

func (q quirky) ask(ctx context.Context, resources []*unstructured.Unstructured) ([]answer, error) {
	answers, err := q.generatedOracle.ask(ctx, resources)
	for i := range answers {
		q.quirk(child(answers[i].resource.Object, "spec"), &answers[i])
	}
	return answers, err
}

// proberOf starts from one widget, and tries only the changes to some fields.
func proberOf(t *testing.T, quirk func(fields, *answer), names ...string) (*prober, generatedOracle) {
	t.Helper()
	g := generatedOracle{generated{workloadName: "%s", setsOwner: true, habits: []string{"debug flag", "replicas"}}, t}
	pr := g.prober(g.plan(widgetWith("shop", widgetSpec{})))
	pr.oracle = quirky{g, quirk}
	pr.design.changes = filter(pr.design.changes, func(c change) bool { return slices.Contains(names, c.field.name()) })
	return pr, g
}

func widgetWith(name string, spec widgetSpec) widget {
	w := drawWidget(rand.New(rand.NewPCG(0, 0)), name, 0)
	spec.Version, spec.Port, spec.Size = "1.25", 80, "small"
	w.Spec = spec
	return w
}

func mustProbe(t *testing.T, pr *prober) {
	t.Helper()
	if err := pr.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if pr.proveProbes(); pr.failure() != nil {
		t.Fatal(pr.failure())
	}
}

func TestProbesFenceWhatNoRuleExplains(t *testing.T) {
	t.Parallel()
	pr, g := proberOf(t, func(spec fields, a *answer) {
		pod := child(templateOf(a.objects[0]), "spec")
		if workers, set := spec["workers"].(int64); set {
			pod["terminationGracePeriodSeconds"] = 1000 + 3*workers
		}
		if spec["note"] != nil && spec["debug"] == true {
			pod["hostname"] = fmt.Sprintf("x%x", text(spec["note"])[5:])
		}
	}, "workers", "note", "debug", "replicas", "public")
	mustProbe(t, pr)
	for want, specs := range map[result][]widgetSpec{
		matched: {{Note: "a", Replicas: new(int32(12))}, {Debug: true, Public: true}},
		refused: {{Workers: 500}, {Note: "a", Debug: true}},
	} {
		for _, spec := range specs {
			if got := g.compare(pr.plan, widgetWith("new", spec)); got != want {
				t.Errorf("%+v is %s, want %s\n%s", spec, got, want, pr.coverage())
			}
		}
	}
}

func TestNoEffectNeedsAnOperatorThatHasFinished(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		quirk func(fields, *answer)
		want  result
	}{
		"finished":          {func(fields, *answer) {}, matched},
		"waiting for a pod": {func(_ fields, a *answer) { a.resource.Object["status"] = fields{"phase": "Pending"} }, refused},
		"silent":            {func(_ fields, a *answer) { delete(a.resource.Object, "status") }, refused},
		"complaining":       {func(spec fields, a *answer) { a.complaint = text(spec["note"]) }, refused},
	} {
		t.Run(name, func(t *testing.T) {
			pr, g := proberOf(t, c.quirk, "note", "public")
			mustProbe(t, pr)
			for _, spec := range []widgetSpec{{Note: "a"}, {Note: "a", Public: true}} {
				if got := g.compare(pr.plan, widgetWith("new", spec)); got != c.want {
					t.Errorf("%+v is %s, want %s\n%s", spec, got, c.want, pr.coverage())
				}
			}
		})
	}
}

func TestOperatorThatMakesLessOfAProbeIsOneError(t *testing.T) {
	t.Parallel()
	pr, _ := proberOf(t, func(_ fields, a *answer) { a.objects = nil }, "note")
	requireAll(t, fmt.Sprint(pr.run(t.Context())), "nothing can be learnt from a copy of Widget", "--probe-allow")
}

func TestSavedProbesAreLearntAgainAndContinued(t *testing.T) {
	t.Parallel()
	asked, path := 0, filepath.Join(t.TempDir(), "seen.yaml")
	counted := func(fields, *answer) { asked++ }
	first, _ := proberOf(t, counted, "replicas", "debug")
	first.limit, first.progress = 5, func(string) error { return first.save(path) }
	if mustProbe(t, first); asked != 5 || first.settled {
		t.Fatalf("with a budget of 5, it has made %d probes, and settled is %v", asked, first.settled)
	}

	second, g := proberOf(t, counted, "replicas", "debug")
	r := &replacement{command: &command{probing: probing{saved: path}}}
	if err := r.addSaved(second.installation); err != nil {
		t.Fatal(err)
	}
	if err := second.readProbes(second.probes); err != nil {
		t.Fatal(err)
	}
	second.progress = func(string) error { return second.save(path) }
	if mustProbe(t, second); asked != len(second.probed) || !second.settled {
		t.Errorf("%d probes were made for %d, and settled is %v", asked, len(second.probed), second.settled)
	}

	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	printed, stderr, err := replaceOperator(string(saved))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "of 1 Widget resource", second.probeSummary())
	w := widgetWith("new", widgetSpec{Debug: true, Replicas: new(int32(20))})
	if v := check(t, printed, asDocument(t, w), asDocument(t, g.reconcile(w)[0])); !v.matches() {
		t.Error(v)
	}
}

func TestObjectsOfProbesThatAreStillBeingDeletedDoNotCountTwice(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "seen.yaml")
	first, _ := proberOf(t, func(fields, *answer) {}, "replicas")
	first.progress = func(string) error { return first.save(path) }
	mustProbe(t, first)

	live := &installation{definition: first.definition, resources: first.resources, objects: slices.Clone(first.objects)}
	r := &replacement{command: &command{probing: probing{saved: path}}}
	if err := r.addSaved(live); err != nil {
		t.Fatal(err)
	}
	second, err := newPlan(live, first.settings)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := second.probeSummary(), first.probeSummary(); got != want {
		t.Errorf("the saved probes give\n%s\nand the live ones gave\n%s", got, want)
	}
}

func TestProbesReplaceTheTextOfAUsersResource(t *testing.T) {
	t.Parallel()
	in, err := readFiles([]string{"-"}, strings.NewReader(gadgets([3]string{"acme", `url: "s3://acme-backups/db", hosts: [db.acme.io], bucket: acme,
		env: [{name: ACME, value: acme}], password: "1.2", environment: acme, memory: 1Gi, mode: cluster, version: "7.2"`, mainWith("")})))
	if err != nil {
		t.Fatal(err)
	}
	d := newDesign(in.definition, []*example{{resource: in.resources[0]}}, false)
	for _, one := range d.singles() {
		if spec := celValue(d.build(one, "probes").Object); strings.Contains(strings.ToLower(spec), "acme") {
			t.Errorf("a probe has the user's text: %s", spec)
		}
	}
	if _, kept := d.disguised(0); strings.Join(kept, ", ") != `spec.memory: "1Gi", spec.mode: "cluster", spec.version: "7.2"` {
		t.Errorf("the plan lists %q", kept)
	}
}

func TestEverySampleOfAShapeIsJSON(t *testing.T) {
	for _, s := range shapes {
		for _, sample := range s.samples {
			if makerFor(0, "").sample(sample) == nil {
				t.Errorf("cannot read %s", sample)
			}
		}
	}
}
