package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

func TestBadEdit(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"App", "AppClaim"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			ns := harness.New(t)
			ns.Applyf("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: %s, metadata: {name: web}, spec: {image: nginx:1.25, port: 80}}", kind)
			shownOn := map[string]string{kind: "web"}
			if composite := ns.WaitReady(kind, "web").Field(".spec.resourceRef.name"); composite != "" {
				shownOn["XApp"] = composite
			}
			running := snapshot(ns, "web", "web")

			// The API server refuses what a schema can see.
			_, err := ns.TryKubectl("", "patch", kind, "web", "--type=merge", `--patch={"spec": {"workloadName": "other"}}`)
			requireMentions(t, fmt.Sprint(err), "workloadName is immutable")

			// The function refuses the rest, and the good half of the edit with it.
			ns.Patch(kind, "web", "spec: {image: nginx:1.26, volumeMounts: [{name: typo, mountPath: /data}]}")
			for kind, name := range shownOn {
				refusal := ns.WaitCondition(kind, name, "WorkloadReady", metav1.ConditionFalse, "InvalidSpec")
				requireMentions(t, refusal.Message, "spec.volumeMounts[0].name", "typo")
			}
			harness.Eventually(t, func() error {
				if !slices.ContainsFunc(ns.Events("web"), func(event *harness.Object) bool {
					return event.Field(".type") == "Warning" && strings.Contains(event.Field(".message"), "typo")
				}) {
					return fmt.Errorf("no warning on the %s explains the edit", kind)
				}
				return nil
			})
			ns.WaitPage("http://web", "nginx")
			running.requireUnchanged(t)

			ns.Patch(kind, "web", "spec: {volumeMounts: null}")
			ns.WaitReady(kind, "web")
			ns.WaitCondition(kind, "web", "WorkloadReady", metav1.ConditionTrue, "")
			ns.WaitField(kind, "web", ".status.image", "nginx:1.26")
		})
	}
}

func TestBrokenImageIsNeverReady(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.ApplyApp("web", "image: nginx:1.25, port: 80")
	ns.WaitReady("app", "web")

	// The old pod goes on serving, so the Deployment itself stays Available.
	ns.Patch("app", "web", "spec: {image: nginx:missing}")
	harness.Eventually(t, func() error {
		app := ns.Get("app", "web")
		if harness.Ready(app) == nil {
			t.Fatalf("the App is Ready with a broken image: %s", app.Field(".status"))
		}
		if c := app.Condition("WorkloadReady"); c.Reason != "ImagePullFailed" {
			return fmt.Errorf("WorkloadReady is %s %s", c.Status, c.Reason)
		}
		return nil
	})
	harness.Consistently(t, 5*time.Second, func() error {
		if app := ns.Get("app", "web"); app.Condition("Ready").Status != metav1.ConditionFalse {
			return fmt.Errorf("the App is Ready with a broken image: %s", app.Field(".status"))
		}
		return nil
	})
	ns.WaitPage("http://web", "nginx")

	ns.Patch("app", "web", "spec: {image: nginx:1.26}")
	ns.WaitReady("app", "web")
}

const handMadeWorkload = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {%[1]s: web}}
  template:
    metadata: {labels: {%[1]s: web}}
    spec: {containers: [{name: server, image: "nginx:1.26"}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {%[1]s: web}, ports: [{port: 80}]}
`

func TestExistingObjectsAreRefused(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ reason, label string }{
		"SameSelector":  {"Left to itself, Crossplane would merge our container into the pods.", "workload.fn.crossplane.io/name"},
		"OtherSelector": {"Left to itself, Crossplane would fail to apply, and never call the function again.", "app"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			t.Log(tc.reason)
			ns := harness.New(t)
			ns.Applyf(handMadeWorkload, tc.label)
			ns.WaitField("deployment", "web", ".status.readyReplicas", "1")
			existing := snapshot(ns, "web", "web")
			refuse := func() {
				ns.ApplyApp("web", "image: nginx:1.25, port: 80")
				refusal := ns.WaitCondition("app", "web", "WorkloadReady", metav1.ConditionFalse, "NameConflict")
				requireMentions(t, refusal.Message, "Deployment", "Service", "workload.fn.crossplane.io/adopt-by")
				if ns.Get("app", "web").Condition("Ready").Status == metav1.ConditionTrue {
					t.Error("the refused App is Ready")
				}
			}

			refuse()
			ns.Delete("app", "web")
			ns.WaitGone("app", "web")
			refuse()
			existing.requireUnchanged(t)

			ns.Delete("deployment", "web")
			ns.Delete("service", "web")
			ns.WaitReady("app", "web")
			requireFields(t, ns.Get("deployment", "web"), map[string]string{".spec.template.spec.containers[*].name": "app"})
		})
	}
}

func requireMentions(t *testing.T, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("the message does not mention %q: %s", part, message)
		}
	}
}

// A workloadSnapshot remembers a Deployment, its pods and a Service.
type workloadSnapshot struct {
	read   func() []string
	before []string
}

func snapshot(ns *harness.Namespace, deploymentName, serviceName string) workloadSnapshot {
	read := func() []string {
		deployment := ns.Get("deployment", deploymentName)
		var state []string
		for _, o := range []*harness.Object{deployment, ns.Get("service", serviceName)} {
			state = append(state, string(o.GetUID()), o.Field(".metadata.ownerReferences"), o.Field(".spec"))
		}
		selector := harness.As[appsv1.Deployment](deployment).Spec.Selector
		return append(state, ns.PodUIDs(metav1.FormatLabelSelector(selector))...)
	}
	return workloadSnapshot{read: read, before: read()}
}

func (s workloadSnapshot) requireUnchanged(t *testing.T) {
	t.Helper()
	if diff := cmp.Diff(s.before, s.read()); diff != "" {
		t.Errorf("the running workload changed: -before, +after:\n%s", diff)
	}
}
