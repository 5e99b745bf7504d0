package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

var composedKinds = []string{
	"deployment", "statefulset", "daemonset", "cronjob", "job", "service", "configmap", "serviceaccount", "ingress", "httproute",
	"networkpolicy", "hpa", "pdb", "pvc", "secret",
}

// Composed lists an App's objects that are in use and not being deleted, whether or not the App still refers to them.
func (ns *Namespace) Composed(app string) (objects []*Object) {
	ns.t.Helper()
	for _, kind := range composedKinds {
		objects = append(objects, ns.List(kind, "crossplane.io/composite="+app)...)
	}
	return slices.DeleteFunc(objects, func(o *Object) bool {
		return o.GetDeletionTimestamp() != nil || o.GetAnnotations()["workload.fn.crossplane.io/unused"] != ""
	})
}

// A Backup holds an App and its objects. It has no Jobs, which Kubernetes would run again once they had lost their status,
// and no claims, which stay in the cluster.
type Backup struct {
	App     *Object
	Objects []*Object

	ns *Namespace
}

// BackUpAndDelete takes a backup at a moment when the App stands still, deletes the App, and waits until its objects and pods are gone.
func (ns *Namespace) BackUpAndDelete(app string) *Backup {
	ns.t.Helper()
	backup := &Backup{ns: ns}
	ns.WaitFor("app", app, steadily(func(o *Object) error {
		backup.App, backup.Objects = o, slices.DeleteFunc(ns.Composed(app), func(o *Object) bool { return o.GetKind() == "Job" || isClaim(o) })
		return nil
	}))
	ns.Delete("app", app)
	ns.WaitGone("app", app)
	ns.Kubectl("delete", "secrets", "-l", "crossplane.io/composite="+app)
	Eventually(ns.t, func() error {
		if objects, pods := slices.DeleteFunc(ns.Composed(app), isClaim), ns.List("pod", Selector(app)); len(objects)+len(pods) > 0 {
			return fmt.Errorf("%d objects and %d pods of App %s are left", len(objects), len(pods), app)
		}
		return nil
	})
	for _, o := range backup.Objects {
		ns.WaitGone(o.GetKind(), o.GetName())
	}
	return backup
}

func isClaim(o *Object) bool { return o.GetKind() == "PersistentVolumeClaim" }

// Restore creates the App and then its objects, or the reverse. An App that comes first is reconciled before the rest arrives.
func (b *Backup) Restore(appFirst bool) {
	b.ns.t.Helper()
	if appFirst {
		b.create(b.App)
		b.ns.WaitFor("app", b.App.GetName(), steadily(func(app *Object) error {
			if app.Condition("Synced").Status == "" {
				return errors.New("it has not been reconciled")
			}
			return nil
		}))
	}
	for _, o := range b.Objects {
		b.create(o)
	}
	if !appFirst {
		b.create(b.App)
	}
}

// create gives an object a new UID, and no status, owner or address. It then puts the field managers back, which a create replaces.
func (b *Backup) create(stored *Object) {
	b.ns.t.Helper()
	o := stored.DeepCopy()
	for _, path := range []string{
		"status", "metadata.uid", "metadata.resourceVersion", "metadata.generation", "metadata.creationTimestamp",
		"metadata.ownerReferences", "metadata.managedFields", "spec.clusterIPs",
	} {
		unstructured.RemoveNestedField(o.Object, strings.Split(path, ".")...)
	}
	if stored.Field(".spec.clusterIP") != corev1.ClusterIPNone {
		unstructured.RemoveNestedField(o.Object, "spec", "clusterIP")
	}
	resource, err := b.ns.resource(o.GetKind())
	check(b.ns.t, err)
	_, err = resource.Create(context.Background(), o, metav1.CreateOptions{FieldManager: "e2e-restore"})
	if apierrors.IsAlreadyExists(err) {
		b.ns.t.Logf("%s %s was made before the restore reached it", o.GetKind(), o.GetName())
		return
	}
	check(b.ns.t, err)
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"managedFields": stored.GetManagedFields()}})
	check(b.ns.t, err)
	_, err = resource.Patch(context.Background(), o.GetName(), types.MergePatchType, patch, metav1.PatchOptions{})
	check(b.ns.t, err)
}
