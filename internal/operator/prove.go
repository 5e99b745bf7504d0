package operator

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
	packages "github.com/function-workload/function-workload/package"
)

// A prover renders resources as Crossplane would, and compares the result with the operator's objects.
type prover struct{ renderer *render.Renderer }

func newProver(definitions ...*unstructured.Unstructured) (*prover, error) {
	renderer, err := render.New(packages.Shipped, time.Now())
	if err != nil {
		return nil, err
	}
	var docs []*manifest.Document
	for _, u := range definitions {
		docs = append(docs, &manifest.Document{Unstructured: *u, Source: "the " + u.GetKind()})
	}
	if err := renderer.Use(docs, nil); err != nil {
		return nil, err
	}
	return &prover{renderer}, nil
}

// A verdict says why a resource would be refused, or else how its objects would differ.
type verdict struct {
	refusal     error
	differences []string
}

func (v verdict) String() string {
	if v.refusal != nil {
		return v.refusal.Error()
	}
	return strings.Join(v.differences, "; ")
}

func (v verdict) matches() bool { return v.refusal == nil && len(v.differences) == 0 }

func (p *prover) check(e *example) verdict {
	resource := &manifest.Document{Unstructured: *e.resource.DeepCopy(), Source: e.String()}
	delete(resource.Object, "status")
	resource.SetManagedFields(nil)
	composed, err := p.render(resource, slices.ContainsFunc(e.loose, comesFirst))
	if err != nil {
		return verdict{refusal: err}
	}
	wanted := slices.Clone(e.loose)
	for _, a := range e.apps {
		wanted = append(wanted, a.wanted...)
	}
	return verdict{differences: differences(wanted, composed)}
}

// comesFirst reports whether a workload waits for an entry of this kind.
func comesFirst(u *unstructured.Unstructured) bool {
	kind := kinds.Find(manifest.KindOf(u))
	return kind.Name == "" || kind.Retention == kinds.WhilePodsUseIt || kind.Retention == kinds.UntilDeleted
}

// render takes one reconcile, or as many as it takes to settle. Only then do the Secrets have their data.
func (p *prover) render(resource *manifest.Document, settles bool) ([]*unstructured.Unstructured, error) {
	result, err := p.renderer.Compose(resource)
	if err != nil {
		return nil, err
	}
	if !settles {
		return result.Objects, nil
	}
	course, err := p.renderer.Settle(resource, render.Start{})
	if err != nil {
		return nil, err
	}
	return slices.SortedFunc(maps.Values(course.Applied[len(course.Applied)-1]), byID), course.Refusal
}

// prove requires each user's resource to match. A probe may be refused instead.
func (p *plan) prove() (err error) {
	if p.prover, err = newProver(p.xrd, p.composition); err != nil {
		return err
	}
	p.mismatches = nil
	for _, e := range p.all {
		v := p.prover.check(e)
		if p.mismatches = append(p.mismatches, v.differences...); v.refusal != nil {
			p.mismatches = append(p.mismatches, fmt.Sprintf("%s would be refused: %s", e, strings.ReplaceAll(v.refusal.Error(), "\n", "; ")))
		}
	}
	return nil
}

// proveProbes finds a probe that the Composition neither matches nor refuses.
func (p *plan) proveProbes() {
	for _, e := range p.probed {
		if v := p.prover.check(e); len(e.apps) > 0 {
			p.mismatches = append(p.mismatches, v.differences...)
		} else if v.refusal == nil {
			p.mismatches = append(p.mismatches, fmt.Sprintf("%s would be accepted, but the operator has failed on it, or made what cannot be composed", e))
		}
	}
}

// failure returns nil if the plan is proven.
func (p *plan) failure() error {
	const advice = "If a live object was edited by hand, undo that. Leave out a label, an annotation or a variable with --ignore KEY. " +
		"Or print the Composition with --draft, edit it, and prove it with --composition."
	switch {
	case len(p.unexplained) > 0:
		return fmt.Errorf("%w\n%w\n%s", listError("cannot explain these fields of the App spec", p.unexplained),
			listError("With the commonest values in their place, these live fields would change", p.mismatches), advice)
	case len(p.mismatches) > 0 && every(p.mismatches, func(line string) bool { return strings.Contains(line, fenceAdvice) }):
		return listError("the Composition fences these resources", p.mismatches)
	case len(p.mismatches) > 0:
		return fmt.Errorf("%w\n%s", listError("the Composition does not give the live objects", p.mismatches), advice)
	}
	return nil
}

// maxListed keeps a fault that every resource has from filling the screen.
const maxListed = 50

func listError(heading string, lines []string) error {
	return fmt.Errorf("%s:%s", heading, bullets(lines))
}

func bullets(lines []string) string {
	if len(lines) > maxListed {
		lines = append(lines[:maxListed:maxListed], fmt.Sprintf("and %d more", len(lines)-maxListed))
	}
	return "\n  - " + strings.Join(lines, "\n  - ")
}
