package operator

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/function-workload/function-workload/internal/runbook"
)

// probing has the flags of a run that asks the operator.
type probing struct {
	namespace, save, saved string
	allowed                []string
	limit                  int
	time                   time.Duration
}

func (c *command) checkProbing() (errs []error) {
	add := func(wrong bool, format string, args ...any) {
		if wrong {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	p, asks := c.probing, c.probing.namespace != ""
	add(asks && len(c.files) > 0, "--probe asks the running operator, so it does not go with -f; name the CRD in its place")
	add(asks && (c.undo || c.composition != ""), "--probe goes with neither --undo nor --composition")
	add(asks && len(validation.IsDNS1123Label(p.namespace)) > 0, "--probe %s: give a name for a new namespace, such as probes", p.namespace)
	add(!asks && p.save != "", "--save keeps what --probe has seen; add --probe NAMESPACE")
	add(p.saved != "" && len(c.files) > 0, "--probes is for a cluster; with -f, give that file to -f as well")
	add(p.limit < 2 || p.time <= 0, "--probe-limit must be at least 2, and --probe-time positive")
	for _, word := range p.allowed {
		add(quotas[word] == nil, "--probe-allow %s: choose from %s", word, enumerate(slices.Sorted(maps.Keys(quotas)), "and"))
	}
	return errs
}

// addSaved adds the probes of --probes to what is live.
func (r *replacement) addSaved(in *installation) error {
	if r.probing.saved == "" || len(r.edited) > 0 {
		return nil
	}
	saved, err := readFiles([]string{r.probing.saved}, r.In)
	switch {
	case err != nil:
		return fmt.Errorf("--probes: %w", err)
	case saved.Name != in.Name || len(saved.probes) == 0:
		return fmt.Errorf("--probes %s: it has no probes of %s; --probe writes them with --save", r.probing.saved, in.Name)
	case spelled(plain(saved.part("spec"))) != spelled(plain(in.part("spec"))):
		return fmt.Errorf("--probes %s: the CRD's schema has changed since, and so may the operator have; probe it again", r.probing.saved)
	}
	// The probes' namespace may still be terminating, and what is left in it must not count beside its record.
	among, live, left := newFamily(saved.objects), newFamily(slices.Concat(in.objects, saved.objects)), sets.New[*unstructured.Unstructured]()
	var recorded []*unstructured.Unstructured
	for _, u := range saved.probes {
		recorded = append(recorded, among.of(u, r.matches)...)
		left.Insert(live.of(u, r.matches)...)
	}
	in.probes, in.objects = append(in.probes, saved.probes...), append(slices.DeleteFunc(in.objects, left.Has), recorded...)
	return nil
}

// probe asks the operator, and prints what it has learnt. It never switches.
func (r *replacement) probe(ctx context.Context) error {
	if r.crd.Spec.Scope != extv1.NamespaceScoped {
		return fmt.Errorf("--probe: %s is cluster-scoped, so no namespace would contain its probes", r.crd.Name)
	}
	if err := r.derive(ctx); err != nil {
		return err
	}
	flags := r.probing
	d := newDesign(r.crd, r.plan.all, slices.Contains(flags.allowed, "loadbalancers"))
	s := &sandbox{cluster: r.k, plan: r.plan, namespace: flags.namespace, allowed: flags.allowed, base: d.base}
	if err := s.checkUnused(ctx); err != nil {
		return err
	}
	pr := &prober{
		plan: r.plan, design: d, oracle: s, namespace: flags.namespace, limit: flags.limit, deadline: time.Now().Add(flags.time),
		unlimited: slices.Contains(flags.allowed, "loadbalancers") && slices.Contains(flags.allowed, "volumes"),
		progress:  func(line string) error { r.say("     %s\n", line); return r.plan.save(flags.save) },
	}
	_, kept := d.disguised(0)
	r.say("WARNING: the operator acts on each probe as on any %s, also outside the cluster: it may call APIs, or create and delete what costs money.\n"+
		"Probes are copies of %s with made-up text. They keep its numbers, its flags and its keys.\n%s",
		r.crd.Spec.Names.Kind, d.base, section("They also keep", kept))
	err := r.perform(ctx, r.probeSteps(s, pr), "")
	if err = errors.Join(err, s.close(ctx)); err != nil || !r.apply {
		return err
	}
	if r.plan.proveProbes(); r.plan.failure() != nil {
		return r.plan.failure()
	}
	r.say("\n%s", r.plan.summary())
	if !pr.settled {
		r.say("\nThe budget has ended while fresh resources still brought news. To go on, run this again with --probes and the saved file.\n")
	}
	r.say("\nThe operator still runs. To switch, run this without --probe, and give the saved file to --probes, or the printed one to --composition.\n")
	return writeManifests(r.Out, r.plan.xrd, r.plan.composition)
}

func (r *replacement) probeSteps(s *sandbox, pr *prober) []runbook.Step {
	flags, quota := r.probing, ""
	if denied := filter(slices.Sorted(maps.Keys(quotas)), func(word string) bool { return !slices.Contains(flags.allowed, word) }); len(denied) > 0 {
		quota = ", with a quota that allows no " + enumerate(denied, "or")
	}
	ask := fmt.Sprintf("Try %s one at a time, and then fresh combinations of them: at most %d resources, for at most %s",
		count(len(pr.design.changes), "change"), flags.limit, flags.time)
	if flags.save != "" {
		ask += ". Save what the operator makes of them in " + flags.save
	}
	return []runbook.Step{
		action("Create namespace "+flags.namespace+quota, func(ctx context.Context) error {
			if err := r.plan.save(flags.save); err != nil {
				return err
			}
			return s.open(ctx)
		}),
		action(ask, pr.run),
		action("Delete the probes and the namespace, also after an error or Ctrl-C", s.close),
	}
}

// save writes the CRD, the resources, the probes and their objects. The values of Secrets are hidden by then.
func (p *plan) save(path string) error {
	if path == "" {
		return nil
	}
	var out bytes.Buffer
	all := []*unstructured.Unstructured{{Object: p.written}}
	among := newFamily(p.objects)
	for _, u := range slices.Concat(p.resources, p.probes) {
		all = append(append(all, u), among.of(u, p.matches)...)
	}
	for _, o := range p.objects {
		scales := func(e *example) bool {
			return o.GetKind() == "HorizontalPodAutoscaler" && o.GetNamespace() == e.resource.GetNamespace()
		}
		if slices.ContainsFunc(p.all, scales) && !slices.Contains(all, o) {
			all = append(all, o)
		}
	}
	for _, u := range all {
		data, err := u.MarshalJSON() // YAML would take seconds, after every batch.
		if err != nil {
			return err
		}
		out.WriteString("---\n")
		out.Write(data)
	}
	// An interruption must not cut short what an earlier run has saved.
	if err := errors.Join(os.WriteFile(path+".tmp", out.Bytes(), 0o600), os.Rename(path+".tmp", path)); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}
