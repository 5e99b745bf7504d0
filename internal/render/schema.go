package render

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/function-workload/function-workload/fn/paths"
)

// A kindSchema checks the objects of one version of a kind, with the API server's own code.
type kindSchema struct {
	apiVersion string
	root       *structural.Structural
	values     validation.SchemaValidator
	rules      *cel.Validator
}

func newKindSchema(apiVersion string, written *extv1.JSONSchemaProps) (s *kindSchema, err error) {
	var props apiextensions.JSONSchemaProps
	if err := extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written, &props, nil); err != nil {
		return nil, err
	}
	s = &kindSchema{apiVersion: apiVersion}
	if s.root, err = structural.NewStructural(&props); err != nil {
		return nil, err
	}
	if s.values, _, err = validation.NewSchemaValidator(&props); err != nil {
		return nil, err
	}
	s.rules = cel.NewValidator(s.root, true, celconfig.PerCallLimit)
	return s, nil
}

// admit drops an object's nulls, fills in its defaults and checks it. An unknown field is an error, as it is for kubectl.
func (s *kindSchema) admit(object map[string]any) field.ErrorList {
	// The API server takes no status with an object, but render passes it on to the function.
	if status, ok := object["status"]; ok {
		defer func() { object["status"] = status }()
	}
	delete(object, "status")
	unknown := s.prune(object)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.root)
	defaulting.Default(object, s.root)
	delete(object, "status")

	errs := slices.Concat(validation.ValidateCustomResource(nil, object, s.values), listtype.ValidateListSetsAndMaps(nil, s.root, object))
	if !slices.ContainsFunc(errs, blocksRules) {
		errs = append(errs, s.checkRules(object, nil)...)
	}
	return sorted(append(unknown, reworded(errs, object)...))
}

// admitUpdate runs the rules that compare an object with its earlier self.
func (s *kindSchema) admitUpdate(object, old map[string]any) field.ErrorList {
	object, old = maps.Clone(object), maps.Clone(old)
	delete(object, "status")
	delete(old, "status")
	return sorted(reworded(s.checkRules(object, old), object))
}

// admitStatus checks the fields and types of what a pipeline writes to the status. Others may write the rest of it.
func (s *kindSchema) admitStatus(status map[string]any) field.ErrorList {
	object := map[string]any{"status": status}
	unknown := s.prune(object)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.root)
	errs := slices.DeleteFunc(validation.ValidateCustomResource(nil, object, s.values), func(err *field.Error) bool {
		return err.Type == field.ErrorTypeRequired || !strings.HasPrefix(err.Field, "status.")
	})
	return sorted(append(unknown, reworded(errs, object)...))
}

func (s *kindSchema) prune(object map[string]any) (unknown field.ErrorList) {
	for _, path := range pruning.PruneWithOptions(object, s.root, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}) {
		hint, _ := s.lacks(paths.Split(path))
		unknown = append(unknown, field.Forbidden(field.NewPath(path), "unknown field"+hint))
	}
	return unknown
}

func (s *kindSchema) checkRules(object map[string]any, old any) field.ErrorList {
	errs, _ := s.rules.Validate(context.Background(), nil, s.root, object, old, celconfig.RuntimeCELCostBudget)
	return errs
}

// blocksRules reports whether the API server would skip the CEL rules for an error: they rely on types and bounds.
func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
	}, err.Type)
}
