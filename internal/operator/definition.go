package operator

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
)

const (
	xrdKind           = "CompositeResourceDefinition"
	lastAppliedKey    = "kubectl.kubernetes.io/last-applied-configuration"
	maxCompositeName  = 63
	crossplaneAPIs    = "apiextensions.crossplane.io"
	crossplaneSpecKey = "crossplane"
)

// A definition is the operator's CRD.
type definition struct {
	extv1.CustomResourceDefinition

	written fields
	// version is the one that is stored. The Composition reads resources in it.
	version    *extv1.CustomResourceDefinitionVersion
	structural *structuralschema.Structural
}

func newDefinition(u *unstructured.Unstructured) (*definition, error) {
	d := &definition{written: u.Object}
	fail := func(err error) (*definition, error) { return nil, fmt.Errorf("CRD %s: %w", u.GetName(), err) }
	if u.GetAPIVersion() != extv1.SchemeGroupVersion.String() {
		return fail(fmt.Errorf("apiVersion: must be %s; export it from the cluster with kubectl get -o yaml", extv1.SchemeGroupVersion))
	}
	if err := manifest.Decode(u.Object, &d.CustomResourceDefinition); err != nil {
		return fail(err)
	}
	if d.Spec.Scope != extv1.NamespaceScoped && d.Spec.Scope != extv1.ClusterScoped {
		return fail(fmt.Errorf("spec.scope: must be Namespaced or Cluster, not %q", d.Spec.Scope))
	}
	if want := d.Spec.Names.Plural + "." + d.Spec.Group; d.Name != want {
		return fail(fmt.Errorf("metadata.name: must be %q, which is spec.names.plural and spec.group", want))
	}
	for i, version := range d.Spec.Versions {
		if version.Schema == nil || version.Schema.OpenAPIV3Schema == nil {
			return fail(fmt.Errorf("version %s has no schema; give it one", version.Name))
		}
		if version.Storage && version.Served {
			d.version = &d.Spec.Versions[i]
		}
	}
	if d.version == nil {
		return fail(errors.New("no version is both stored and served; Crossplane needs one"))
	}
	var internal apiextensions.JSONSchemaProps
	err := extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(d.version.Schema.OpenAPIV3Schema, &internal, nil)
	if err == nil {
		d.structural, err = structuralschema.NewStructural(&internal)
	}
	if err != nil {
		return fail(err)
	}
	return d, nil
}

func (d *definition) kind() schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: d.Spec.Group, Version: d.version.Name, Kind: d.Spec.Names.Kind}
}

func (d *definition) resource() schema.GroupVersionResource {
	return d.kind().GroupVersion().WithResource(d.Spec.Names.Plural)
}

// part returns the schema of spec or status.
func (d *definition) part(name string) *extv1.JSONSchemaProps {
	return new(d.version.Schema.OpenAPIV3Schema.Properties[name])
}

// stored returns a resource as Crossplane will read it: in the stored version, and with the CRD's defaults.
func (d *definition) stored(resource *unstructured.Unstructured) *unstructured.Unstructured {
	u := resource.DeepCopy()
	u.SetGroupVersionKind(d.kind())
	defaulting.PruneNonNullableNullsWithoutDefaults(u.Object, d.structural)
	defaulting.Default(u.Object, d.structural)
	if u.Object["spec"] == nil { // Crossplane requires one.
		u.Object["spec"] = fields{}
		defaulting.Default(u.Object, d.structural)
	}
	return u
}

