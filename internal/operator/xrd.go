package operator

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

const keepsUnknown = "x-kubernetes-preserve-unknown-fields"

// xrd returns the XRD that gives the same API, and what it cannot keep.
func (d *definition) xrd(composition string, status []v1beta1.StatusMapping) (xrd fields, lost []string) {
	in := runtime.DeepCopyJSON(child(d.written, "spec"))
	names := child(in, "names")
	if names["listKind"] == d.Spec.Names.Kind+"List" {
		delete(names, "listKind")
	}
	if names["singular"] == strings.ToLower(d.Spec.Names.Kind) {
		delete(names, "singular")
	}
	for _, version := range listOf(in["versions"]) {
		v, _ := version.(fields)
		if lost = append(lost, xrdVersion(v)...); v["name"] == d.version.Name {
			declareStatus(child(v, "schema", "openAPIV3Schema"), status)
		}
	}
	spec := fields{
		"group": in["group"], "scope": in["scope"], "names": names, "versions": in["versions"],
		"defaultCompositionRef": fields{"name": composition},
	}
	// Crossplane replaces the CRD's own, and a group of Kubernetes needs its annotation of approval.
	metadata := runtime.DeepCopyJSON(child(d.written, "metadata"))
	delete(child(metadata, "annotations"), lastAppliedKey)
	maps.DeleteFunc(metadata, func(key string, value any) bool {
		return key != "labels" && key != "annotations" || manifest.IsEmpty(value)
	})
	if len(metadata) > 0 {
		spec["metadata"] = metadata
	}
	slices.Sort(lost)
	return fields{"apiVersion": crossplaneAPIs + "/v2", "kind": xrdKind, "metadata": fields{"name": d.Name}, "spec": spec}, slices.Compact(lost)
}

// xrdVersion rewrites one version of a CRD in place.
func xrdVersion(v fields) (lost []string) {
	v["referenceable"] = v["storage"] == true
	delete(v, "storage")
	if v["selectableFields"] != nil {
		lost = append(lost, "An XRD has no selectableFields.")
		delete(v, "selectableFields")
	}
	delete(child(v, "subresources"), "status") // Crossplane always adds it, and the column AGE.
	v["additionalPrinterColumns"] = slices.DeleteFunc(listOf(v["additionalPrinterColumns"]), func(column any) bool {
		c, _ := column.(fields)
		return strings.EqualFold(text(c["name"]), "age") && c["jsonPath"] == ".metadata.creationTimestamp"
	})
	maps.DeleteFunc(v, func(_ string, value any) bool { return manifest.IsEmpty(value) })

	root := child(v, "schema", "openAPIV3Schema")
	if child(root, "properties", "spec") == nil && root[keepsUnknown] == true {
		ensure(root, "properties")["spec"] = fields{"type": "object", keepsUnknown: true}
	}
	for where, part := range map[string]struct {
		schema   fields
		keywords string
	}{
		"the resource itself": {root, "oneOf anyOf allOf not"},
		"metadata.name":       {child(root, "properties", "metadata", "properties", "name"), "pattern format enum minLength x-kubernetes-validations"},
		"spec itself":         {child(root, "properties", "spec"), "default anyOf allOf not minProperties maxProperties"},
		"status itself":       {child(root, "properties", "status"), "default anyOf allOf not minProperties maxProperties"},
	} {
		for keyword := range strings.FieldsSeq(part.keywords) {
			if !manifest.IsEmpty(part.schema[keyword]) {
				lost = append(lost, "Crossplane ignores the schema's "+keyword+" on "+where+".")
			}
		}
	}
	if relax(child(root, "properties", "status")) {
		lost = append(lost, "No field of status is required any more, and its rules go.")
	}
	aboutStatus := func(rule fields) bool { return strings.Contains(text(rule["rule"]), ".status") }
	if len(remove(root, "x-kubernetes-validations", aboutStatus)) > 0 {
		lost = append(lost, "The resource's rules that read its status go.")
	}
	return lost
}

// relax takes out of a status what could refuse the part of it that Crossplane writes, and with that all of it. Nothing writes a list's items.
func relax(schema fields) (changed bool) {
	for _, keyword := range []string{"required", "x-kubernetes-validations", "minProperties", "oneOf", "allOf", "not"} {
		changed = changed || schema[keyword] != nil
		delete(schema, keyword)
	}
	for name := range child(schema, "properties") {
		changed = relax(child(schema, "properties", name)) || changed
	}
	return changed
}

// declareStatus adds the mapped fields that a schema lacks. Crossplane keeps no unknown fields of status.
func declareStatus(root fields, status []v1beta1.StatusMapping) {
	for _, f := range status {
		if f.Condition() != "" {
			continue
		}
		at := root
		for _, name := range strings.Split(f.To, ".") {
			at["type"], at = "object", ensure(ensure(at, "properties"), name)
		}
		for _, keyword := range []string{"minimum", "exclusiveMinimum", "minLength"} { // A new resource has no pods yet.
			delete(at, keyword)
		}
		switch {
		case len(at) > 0:
		case f.From == "":
			at[keepsUnknown] = true
		default:
			at["type"] = statusType(f.From)
		}
	}
}

func ensure(f fields, name string) fields {
	if child(f, name) == nil {
		f[name] = fields{}
	}
	return child(f, name)
}
