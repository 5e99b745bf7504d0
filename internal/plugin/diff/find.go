package diff

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/render"
)

func (k *cluster) editsOfFiles(ctx context.Context) (edits []edit, err error) {
	for _, d := range slices.DeleteFunc(slices.Clone(k.files.docs), render.IsSettings) {
		e := edit{file: d}
		if err := k.new.CheckUnrelated(d); err != nil && d.ID().Group == v1beta1.Group && !k.new.Composes(d) {
			return nil, d.Errorf("%w", err)
		}
		if e.mapping, err = k.client.CompositeMapping(d.GroupVersionKind()); err != nil {
			return nil, err
		}
		if e.mapping == nil && !k.new.Runs(d) {
			k.leaveOut(d)
			continue
		}
		if e.mapping == nil || e.mapping.Scope.Name() == meta.RESTScopeNameNamespace {
			namespace, err := k.client.NamespaceOf(d)
			if err != nil {
				return nil, err
			}
			d.SetNamespace(namespace)
		}
		if e.mapping != nil && d.GetName() != "" {
			if e.live, err = k.client.Get(ctx, e.mapping, d.GetNamespace(), d.GetName()); err != nil && !apierrors.IsNotFound(err) {
				return nil, err
			}
		}
		mayRun := k.unread != "" && !k.new.Composes(d) && (e.live == nil || hasWorkload(e.live.Object))
		if k.new.Runs(d) || k.old.Runs(d) || mayRun {
			edits = append(edits, e)
		} else {
			k.leaveOut(d)
		}
	}
	if settingsIn(k.files.docs) != nil {
		return k.withUsersOfSettings(ctx, edits)
	}
	if len(edits) == 0 {
		return nil, errNothingToCompare
	}
	return edits, nil
}

func hasWorkload(composite *unstructured.Unstructured) bool {
	var status struct {
		Conditions []metav1.Condition `json:"conditions"`
	}
	_ = manifest.Decode(composite.Object["status"], &status) // The API server has checked it.
	return slices.ContainsFunc(status.Conditions, func(c metav1.Condition) bool { return strings.HasSuffix(c.Type, v1beta1.ConditionWorkloadReady) })
}

// usersOfCompositions looks in every namespace, unless one is given or the user may see only that.
func (k *cluster) usersOfCompositions(ctx context.Context) (edits []edit, err error) {
	if len(ofKind(k.compositions.docs, kindComposition)) == 0 {
		return nil, k.compositions.docs[0].Errorf("--composition has no Composition")
	}
	names := map[schema.GroupVersionKind][]string{}
	var kinds []schema.GroupVersionKind
	for _, d := range ofKind(slices.Concat(k.compositions.docs, k.fromCompositions.docs), kindComposition) {
		if kind := composedKind(d); names[kind] == nil {
			kinds = append(kinds, kind)
		}
		names[composedKind(d)] = append(names[composedKind(d)], d.GetName())
	}
	for _, kind := range kinds {
		all, err := k.composites(ctx, kind)
		if err != nil {
			return nil, err
		}
		found := len(edits)
		for _, t := range all {
			if name, _ := t.Machinery("compositionRef", "name").(string); slices.Contains(names[kind], name) {
				edits = append(edits, edit{mapping: t.Mapping, live: t})
			}
		}
		if len(edits) == found {
			k.note("no %s uses the Composition %s", kind.Kind, strings.Join(slices.Compact(names[kind]), " or "))
		}
	}
	return edits, nil
}

func (k *cluster) composites(ctx context.Context, kind schema.GroupVersionKind) (all []*target.Target, err error) {
	mapping, err := k.client.Mapping(kind)
	if meta.IsNoMatchError(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	namespace := metav1.NamespaceAll
	if k.client.NamespaceGiven {
		namespace = k.client.Namespace
	}
	list, err := k.client.Resource(mapping, namespace).List(ctx, metav1.ListOptions{})
	if right := target.MissingRight(err); right != "" && namespace == metav1.NamespaceAll {
		k.note("only namespace %s is compared, since you lack the right to %s in all", k.client.Namespace, right)
		list, err = k.client.Resource(mapping, k.client.Namespace).List(ctx, metav1.ListOptions{})
	}
	if apierrors.IsNotFound(err) { // A shipped kind is known without asking whether it is installed.
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	for i := range list.Items {
		u := &list.Items[i]
		if claimed := u.GetLabels()["crossplane.io/claim-namespace"]; namespace == "" || claimed == "" || claimed == namespace {
			all = append(all, &target.Target{Object: u, Composite: u, Mapping: mapping})
		}
	}
	return all, nil
}
