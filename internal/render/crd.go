package render

import (
	"maps"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

type properties = map[string]extv1.JSONSchemaProps

// crdSchema returns the schema of the CRD that Crossplane derives for a kind: it adds fields of its own, and
// takes only some of the XRD's keywords. Crossplane's package for this would link client-go into the server: see docs/architecture.md.
func (def *definition) crdSchema(written *extv1.JSONSchemaProps, kind string) *extv1.JSONSchemaProps {
	ownSpec, ownStatus := def.crossplaneFields(kind)
	part := func(name string, own properties) extv1.JSONSchemaProps {
		from := written.Properties[name]
		to := extv1.JSONSchemaProps{Type: "object", Properties: properties{}, Required: from.Required, OneOf: from.OneOf, XValidations: from.XValidations}
		maps.Copy(to.Properties, from.Properties)
		maps.Copy(to.Properties, own)
		return to
	}
	spec := part("spec", ownSpec)
	spec.XPreserveUnknownFields = written.Properties["spec"].XPreserveUnknownFields

	root := objectOf(properties{
		"spec": spec, "status": part("status", ownStatus),
		"metadata": objectOf(properties{"name": {Type: "string", MaxLength: written.Properties["metadata"].Properties["name"].MaxLength}}),
	}, "apiVersion", "kind")
	root.Required, root.XValidations = []string{"spec"}, written.XValidations
	return &root
}

func (def *definition) crossplaneFields(kind string) (spec, status properties) {
	open := extv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
	labels := extv1.JSONSchemaProps{
		Type:                 "object",
		AdditionalProperties: &extv1.JSONSchemaPropsOrBool{Allows: true, Schema: &extv1.JSONSchemaProps{Type: "string"}},
	}
	spec = properties{
		"compositionRef":              objectOf(nil, "name"),
		"compositionRevisionRef":      objectOf(nil, "name"),
		"compositionSelector":         objectOf(properties{"matchLabels": labels}),
		"compositionRevisionSelector": objectOf(properties{"matchLabels": labels}),
		"compositionUpdatePolicy":     {Type: "string"},
	}
	status = properties{"conditions": listOf(open), "connectionDetails": open, "claimConditionTypes": listOf(extv1.JSONSchemaProps{Type: "string"})}
	switch {
	case kind == def.ClaimNames.Kind:
		spec["compositeDeletePolicy"] = extv1.JSONSchemaProps{Type: "string"}
		spec["resourceRef"] = objectOf(nil, "apiVersion", "kind", "name")
		spec["writeConnectionSecretToRef"] = objectOf(nil, "name")
	case def.Scope == scopeLegacy:
		spec["resourceRefs"] = listOf(open)
		spec["claimRef"] = objectOf(nil, "apiVersion", "kind", "namespace", "name")
		spec["writeConnectionSecretToRef"] = objectOf(nil, "namespace", "name")
	default:
		spec["resourceRefs"] = listOf(open)
		return properties{"crossplane": objectOf(spec)}, properties{"conditions": listOf(open)}
	}
	return spec, status
}

// objectOf returns the schema of an object with some fields, and more that hold text.
func objectOf(fields properties, texts ...string) extv1.JSONSchemaProps {
	object := extv1.JSONSchemaProps{Type: "object", Properties: properties{}}
	maps.Copy(object.Properties, fields)
	for _, name := range texts {
		object.Properties[name] = extv1.JSONSchemaProps{Type: "string"}
	}
	return object
}

func listOf(item extv1.JSONSchemaProps) extv1.JSONSchemaProps {
	return extv1.JSONSchemaProps{Type: "array", Items: &extv1.JSONSchemaPropsOrArray{Schema: &item}}
}
