package render

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/internal/manifest"
)

// ErrNoStep is for a Composition in which nothing can be rendered.
var ErrNoStep = errors.New("it has no step of " + functionName)

// What Crossplane writes on composites and composed objects.
const (
	labelComposite      = "crossplane.io/composite"
	labelClaimName      = "crossplane.io/claim-name"
	labelClaimNamespace = "crossplane.io/claim-namespace"
)

// A composite is an input as Crossplane would hold it when it runs the pipeline.
type composite struct {
	*unstructured.Unstructured

	composition *composition
	// schema is nil without an XRD.
	schema *kindSchema
	// undeclared names the fields that the Composition reads, and the XRD lacks.
	undeclared []error
	// namespace is the composite's or its claim's. If assumed, the input named
	// none, and the output names none either.
	namespace string
	assumed   bool
}

// newComposite admits a composite or a claim. One without a namespace is taken
// to be in fallback, or else in "default".
func (c *catalog) newComposite(d *manifest.Document, fallback string) (*composite, error) {
	xr := &composite{Unstructured: &unstructured.Unstructured{}, namespace: d.GetNamespace()}
	def := c.definitions[d.ID().GroupKind]
	err := manifest.Decode(d.Object, &xr.Object) // A copy, whose whole numbers are integers.
	if err = errors.Join(err, checkMetadata(xr.Unstructured), def.admit(xr.Unstructured)); err != nil {
		return nil, err
	}

	isClaim := def != nil && d.GetKind() == def.ClaimNames.Kind
	if isClaim {
		xr.assumeNamespace(fallback)
		xr.Unstructured = compositeOfClaim(xr.Unstructured, def.Names.Kind)
	}
	if xr.composition, err = c.choose(xr.Unstructured); err != nil {
		return nil, err
	}
	if !xr.composition.pipeline.hasOurs() {
		return nil, fmt.Errorf("cannot render with Composition %q: %w", xr.composition.name, ErrNoStep)
	}
	if err := xr.checkComposition(def); err != nil {
		return nil, err
	}
	switch {
	case isClaim:
	case xr.isNamespaced(def):
		xr.assumeNamespace(fallback)
	default:
		xr.SetNamespace("") // As the API server does for a cluster-scoped kind.
		xr.namespace, _, _ = unstructured.NestedString(xr.Object, "spec", "claimRef", "namespace")
	}

	if xr.GetUID() == "" { // The same UID that `crossplane render` makes up.
		identity := xr.GroupVersionKind().String() + "\x00" + xr.GetNamespace() + "\x00" + xr.GetName()
		xr.SetUID(types.UID(uuid.NewSHA1(uuid.Nil, []byte(identity)).String()))
	}
	if xr.GetLabels()[labelComposite] == "" {
		xr.SetLabels(with(xr.GetLabels(), map[string]string{labelComposite: xr.GetName()}))
	}
	return xr, nil
}

func (xr *composite) assumeNamespace(fallback string) {
	if xr.namespace == "" {
		xr.namespace, xr.assumed = cmp.Or(fallback, "default"), fallback == ""
		xr.SetNamespace(xr.namespace)
	}
}

// isNamespaced goes by the XRD. Without one, a kind is namespaced unless it
// has a claim or a step that says where its objects go.
func (xr *composite) isNamespaced(def *definition) bool {
	if def != nil {
		return def.Scope == scopeNamespaced
	}
	_, claimed, _ := unstructured.NestedFieldNoCopy(xr.Object, "spec", "claimRef")
	placed := slices.ContainsFunc(xr.composition.pipeline, func(s step) bool { return s.isOurs() && s.inputText("namespace") != "" })
	return xr.GetNamespace() != "" || !claimed && !placed
}

// compositeOfClaim does what Crossplane's claim controller does, but derives
// the suffix of the name from the claim, so that the output is stable.
func compositeOfClaim(claim *unstructured.Unstructured, kind string) *unstructured.Unstructured {
	name, _, _ := unstructured.NestedString(claim.Object, "spec", "resourceRef", "name")
	if name == "" {
		suffix := "-" + uuid.NewSHA1(uuid.Nil, []byte(claim.GetNamespace()+"/"+claim.GetName())).String()[:5]
		name = claim.GetName()[:min(len(claim.GetName()), maxNameLength-len(suffix))] + suffix
	}
	spec, _ := claim.Object["spec"].(map[string]any) // The schema requires it.
	for _, only := range []string{"compositeDeletePolicy", "resourceRef", "writeConnectionSecretToRef"} {
		delete(spec, only)
	}
	spec["claimRef"] = map[string]any{
		"apiVersion": claim.GetAPIVersion(), "kind": claim.GetKind(), "namespace": claim.GetNamespace(), "name": claim.GetName(),
	}
	xr := &unstructured.Unstructured{Object: map[string]any{"apiVersion": claim.GetAPIVersion(), "kind": kind, "spec": spec}}
	if status := claim.Object["status"]; status != nil {
		xr.Object["status"] = status
	}
	xr.SetName(name)
	xr.SetAnnotations(withoutReserved(claim.GetAnnotations()))
	xr.SetLabels(with(withoutReserved(claim.GetLabels()), map[string]string{
		labelClaimName: claim.GetName(), labelClaimNamespace: claim.GetNamespace(),
	}))
	return xr
}

// withoutReserved drops the keys that do not pass from a claim to its composite.
func withoutReserved(entries map[string]string) map[string]string {
	maps.DeleteFunc(entries, func(key, _ string) bool {
		prefix, _, _ := strings.Cut(key, "/")
		return strings.HasSuffix(prefix, "kubernetes.io") || strings.HasSuffix(prefix, "k8s.io")
	})
	return entries
}

func with(entries, more map[string]string) map[string]string {
	if entries == nil {
		return more
	}
	maps.Copy(entries, more)
	return entries
}

// fieldErrors joins errors one to a line.
func fieldErrors(list field.ErrorList) error {
	errs := make([]error, len(list))
	for i, err := range list {
		errs[i] = err
	}
	return errors.Join(errs...)
}
