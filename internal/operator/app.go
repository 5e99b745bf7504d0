package operator

import (
	"fmt"
	"maps"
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
	// replaced are ConfigMaps that give way to the App's own, which restarts the pods.
	replaced []*unstructured.Unstructured
	// tried has the verdicts on other values in the spec, which take a render each.
	tried map[string]verdict
}

// convert gives an example an app for each workload, and lists the objects that fit none.
func (p *plan) convert(e *example) (obstacles []string) {
	var workloads, rest []*unstructured.Unstructured
	for _, live := range e.objects {
		if u := p.wanted(e, live); templateOf(u) != nil {
			workloads = append(workloads, u)
		} else {
			rest = append(rest, u)
		}
	}
	reasons := map[manifest.ID]string{}
	for _, workload := range workloads {
		a := &app{renderer: p.renderer, example: e, workload: workload, tried: map[string]verdict{}}
		var err error
		if rest, err = a.take(rest, reasons); err != nil {
			return []string{fmt.Sprintf("%s: %v", e, err)}
		}
		e.apps = append(e.apps, a)
		for _, configMap := range a.replaced {
			if !p.allowRestart {
				obstacles = append(obstacles, fmt.Sprintf("%s: it owns %s, and an App names a ConfigMap after its data, so the pods would restart once; "+
					"to accept that, pass --allow-restart", e, manifest.IDOf(configMap)))
			}
		}
	}
	for _, u := range rest {
		obstacles = append(obstacles, fmt.Sprintf("%s: it owns %s, which no App can hold: %s; %s",
			e, manifest.IDOf(u), reasons[manifest.IDOf(u)], leaveOutAdvice(u, e.resource)))
	}
	return obstacles
}

// take sets the spec. It returns the objects that are not part of it, and records why not.
func (a *app) take(objects []*unstructured.Unstructured, reasons map[manifest.ID]string) (left []*unstructured.Unstructured, err error) {
	var configs []any
	var others []*unstructured.Unstructured
	for _, u := range objects {
		if u.GetKind() != "ConfigMap" {
			others = append(others, u)
		} else if config, err := liftConfig(a.workload, u, a.example.resource.GetName()); err != nil {
			left, reasons[manifest.IDOf(u)] = append(left, u), err.Error()
		} else {
			configs, a.replaced = append(configs, config), append(a.replaced, u)
		}
	}
	conversion, err := importer.Convert(a.renderer, a.example.resource.GetName(), append(others, a.workload))
	if err != nil {
		return nil, err
	}
	maps.Copy(reasons, conversion.NotCarried)
	a.spec, a.wanted = conversion.Explicit, []*unstructured.Unstructured{a.workload}
	for _, u := range others {
		if _, refused := conversion.NotCarried[manifest.IDOf(u)]; refused {
			left = append(left, u)
		} else {
			a.wanted = append(a.wanted, u)
		}
	}
	if len(configs) > 0 {
		a.spec["config"] = configs
		err = a.wantConfig()
	}
	return left, err
}

// wantConfig replaces the wanted objects with those that the spec renders to, since config gets new names.
// Everything else in them has already been compared with the live objects.
func (a *app) wantConfig() error {
	result, err := a.render(a.spec)
	if err != nil {
		return fmt.Errorf("its ConfigMaps do not fit an App: %w", err)
	}
	a.wanted = result.Objects
	for _, u := range a.wanted {
		dropKeys(child(u.Object, "metadata"), manifest.IsBookkeeping)
		if a.spec["replicas"] == nil {
			delete(child(u.Object, "spec"), "replicas")
		}
	}
	return nil
}

func (a *app) render(spec fields) (*render.Result, error) {
	d := &manifest.Document{Unstructured: unstructured.Unstructured{Object: fields{"apiVersion": v1beta1.APIVersion, "kind": "App", "spec": spec}}}
	d.SetName(a.example.resource.GetName())
	d.SetNamespace(a.workload.GetNamespace())
	return a.renderer.Compose(d)
}

// accepts reports whether the spec gives the same objects with another value in one place.
func (a *app) accepts(at []any, value any) bool { return a.try(at, value).matches() }

// requires reports whether the spec is invalid with nothing in one place.
func (a *app) requires(at []any) bool {
	_, inList := at[len(at)-1].(int)
	return !inList && a.try(at, nil).refusal != nil
}

func (a *app) try(at []any, value any) verdict {
	key := fmt.Sprint(at, celValue(value))
	v, known := a.tried[key]
	if !known {
		spec, _ := with(runtime.DeepCopyJSON(a.spec), at, runtime.DeepCopyJSONValue(value)).(fields)
		var result *render.Result
		if result, v.refusal = a.render(spec); v.refusal == nil {
			v.differences = differences(a.wanted, result.Objects)
		}
		a.tried[key] = v
	}
	return v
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
		got.SetNamespace(id.Namespace)
		composed = slices.Delete(composed, i, i+1)
		lines, err := importer.Differences(want, got)
		if err != nil {
			lines = []string{err.Error()}
		}
		for _, line := range lines {
			found = append(found, id.String()+": "+ofComposition.Replace(line))
		}
	}
	for _, u := range slices.DeleteFunc(composed, importer.IsJobsPolicy) {
		found = append(found, manifest.IDOf(u).String()+": the Composition would add it")
	}
	return found
}
