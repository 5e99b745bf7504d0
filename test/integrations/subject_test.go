package integrations

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/fn/ledger"
	"github.com/function-workload/function-workload/test/harness"
)

// A subject is one live object. The tools judge every version of it, since they may look at any moment.
type subject struct {
	t     *testing.T
	ns    *harness.Namespace
	kind  kind
	tools tools

	versions <-chan watch.Event
	// latest is the last version judged. Those with a generation below edited describe an earlier spec.
	latest *unstructured.Unstructured
	edited int64
	record func(state, *unstructured.Unstructured)
}

const subjectName = "web"

func newSubject(t *testing.T, k kind, record func(state, *unstructured.Unstructured)) *subject {
	t.Helper()
	s := &subject{t: t, ns: harness.New(t), kind: k, tools: newTools(t, k), record: record}
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	check(t, err)
	client, err := dynamic.NewForConfig(config)
	check(t, err)
	objects := client.Resource(schema.GroupVersionResource{Group: k.group, Version: k.version, Resource: strings.ToLower(k.name) + "s"}).Namespace(s.ns.Name)
	list, err := objects.List(t.Context(), metav1.ListOptions{})
	check(t, err)
	watcher, err := watchtools.NewRetryWatcherWithContext(t.Context(), list.GetResourceVersion(), &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return objects.Watch(ctx, options)
		},
	})
	check(t, err)
	s.versions = watcher.ResultChan()
	return s
}

// create applies the kind's own spec, with the top-level fields of a patch in place of its own.
func (s *subject) create(patch string) {
	s.t.Helper()
	var spec map[string]any
	check(s.t, yaml.Unmarshal([]byte("{"+s.kind.spec+"}"), &spec))
	check(s.t, yaml.Unmarshal([]byte("{"+patch+"}"), &spec))
	text, err := json.Marshal(spec)
	check(s.t, err)
	s.ns.Applyf("---\n{apiVersion: %s/%s, kind: %s, metadata: {name: %s}, spec: %s}", s.kind.group, s.kind.version, s.kind.name, subjectName, text)
}

func (s *subject) edit(patch string) {
	s.t.Helper()
	s.ns.Patch(s.kind.name, subjectName, "{spec: {"+patch+"}}")
	s.edited = s.ns.Get(s.kind.name, subjectName).GetGeneration()
}

func (s *subject) annotate(annotations map[string]string) {
	s.t.Helper()
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"annotations": annotations}})
	check(s.t, err)
	s.ns.Patch(s.kind.name, subjectName, string(patch))
}

// press runs one of Argo CD's actions.
func (s *subject) press(action ledger.Verb) {
	s.t.Helper()
	s.annotate(s.tools.argo.act(action, s.latest))
}

// A sign tells that an object is in a state.
type sign func(*unstructured.Unstructured) bool

// await follows the versions up to the first with the sign. On the way, the tools may say only what is allowed.
func (s *subject) await(what string, sign sign, allowed ...truth) {
	s.t.Helper()
	for timeout := time.After(3 * time.Minute); ; {
		select {
		case <-timeout:
			s.t.Fatalf("still waiting for %q: %s", what, summary(s.latest))
		case event := <-s.versions:
			object, ok := event.Object.(*unstructured.Unstructured)
			if !ok {
				s.t.Fatalf("the watch ended: %v", event)
			}
			object.SetManagedFields(nil)
			if s.latest = object; object.GetGeneration() < s.edited {
				continue
			}
			for tool, verdict := range s.tools.verdicts(object) {
				if !slices.Contains(allowed, verdict) {
					s.t.Errorf("on the way to %q, %s says %s of %s", what, tool, verdict, summary(object))
				}
			}
			if sign(object) {
				return
			}
		}
	}
}

// reach awaits a state and records it. Before it, the tools may say only that the spec does not serve yet.
func (s *subject) reach(wanted state, sign sign) {
	s.t.Helper()
	s.await(wanted.name, func(object *unstructured.Unstructured) bool {
		verdicts := s.tools.verdicts(object)
		return sign(object) && verdicts["Flux"] == wanted.truth && verdicts["Argo CD"] == wanted.truth
	}, underway, wanted.truth)
	s.record(wanted, s.latest)
}

func because(conditionType string, reasons ...string) sign {
	return func(object *unstructured.Unstructured) bool {
		return slices.Contains(reasons, condition(object, conditionType).Reason)
	}
}

func summary(object *unstructured.Unstructured) string {
	if object == nil {
		return "nothing"
	}
	return fmt.Sprintf("generation %d: %v", object.GetGeneration(), object.Object["status"])
}
