package harness

import (
	"context"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/jsonpath"
)

// An Object is anything read from the cluster.
type Object struct {
	unstructured.Unstructured
}

// Field prints what a JSONPath such as ".spec.ports[0].port" finds, or "" if it finds nothing.
func (o *Object) Field(path string) string {
	var out strings.Builder
	parser := jsonpath.New(path).AllowMissingKeys(true)
	if err := parser.Parse("{" + path + "}"); err != nil {
		panic(err)
	}
	if parser.Execute(&out, o.Object) != nil {
		return "" // An index past the end of its list.
	}
	return out.String()
}

// Condition returns a condition, or the zero value if the object lacks it.
func (o *Object) Condition(conditionType string) metav1.Condition {
	conditions := As[struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}](o).Status.Conditions
	for _, c := range conditions {
		if c.Type == conditionType {
			return c
		}
	}
	return metav1.Condition{}
}

// As converts an object to its Go type.
func As[T any](o *Object) *T {
	var typed T
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &typed); err != nil {
		panic(fmt.Errorf("cannot read %s %s as %T: %w", o.GetKind(), o.GetName(), typed, err))
	}
	return &typed
}

// Get reads an object that must exist.
func (ns *Namespace) Get(kind, name string) *Object {
	ns.t.Helper()
	object, err := ns.TryGet(kind, name)
	check(ns.t, err)
	return object
}

// TryGet reads an object that may not exist.
func (ns *Namespace) TryGet(kind, name string) (*Object, error) {
	resource, err := ns.resource(kind)
	if err != nil {
		return nil, err
	}
	object, err := resource.Get(context.Background(), name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	return &Object{*object}, nil
}

// List reads the objects that match a label selector; "" matches all.
func (ns *Namespace) List(kind, selector string) []*Object {
	ns.t.Helper()
	objects, err := ns.TryList(kind, selector)
	check(ns.t, err)
	return objects
}

// TryList is List for a goroutine other than the test's, which may not end the test.
func (ns *Namespace) TryList(kind, selector string) ([]*Object, error) {
	resource, err := ns.resource(kind)
	if err != nil {
		return nil, err
	}
	list, err := resource.List(context.Background(), metav1.ListOptions{LabelSelector: selector})
	if err != nil {
		return nil, err
	}
	objects := make([]*Object, len(list.Items))
	for i, item := range list.Items {
		objects[i] = &Object{item}
	}
	return objects, nil
}

// Pods lists the pods that match a label selector and are not being deleted.
func (ns *Namespace) Pods(selector string) []*Object {
	ns.t.Helper()
	return slices.DeleteFunc(ns.List("pod", selector), func(pod *Object) bool { return pod.GetDeletionTimestamp() != nil })
}

// PodUIDs identifies those pods and their restart counts: it changes when any is replaced or restarted.
func (ns *Namespace) PodUIDs(selector string) []string {
	ns.t.Helper()
	var uids []string
	for _, pod := range ns.Pods(selector) {
		uids = append(uids, fmt.Sprintf("%s %s restarts=%s", pod.GetName(), pod.GetUID(), pod.Field(".status.containerStatuses[*].restartCount")))
	}
	if len(uids) == 0 {
		ns.t.Fatalf("no pod matches %q", selector)
	}
	return uids
}

// Selector is the default label selector of the App with this name.
func Selector(app string) string {
	return "workload.fn.crossplane.io/name=" + app
}

// Events lists the events about objects with this name.
func (ns *Namespace) Events(name string) []*Object {
	ns.t.Helper()
	return slices.DeleteFunc(ns.List("event", ""), func(event *Object) bool { return event.Field(".involvedObject.name") != name })
}
