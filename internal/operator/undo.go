package operator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"

	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/runbook"
)

// handBack returns the CRD to the operator. Crossplane must be stopped for that: a running one
// takes the CRD again at once, and answers the deletion of the XRD by deleting every resource.
func (r *replacement) handBack(ctx context.Context) error {
	if r.record == nil {
		return fmt.Errorf("nothing to undo: there is no ConfigMap %s/%s, which --apply writes", r.crossplane.Namespace, recordName(r.crd.Name))
	}
	if r.record.Crossplane == nil || r.crossplane.Status.ReadyReplicas > 0 { // While Crossplane is stopped, no canary can end.
		if err := r.checkNoCanary(ctx); err != nil {
			return err
		}
	}
	r.record.Crossplane = cmp.Or(r.record.Crossplane, scaleOf(r.crossplane))
	lacking, err := r.lacking(ctx)
	if err == nil {
		err = r.checkWritable(ctx)
	}
	if err != nil {
		return fmt.Errorf("nothing was changed, because %w", err)
	}
	crossplane, operator := r.record.Crossplane, r.record.Operator
	if r.operator != "" && operator == nil {
		if operator, err = r.k.operator(ctx, r.operator); err != nil {
			return err
		}
	}
	actions := []runbook.Step{
		action(fmt.Sprintf("Scale %s to zero: no composite is reconciled until step 4", crossplane), r.stopCrossplane),
		action("Remove Crossplane's finalizer, fields and labels from each "+r.crd.Spec.Names.Kind+" and its objects", r.forEach(r.release)),
		action("Detach the CRD from the XRD, and delete the XRD and the Composition", r.deleteDefinition),
		action(fmt.Sprintf("Scale %s to %d", crossplane, crossplane.Replicas), r.start(crossplane)),
		action("Restore the CRD's own schema", r.restoreCRD),
	}
	for i := range actions[:3] {
		actions[i].Run = r.orStart(crossplane, actions[i].Run)
	}
	closing := section("The operator may need what these objects lack, and that cannot be restored. If it leaves one alone, delete that object, "+
		"so that the operator makes it again", lacking) + "\nKeep the XRD out of Git from now on, or a GitOps tool will apply it again.\n"
	if operator != nil {
		actions = append(actions, action(fmt.Sprintf("Scale %s to %d", operator, operator.Replicas), r.start(operator)))
	} else {
		closing += "Start the operator yourself, since --operator has named none.\n"
	}
	return r.perform(ctx, append(actions, action("Delete ConfigMap "+recordName(r.crd.Name), func(ctx context.Context) error {
		return ignoreNotFound(r.k.Typed.CoreV1().ConfigMaps(r.crossplane.Namespace).Delete(ctx, recordName(r.crd.Name), metav1.DeleteOptions{}))
	})), closing)
}

// orStart starts Crossplane again if a step fails or is interrupted. Every composite in the cluster depends on it.
func (r *replacement) orStart(crossplane *scaled, step func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		err := step(ctx)
		if err == nil {
			return nil
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		if failure := r.start(crossplane)(ctx); failure != nil {
			return fmt.Errorf("%w\n%s is STILL STOPPED, so scale it to %d: %w", err, crossplane, crossplane.Replicas, failure)
		}
		return fmt.Errorf("%w\n%s has been started again", err, crossplane)
	}
}

// checkWritable finds what would refuse the resources' release, such as a webhook of the operator that is stopped.
func (r *replacement) checkWritable(ctx context.Context) error {
	resources, err := r.k.list(ctx, r.crd.resource())
	for _, u := range resources {
		_, err := r.clientOf(u).Patch(ctx, u.GetName(), types.MergePatchType, []byte("{}"), metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
		if ignoreNotFound(err) != nil {
			return fmt.Errorf("%s cannot be written; if that is the operator's webhook, delete its configuration until the operator runs: %w", manifest.IDOf(u), err)
		}
	}
	return err
}

// lacking names the objects that were made since the switch, without a label, annotation or variable that the operator gives its own.
func (r *replacement) lacking(ctx context.Context) (lines []string, err error) {
	resources, err := r.k.list(ctx, r.crd.resource())
	for _, u := range resources {
		for _, ref := range (&target.Target{Object: u, Composite: u}).Refs() {
			keys := filter(r.record.Dropped, func(entry string) bool { return strings.HasPrefix(entry, ref.Kind+" ") })
			if len(keys) == 0 {
				continue
			}
			client, err := r.k.clientOf(ref.GroupVersionKind(), ref.Namespace)
			if err != nil {
				return nil, err
			}
			o, err := client.Get(ctx, ref.Name, metav1.GetOptions{})
			if ignoreNotFound(err) != nil {
				return nil, err
			}
			lines = append(lines, missingKeys(o, keys)...)
		}
	}
	return lines, err
}

func missingKeys(o *unstructured.Unstructured, dropped []string) (lines []string) {
	for _, entry := range dropped {
		if _, key, _ := strings.Cut(entry, " "); o != nil && !strings.Contains(celValue(o.Object), quote(key)) {
			lines = append(lines, fmt.Sprintf("%s lacks %s", manifest.IDOf(o), key))
		}
	}
	return lines
}

func (r *replacement) checkNoCanary(ctx context.Context) error {
	resources, err := r.k.list(ctx, r.crd.resource())
	errs := []error{err}
	for _, u := range resources {
		mapping, err := r.k.Mapping(u.GroupVersionKind())
		if err != nil {
			return err
		}
		t := &target.Target{Object: u, Composite: u, Mapping: mapping}
		composed, err := r.k.Composed(ctx, t)
		if err != nil {
			return err
		}
		errs = append(errs, t.CheckNoCanary(composed.Objects))
	}
	return errors.Join(errs...)
}

func (r *replacement) stopCrossplane(ctx context.Context) error {
	if err := r.saveRecord(ctx); err != nil {
		return err
	}
	return r.k.stop(ctx, r.record.Crossplane)
}

func (r *replacement) start(s *scaled) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := r.k.scale(ctx, s, s.Replicas)
		return ignoreNotFound(err)
	}
}

