package wire

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Unknown says that the struct has no such field, and which one may have been meant.
func (s *Schema) Unknown(name string) string {
	best, bestScore := "", 3
	for _, f := range s.Fields {
		if score := typoScore(strings.ToLower(name), strings.ToLower(f.Name)); score < bestScore {
			best, bestScore = f.Name, score
		}
	}
	if best == "" {
		return "unknown field: remove it, or check its spelling and indentation"
	}
	return fmt.Sprintf("unknown field: did you mean %q?", best)
}

// typoScore is the length of what differs between a common prefix and a common suffix.
func typoScore(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b))
}

func invalid(path *field.Path, detail string) field.ErrorList {
	return field.ErrorList{field.TypeInvalid(path, field.OmitValueType{}, detail)}
}

func mismatch(path *field.Path, want string, got *structpb.Value) field.ErrorList {
	var found, fix string
	switch got.GetKind().(type) {
	case *structpb.Value_StringValue:
		found = "text"
	case *structpb.Value_NumberValue:
		found, fix = "a number", ": put it in quotes"
	case *structpb.Value_BoolValue:
		found, fix = "true or false", ": put it in quotes"
	case *structpb.Value_ListValue:
		found = "a list"
	default:
		found = "an object"
	}
	if want != "text" {
		fix = ""
	}
	return invalid(path, "must be "+want+", not "+found+fix)
}
