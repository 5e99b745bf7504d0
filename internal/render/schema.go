package render

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kjson "sigs.k8s.io/json"
)

// A valueSchema is the part of a structural OpenAPI schema that render checks.
// Kubernetes' own validator would link the API server's libraries into the function.
type valueSchema struct {
	Type            string                  `json:"type"`
	Properties      map[string]*valueSchema `json:"properties"`
	Additional      *mapValues              `json:"additionalProperties"`
	Items           *valueSchema            `json:"items"`
	Required        []string                `json:"required"`
	Default         any                     `json:"default"`
	Nullable        bool                    `json:"nullable"`
	PreserveUnknown bool                    `json:"x-kubernetes-preserve-unknown-fields"`
	IntOrString     bool                    `json:"x-kubernetes-int-or-string"`

	Enum      []any          `json:"enum"`
	Pattern   *regexp.Regexp `json:"pattern"`
	Minimum   *float64       `json:"minimum"`
	Maximum   *float64       `json:"maximum"`
	MinLength int            `json:"minLength"`
	MaxLength *int           `json:"maxLength"`
	MinItems  int            `json:"minItems"`
	MaxItems  *int           `json:"maxItems"`
}

// mapValues is additionalProperties: a schema, or a boolean for any or none.
type mapValues struct{ schema *valueSchema }

func (m *mapValues) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case "true":
		m.schema = &valueSchema{PreserveUnknown: true}
		return nil
	case "false":
		return nil
	}
	return kjson.UnmarshalCaseSensitivePreserveInts(data, &m.schema)
}

// admit checks a value. In objects it also drops nulls and fills in defaults.
func (s *valueSchema) admit(value any, path *field.Path) field.ErrorList {
	if s == nil || value == nil && s.Nullable {
		return nil
	}
	if problem := s.checkType(value); problem != "" {
		return field.ErrorList{field.TypeInvalid(path, field.OmitValueType{}, problem)}
	}
	switch v := value.(type) {
	case map[string]any:
		return s.admitObject(v, path)
	case []any:
		var errs field.ErrorList
		if problem := checkLength(len(v), s.MinItems, s.MaxItems, "items"); problem != "" {
			errs = append(errs, field.Invalid(path, field.OmitValueType{}, problem))
		}
		for i, item := range v {
			errs = append(errs, s.Items.admit(item, path.Index(i))...)
		}
		return errs
	}
	if problem := s.checkScalar(value); problem != "" {
		return field.ErrorList{field.Invalid(path, value, problem)}
	}
	return nil
}

func (s *valueSchema) admitObject(object map[string]any, path *field.Path) field.ErrorList {
	for name, property := range s.Properties {
		if property == nil || property.Default == nil {
			continue
		}
		if value, set := object[name]; !set || value == nil && !property.Nullable {
			object[name] = runtime.DeepCopyJSONValue(property.Default)
		}
	}
	var errs field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(object)) {
		child, childPath := s.Properties[name], path.Child(name)
		if child == nil && s.Additional != nil {
			child, childPath = s.Additional.schema, path.Key(name)
		}
		switch {
		case child == nil && !s.PreserveUnknown:
			errs = append(errs, field.Forbidden(childPath, "unknown field"+s.suggest(name)))
		case child != nil && object[name] == nil && !child.Nullable:
			delete(object, name)
		default:
			errs = append(errs, child.admit(object[name], childPath)...)
		}
	}
	for _, name := range s.Required {
		if _, set := object[name]; !set {
			errs = append(errs, field.Required(path.Child(name), ""))
		}
	}
	return errs
}

// suggest names the field that differs from an unknown one in case or number.
func (s *valueSchema) suggest(unknown string) string {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if strings.EqualFold(strings.TrimSuffix(name, "s"), strings.TrimSuffix(unknown, "s")) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return ""
}

func (s *valueSchema) checkType(value any) string {
	got := typeOf(value)
	switch {
	case s.IntOrString && got != "integer" && got != "string":
		if got == "number" {
			return fmt.Sprintf("must be an integer or a string; put %v in quotes", value)
		}
		return "must be an integer or a string, not " + got
	case s.Type == "" || s.Type == got || s.Type == "number" && got == "integer":
		return ""
	case s.Type == "string" && slices.Contains([]string{"boolean", "integer", "number"}, got):
		return fmt.Sprintf("must be of type string, but YAML reads this as the %s %v; put it in quotes", got, value)
	}
	return fmt.Sprintf("must be of type %s, not %s", s.Type, got)
}

func typeOf(value any) string {
	switch v := value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		if v == math.Trunc(v) {
			return "integer"
		}
		return "number"
	}
	return "null"
}

func (s *valueSchema) checkScalar(value any) string {
	if len(s.Enum) > 0 && !slices.ContainsFunc(s.Enum, func(allowed any) bool { return reflect.DeepEqual(allowed, value) }) {
		return fmt.Sprintf("must be one of %v", s.Enum)
	}
	switch v := value.(type) {
	case string:
		if s.Pattern != nil && !s.Pattern.MatchString(v) {
			return "must match " + s.Pattern.String()
		}
		return checkLength(utf8.RuneCountInString(v), s.MinLength, s.MaxLength, "characters")
	case int64:
		return s.checkRange(float64(v))
	case float64:
		return s.checkRange(v)
	}
	return ""
}

func (s *valueSchema) checkRange(number float64) string {
	switch {
	case s.Minimum != nil && number < *s.Minimum:
		return fmt.Sprintf("must be at least %.16g", *s.Minimum)
	case s.Maximum != nil && number > *s.Maximum:
		return fmt.Sprintf("must be at most %.16g", *s.Maximum)
	}
	return ""
}

func checkLength(length, least int, most *int, unit string) string {
	switch {
	case length < least:
		return fmt.Sprintf("must have at least %d %s", least, unit)
	case most != nil && length > *most:
		return fmt.Sprintf("must have at most %d %s", *most, unit)
	}
	return ""
}
