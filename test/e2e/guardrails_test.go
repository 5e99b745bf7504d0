package e2e

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// guardedComposition has the example's settings as its input, where they bind only the composites that name it.
func guardedComposition(t *testing.T, name, kind string) string {
	t.Helper()
	_, data, _ := strings.Cut(harness.File(t, "example/guardrails/settings.yaml"), "\ndata:")
	return fmt.Sprintf(`
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: %s}
spec:
  compositeTypeRef: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: %s}
  mode: Pipeline
  pipeline:
  - step: workload
    functionRef: {name: %s}
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload%s`, name, kind, harness.FunctionName(t), strings.ReplaceAll(data, "\n", "\n    "))
}

func TestGuardrailsOnAClaim(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Kubectl("label", "namespace", ns.Name, "pod-security.kubernetes.io/enforce=restricted")
	ns.Apply(guardedComposition(t, "guarded-apps", "XApp"))
	asClaim := strings.NewReplacer("kind: App", "kind: AppClaim", "spec:\n", "spec:\n  compositionRef: {name: guarded-apps}\n")
	ns.Apply(asClaim.Replace(harness.File(t, "example/guardrails/app.yaml")))

	// The API server admits the pods, and the injected sidecar lets the job finish.
	ns.WaitReady("appclaim", "hello")
	ns.WaitPage("http://hello:8080", "hello")
	requireFields(t, ns.Get("deployment", "hello"), map[string]string{
		".spec.template.spec.initContainers[*].name": "log-shipper", ".spec.template.spec.containers[0].env[*].value": "eu-west",
	})
	running := snapshot(ns, "hello", "hello")

	ns.Patch("appclaim", "hello", "spec: {image: other.example/app:1, replicas: 11, service: {type: NodePort}, securityContext: {privileged: true}}")
	waitMessage(t, ns, "appclaim", "hello", "PolicyViolation", "allowedRegistries", "maxReplicas", "allowedServiceTypes", "privileged")
	running.requireUnchanged(t)

	ns.Patch("appclaim", "hello", "spec: {image: busybox:latest, replicas: null, service: null, securityContext: null}")
	ns.WaitCondition("appclaim", "hello", "WarningFree", metav1.ConditionFalse, "PolicyWarning")
	ns.WaitField("appclaim", "hello", ".status.image", "busybox:latest")
}

const tenantRole = `
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: tenant}
rules: [{apiGroups: [workload.fn.crossplane.io], resources: [apps, appclaims], verbs: ["*"]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tenant}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: tenant}]
`

func TestTenantsCannotChooseTheComposition(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.Apply(tenantRole)
	ns.Apply(harness.File(t, "package/guardrails/composition-choice.yaml"))
	asTenant := func(kind, name, spec string, flags ...string) error {
		manifest := fmt.Sprintf("---\n{apiVersion: workload.fn.crossplane.io/v1beta1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, spec)
		_, err := ns.TryKubectl(manifest, append([]string{"--as=tenant", "apply", "--filename=-"}, flags...)...)
		return err
	}

	for kind, machinery := range map[string]string{"App": "crossplane: {%s}", "AppClaim": "%s"} {
		name := strings.ToLower(kind)
		harness.Eventually(t, func() error { return asTenant(kind, name, "image: nginx:1.25") })
		ns.WaitReady(kind, name)
		for _, choice := range []string{
			"compositionRef: {name: lax}",
			"compositionSelector: {matchLabels: {lax: very}}",
			"compositionUpdatePolicy: Manual, compositionRevisionRef: {name: lax-1}",
			"compositionRevisionSelector: {matchLabels: {lax: very}}",
		} {
			for _, target := range []string{name, "new"} {
				// The policy takes a moment to come into force.
				harness.Eventually(t, func() error {
					err := asTenant(kind, target, "image: nginx:1.25, "+fmt.Sprintf(machinery, choice), "--dry-run=server")
					if !strings.Contains(fmt.Sprint(err), "ValidatingAdmissionPolicy") {
						return fmt.Errorf("%s %s with %s was not refused by the policy: %w", kind, target, choice, err)
					}
					return nil
				})
			}
		}

		// Ordinary edits, and Crossplane's own, go through.
		if err := asTenant(kind, name, "image: nginx:1.26"); err != nil {
			t.Fatal(err)
		}
		ns.WaitField(kind, name, ".status.image", "nginx:1.26")
	}
}
