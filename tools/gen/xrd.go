package main

import (
	"encoding/json"
	"fmt"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// maxDefinitionBytes leaves room below the 256 KiB of annotations that
// Kubernetes allows, since kubectl apply keeps a copy of the object in one.
const maxDefinitionBytes = 200 << 10

// A composite is an XRD that serves one of the Go types.
type composite struct {
	goType string
	folder string
	group  string
	// version is the XRD's one version.
	version string
	names   names
	// claim, if set, makes it a legacy, cluster-scoped XRD.
	claim *names
}

type names struct {
	Kind   string `json:"kind"`
	Plural string `json:"plural"`
}

func composites() []composite {
	return []composite{
		{goType: "App", folder: "apis", group: group, version: version, names: names{"App", "apps"}},
		{goType: "App", folder: "apis", group: group, version: version, names: names{"XApp", "xapps"}, claim: &names{"AppClaim", "appclaims"}},
		{goType: "PodWatcher", folder: "apis", group: group, version: version, names: names{"PodWatcher", "podwatchers"}},
		{goType: "PodWatcher", folder: "starters", group: "core.example.com", version: "v1", names: names{"PodWatcher", "podwatchers"}},
	}
}

type manifest[Spec any] struct {
	APIVersion string    `json:"apiVersion"`
	Kind       string    `json:"kind"`
	Metadata   reference `json:"metadata"`
	Spec       Spec      `json:"spec"`
}

type reference struct {
	Name string `json:"name"`
}

type xrdSpec struct {
	Group                 string       `json:"group"`
	Scope                 string       `json:"scope"`
	Names                 names        `json:"names"`
	ClaimNames            *names       `json:"claimNames,omitempty"`
	DefaultCompositionRef reference    `json:"defaultCompositionRef"`
	Versions              []xrdVersion `json:"versions"`
}

type xrdVersion struct {
	Name                     string                                 `json:"name"`
	Served                   bool                                   `json:"served"`
	Referenceable            bool                                   `json:"referenceable"`
	AdditionalPrinterColumns []extv1.CustomResourceColumnDefinition `json:"additionalPrinterColumns,omitempty"`
	Subresources             *extv1.CustomResourceSubresources      `json:"subresources,omitempty"`
	Schema                   extv1.CustomResourceValidation         `json:"schema"`
}

func (f files) addComposite(c composite, definition *extv1.CustomResourceDefinition) error {
	if c.group == group {
		if err := f.addCompositeSchemas(c, schemaOf(definition)); err != nil {
			return err
		}
	}
	return f.addManifest(fmt.Sprintf("package/%s/%s-xrd.yaml", c.folder, fileName(c.names.Kind)), c.xrd(definition))
}

func (c composite) xrd(definition *extv1.CustomResourceDefinition) manifest[xrdSpec] {
	source := definition.Spec.Versions[0]
	served := xrdVersion{
		Name: c.version, Served: true, Referenceable: true,
		AdditionalPrinterColumns: source.AdditionalPrinterColumns,
		Schema:                   extv1.CustomResourceValidation{OpenAPIV3Schema: withoutDeepDescriptions(schemaOf(definition))},
	}
	// Crossplane adds the status subresource itself.
	if source.Subresources != nil && source.Subresources.Scale != nil {
		served.Subresources = &extv1.CustomResourceSubresources{Scale: source.Subresources.Scale}
	}

	name := reference{c.names.Plural + "." + c.group}
	xrd := manifest[xrdSpec]{
		APIVersion: "apiextensions.crossplane.io/v2", Kind: "CompositeResourceDefinition", Metadata: name,
		Spec: xrdSpec{Group: c.group, Scope: "Namespaced", Names: c.names, DefaultCompositionRef: name, Versions: []xrdVersion{served}},
	}
	if c.claim != nil {
		xrd.APIVersion, xrd.Spec.Scope, xrd.Spec.ClaimNames = "apiextensions.crossplane.io/v1", "LegacyCluster", c.claim
	}
	return xrd
}

// addInput adds the CRD that documents an input in the Function package.
// Crossplane never installs it, but its CLI validates Compositions against it.
func (f files) addInput(definition *extv1.CustomResourceDefinition) error {
	kind := definition.Spec.Names.Kind
	if err := f.addJSONSchema(kind, schemaOf(definition).DeepCopy()); err != nil {
		return err
	}
	spec := definition.Spec.DeepCopy()
	spec.Versions[0].Schema.OpenAPIV3Schema = withoutDeepDescriptions(schemaOf(definition))
	if kind == "Workload" {
		// It holds the App spec twice, and the App's XRD describes those fields.
		walk(spec.Versions[0].Schema.OpenAPIV3Schema, 0, func(s *props, depth int) {
			if depth > 2 {
				s.Description = ""
			}
			// These types are large and occur many times, so their content is left to the function to check.
			for _, name := range []string{"affinity", "lifecycle", "topologySpreadConstraints", "valueFrom", "livenessProbe", "readinessProbe", "startupProbe"} {
				if field, ok := s.Properties[name]; ok && depth > 1 {
					s.Properties[name] = opaque(field)
				}
			}
		})
	}
	return f.addManifest("package/function/input-"+fileName(kind)+".yaml", manifest[*extv1.CustomResourceDefinitionSpec]{
		APIVersion: definition.APIVersion, Kind: definition.Kind, Metadata: reference{definition.Name}, Spec: spec,
	})
}

func (f files) addManifest(path string, object any) error {
	compact, err := json.Marshal(object)
	if err != nil {
		return fmt.Errorf("cannot encode %s: %w", path, err)
	}
	if len(compact) > maxDefinitionBytes {
		return fmt.Errorf("cannot fit %s in a plain kubectl apply: it has %d bytes, and may have %d", path, len(compact), maxDefinitionBytes)
	}
	text, err := yaml.JSONToYAML(compact)
	if err != nil {
		return fmt.Errorf("cannot encode %s: %w", path, err)
	}
	f[path] = append([]byte("# "+notice+"\n"), text...)
	return nil
}
