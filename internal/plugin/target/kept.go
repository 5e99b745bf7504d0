package target

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/fn/kinds"
)

// KeptFor returns the name of the App or claim that an object outlives, or "".
func KeptFor(u *unstructured.Unstructured) string {
	name, _, _ := strings.Cut(u.GetAnnotations()[kinds.AnnotationKeptFor], "/")
	return name
}

// IsLeft reports whether an object is kept, and no App uses it.
func IsLeft(u *unstructured.Unstructured) bool {
	return KeptFor(u) != "" && (metav1.GetControllerOf(u) == nil || u.GetAnnotations()[kinds.AnnotationUnused] != "")
}

// Left lists the claims and Secrets that Apps have left in a namespace, and with everyKind the other kept objects too.
// It passes over what the user may not list.
func (c *Client) Left(ctx context.Context, namespace string, everyKind bool) []*unstructured.Unstructured {
	resources := []schema.GroupVersionResource{{Version: "v1", Resource: kinds.Claim.Resource}, {Version: "v1", Resource: kinds.Secret.Resource}}
	if everyKind {
		resources = c.entryResources()
	}
	found := make([][]*unstructured.Unstructured, len(resources))
	var group errgroup.Group
	group.SetLimit(16)
	for i, resource := range resources {
		group.Go(func() error {
			list, err := c.Dynamic.Resource(resource).Namespace(namespace).List(ctx, metav1.ListOptions{LabelSelector: kinds.LabelKept})
			for j := 0; err == nil && j < len(list.Items); j++ {
				found[i] = append(found[i], &list.Items[j])
			}
			return nil
		})
	}
	_ = group.Wait() // None fails.
	left := slices.DeleteFunc(slices.Concat(found...), func(u *unstructured.Unstructured) bool { return !IsLeft(u) })
	slices.SortFunc(left, func(a, b *unstructured.Unstructured) int {
		return cmp.Or(strings.Compare(a.GetNamespace(), b.GetNamespace()), strings.Compare(a.GetKind(), b.GetKind()), strings.Compare(a.GetName(), b.GetName()))
	})
	return left
}

// entryResources lists what the cluster serves of the kinds that `objects` can hold.
func (c *Client) entryResources() (resources []schema.GroupVersionResource) {
	lists, _ := c.discovery.ServerPreferredNamespacedResources() // It returns the groups that answer.
	for _, list := range lists {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // The API server has written it.
		for _, r := range list.APIResources {
			if !kinds.IsBuiltIn(version.Group) || kinds.BuiltIn(version.WithKind(r.Kind).GroupKind()) != nil {
				resources = append(resources, version.WithResource(r.Name))
			}
		}
	}
	return resources
}
