package operator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/runbook"
)

func isUncontrolled(u *unstructured.Unstructured) bool { return metav1.GetControllerOf(u) == nil }

// consent lets each resource adopt the objects that it does not control.
func (r *replacement) consent(ctx context.Context) error {
	for _, e := range r.plan.all {
		for _, o := range e.objects {
			if !isUncontrolled(o) {
				continue
			}
			client, err := r.k.clientOf(o.GroupVersionKind(), o.GetNamespace())
			if err == nil {
				err = patch(ctx, client, o.GetName(), fields{"metadata": fields{"annotations": fields{v1beta1.AnnotationAdoptBy: e.resource.GetName()}}})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *replacement) applyDefinition(ctx context.Context) error {
	// Nobody would update the operator's conditions, and its Ready must not pass for Crossplane's.
	for _, e := range r.plan.all {
		if child(e.resource.Object, "status")["conditions"] != nil {
			if err := r.clearConditions(ctx, e.resource); err != nil {
				return err
			}
		}
	}
	if err := r.k.applyObject(ctx, compositions, r.plan.composition); err != nil {
		return err
	}
	return r.k.applyObject(ctx, xrds, r.plan.xrd)
}

func (r *replacement) clientOf(resource *unstructured.Unstructured) dynamic.ResourceInterface {
	return r.k.Dynamic.Resource(r.crd.resource()).Namespace(resource.GetNamespace())
}

func (r *replacement) clearConditions(ctx context.Context, resource *unstructured.Unstructured) error {
	var subresource []string
	if has := r.crd.version.Subresources; has != nil && has.Status != nil {
		subresource = []string{"status"}
	}
	return patch(ctx, r.clientOf(resource), resource.GetName(), fields{"status": fields{"conditions": nil}}, subresource...)
}

// finishing lists the actions after the switch.
func (r *replacement) finishing() []runbook.Step {
	actions := []runbook.Step{action("Wait until Crossplane has applied the objects, and retire their old field managers", r.forEach(r.takeOver))}
	if finalizers := r.record.Finalizers; len(finalizers) > 0 {
		actions = append(actions, action("Remove the operator's finalizers: "+strings.Join(finalizers, ", "),
			r.forEach(func(ctx context.Context, u *unstructured.Unstructured) error {
				return r.removeFinalizers(ctx, u, finalizers)
			})))
	}
	isReady := func(_ context.Context, u *unstructured.Unstructured) error { return unmet(u, "Synced", "Ready") }
	return append(actions, action("Wait until every "+r.crd.Spec.Names.Kind+" is Ready", r.forEach(isReady)))
}

// forEach repeats a step for each resource, until it has succeeded once for all of them.
func (r *replacement) forEach(step func(context.Context, *unstructured.Unstructured) error) func(context.Context) error {
	return func(ctx context.Context) error {
		done := map[manifest.ID]bool{}
		return r.k.await(ctx, func() error {
			resources, err := r.k.list(ctx, r.crd.resource())
			for _, u := range resources {
				if id := manifest.IDOf(u); !done[id] {
					if failure := step(ctx, u); failure != nil {
						err = errors.Join(err, fmt.Errorf("%s: %w", id, failure))
					} else {
						done[id] = true
					}
				}
			}
			return err
		})
	}
}

// unmet returns nil if these conditions are true. Otherwise it gives the function's own reason, if there is one.
func unmet(u *unstructured.Unstructured, types ...string) error {
	conditions := manifest.Conditions(u)
	i := slices.IndexFunc(types, func(name string) bool { return !meta.IsStatusConditionTrue(conditions, name) })
	if i < 0 || u.GetDeletionTimestamp() != nil {
		return nil
	}
	for _, c := range conditions {
		if c.Status == metav1.ConditionFalse && (c.Type == "Synced" || strings.HasSuffix(c.Type, v1beta1.ConditionWorkloadReady)) {
			return fmt.Errorf("%s: %s", c.Reason, c.Message)
		}
	}
	return fmt.Errorf("it is not %s yet; kubectl describe xrd says whether Crossplane watches the kind", types[i])
}

func (r *replacement) takeOver(ctx context.Context, u *unstructured.Unstructured) error {
	if u.GetDeletionTimestamp() != nil {
		return nil
	}
	if u.Object["spec"] == nil { // The new CRD requires one, and so would refuse Crossplane's first update.
		if err := patch(ctx, r.clientOf(u), u.GetName(), fields{"spec": fields{}}); err != nil {
			return err
		}
	}
	refs := (&target.Target{Object: u, Composite: u}).Refs()
	if err := unmet(u, "Synced"); err != nil {
		return err
	}
	if !slices.ContainsFunc(refs, isWorkload) {
		return errors.Join(errors.New("it has composed no workload yet"), unmet(u, "Ready"))
	}
	for _, ref := range refs {
		client, err := r.k.clientOf(ref.GroupVersionKind(), ref.Namespace)
		if err == nil {
			_, err = managers.Retire(ctx, client, ref.Name)
		}
		if err != nil {
			return fmt.Errorf("%s %s: %w", ref.Kind, ref.Name, err)
		}
	}
	return nil
}

func isWorkload(ref corev1.ObjectReference) bool {
	return kinds.Find(ref.GroupVersionKind().GroupKind()).IsWorkload()
}

func (r *replacement) removeFinalizers(ctx context.Context, u *unstructured.Unstructured, finalizers []string) error {
	rest := slices.DeleteFunc(u.GetFinalizers(), func(f string) bool { return slices.Contains(finalizers, f) })
	if len(rest) == len(u.GetFinalizers()) {
		return nil
	}
	return patch(ctx, r.clientOf(u), u.GetName(), fields{"metadata": fields{"resourceVersion": u.GetResourceVersion(), "finalizers": rest}})
}
