package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/wait"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/yaml"
)

// A Namespace is one test's view of the cluster. Its methods name kinds as
// kubectl does ("deployment", "app", "hpa", "function.pkg.crossplane.io"), take
// cluster-scoped kinds too, and fail the test on an error unless they return one.
type Namespace struct {
	Name string

	t         testing.TB
	client    *client
	startCurl sync.Once
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// New creates a namespace that is deleted when the test ends. If the test
// failed, its objects and events are logged first.
func New(t testing.TB) *Namespace {
	t.Helper()
	stem := notInName.ReplaceAllString(strings.ToLower(strings.TrimPrefix(t.Name(), "Test")), "-")
	ns := In(t, fmt.Sprintf("e2e-%.24s-%s", stem, rand.String(5)))
	ns.Apply("{apiVersion: v1, kind: Namespace, metadata: {name: " + ns.Name + "}}")
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(ns.Describe())
		}
	})
	ns.WaitExists("serviceaccount", "default")
	return ns
}

// In is the view of a namespace that exists already, such as Crossplane's.
func In(t testing.TB, name string) *Namespace {
	t.Helper()
	Registry(t) // Nothing touches a cluster that was not offered for tests.
	c, err := connect()
	check(t, err)
	return &Namespace{Name: name, t: t, client: c}
}

// Apply applies YAML documents on the server's side, and so removes what an
// earlier Apply set and this one omits. Objects land in this namespace whatever
// theirs says; cluster-scoped ones are deleted when the test ends. References to
// the function "function-workload" get its installed name.
func (ns *Namespace) Apply(documents string) {
	ns.t.Helper()
	check(ns.t, ns.TryApply(documents))
}

// Applyf is Apply with fmt.Sprintf.
func (ns *Namespace) Applyf(format string, args ...any) {
	ns.t.Helper()
	ns.Apply(fmt.Sprintf(format, args...))
}

// TryApply is Apply for documents that the API server may refuse.
func (ns *Namespace) TryApply(documents string) error {
	return ns.apply(documents, nil)
}

// DryRun has the API server check the documents, and stores nothing.
func (ns *Namespace) DryRun(documents string) error {
	return ns.apply(documents, []string{metav1.DryRunAll})
}

// DryRunCreate returns an object as the API server would store it, and stores nothing.
func (ns *Namespace) DryRunCreate(object *Object) (*Object, error) {
	gvk := object.GroupVersionKind()
	resource, _, err := ns.resourceOf(gvk.GroupVersion().WithResource(strings.ToLower(gvk.Kind)))
	if err != nil {
		return nil, err
	}
	sent := object.DeepCopy()
	sent.SetNamespace("")
	stored, err := resource.Create(context.Background(), sent, metav1.CreateOptions{
		DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot create %s %s: %w", object.GetKind(), object.GetName(), err)
	}
	return &Object{*stored}, nil
}

var functionRef = regexp.MustCompile(`(functionRef:[\s{]*name: )function-workload\b`)

func (ns *Namespace) apply(documents string, dryRun []string) error {
	documents = functionRef.ReplaceAllString(documents, "${1}"+FunctionName(ns.t))
	for decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(documents)); ; {
		var object unstructured.Unstructured
		err := decoder.Decode(&object.Object)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && object.Object != nil {
			err = ns.applyOne(&object, dryRun)
		}
		if err != nil {
			return fmt.Errorf("cannot apply %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
}

func (ns *Namespace) applyOne(object *unstructured.Unstructured, dryRun []string) error {
	gvk := object.GroupVersionKind()
	var resource dynamic.ResourceInterface
	var namespaced bool
	// A new kind reaches discovery a moment after its CRD is Established.
	err := retry.OnError(wait.Backoff{Steps: 30, Duration: interval}, meta.IsNoMatchError, func() (err error) {
		resource, namespaced, err = ns.resourceOf(gvk.GroupVersion().WithResource(strings.ToLower(gvk.Kind)))
		return err
	})
	if err != nil {
		return err
	}
	object.SetNamespace("")
	applied, err := resource.Apply(context.Background(), object.GetName(), object,
		metav1.ApplyOptions{FieldManager: "e2e", Force: true, DryRun: dryRun})
	if err == nil && !namespaced && dryRun == nil {
		ns.t.Cleanup(func() {
			// It may be gone already, or be another test's by now.
			_ = resource.Delete(context.Background(), applied.GetName(), *metav1.NewPreconditionDeleteOptions(string(applied.GetUID())))
		})
	}
	return err
}

// Patch edits an object with a merge patch, written in YAML. A null removes a field.
func (ns *Namespace) Patch(kind, name, patch string) {
	ns.t.Helper()
	body, err := yaml.YAMLToJSON([]byte(patch))
	check(ns.t, err)
	resource, err := ns.resource(kind)
	check(ns.t, err)
	_, err = resource.Patch(context.Background(), name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: "e2e-patch"})
	check(ns.t, err)
}

// Delete asks for an object's deletion, and does not wait for it.
func (ns *Namespace) Delete(kind, name string) {
	ns.t.Helper()
	resource, err := ns.resource(kind)
	check(ns.t, err)
	check(ns.t, resource.Delete(context.Background(), name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}))
}

// Kubectl runs kubectl in this namespace, from the repository's root, and returns its output.
func (ns *Namespace) Kubectl(args ...string) string {
	ns.t.Helper()
	out, err := ns.TryKubectl("", args...)
	check(ns.t, err)
	return out
}

// TryKubectl is Kubectl with input, for a command that may fail.
func (ns *Namespace) TryKubectl(stdin string, args ...string) (string, error) {
	return Run(stdin, "kubectl", append([]string{"--namespace", ns.Name}, args...)...)
}

func (ns *Namespace) resource(kind string) (dynamic.ResourceInterface, error) {
	resource, _, err := ns.resourceOf(schema.ParseGroupResource(strings.ToLower(kind)).WithVersion(""))
	return resource, err
}

func (ns *Namespace) resourceOf(partial schema.GroupVersionResource) (resource dynamic.ResourceInterface, namespaced bool, err error) {
	mapper := ns.client.mapper
	gvk, err := mapper.KindFor(partial)
	if meta.IsNoMatchError(err) {
		meta.MaybeResetRESTMapper(mapper) // The kind may be newer than the cache.
		gvk, err = mapper.KindFor(partial)
	}
	if err != nil {
		return nil, false, err
	}
	mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if err != nil {
		return nil, false, err
	}
	all := ns.client.dynamic.Resource(mapping.Resource)
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return all, false, nil
	}
	return all.Namespace(ns.Name), true, nil
}

// Describe lists the objects and events, for the log of a failed test.
func (ns *Namespace) Describe() string {
	objects, _ := ns.TryKubectl("", "get", "all", "--output=wide")
	composites, _ := ns.TryKubectl("", "get", "composite,claim")
	events, _ := ns.TryKubectl("", "events")
	return fmt.Sprintf("namespace %s:\n%s\n%s\n%s", ns.Name, composites, objects, events)
}
