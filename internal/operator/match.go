package operator

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// templateOf returns a workload's pod template, and nil for any other object.
func templateOf(u *unstructured.Unstructured) fields {
	if k := kinds.Find(manifest.KindOf(u)); k.IsWorkload() {
		return child(u.Object, k.Template...)
	}
	return nil
}

// A match names an object of each resource, for an operator that sets no owner reference.
type match struct{ flag, kind, pattern string }

func parseMatch(flag string) (match, error) {
	kind, pattern, _ := strings.Cut(flag, "/")
	if kind == "" || pattern == "" || strings.ContainsAny(strings.ReplaceAll(pattern, "%s", ""), "%/*") {
		return match{}, fmt.Errorf("--match %s: write KIND/PATTERN, with %%s for the resource's name, as in deployment/%%s-deploy", flag)
	}
	return match{flag, kind, pattern}, nil
}

func (m match) picks(object, resource *unstructured.Unstructured) bool {
	return isKind(m.kind, object) && isNear(object, resource) && object.GetName() == strings.ReplaceAll(m.pattern, "%s", resource.GetName())
}

var shortNames = map[string]string{
	"deploy": "deployment", "sts": "statefulset", "ds": "daemonset", "cj": "cronjob", "svc": "service", "sa": "serviceaccount", "cm": "configmap",
	"hpa": "horizontalpodautoscaler", "pdb": "poddisruptionbudget", "netpol": "networkpolicy", "ing": "ingress", "pvc": "persistentvolumeclaim",
	"pmon": "podmonitor",
}

// isKind reads a kind as kubectl does, but needs no cluster.
func isKind(typed string, o *unstructured.Unstructured) bool {
	name, group, _ := strings.Cut(strings.ToLower(typed), ".")
	plural, singular := meta.UnsafeGuessKindToResource(o.GroupVersionKind())
	isNamed := name == plural.Resource || cmp.Or(shortNames[name], name) == singular.Resource
	return isNamed && (group == "" || strings.HasSuffix(group, plural.Group))
}

// names reports whether one of a flag's values names an object, as KIND/PATTERN.
func names(flags []string, o, resource *unstructured.Unstructured) bool {
	return slices.ContainsFunc(flags, func(flag string) bool {
		kind, pattern, _ := strings.Cut(flag, "/")
		matches, _ := path.Match(strings.ReplaceAll(pattern, "%s", resource.GetName()), o.GetName()) // A faulty pattern matches nothing.
		return matches && isKind(kind, o)
	})
}

// isNear reports whether an object is in a resource's namespace. A cluster-scoped resource reaches every one.
func isNear(object, resource *unstructured.Unstructured) bool {
	return resource.GetNamespace() == "" || object.GetNamespace() == "" || object.GetNamespace() == resource.GetNamespace()
}

// refersTo goes by UIDs where both have one: files written by hand may lack them.
func refersTo(ref metav1.OwnerReference, resource *unstructured.Unstructured) bool {
	return schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind() == manifest.KindOf(resource) && ref.Name == resource.GetName() &&
		(ref.UID == "" || resource.GetUID() == "" || ref.UID == resource.GetUID())
}

func owns(resource, object *unstructured.Unstructured) bool {
	return isNear(object, resource) &&
		slices.ContainsFunc(object.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return refersTo(ref, resource) })
}
