package render

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// A Result is what one input renders to.
type Result struct {
	// Composite is the composite or Operation with its status.
	Composite *unstructured.Unstructured
	// Objects are the composed objects, in the order of their keys.
	Objects []*unstructured.Unstructured
	// Notes are the function's results and render's own remarks.
	Notes []string
}

// Compose renders a composite or a claim, as one reconcile of Crossplane would.
func (r *Renderer) Compose(d *manifest.Document) (*Result, error) {
	xr, observed, err := r.admit(d)
	if err != nil {
		return nil, err
	}
	out, err := r.reconcile(xr, observed)
	if err != nil {
		return nil, err
	}
	if out.gaps != nil {
		return nil, errors.New(Explain(out.gaps, "--context"))
	}
	if out.refusal != nil {
		return nil, out.refusal
	}

	result := &Result{Notes: out.notes, Objects: xr.listed(xr.applied(out, observed))}
	if len(result.Objects) == 0 {
		result.Notes = append(result.Notes, unmetConditions(&outcome{conditions: out.verdicts()}, result.Notes)...)
	}
	if err := setStatus(xr.Unstructured, out, r.now); err != nil {
		return nil, err
	}
	result.Composite = xr.asWritten(xr.Unstructured)
	return result, nil
}

// admit returns an input's composite, and its objects among those of --observed.
func (r *Renderer) admit(d *manifest.Document) (*composite, map[string]*manifest.Document, error) {
	observed, namespace, err := r.observed.of(d, r.catalog.compositeKind(d.ID().GroupKind).Kind)
	if err != nil {
		return nil, nil, err
	}
	xr, err := r.catalog.newComposite(d, namespace)
	if err != nil {
		return nil, nil, err
	}
	if err := errors.Join(xr.undeclared...); err != nil {
		return nil, nil, err
	}
	if earlier := find(r.observed.composites, xr.Unstructured); earlier != nil {
		err = xr.replace(&earlier.Unstructured)
	}
	return xr, observed, err
}

// replace makes the composite an edit of an earlier one.
func (xr *composite) replace(earlier *unstructured.Unstructured) error {
	err := xr.checkUpdate(earlier)
	if xr.Object["status"] == nil {
		xr.Object["status"] = earlier.DeepCopy().Object["status"]
	}
	return err
}

// applied returns the objects that Crossplane applies after a reconcile, by key.
func (xr *composite) applied(out *outcome, observed map[string]*manifest.Document) map[string]*unstructured.Unstructured {
	objects := map[string]*unstructured.Unstructured{}
	for key, desired := range out.desired.GetResources() {
		objects[key] = xr.own(key, desired.GetResource(), observed[key])
	}
	return objects
}

// listed returns objects as they are printed, in the order of their keys.
func (xr *composite) listed(objects map[string]*unstructured.Unstructured) (list []*unstructured.Unstructured) {
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		u := xr.asWritten(objects[key])
		if isSecret(u.Object) {
			u = printable(u)
		}
		list = append(list, u)
	}
	return list
}

// reconcile runs the pipeline. An observed object that does not say what it is
// to us is known by its kind and name once it is desired, and joins observed.
func (r *Renderer) reconcile(xr *composite, observed map[string]*manifest.Document) (*outcome, error) {
	for {
		state, err := xr.state(observed, r.last)
		if err != nil {
			return nil, err
		}
		out, err := r.run(xr.composition.pipeline, xr.namespace, state, nil)
		if err != nil {
			return nil, err
		}
		if !r.recognize(xr, out, observed) {
			return out, xr.checkStatus(out)
		}
	}
}

// recognize adds the loose objects that are desired to observed, and reports whether there were any.
func (r *Renderer) recognize(xr *composite, out *outcome, observed map[string]*manifest.Document) bool {
	if len(r.observed.loose) == 0 {
		return false
	}
	known := len(observed)
	for key, desired := range out.desired.GetResources() {
		if d := find(r.observed.loose, xr.own(key, desired.GetResource(), nil)); d != nil && observed[key] == nil {
			observed[key] = d
		}
	}
	return len(observed) > known
}

// state returns the observed state of a request.
func (xr *composite) state(observed map[string]*manifest.Document, last *lastReconcile) (*fnv1.State, error) {
	object, err := structpb.NewStruct(xr.Object)
	if err != nil {
		return nil, fmt.Errorf("cannot encode the composite: %w", err)
	}
	state := &fnv1.State{Composite: &fnv1.Resource{Resource: object}, Resources: map[string]*fnv1.Resource{}}
	for key, d := range observed {
		if state.Resources[key] = last.encoded(key, d); state.Resources[key] != nil {
			continue
		}
		object, err := structpb.NewStruct(d.Object)
		if err != nil {
			return nil, d.Errorf("%w", err)
		}
		state.Resources[key] = &fnv1.Resource{Resource: (&stored{id: d.ID(), object: object}).in(xr.namespace)}
	}
	last.noteState(observed, state)
	return state, nil
}

// own gives a desired object the metadata that Crossplane adds before it applies it.
func (xr *composite) own(key string, desired *structpb.Struct, observed *manifest.Document) *unstructured.Unstructured {
	u := &unstructured.Unstructured{Object: desired.AsMap()}
	if observed != nil { // Crossplane never renames or moves an object.
		u.SetName(cmp.Or(observed.GetName(), u.GetName()))
		u.SetNamespace(cmp.Or(observed.GetNamespace(), u.GetNamespace()))
		u.SetGenerateName(observed.GetGenerateName())
	}
	u.SetNamespace(cmp.Or(xr.GetNamespace(), u.GetNamespace()))
	u.SetResourceVersion("")
	u.SetAnnotations(with(u.GetAnnotations(), map[string]string{kinds.AnnotationKey: key}))

	own := xr.GetLabels()
	labels := map[string]string{labelComposite: own[labelComposite]}
	if own[labelClaimName] != "" && own[labelClaimNamespace] != "" {
		labels[labelClaimName], labels[labelClaimNamespace] = own[labelClaimName], own[labelClaimNamespace]
	}
	u.SetLabels(with(u.GetLabels(), labels))
	u.SetOwnerReferences(append(u.GetOwnerReferences(), *metav1.NewControllerRef(xr, xr.GroupVersionKind())))
	return u
}

// asWritten takes an assumed namespace off an object again.
func (xr *composite) asWritten(u *unstructured.Unstructured) *unstructured.Unstructured {
	if xr.assumed && u.GetNamespace() == xr.namespace {
		u.SetNamespace("")
	}
	return u
}
