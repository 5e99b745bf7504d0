package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/recipe"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/render"
)

// An app is an App that is being drafted. Its spec changes only through try, so it
// always renders to its objects, and to nothing else but the policy for its jobs.
type app struct {
	renderer        *render.Renderer
	name, namespace string
	spec            fields
	objects         []*object // The workload first.
	warnings        []string  // The function's results for spec.
}

func (a *app) workload() *object { return a.objects[0] }

func (a *app) manifest(spec fields) fields {
	metadata := fields{"name": a.name}
	if a.namespace != "" {
		metadata["namespace"] = a.namespace
	}
	return fields{"apiVersion": v1beta1.APIVersion, "kind": "App", "metadata": metadata, "spec": spec}
}

// try accepts a new spec, and the objects that it adds, only if the spec renders to exactly the App's objects.
func (a *app) try(spec fields, added ...*object) error {
	result, err := Compose(a.renderer, &unstructured.Unstructured{Object: a.manifest(spec)})
	if err != nil {
		return fmt.Errorf("its App would be refused: %w", err)
	}
	objects := slices.Concat(a.objects, added)
	ready := meta.FindStatusCondition(manifest.Conditions(result.Composite), v1beta1.ConditionWorkloadReady)
	if ready != nil && ready.Reason == v1beta1.ReasonUndeclaredPort && len(a.objects) == 0 {
		if err := objects[0].undeclaredPort("its App would be held: %s", ready.Message); err != nil {
			return err
		}
	}
	composed := map[manifest.ID]*unstructured.Unstructured{}
	for _, u := range result.Objects {
		composed[manifest.IDOf(u)] = u
	}
	for _, o := range objects {
		if composed[o.id] == nil {
			return fmt.Errorf("an App would not compose %s", o.id)
		}
		found, err := differences(o, composed[o.id])
		if err != nil {
			return err
		}
		if len(found) > 0 {
			return errors.New(strings.Join(found, "; "))
		}
	}
	notes := result.Notes
	for id, u := range composed {
		switch {
		case slices.ContainsFunc(objects, func(o *object) bool { return o.id == id }):
		case IsJobsPolicy(u):
			notes = append(notes, fmt.Sprintf("it adds %s, which gives its egress rules to jobs and to kubectl app run, and selects no pod that runs now", id))
		default:
			return errors.New("an App would compose further objects")
		}
	}
	a.spec, a.objects, a.warnings = spec, objects, notes
	for _, o := range added {
		o.app = a
	}
	return nil
}

// Compose renders an App whose objects exist already. A new one holds its workload back until its entries do, so that takes several reconciles.
func Compose(renderer *render.Renderer, app *unstructured.Unstructured) (*render.Result, error) {
	d := &manifest.Document{Unstructured: *app}
	if EntryKinds(app.Object) == nil {
		return renderer.Compose(d)
	}
	return renderer.ComposeSettled(d)
}

// IsJobsPolicy reports whether a composed object is the NetworkPolicy for an App's jobs and one-off
// pods. Only an App starts those, so adding it changes nothing for a workload that moves over.
func IsJobsPolicy(u *unstructured.Unstructured) bool {
	return u.GetKind() == networkPolicy.Kind && text(child(u.Object, "spec", "podSelector", "matchLabels"), recipe.LabelJobOf) != ""
}

// take makes an object part of the App, or records why it cannot be.
func (a *app) take(o *object, add func(spec fields, o *object) error) {
	spec := omit(a.spec)
	err := add(spec, o)
	if err == nil {
		err = a.try(spec, o)
	}
	if err != nil {
		o.obstacle = err.Error()
	}
}
