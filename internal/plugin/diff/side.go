package diff

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// A side is a composite before or after the edit, with what composes it.
type side struct {
	renderer *render.Renderer
	doc      *manifest.Document
	lookup   lookup
	// live is nil without a cluster.
	live selection
}

func (s side) settle(start render.Start) (*render.Course, error) {
	start.Lookup, start.Select = s.lookup, s.live
	return s.renderer.Settle(s.doc, start)
}

// An outcome is what a side has Crossplane apply: at once, and in the end.
type outcome struct {
	doc        *manifest.Document
	first, end []*unstructured.Unstructured
	// course is nil where the function does not run.
	course *render.Course
}

// baseline is what happens without the edit. Comparing with that, and not with the live objects,
// leaves out the server's defaults, other steps' work, and whatever is under way already.
func (s side) baseline(start render.Start) outcome {
	start.Composite = nil
	if course, err := s.settle(start); err == nil && course.Applied != nil && !isPaused(s.doc) {
		return outcome{doc: s.doc, first: slices.Collect(maps.Values(course.Applied[0])), end: course.Objects, course: course}
	}
	var objects []*unstructured.Unstructured // Crossplane applies nothing for now.
	for _, live := range start.Objects {
		if target.PartOf(live).Role != "" {
			objects = append(objects, lastApplied(live))
		}
	}
	return outcome{doc: s.doc, first: objects, end: objects}
}

var builtInTypes = sync.OnceValue(func() managedfields.TypeConverter { return applyconfigurations.NewTypeConverter(scheme.Scheme) })

// lastApplied returns the fields of a live object that Crossplane has sent.
func lastApplied(live *unstructured.Unstructured) *unstructured.Unstructured {
	converter := builtInTypes()
	if !scheme.Scheme.Recognizes(live.GroupVersionKind()) {
		converter = managedfields.NewDeducedTypeConverter()
	}
	value, err := converter.ObjectToTyped(live, typed.AllowDuplicates)
	if err != nil { // The cluster has a field that is newer than this program.
		return live
	}
	for _, entry := range live.GetManagedFields() {
		var owned fieldpath.Set
		if !strings.HasPrefix(entry.Manager, "apiextensions.crossplane.io/composed") || owned.FromJSON(entry.FieldsV1.GetRawReader()) != nil {
			continue
		}
		object, _ := value.ExtractItems(owned.Leaves()).AsValue().Unstructured().(fields)
		sent := &unstructured.Unstructured{Object: object}
		sent.SetGroupVersionKind(live.GroupVersionKind())
		sent.SetNamespace(live.GetNamespace())
		sent.SetName(live.GetName())
		return sent
	}
	return live
}
