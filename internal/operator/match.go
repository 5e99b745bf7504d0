package operator

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
)

// A heldKind is a kind of object that an App can hold.
type heldKind struct {
	schema.GroupKind
	plural, short string
	// template is the path of a workload's pod template.
	template []string
}

var podTemplate = []string{"spec", "template"}

var heldKinds = []heldKind{
	{schema.GroupKind{Group: "apps", Kind: "Deployment"}, "deployments", "deploy", podTemplate},
	{schema.GroupKind{Group: "apps", Kind: "StatefulSet"}, "statefulsets", "sts", podTemplate},
	{schema.GroupKind{Group: "apps", Kind: "DaemonSet"}, "daemonsets", "ds", podTemplate},
	{schema.GroupKind{Group: "batch", Kind: "CronJob"}, "cronjobs", "cj", []string{"spec", "jobTemplate", "spec", "template"}},
	{schema.GroupKind{Kind: "Service"}, "services", "svc", nil},
	{schema.GroupKind{Kind: "ServiceAccount"}, "serviceaccounts", "sa", nil},
	{schema.GroupKind{Kind: "ConfigMap"}, "configmaps", "cm", nil},
	{schema.GroupKind{Group: "autoscaling", Kind: "HorizontalPodAutoscaler"}, "horizontalpodautoscalers", "hpa", nil},
	{schema.GroupKind{Group: "policy", Kind: "PodDisruptionBudget"}, "poddisruptionbudgets", "pdb", nil},
	{schema.GroupKind{Group: "networking.k8s.io", Kind: "NetworkPolicy"}, "networkpolicies", "netpol", nil},
	{schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}, "ingresses", "ing", nil},
	{schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "HTTPRoute"}, "httproutes", "", nil},
	{schema.GroupKind{Group: "monitoring.coreos.com", Kind: "PodMonitor"}, "podmonitors", "pmon", nil},
}

// held returns nil for a kind that no App holds.
func held(kind schema.GroupKind) *heldKind {
	if i := slices.IndexFunc(heldKinds, func(k heldKind) bool { return k.GroupKind == kind }); i >= 0 {
		return &heldKinds[i]
	}
	return nil
}

// templateOf returns a workload's pod template, and nil for any other object.
func templateOf(u *unstructured.Unstructured) fields {
	if k := held(manifest.KindOf(u)); k != nil && k.template != nil {
		return child(u.Object, k.template...)
	}
	return nil
}

// A match names an object of each resource, for an operator that sets no owner reference.
type match struct {
	flag    string
	kind    schema.GroupKind
	pattern string
}

func parseMatch(flag string) (match, error) {
	typed, pattern, _ := strings.Cut(flag, "/")
	if pattern == "" || strings.ContainsAny(strings.ReplaceAll(pattern, "%s", ""), "%/*") {
		return match{}, fmt.Errorf("--match %s: write KIND/PATTERN, with %%s for the resource's name, as in deployment/%%s-deploy", flag)
	}
	name, group, _ := strings.Cut(strings.ToLower(typed), ".")
	var known []string
	for _, k := range heldKinds {
		known = append(known, strings.ToLower(k.Kind))
		if name != "" && slices.Contains([]string{strings.ToLower(k.Kind), k.plural, k.short}, name) && (group == "" || strings.HasSuffix(group, k.Group)) {
			return match{flag, k.GroupKind, pattern}, nil
		}
	}
	return match{}, fmt.Errorf("--match %s: no App holds the kind %q; choose %s", flag, typed, enumerate(known, "or"))
}

func (m match) picks(object, resource *unstructured.Unstructured) bool {
	return manifest.KindOf(object) == m.kind && isNear(object, resource) && object.GetName() == strings.ReplaceAll(m.pattern, "%s", resource.GetName())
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
