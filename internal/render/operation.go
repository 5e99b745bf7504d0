package render

import (
	"fmt"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/internal/manifest"
)

const (
	operationGroup = "ops.crossplane.io"
	watchedKey     = "ops.crossplane.io/watched-resource"
)

// An operation is the spec of an Operation, a CronOperation or a WatchOperation.
type operation struct {
	Pipeline pipeline  `json:"pipeline"`
	Watch    *Selector `json:"watch"`
	Template struct {
		Spec struct {
			Pipeline pipeline `json:"pipeline"`
		} `json:"spec"`
	} `json:"operationTemplate"`
}

func isOperation(d *manifest.Document) bool { return d.ID().Group == operationGroup }

// operate previews an Operation. A WatchOperation runs once for each object
// that it watches. One without a step of ours passes through.
func (r *Renderer) operate(d *manifest.Document) (*Result, error) {
	var op operation
	if err := manifest.Decode(d.Object["spec"], &op); err != nil {
		return nil, fmt.Errorf("spec: %w", err)
	}
	steps := slices.Concat(op.Pipeline, op.Template.Spec.Pipeline)
	if !steps.hasOurs() {
		return passThrough(d), nil
	}
	runs := []map[string]*fnv1.Resources{nil}
	if op.Watch != nil {
		runs = nil
		for _, watched := range r.cluster.fetch(*op.Watch).GetItems() {
			runs = append(runs, map[string]*fnv1.Resources{watchedKey: {Items: []*fnv1.Resource{watched}}})
		}
	}

	result := &Result{Composite: d.DeepCopy()}
	if len(runs) == 0 { // Still run once, as for a deleted object, to check the input.
		runs = append(runs, map[string]*fnv1.Resources{watchedKey: {}})
		result.Notes = append(result.Notes, fmt.Sprintf("--required has no %s that it watches", op.Watch.Kind))
	}
	var outputs []any
	for _, given := range runs {
		out, err := r.run(steps, "", nil, given)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, out.notes...)
		desired := out.desired.GetResources()
		for _, key := range slices.Sorted(maps.Keys(desired)) {
			result.Objects = append(result.Objects, &unstructured.Unstructured{Object: desired[key].GetResource().AsMap()})
		}
		for _, name := range slices.Sorted(maps.Keys(out.outputs)) {
			outputs = append(outputs, map[string]any{"step": name, "output": out.outputs[name].AsMap()})
		}
	}
	if outputs != nil {
		result.Composite.Object["status"] = map[string]any{"pipeline": outputs}
	}
	return result, nil
}
