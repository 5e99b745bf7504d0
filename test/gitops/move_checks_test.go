package gitops

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/test/harness"
)

// A version is what one commit has of the shop.
type version struct {
	values

	isApp  bool
	commit string
}

// values are what edits change: a variable, a variable that comes and goes, and a field that replaces no pod.
type values struct {
	word     string
	extra    bool
	deadline int64
}

// writeInto sets the values in an App, or in the Deployment among some manifests.
func (v values) writeInto(t *testing.T, manifests string) string {
	t.Helper()
	env := []any{map[string]any{"name": "WORD", "value": v.word}}
	if v.extra {
		env = append(env, map[string]any{"name": "EXTRA", "value": "set"})
	}
	var documents []string
	for document := range strings.SplitSeq(manifests, "---\n") {
		var o map[string]any
		check(t, yaml.Unmarshal([]byte(document), &o))
		switch o["kind"] {
		case nil:
			continue
		case "App":
			check(t, unstructured.SetNestedField(o, env, "spec", "env"))
			check(t, unstructured.SetNestedField(o, v.deadline, "spec", "rollout", "progressDeadlineSeconds"))
		case "Deployment":
			containers, _, _ := unstructured.NestedFieldNoCopy(o, "spec", "template", "spec", "containers")
			containers.([]any)[0].(map[string]any)["env"] = env
			check(t, unstructured.SetNestedField(o, v.deadline, "spec", "progressDeadlineSeconds"))
		}
		text, err := yaml.Marshal(o)
		check(t, err)
		documents = append(documents, string(text))
	}
	return strings.Join(documents, "---\n")
}

// A rollout is what runs once the Deployment is at rest.
type rollout struct {
	values

	// revision counts the changes of the pod template, also those that were undone before anyone looked.
	revision int
	pods     []string
}

func valuesOf(deployment *harness.Object) values {
	const variable = `.spec.template.spec.containers[0].env[?(@.name==%q)].value`
	deadline, _, _ := unstructured.NestedInt64(deployment.Object, "spec", "progressDeadlineSeconds")
	return values{word: deployment.Field(fmt.Sprintf(variable, "WORD")), extra: deployment.Field(fmt.Sprintf(variable, "EXTRA")) != "", deadline: deadline}
}

// awaitRollout waits until what the tool has applied runs. A removed variable may stay until the move has ended.
func (m *move) awaitRollout() (now rollout) {
	m.t.Helper()
	deployment := m.WaitFor("deployment", "web", func(o *harness.Object) error {
		got, want := valuesOf(o), m.applied.values
		if m.open || m.needsSync {
			want.extra = want.extra || got.extra
		}
		if m.idle() {
			want = m.running.values
		}
		if got != want {
			return fmt.Errorf("it has %+v, want %+v", got, want)
		}
		counts := o.Field(".status.replicas") + o.Field(".status.updatedReplicas") + o.Field(".status.availableReplicas")
		if o.Field(".status.observedGeneration") != fmt.Sprint(o.GetGeneration()) || counts != "111" || len(m.Pods(shopPods)) != 1 {
			return errors.New("it is rolling out")
		}
		return nil
	})
	now = rollout{values: valuesOf(deployment), pods: m.PodUIDs(shopPods)}
	now.revision, _ = strconv.Atoi(deployment.GetAnnotations()["deployment.kubernetes.io/revision"])
	return now
}

// requireSafe holds after every step: no object is replaced, no edit is lost, and the pods change only for an edit of theirs.
func (m *move) requireSafe() {
	m.t.Helper()
	before, now := m.running, m.awaitRollout()
	m.running = now
	m.requireSame()
	edits := 0
	for _, changed := range []bool{before.word != now.word, before.extra != now.extra} {
		if changed {
			edits++
		}
	}
	if rollouts := now.revision - before.revision; rollouts > edits {
		m.t.Fatalf("it took %d rollouts to get from %+v to %+v", rollouts, before.values, now.values)
	}
	if edits == 0 {
		requireEqual(m.t, "the pods", before.pods, now.pods)
	}
}

func (m *move) requireEqualToGit() {
	m.t.Helper()
	harness.Eventually(m.t, m.healthy)
	m.visitor.Await("/", nil, http.StatusOK, m.git().word)
	m.requireSafe()
	if m.running.values != m.git().values {
		m.t.Errorf("the cluster has %+v, and Git %+v", m.running.values, m.git().values)
	}
	if exists := len(m.List("app", "")) > 0; exists != m.git().isApp || m.controlled() != exists {
		m.t.Errorf("an App exists: %t, is in Git: %t, and controls the Deployment: %t", exists, m.git().isApp, m.controlled())
	}
	for _, o := range []*harness.Object{m.Get("deployment", "web"), m.Get("service", "web"), m.Get("ingress", "web"), m.Get("configmap", "notes")} {
		marks := fmt.Sprint(o.GetLabels(), o.GetAnnotations(), o.Field(".metadata.ownerReferences[*].kind"))
		guards := []string{"Prune=false", "Delete=false", "IgnoreExtraneous", "fluxcd.io/prune", "fluxcd.io/reconcile", "Namespace", "crossplane.io/mov"}
		if !m.git().isApp {
			guards = append(guards, "crossplane.io")
		}
		for _, guard := range guards {
			if strings.Contains(marks, guard) {
				m.t.Errorf("%s %s still has %s: %s", o.GetKind(), o.GetName(), guard, marks)
			}
		}
	}
}