// release changes a resource last, since it alone lists its objects.
func (r *replacement) release(ctx context.Context, u *unstructured.Unstructured) error {
	if child(u.Object, "spec")[crossplaneSpecKey] == nil && !slices.Contains(u.GetFinalizers(), compositeFinalizer) {
		return nil
	}
	for _, ref := range (&target.Target{Object: u, Composite: u}).Refs() {
		client, err := r.k.clientOf(ref.GroupVersionKind(), ref.Namespace)
		if err == nil {
			err = edit(ctx, client, ref.Name, func(o *unstructured.Unstructured) { r.releaseObject(o, u) })
		}
		if err != nil {
			return err
		}
	}
	if err := r.clearConditions(ctx, u); err != nil {
		return err
	}
	return edit(ctx, r.clientOf(u), u.GetName(), func(u *unstructured.Unstructured) {
		delete(child(u.Object, "spec"), crossplaneSpecKey)
		unmark(u)
		u.SetFinalizers(slices.DeleteFunc(u.GetFinalizers(), func(f string) bool { return f == compositeFinalizer }))
	})
}

func (r *replacement) releaseObject(o, resource *unstructured.Unstructured) {
	unmark(o)
	wasOwnerless := slices.Contains(r.record.Ownerless, o.GetKind())
	o.SetOwnerReferences(slices.DeleteFunc(o.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		keepsData := ref.APIVersion == "v1" && ref.Kind == "Namespace"
		return keepsData || wasOwnerless && refersTo(ref, resource)
	}))
}

// unmark removes Crossplane's labels and annotations, and its field managers, with which an operator's apply would conflict.
func unmark(u *unstructured.Unstructured) {
	dropKeys(child(u.Object, "metadata"), manifest.IsBookkeeping)
	entries := slices.DeleteFunc(u.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return strings.HasPrefix(entry.Manager, crossplaneAPIs) })
	if len(entries) == 0 { // An empty list would change nothing.
		entries = []metav1.ManagedFieldsEntry{{}}
	}
	u.SetManagedFields(entries)
}

// edit changes an object as it is now. One that has gone needs no change.
func edit(ctx context.Context, client dynamic.ResourceInterface, name string, change func(*unstructured.Unstructured)) error {
	return ignoreNotFound(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		u, err := client.Get(ctx, name, metav1.GetOptions{})
		if err == nil {
			change(u)
			_, err = client.Update(ctx, u, metav1.UpdateOptions{FieldManager: fieldManager})
		}
		return err
	}))
}

// deleteDefinition is safe even if something starts Crossplane meanwhile: that adds its finalizer
// to the XRD before it touches the CRD, and the XRD is deleted only if it has not changed.
func (r *replacement) deleteDefinition(ctx context.Context) error {
	client := r.k.Dynamic.Resource(xrds)
	detach := func() error {
		return patch(ctx, r.k.Dynamic.Resource(crds), r.crd.Name, fields{"metadata": fields{"ownerReferences": nil}})
	}
	// An XRD that is being deleted already goes with its finalizer, and must not take the CRD along.
	if err := detach(); err != nil {
		return err
	}
	xrd, err := client.Patch(ctx, r.crd.Name, types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{})
	if ignoreNotFound(err) != nil {
		return err
	}
	if err == nil {
		if err := detach(); err != nil {
			return err
		}
		unchanged := metav1.DeleteOptions{Preconditions: &metav1.Preconditions{ResourceVersion: new(xrd.GetResourceVersion())}}
		if err := client.Delete(ctx, r.crd.Name, unchanged); ignoreNotFound(err) != nil {
			return err
		}
	}
	return ignoreNotFound(r.k.Dynamic.Resource(compositions).Delete(ctx, r.record.Composition, metav1.DeleteOptions{}))
}

func (r *replacement) restoreCRD(ctx context.Context) error {
	var spec fields
	if err := json.Unmarshal(r.record.CRD, &spec); err != nil {
		return err
	}
	return edit(ctx, r.k.Dynamic.Resource(crds), r.crd.Name, func(crd *unstructured.Unstructured) { crd.Object["spec"] = spec })
}
