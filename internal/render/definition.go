package render

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/internal/manifest"
)

const (
	scopeNamespaced = "Namespaced"
	scopeLegacy     = "LegacyCluster"

	// maxNameLength is Crossplane's limit for composites and claims.
	maxNameLength = 63
)

// The fields that Crossplane adds to the spec of an XRD's schema.
var (
	selectionFields = []string{
		"compositionRef", "compositionSelector", "compositionRevisionRef", "compositionRevisionSelector", "compositionUpdatePolicy",
	}
	modernFields = slices.Concat(selectionFields, []string{"resourceRefs"})
	legacyFields = slices.Concat(modernFields, []string{"claimRef", "writeConnectionSecretToRef"})
	claimFields  = slices.Concat(selectionFields, claimOnlyFields)

	claimOnlyFields = []string{"compositeDeletePolicy", "resourceRef", "writeConnectionSecretToRef"}
)

// A definition is the part of an XRD's spec that render uses.
type definition struct {
	Group                 string    `json:"group"`
	Scope                 string    `json:"scope"`
	Names                 kindName  `json:"names"`
	ClaimNames            kindName  `json:"claimNames"`
	DefaultCompositionRef reference `json:"defaultCompositionRef"`
	Versions              []struct {
		Name   string `json:"name"`
		Schema struct {
			Root valueSchema `json:"openAPIV3Schema"`
		} `json:"schema"`
	} `json:"versions"`
}

type kindName struct {
	Kind string `json:"kind"`
}

type reference struct {
	Name string `json:"name"`
}

func newDefinition(d *manifest.Document) (*definition, error) {
	def := &definition{Scope: scopeNamespaced}
	if d.GroupVersionKind().Version == "v1" {
		def.Scope = scopeLegacy
	}
	if err := manifest.Decode(d.Object["spec"], def); err != nil {
		return nil, d.Errorf("spec: %w", err)
	}
	return def, nil
}

// admit does to a composite or claim what the API server would: it drops
// nulls, fills in defaults and checks the schema. It evaluates no CEL rule.
func (def *definition) admit(u *unstructured.Unstructured) field.ErrorList {
	var known []string
	for _, version := range def.Versions {
		if version.Name == u.GroupVersionKind().Version {
			return def.rootSchema(&version.Schema.Root, u.GetKind()).admit(u.Object, nil)
		}
		known = append(known, def.Group+"/"+version.Name)
	}
	return field.ErrorList{field.NotSupported(field.NewPath("apiVersion"), u.GetAPIVersion(), known)}
}

// rootSchema returns the schema of the CRD that Crossplane derives for a kind.
func (def *definition) rootSchema(written *valueSchema, kind string) *valueSchema {
	spec := valueSchema{Type: "object"}
	if s := written.Properties["spec"]; s != nil {
		spec = *s
	}
	spec.Default = nil
	own := spec.Properties
	switch {
	case kind == def.ClaimNames.Kind:
		spec.Properties = anyValues(claimFields...)
	case def.Scope == scopeLegacy:
		spec.Properties = anyValues(legacyFields...)
	default:
		spec.Properties = map[string]*valueSchema{"crossplane": {Type: "object", Properties: anyValues(modernFields...)}}
	}
	maps.Copy(spec.Properties, own)

	root := &valueSchema{Properties: anyValues("apiVersion", "kind", "metadata", "status"), Required: []string{"spec"}}
	root.Properties["spec"] = &spec
	return root
}

func anyValues(names ...string) map[string]*valueSchema {
	anything := &valueSchema{PreserveUnknown: true}
	properties := make(map[string]*valueSchema, len(names))
	for _, name := range names {
		properties[name] = anything
	}
	return properties
}

// checkMetadata holds for every composite and claim, with or without an XRD.
func checkMetadata(u *unstructured.Unstructured) field.ErrorList {
	path := field.NewPath("metadata")
	texts := &valueSchema{Type: "object", Additional: &mapValues{&valueSchema{Type: "string"}}}
	shape := &valueSchema{PreserveUnknown: true, Properties: map[string]*valueSchema{"labels": texts, "annotations": texts}}
	if errs := shape.admit(u.Object["metadata"], path); len(errs) > 0 {
		return errs
	}
	var meta metav1.ObjectMeta
	if err := manifest.DecodeStrict(u.Object["metadata"], &meta); err != nil {
		return field.ErrorList{field.Invalid(path, field.OmitValueType{}, strings.ReplaceAll(err.Error(), "\n", "; "))}
	}
	if meta.Name == "" {
		return field.ErrorList{field.Required(path.Child("name"), "")}
	}
	meta.ManagedFields = nil
	errs := validation.ValidateObjectMeta(&meta, meta.Namespace != "", validation.NameIsDNSSubdomain, path)
	if len(meta.Name) > maxNameLength {
		errs = append(errs, field.TooLong(path.Child("name"), meta.Name, maxNameLength))
	}
	return errs
}
