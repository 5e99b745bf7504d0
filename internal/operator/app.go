package operator

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// An app is one workload of an example, and the objects around it, as an App's spec.
type app struct {
	renderer *render.Renderer
	example  *example
	workload *unstructured.Unstructured
	spec     fields
	// wanted are the objects that the spec stands for.
	wanted []*unstructured.Unstructured
	// tried has the verdicts on other values in the spec, which take a render each.
	tried map[string]bool
}

// convert gives an example an app for each workload, and an entry for each other object, or else its flaws.
func (p *plan) convert(e *example) {
	e.apps, e.entries, e.loose, e.misfits, e.flaws = nil, fields{}, nil, nil, e.obstacles()
	if len(e.flaws) > 0 || e.probe != nil && e.probe.Outcome == failed {
		return
	}
	var workloads, typed, loose []*unstructured.Unstructured
	for _, live := range e.objects {
		switch u := p.wanted(e, live); {
		case isWorkloadObject(u):
			workloads = append(workloads, u)
		case p.typed.Has(manifest.KindOf(u).String()):
			typed = append(typed, u)
		default:
			loose = append(loose, u)
		}
	}
	var apps []*app
	for _, workload := range workloads {
		a := &app{renderer: p.renderer, example: e, workload: workload, tried: map[string]bool{}}
		var err error
		if typed, err = a.take(typed); err != nil {
			e.flaws = []string{fmt.Sprintf("%s: %v", e, err)}
			return
		}
		apps = append(apps, a)
	}
	slices.SortStableFunc(loose, inSpecOrder(e.resource))
	for _, u := range loose {
		if err := p.carry(e, u); err != nil {
			e.flaws = append(e.flaws, fmt.Sprintf("%s: it owns %s: %v; %s", e, manifest.IDOf(u), err, leaveOutAdvice(u, e.resource)))
		}
	}
	if e.misfits = typed; len(e.flaws) == 0 {
		e.apps = apps
	}
}

// take sets the spec, and returns the objects that are not part of it.
func (a *app) take(objects []*unstructured.Unstructured) (left []*unstructured.Unstructured, err error) {
	conversion, err := importer.Convert(a.renderer, a.example.resource.GetName(), append(slices.Clip(objects), a.workload))
	if err != nil {
		return nil, err
	}
	left, taken := partition(objects, func(u *unstructured.Unstructured) bool { return conversion.NotCarried[manifest.IDOf(u)] != "" })
	a.spec, a.wanted = conversion.Explicit, append(slices.Clip(taken), a.workload)
	return left, nil
}

func (a *app) render(spec fields) (*render.Result, error) {
	d := &manifest.Document{Unstructured: unstructured.Unstructured{Object: fields{"apiVersion": v1beta1.APIVersion, "kind": "App", "spec": spec}}}
	d.SetName(a.example.resource.GetName())
	d.SetNamespace(a.workload.GetNamespace())
	return a.renderer.Compose(d)
}

// accepts reports whether the spec gives the same objects with another value in one place.
func (a *app) accepts(at []any, value any) bool {
	spec, _ := with(runtime.DeepCopyJSON(a.spec), at, runtime.DeepCopyJSONValue(value)).(fields)
	result, err := a.render(spec)
	return err == nil && len(differences(a.wanted, result.Objects)) == 0
}

// hasPullPolicy is false only for a workload that no API server has filled in.
func (a *app) hasPullPolicy() bool {
	main, _ := listOf(child(templateOf(a.workload), "spec")["containers"])[0].(fields)
	return main["imagePullPolicy"] != nil
}

func with(parent any, at []any, value any) any {
	if len(at) == 0 {
		return value
	}
	if i, inList := at[0].(int); inList {
		items := listOf(parent)
		items[i] = with(items[i], at[1:], value)
		return items
	}
	object, _ := parent.(fields)
	if object == nil {
		object = fields{}
	}
	key := text(at[0])
	if object[key] = with(object[key], at[1:], value); object[key] == nil {
		delete(object, key)
	}
	return object
}

// ofComposition rewords the importer's findings: here an App could hold the field, and it is the Composition that differs.
var ofComposition = strings.NewReplacer("an App cannot carry it", "the Composition does not give it", "an App would", "the Composition would")

// differences names each field in which composed objects depart from the wanted ones. It shows no value: one may be a password.
func differences(wanted, composed []*unstructured.Unstructured) (found []string) {
	composed = slices.Clone(composed)
	for _, want := range wanted {
		id := manifest.IDOf(want)
		i := slices.IndexFunc(composed, func(u *unstructured.Unstructured) bool {
			return manifest.KindOf(u) == id.GroupKind && u.GetName() == id.Name && (u.GetNamespace() == id.Namespace || id.Namespace == "" || u.GetNamespace() == "")
		})
		if i < 0 {
			found = append(found, id.String()+": the Composition does not give it")
			continue
		}
		got := composed[i].DeepCopy()
		if got.SetNamespace(id.Namespace); isSecret(got) {
			hideLike(got, want)
		}
		composed = slices.Delete(composed, i, i+1)
		lines, err := importer.Differences(want, got)
		if err != nil {
			lines = []string{err.Error()}
		}
		for _, line := range lines {
			found = append(found, id.String()+": "+ofComposition.Replace(line))
		}
	}
	for _, u := range composed {
		found = append(found, manifest.IDOf(u).String()+": the Composition would add it")
	}
	return found
}