// obstacles lists what keeps an XRD from taking the CRD's place.
func (d *definition) obstacles() (found []string) {
	add := func(format string, args ...any) {
		if line := "CRD " + d.Name + ": " + fmt.Sprintf(format, args...); !slices.Contains(found, line) {
			found = append(found, line)
		}
	}
	if c := d.Spec.Conversion; c != nil && c.Strategy == extv1.WebhookConverter {
		add("it has a conversion webhook, which would stop with the operator; move to one version, and remove spec.conversion")
	}
	if owner := d.otherOwner(); owner != "" {
		add("it belongs to %s, which would undo the change, or delete every %s along with the CRD; release it from there first", owner, d.Spec.Names.Kind)
	}
	for _, version := range d.Spec.Versions {
		root := version.Schema.OpenAPIV3Schema.Properties
		for _, name := range slices.Sorted(maps.Keys(root)) {
			if !slices.Contains([]string{"apiVersion", "kind", "metadata", "spec", "status"}, name) {
				add("the field %s is outside spec and status, and Crossplane would drop it; move it into spec", name)
			}
		}
		if _, taken := root["spec"].Properties[crossplaneSpecKey]; taken {
			add("Crossplane reserves the field spec.crossplane; rename it")
		}
		if root["spec"].AdditionalProperties != nil {
			add("spec is a map, and Crossplane would drop its entries; declare them as properties")
		}
		if freezes(root["spec"].XValidations, "") || freezes(version.Schema.OpenAPIV3Schema.XValidations, ".spec") {
			add("a rule forbids every change of spec, where Crossplane must write spec.crossplane; put the rule on each field of spec")
		}
		c, declared := root["status"].Properties["conditions"]
		if declared && (c.Items == nil || c.Items.Schema == nil || c.Items.Schema.Type != "object") {
			add("Crossplane reserves the field status.conditions for a list of conditions; rename it")
		}
	}
	return found
}

// freezes reports whether a rule compares a whole field with its old value.
func freezes(rules extv1.ValidationRules, path string) bool {
	path = regexp.QuoteMeta(path)
	whole := regexp.MustCompile(`\b(self` + path + `\s*==\s*oldSelf` + path + `|oldSelf` + path + `\s*==\s*self` + path + `)($|[^\w.\[])`)
	return slices.ContainsFunc(rules, func(r extv1.ValidationRule) bool { return whole.MatchString(r.Rule) })
}

// gitOpsManagers apply a CRD again and again. Argo CD puts no label or annotation on one.
var gitOpsManagers = map[string]string{
	"argocd-controller": "Argo CD", "argocd-application-controller": "Argo CD", "kustomize-controller": "Flux",
}

// otherOwner names the package or tool that keeps the CRD, if one does.
func (d *definition) otherOwner() string {
	labels, annotations := d.Labels, d.Annotations
	switch {
	case len(d.OwnerReferences) > 0:
		return d.OwnerReferences[0].Kind + " " + d.OwnerReferences[0].Name
	case annotations["meta.helm.sh/release-name"] != "":
		return "the Helm release " + annotations["meta.helm.sh/release-name"] + " (annotation meta.helm.sh/release-name)"
	case labels["kustomize.toolkit.fluxcd.io/name"] != "":
		return "the Flux Kustomization " + labels["kustomize.toolkit.fluxcd.io/name"] + " (label kustomize.toolkit.fluxcd.io/name)"
	case labels["helm.toolkit.fluxcd.io/name"] != "":
		return "the Flux HelmRelease " + labels["helm.toolkit.fluxcd.io/name"] + " (label helm.toolkit.fluxcd.io/name)"
	case annotations["argocd.argoproj.io/tracking-id"] != "":
		return "an Argo CD Application (annotation argocd.argoproj.io/tracking-id)"
	}
	for _, entry := range d.ManagedFields {
		if tool := gitOpsManagers[entry.Manager]; tool != "" {
			return fmt.Sprintf(`%s (field manager %s, which kubectl patch crd %s --type=merge -p '{"metadata":{"managedFields":[{}]}}' forgets)`,
				tool, entry.Manager, d.Name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if key == "olm.managed" || strings.HasPrefix(key, "operators.coreos.com/") {
			return "the Operator Lifecycle Manager (label " + key + ")"
		}
	}
	return ""
}

// leaves returns the paths of a schema's fields that have no declared fields of their own.
func leaves(path string, schema *extv1.JSONSchemaProps) (all []string) {
	for name, property := range schema.Properties {
		if len(property.Properties) == 0 {
			all = append(all, childPath(path, name))
		} else {
			all = append(all, leaves(childPath(path, name), &property)...)
		}
	}
	slices.Sort(all)
	return all
}
