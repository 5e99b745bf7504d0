package main

import (
	"regexp"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type props = extv1.JSONSchemaProps

// describedDepth is how deep fields keep their descriptions in XRDs and CRDs:
// down to spec.env.valueFrom.secretKeyRef. Deeper ones are Kubernetes' own, and most of
// a schema's size; kubectl explain pod.spec has them.
const describedDepth = 4

// walk calls edit on s and every schema below it. Depth counts fields, so a
// list's items are as deep as the list.
func walk(s *props, depth int, edit func(s *props, depth int)) {
	edit(s, depth)
	for name, field := range s.Properties {
		walk(&field, depth+1, edit)
		s.Properties[name] = field
	}
	if element := elementOf(s); element != nil {
		walk(element, depth, edit)
	}
}

// elementOf returns the schema of a list's items or a map's values, or nil.
func elementOf(s *props) *props {
	switch {
	case s.Items != nil:
		return s.Items.Schema
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Schema
	default:
		return nil
	}
}

// adoptKubernetesType makes one of Kubernetes' types behave in our schemas as
// it does in a Deployment or Service.
func adoptKubernetesType(s *props) {
	s.Description = ""
	walk(s, 0, func(s *props, _ int) {
		s.Description = firstSentence(s.Description)

		// A default would reach the composed object as if the user had written it.
		s.Default = nil
		// Keyed lists need those defaults, and refuse repeats that pods allow.
		s.XListType, s.XListMapKeys = nil, nil
		// Such rules make fields of a pod immutable, not of its template.
		s.XValidations = nil

		// Kubernetes takes cpu: 0.5, but a schema cannot say "number or string".
		if s.Ref != nil && strings.HasSuffix(*s.Ref, "resource~0Quantity") {
			*s = props{Description: s.Description, Pattern: quantityPattern, XPreserveUnknownFields: new(true)}
		}
	})
}

const quantityPattern = `^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`

// makePartial loosens s so that it also accepts a part of an object.
func makePartial(s *props) {
	walk(s, 0, func(s *props, _ int) {
		s.Required, s.XValidations = nil, nil
	})
}

// tidy puts each description on one line, and drops those of list items, which
// kubectl explain would print after the list's own.
func tidy(s *props) {
	walk(s, 0, func(s *props, _ int) {
		s.Description = oneLine(s.Description)
		if element := elementOf(s); element != nil {
			element.Description = ""
		}
	})
}

func withoutDeepDescriptions(s *props) *props {
	s = s.DeepCopy()
	walk(s, 0, func(s *props, depth int) {
		if depth > describedDepth {
			s.Description = ""
		}
		// There is no room for two more copies of this type, so the function checks the affinity of a canary's checks.
		if field, ok := s.Properties["affinity"]; ok && depth > describedDepth {
			s.Properties["affinity"] = opaque(field)
		}
		// Nor for further containers and volumes, so it checks those of a process too.
		if process := s.Properties["processes"].Items; process != nil {
			for _, name := range []string{"initContainers", "sidecars", "volumes"} {
				list := process.Schema.Properties[name]
				list.Items.Schema = new(opaque(*list.Items.Schema))
			}
		}
	})
	// The items of these lists repeat fields of the spec. To save space, only the spec's own copy has nested descriptions.
	// Containers and volumes are Kubernetes' own, and kubectl explain pod.spec describes all their fields.
	for name, deepest := range map[string]int{"jobs": 1, "cronJobs": 1, "processes": 1, "extraServices": 1, "initContainers": 0, "sidecars": 0, "volumes": 0} {
		if list, ok := s.Properties["spec"].Properties[name]; ok {
			walk(&list, 0, func(s *props, depth int) {
				if depth > deepest {
					s.Description = ""
				}
			})
		}
	}
	return s
}

// opaque returns the schema of an object, or a list of them, with any content.
func opaque(s props) props {
	if s.Items != nil {
		return props{Type: s.Type, Items: &extv1.JSONSchemaPropsOrArray{Schema: new(opaque(*s.Items.Schema))}}
	}
	return props{Type: s.Type, XPreserveUnknownFields: new(true)}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var sentenceEnd = regexp.MustCompile(`\w\w\W?\. [A-Z]`)

func firstSentence(text string) string {
	paragraph, _, _ := strings.Cut(text, "\n\n")
	paragraph, _, _ = strings.Cut(oneLine(paragraph), " More info:")
	if end := sentenceEnd.FindStringIndex(paragraph); end != nil {
		return paragraph[:end[1]-2]
	}
	return paragraph
}
