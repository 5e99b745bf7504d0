package target

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
)

// Key returns a composed object's resource key.
func Key(u *unstructured.Unstructured) string { return u.GetAnnotations()[kinds.AnnotationKey] }

// Composable lists the kinds that a Workload step composes.
var Composable = func() (all []*meta.RESTMapping) {
	for _, kind := range kinds.All {
		gvk := kind.GroupKind().WithVersion(kind.Version())
		all = append(all, &meta.RESTMapping{GroupVersionKind: gvk, Resource: gvk.GroupVersion().WithResource(kind.Resource), Scope: meta.RESTScopeNamespace})
	}
	return all
}()

// Composed is what a target has composed.
type Composed struct {
	// Objects are sorted by kind and name.
	Objects []*unstructured.Unstructured
	// Forbidden has the API server's answer for each object or kind that the user may not read.
	Forbidden []error
}

// Refs lists the objects that a composite has composed. It is empty if the composite cannot be read.
func (t *Target) Refs() []corev1.ObjectReference {
	var refs []corev1.ObjectReference
	_ = manifest.Decode(t.Machinery("resourceRefs"), &refs) // The API server has checked them.
	for i := range refs {
		refs[i].Namespace = cmp.Or(refs[i].Namespace, t.Object.GetNamespace())
	}
	return slices.DeleteFunc(refs, func(ref corev1.ObjectReference) bool { return ref.Name == "" })
}

// Composed reads the objects that the composite lists. Where the user may read only
// the claim, it finds those of a Workload step's kinds in the claim's namespace.
func (c *Client) Composed(ctx context.Context, t *Target) (*Composed, error) {
	var out Composed
	var lock sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(16)
	read := func(fetch func() ([]*unstructured.Unstructured, error)) {
		group.Go(func() error {
			objects, err := fetch()
			lock.Lock()
			defer lock.Unlock()
			switch {
			case err == nil:
				out.Objects = append(out.Objects, objects...)
			case apierrors.IsForbidden(err):
				out.Forbidden = append(out.Forbidden, err)
			case !apierrors.IsNotFound(err) && !meta.IsNoMatchError(err):
				return err
			}
			return nil
		})
	}
	for _, ref := range t.Refs() {
		read(func() ([]*unstructured.Unstructured, error) {
			object, err := c.Read(ctx, ref)
			return []*unstructured.Unstructured{object}, err
		})
	}
	if t.Composite == nil && t.CompositeName() != "" {
		for _, mapping := range Composable {
			read(func() ([]*unstructured.Unstructured, error) { return c.claimed(ctx, t, mapping) })
		}
	}
	err := group.Wait()
	slices.SortFunc(out.Objects, func(a, b *unstructured.Unstructured) int {
		return cmp.Or(strings.Compare(a.GetKind(), b.GetKind()), strings.Compare(a.GetName(), b.GetName()))
	})
	slices.SortFunc(out.Forbidden, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return &out, err
}

// Read returns an object of any kind.
func (c *Client) Read(ctx context.Context, ref corev1.ObjectReference) (*unstructured.Unstructured, error) {
	mapping, err := c.Mapping(ref.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	return c.Resource(mapping, ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
}

func (c *Client) claimed(ctx context.Context, t *Target, mapping *meta.RESTMapping) (objects []*unstructured.Unstructured, err error) {
	options := metav1.ListOptions{LabelSelector: "crossplane.io/claim-name=" + t.Object.GetName()}
	list, err := c.Resource(mapping, t.Object.GetNamespace()).List(ctx, options)
	if err != nil {
		return nil, err
	}
	for i := range list.Items {
		if owner := metav1.GetControllerOf(&list.Items[i]); owner != nil && owner.Name == t.CompositeName() {
			objects = append(objects, &list.Items[i])
		}
	}
	return objects, nil
}

// Reread returns an object as it is now.
func (c *Client) Reread(ctx context.Context, u *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	return c.Read(ctx, corev1.ObjectReference{APIVersion: u.GetAPIVersion(), Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName()})
}
