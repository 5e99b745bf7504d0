package render

import (
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/structured-merge-diff/v6/value"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A lastReconcile saves the next one from repeating its work, since most objects stay as they are. Nil has nothing saved.
type lastReconcile struct {
	requirements map[string]*fnv1.Requirements // By step.
	observed     map[string]*manifest.Document
	state        *fnv1.State
}

func (l *lastReconcile) requirementsOf(step string) *fnv1.Requirements {
	if l == nil {
		return nil
	}
	return l.requirements[step]
}

func (l *lastReconcile) noteRequirements(step string, requirements *fnv1.Requirements) {
	if l != nil {
		l.requirements[step] = requirements
	}
}

// encoded returns an observed object as it was last sent, or nil if it has changed.
func (l *lastReconcile) encoded(key string, d *manifest.Document) *fnv1.Resource {
	if l == nil || l.observed[key] != d {
		return nil
	}
	return l.state.GetResources()[key]
}

func (l *lastReconcile) noteState(observed map[string]*manifest.Document, state *fnv1.State) {
	if l != nil {
		l.observed, l.state = maps.Clone(observed), state
	}
}

// shareUnchanged makes each object that equals its earlier version that very one.
func shareUnchanged(before, applied map[string]*unstructured.Unstructured) map[string]*unstructured.Unstructured {
	for key, object := range applied {
		// This is several times as fast as reflect.DeepEqual.
		if was := before[key]; was != nil && value.Equals(value.NewValueInterface(was.Object), value.NewValueInterface(object.Object)) {
			applied[key] = was
		}
	}
	return applied
}
