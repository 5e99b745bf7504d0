package adopt

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"github.com/function-workload/function-workload/internal/importer"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
)

// discover lists the objects of every kind that match a selector, in all namespaces or else in the user's. unread names what it could not list.
func discover(ctx context.Context, c *cluster, selector string) (objects []*object, unread []importer.Note, err error) {
	served, err := discovery.ServerPreferredResources(c.discovery)
	if discovery.IsGroupDiscoveryFailedError(err) {
		unread = append(unread, note("Some kinds", "not looked at: %v", err))
	} else if err != nil {
		return nil, nil, err
	}
	var resources []schema.GroupVersionResource
	var namespaced []bool
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "patch"}}, served) {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // The API server has written it.
		for _, r := range list.APIResources {
			if r.Kind != "Event" {
				resources, namespaced = append(resources, version.WithResource(r.Name)), append(namespaced, r.Namespaced)
			}
		}
	}

	lists, errs := make([][]*object, len(resources)), make([]error, len(resources))
	var group errgroup.Group
	group.SetLimit(16)
	for i, resource := range resources {
		group.Go(func() error {
			client := c.Dynamic.Resource(resource)
			if lists[i], errs[i] = listAll(ctx, client, selector); namespaced[i] && apierrors.IsForbidden(errs[i]) {
				lists[i], errs[i] = listAll(ctx, client.Namespace(c.Namespace), selector)
			}
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	var forbidden []string
	for i, err := range errs {
		if name := resources[i].GroupResource().String(); apierrors.IsForbidden(err) {
			forbidden = append(forbidden, name)
		} else if apierrors.IsInternalError(err) || apierrors.IsServiceUnavailable(err) { // As when another team's conversion webhook is down.
			unread = append(unread, note(name, "not looked at: %v", target.Explain(err)))
		} else if err != nil {
			return nil, nil, err
		}
	}
	if slices.Sort(forbidden); len(forbidden) > 0 {
		unread = append(unread, note("Kinds that you may not list", "their objects are neither named nor guarded, so ask whether any match: %s",
			strings.Join(forbidden, ", ")))
	}
	objects = slices.Concat(lists...)
	slices.SortFunc(objects, func(a, b *object) int { return strings.Compare(manifest.IDOf(a).String(), manifest.IDOf(b).String()) })
	return objects, unread, nil
}

// ofInstallation returns those of the matching objects that belong to what runs in a namespace.
// One in another namespace does if the same source has applied it, and it is in no App or move of its own.
func ofInstallation(matching []*object, namespace string) []*object {
	var applying []manifest.ID
	for _, o := range matching {
		if o.GetNamespace() == namespace && sourceOf(o).Name != "" {
			applying = append(applying, sourceOf(o))
		}
	}
	return slices.DeleteFunc(slices.Clone(matching), func(o *object) bool {
		isOurs := slices.Contains(applying, sourceOf(o))
		switch o.GetNamespace() {
		case namespace:
			return false
		case "":
			return !isOurs && sourceOf(o).Name != "" && len(applying) > 0
		}
		return !isOurs || appOf(o) != "" || isDerived(o, matching)
	})
}

// isDerived reports whether the cluster makes an object from one of the others, so that no manifest stands behind it.
func isDerived(o *object, others []*object) bool {
	if metav1.GetControllerOf(o) != nil {
		return true
	}
	return slices.ContainsFunc(others, func(other *object) bool {
		switch {
		case other.GetNamespace() != o.GetNamespace():
			return false
		case o.GetKind() == "Endpoints":
			return other.GetKind() == "Service" && other.GetName() == o.GetName() && manifest.Child(other.Object, "spec", "selector") != nil
		case o.GetKind() == "PersistentVolumeClaim" && other.GetKind() == "StatefulSet":
			templates, _ := manifest.Child(other.Object, "spec")["volumeClaimTemplates"].([]any)
			return slices.ContainsFunc(templates, func(template any) bool {
				claim, _ := template.(map[string]any)
				return strings.TrimRight(o.GetName(), "0123456789") == (&object{Object: claim}).GetName()+"-"+other.GetName()+"-"
			})
		}
		return false
	})
}
