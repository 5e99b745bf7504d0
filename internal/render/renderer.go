// Package render runs the function in process, in Crossplane's place: it admits
// a composite by its XRD, runs its Composition and answers requirements from files.
package render

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A Renderer renders documents. It is safe for concurrent use.
type Renderer struct {
	function   *fn.Function
	now        time.Time
	catalog    *catalog
	observed   *observedObjects
	cluster    *cluster
	context    *structpb.Struct // What the first step finds in the context.
	hasContext bool             // Whether a flag has given it.
	settled    bool             // Whether to render the end state in place of one reconcile.
	last       *lastReconcile   // Nil unless one composite is settling.
}

// New returns a Renderer of the shipped kinds, in an empty cluster.
func New(packages fs.FS, now time.Time) (*Renderer, error) {
	c, err := loadCatalog(packages)
	if err != nil {
		return nil, err
	}
	return &Renderer{
		function: fn.New(logging.NewNopLogger(), func() time.Time { return now }),
		now:      now,
		catalog:  c,
		observed: &observedObjects{},
		cluster:  &cluster{},
		context:  &structpb.Struct{},
	}, nil
}

// sources are the documents behind the command's arguments and flags.
type sources struct {
	inputs, compositions, observed, required, context []*manifest.Document
}

// load takes in what the flags gave, and returns the documents to render.
func (r *Renderer) load(s sources) ([]*manifest.Document, error) {
	errs := []error{r.Use(s.compositions, s.context)}
	for _, d := range slices.Concat(s.observed, s.required) {
		errs = append(errs, d.CheckTypes()) // The function trusts what Crossplane has read from the API server.
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	composites := only(s.inputs, r.Composes)
	if operations := only(s.compositions, isOperation); len(operations) > 0 && len(composites) == 0 {
		// The arguments are then the objects that the Operations work on.
		s.inputs, s.required = operations, slices.Concat(s.inputs, s.required)
	} else if len(s.compositions) > 0 && !slices.ContainsFunc(composites, r.hasOwnComposition) {
		return nil, s.compositions[0].Errorf("--composition has no Composition for the kind of any input; a claim of your own kind needs its XRD there too")
	}

	var sole *manifest.Document
	if len(composites) == 1 {
		sole = composites[0]
	}
	r.observed = sortObserved(s.observed, sole, r.catalog)
	required := slices.Concat(only(s.inputs, IsSettings), only(s.observed, answersRequirements), s.required)
	for _, d := range only(required, IsSettings) {
		d.SetNamespace("") // As the API server does.
		if err := fn.CheckSettings(d.Object); err != nil {
			return nil, d.Errorf("%w", err)
		}
	}
	var err error
	r.cluster, err = newCluster(required)
	return s.inputs, err
}

// answersRequirements picks the pods among observed objects. Others would be
// found when the function looks for strangers that hold its names.
func answersRequirements(d *manifest.Document) bool { return d.GetKind() == "Pod" }

func (r *Renderer) hasOwnComposition(d *manifest.Document) bool {
	return len(r.catalog.own[r.catalog.compositeKind(d.ID().GroupKind)]) > 0
}

// setContext reads the Context that `crossplane render --include-context` prints.
func (r *Renderer) setContext(docs []*manifest.Document) error {
	if len(docs) == 0 {
		return nil
	}
	for _, d := range docs {
		if fields, ok := d.Object["fields"].(map[string]any); ok && d.GetKind() == "Context" {
			var err error
			r.context, err = structpb.NewStruct(fields)
			r.hasContext = true
			return err
		}
	}
	return docs[0].Errorf("--context needs a document of kind Context, with the context's keys under fields")
}

// render gives the result of any input document.
func (r *Renderer) render(d *manifest.Document) (*Result, error) {
	switch {
	case r.Composes(d) && r.settled:
		return r.ComposeSettled(d)
	case r.Composes(d):
		return r.Compose(d)
	case isOperation(d):
		return r.operate(d)
	case d.ID().GroupKind == compositionKind:
		result := passThrough(d)
		result.Notes = []string{"passed through; to run it, give its file to --composition"}
		return result, nil
	}
	return passThrough(d), r.catalog.checkUnrelated(d)
}

func passThrough(d *manifest.Document) *Result {
	return &Result{Objects: []*unstructured.Unstructured{&d.Unstructured}}
}

func only(docs []*manifest.Document, keep func(*manifest.Document) bool) []*manifest.Document {
	return slices.DeleteFunc(slices.Clone(docs), func(d *manifest.Document) bool { return !keep(d) })
}
