package diff

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

// A lookup reads an object that the function asks for, and returns nil for one that does not exist.
type lookup = func(apiVersion, kind, namespace, name string) *unstructured.Unstructured

// A selection answers a step's own requirement. known is false without the right to.
type selection = func(render.Selector) (found []unstructured.Unstructured, known bool)

// A reader answers one composite's lookups from the cluster.
type reader struct {
	client *target.Client
	change *change
	files  []*manifest.Document

	answers map[corev1.ObjectReference]answer
	lists   map[string]*unstructured.UnstructuredList
	// err is the first failure that is neither a missing object nor a missing right.
	err error
}

type answer struct {
	object    *unstructured.Unstructured
	forbidden bool
}

// lookup with applied answers as if the files' Secrets and ConfigMaps had been applied, which reloadOn would notice.
func (r *reader) lookup(ctx context.Context, withFiles bool) lookup {
	return func(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
		found := r.read(ctx, corev1.ObjectReference{APIVersion: apiVersion, Kind: kind, Namespace: namespace, Name: name})
		i := slices.IndexFunc(r.files, func(d *manifest.Document) bool {
			return isConfig(d) && d.GetKind() == kind && d.GetName() == name && cmp.Or(d.GetNamespace(), r.client.Namespace) == namespace
		})
		switch {
		case !withFiles || i < 0 || found.forbidden:
			return found.object
		case found.object == nil:
			return stored(&r.files[i].Unstructured)
		}
		merged, err := applied(found.object, stored(&r.files[i].Unstructured))
		if err != nil { // Its text may quote a Secret.
			r.err = r.files[i].Errorf("cannot merge it with the live object; check it with kubectl apply --dry-run=server")
		}
		return merged
	}
}

func (r *reader) selection(ctx context.Context) selection {
	return func(s render.Selector) ([]unstructured.Unstructured, bool) {
		if s.Name != "" { // The lookup has found nothing.
			return nil, !r.read(ctx, corev1.ObjectReference{APIVersion: s.APIVersion, Kind: s.Kind, Namespace: s.Namespace, Name: s.Name}).forbidden
		}
		key := fmt.Sprint(s)
		if _, asked := r.lists[key]; !asked {
			r.lists[key] = r.list(ctx, s)
		}
		if r.lists[key] == nil {
			return nil, false
		}
		return r.lists[key].Items, true
	}
}

// list returns nil if the cluster does not tell.
func (r *reader) list(ctx context.Context, s render.Selector) (list *unstructured.UnstructuredList) {
	mapping, err := r.client.Mapping(schema.FromAPIVersionAndKind(s.APIVersion, s.Kind))
	if err == nil {
		list, err = r.client.Resource(mapping, s.Namespace).List(ctx, metav1.ListOptions{LabelSelector: labels.Set(s.MatchLabels).String()})
	}
	switch {
	case err == nil:
		return list
	case apierrors.IsForbidden(err):
		r.change.note("you lack the right to %s", target.MissingRight(err))
	case !meta.IsNoMatchError(err):
		r.err = cmp.Or(r.err, err)
	}
	return nil
}

func (r *reader) read(ctx context.Context, ref corev1.ObjectReference) answer {
	if known, ok := r.answers[ref]; ok {
		return known
	}
	var found answer
	var err error
	if ref.Kind == kindCRD { // Discovery is open to everyone, and CRDs are not.
		if _, err = r.client.Mapper.KindFor(schema.ParseGroupResource(ref.Name).WithVersion("")); err == nil {
			found.object = installed
		}
	} else {
		found.object, err = r.client.Read(ctx, ref)
	}
	switch {
	case apierrors.IsForbidden(err):
		found.forbidden = true
		r.change.note("%s %s counts as absent, since you lack the right to %s", ref.Kind, ref.Name, target.MissingRight(err))
	case !apierrors.IsNotFound(err) && !meta.IsNoMatchError(err):
		r.err = cmp.Or(r.err, err)
	}
	if r.answers == nil {
		r.answers = map[corev1.ObjectReference]answer{}
	}
	r.answers[ref] = found
	return found
}
