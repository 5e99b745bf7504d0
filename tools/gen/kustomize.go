package main

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const kustomizeFolder = "package/integrations/kustomize/"

var appKinds = []string{"App", "AppClaim", "XApp"}

// A fieldSpec tells Kustomize where a kind has a value.
type fieldSpec struct {
	Group  string `json:"group"`
	Kind   string `json:"kind"`
	Path   string `json:"path"`
	Create bool   `json:"create,omitempty"`
}

type nameReference struct {
	Group      string      `json:"group,omitempty"`
	Kind       string      `json:"kind"`
	FieldSpecs []fieldSpec `json:"fieldSpecs"`
}

type kustomizeConfig struct {
	Images            []fieldSpec     `json:"images"`
	Replicas          []fieldSpec     `json:"replicas"`
	CommonLabels      []fieldSpec     `json:"commonLabels"`
	TemplateLabels    []fieldSpec     `json:"templateLabels"`
	CommonAnnotations []fieldSpec     `json:"commonAnnotations"`
	NameReference     []nameReference `json:"nameReference"`
}

// A mergeSchema is as much of an OpenAPI schema as leads to the lists that merge by key.
type mergeSchema struct {
	Type       string                  `json:"type"`
	Properties map[string]*mergeSchema `json:"properties,omitempty"`
	Items      *mergeSchema            `json:"items,omitempty"`
	MergeKey   string                  `json:"x-kubernetes-patch-merge-key,omitempty"`
	MapKeys    []string                `json:"x-kubernetes-list-map-keys,omitempty"`
	Strategy   string                  `json:"x-kubernetes-patch-strategy,omitempty"`
	Kinds      []map[string]string     `json:"x-kubernetes-group-version-kind,omitempty"`
}

// secondKeys tell apart the items that share a merge key, such as one port for TCP and UDP. Any patch would otherwise drop all but one.
var secondKeys = map[string]string{"containerPort": "protocol", "port": "protocol", "topologyKey": "whenUnsatisfiable"}

// A specSurvey has what Kustomize must know of an App's spec.
type specSurvey struct {
	images []string
	// references has the paths that name an object, by its kind.
	references map[string][]string
}

// addKustomize writes the Component that has Kustomize treat an App as it does a Deployment.
func (f files) addKustomize() error {
	survey := &specSurvey{references: map[string][]string{}}
	root := &mergeSchema{Type: "object", Properties: map[string]*mergeSchema{"spec": survey.walk(reflect.TypeFor[v1beta1.AppSpec](), "spec")}}
	for _, kind := range appKinds {
		root.Kinds = append(root.Kinds, map[string]string{"group": group, "version": version, "kind": kind})
	}
	schema, err := json.MarshalIndent(map[string]any{"definitions": map[string]any{"App": root}}, "", "  ")
	if err != nil {
		return err
	}
	f[kustomizeFolder+"apps/openapi.json"] = append(schema, '\n')

	// The selector is left out, since it is immutable and does not depend on these labels.
	labels := inApps(true, "spec/labels", "spec/pod/labels")
	config := kustomizeConfig{
		Images: inApps(false, survey.images...), Replicas: inApps(true, "spec/replicas"),
		CommonLabels: labels, TemplateLabels: labels, CommonAnnotations: inApps(true, "spec/annotations", "spec/pod/annotations"),
	}
	for _, kind := range slices.Sorted(maps.Keys(survey.references)) {
		config.NameReference = append(config.NameReference, nameReference{Kind: kind, FieldSpecs: inApps(false, survey.references[kind]...)})
	}
	for _, kind := range appKinds[:2] { // An App's workload, Service and service account have its name.
		config.NameReference = append(config.NameReference, nameReference{Group: group, Kind: kind, FieldSpecs: []fieldSpec{
			{Group: "autoscaling", Kind: "HorizontalPodAutoscaler", Path: "spec/scaleTargetRef/name"},
			{Group: "networking.k8s.io", Kind: "Ingress", Path: "spec/rules/http/paths/backend/service/name"},
			{Group: "networking.k8s.io", Kind: "Ingress", Path: "spec/defaultBackend/service/name"},
			{Group: "rbac.authorization.k8s.io", Kind: "RoleBinding", Path: "subjects"},
			{Group: "rbac.authorization.k8s.io", Kind: "ClusterRoleBinding", Path: "subjects"},
		}})
	}
	return f.addManifest(kustomizeFolder+"configuration.yaml", config)
}

func inApps(create bool, paths ...string) (specs []fieldSpec) {
	for _, kind := range appKinds {
		for _, path := range paths {
			specs = append(specs, fieldSpec{Group: group, Kind: kind, Path: path, Create: create})
		}
	}
	return specs
}

// walk notes the images and references below a path, and returns nil unless a list there merges by key.
func (s *specSurvey) walk(t reflect.Type, path string) *mergeSchema {
	switch t.Kind() {
	case reflect.Pointer:
		return s.walk(t.Elem(), path)
	case reflect.Slice:
		if items := s.walk(t.Elem(), path); items != nil {
			return &mergeSchema{Type: "array", Items: items}
		}
	case reflect.Struct:
		return s.walkFields(t, path)
	}
	return nil
}

func (s *specSurvey) walkFields(t reflect.Type, path string) *mergeSchema {
	properties := map[string]*mergeSchema{}
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		at := path + "/" + name
		if isImage := name == "image" && field.Type.Kind() == reflect.String || t.Name() == "ImageVolumeSource" && name == "reference"; isImage {
			s.images = append(s.images, at)
		}
		for _, kind := range referredKinds(t.Name(), name) {
			s.references[kind] = append(s.references[kind], at)
		}
		schema := s.walk(field.Type, at)
		if key := field.Tag.Get("patchMergeKey"); key != "" {
			if schema == nil {
				schema = &mergeSchema{Type: "array", Items: &mergeSchema{Type: "object"}}
			}
			schema.MergeKey, schema.Strategy = key, "merge"
			if second := secondKeys[key]; second != "" {
				schema.MapKeys = []string{key, second}
			}
		}
		if schema != nil {
			properties[name] = schema
		}
	}
	if len(properties) == 0 {
		return nil
	}
	return &mergeSchema{Type: "object", Properties: properties}
}

// referredKinds goes by Kubernetes' conventions for the names of types and fields, so that a new field is covered too.
func referredKinds(owner, field string) []string {
	switch {
	case owner == "GeneratedSecret", owner == "ManifestMetadata": // These name what the App creates.
		return nil
	case owner == "ReloadSource" && field == "name":
		return []string{"ConfigMap", "Secret"}
	case field == "name" && strings.HasPrefix(owner, "ConfigMap"):
		return []string{"ConfigMap"}
	case field == "name" && (strings.HasPrefix(owner, "Secret") || owner == "LocalObjectReference"), field == "secretName":
		return []string{"Secret"}
	case field == "claimName", field == "existingClaim":
		return []string{"PersistentVolumeClaim"}
	case field == "serviceAccountName", owner == "ServiceAccount" && field == "name":
		return []string{"ServiceAccount"}
	case field == "serviceName":
		return []string{"Service"}
	case field == "priorityClassName":
		return []string{"PriorityClass"}
	case field == "storageClassName":
		return []string{"StorageClass"}
	}
	return nil
}
