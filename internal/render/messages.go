package render

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-workload/function-workload/fn/paths"
)

var (
	wantedType = regexp.MustCompile(`^must be of type (string|integer,string|integer|number|boolean|object|array): `)
	bounds     = strings.NewReplacer("should be less than or equal to", "must be at most", "should be greater than or equal to", "must be at least")
)

// reworded makes the API server's errors shorter, and adds the fix where YAML has misread a value.
func reworded(errs field.ErrorList, object map[string]any) (plain field.ErrorList) {
	mistyped, anyMistyped := map[string]bool{}, slices.ContainsFunc(errs, isMistyped)
	for _, err := range errs {
		if _, detail, ok := strings.Cut(err.Detail, " in body "); ok {
			err.Detail = bounds.Replace(detail)
		}
		if match := wantedType.FindStringSubmatch(err.Detail); match != nil {
			if value := valueAt(object, paths.Split(err.Field)); value != nil {
				err.BadValue, err.Detail = field.OmitValueType{}, wrongType(match[1], value)
			}
		}
		switch err.BadValue.(type) {
		case map[string]any, []any: // It can be as long as the file.
			err.BadValue = field.OmitValueType{}
		}
		if err.Field == "<nil>" {
			err.Field = "the object"
		}
		// A value of the wrong type also fails each alternative of its schema, and its format.
		followsFromType := strings.HasSuffix(err.Detail, "(anyOf)") || strings.HasPrefix(err.Detail, "Checked value must be of type")
		if !mistyped[err.Field] && (!followsFromType || !anyMistyped) {
			plain = append(plain, err)
		}
		mistyped[err.Field] = mistyped[err.Field] || isMistyped(err)
	}
	return plain
}

func isMistyped(err *field.Error) bool { return err.Type == field.ErrorTypeTypeInvalid }

func wrongType(want string, value any) string {
	got := "number"
	switch value.(type) {
	case map[string]any:
		return "must be of type " + want + ", not object"
	case []any:
		return "must be of type " + want + ", not array"
	case string:
		got = "string"
	case bool:
		got = "boolean"
	case int64:
		got = "integer"
	}
	switch want {
	case "integer,string":
		return fmt.Sprintf("must be an integer or a string; put %v in quotes", value)
	case "string":
		return fmt.Sprintf("must be of type string, but YAML reads this as the %s %v; put it in quotes", got, value)
	}
	return fmt.Sprintf("must be of type %s, not %s", want, got)
}

func sorted(errs field.ErrorList) field.ErrorList {
	slices.SortFunc(errs, func(a, b *field.Error) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.Detail, b.Detail))
	})
	return errs
}

// valueAt returns nil for a path that leads nowhere. The API server writes a key with dots as several segments.
func valueAt(value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		if child, ok := v[strings.Join(path, ".")]; ok {
			return child
		}
		return valueAt(v[path[0]], path[1:])
	case []any:
		if i, err := strconv.Atoi(path[0]); err == nil && i >= 0 && i < len(v) {
			return valueAt(v[i], path[1:])
		}
	}
	return nil
}

// lacks reports whether no object of the schema can have a value at a path. The hint names a field that is spelled much alike.
func (s *kindSchema) lacks(path []string) (hint string, lacks bool) {
	at := s.root
	for _, name := range path {
		child, declared := at.Properties[name]
		switch {
		case declared:
			at = &child
		case at.Items != nil:
			at = at.Items
		case at.AdditionalProperties != nil && at.AdditionalProperties.Structural != nil:
			at = at.AdditionalProperties.Structural
		case at.XPreserveUnknownFields || at.XEmbeddedResource || at.AdditionalProperties != nil:
			return "", false
		default:
			return suggest(name, slices.Sorted(maps.Keys(at.Properties))), true
		}
	}
	return "", false
}

// suggest names the field that differs from an unknown one in case, number or the order of its letters.
func suggest(unknown string, known []string) string {
	letters := func(name string) []rune {
		return slices.Sorted(slices.Values([]rune(strings.TrimSuffix(strings.ToLower(name), "s"))))
	}
	for _, name := range known {
		if slices.Equal(letters(name), letters(unknown)) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return ""
}
