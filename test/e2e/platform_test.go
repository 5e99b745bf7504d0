package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/test/harness"
)

// platformPolicies applies admission policies for this test's namespace alone, under names of its own.
func platformPolicies(ns *harness.Namespace, documents string) {
	ns.Apply(strings.NewReplacer(
		"function-workload-composition-choice", ns.Name+"-choice",
		"validationActions: [Deny]", "validationActions: [Deny]\n  matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: "+ns.Name+"}}}",
	).Replace(documents))
}

// platformRefuses waits until a tenant's manifest is refused for this reason, since a policy takes a moment to come into force.
func platformRefuses(t *testing.T, ns *harness.Namespace, manifest, reason string) {
	t.Helper()
	harness.Eventually(t, func() error {
		_, err := ns.TryKubectl("---\n"+manifest, "--as=tenant", "apply", "--filename=-", "--dry-run=server")
		if !strings.Contains(fmt.Sprint(err), reason) {
			return fmt.Errorf("%s was not refused with %q: %w", manifest, reason, err)
		}
		return nil
	})
}

func platformAccepts(t *testing.T, ns *harness.Namespace, manifest string) {
	t.Helper()
	harness.Eventually(t, func() error {
		_, err := ns.TryKubectl("---\n"+manifest, "--as=tenant", "apply", "--filename=-")
		return err
	})
}

func TestTenantsChooseOnlyACompositionThatTheyMayUse(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	app := func(name, spec string) string {
		return fmt.Sprintf("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: %s}, spec: {replicas: 0, %s}}", name, spec)
	}
	const shipped = "crossplane: {compositionRef: {name: apps.workload.fn.crossplane.io}}"
	guarded := "crossplane: {compositionRef: {name: " + ns.Name + "}}"
	ns.Apply(tenantRole)
	platformAccepts(t, ns, app("old", "image: nginx:1.25"))
	ns.WaitExists("deployment", "old")

	platformPolicies(ns, harness.File(t, "package/guardrails/composition-choice.yaml"))
	ns.Apply(guardedComposition(t, ns.Name, "App"))
	ns.Applyf(`---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %[1]s},
  rules: [{apiGroups: [apiextensions.crossplane.io], resources: [compositions], resourceNames: [%[1]s], verbs: [use]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: %[1]s},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}, subjects: [{kind: User, name: tenant}]}`, ns.Name)
	platformRefuses(t, ns, app("new", "image: nginx:1.25, "+shipped), "ValidatingAdmissionPolicy")
	platformRefuses(t, ns, app("new", "image: nginx:1.25, crossplane: {compositionRef: {name: "+ns.Name+"}, compositionUpdatePolicy: Manual}"),
		"only the platform team may set")

	platformAccepts(t, ns, app("new", "image: other.example/app:1, "+guarded))
	waitMessage(t, ns, "app", "new", "PolicyViolation", "allowedRegistries")

	// An older App can be edited, and then moved with its workload.
	platformAccepts(t, ns, app("old", "image: nginx:1.26"))
	before := ns.WaitField("deployment", "old", ".spec.template.spec.containers[0].image", "nginx:1.26")
	ns.Patch("app", "old", "spec: {"+guarded+"}")
	if after := ns.WaitField("deployment", "old", ".metadata.labels.cost-centre", "platform"); after.GetUID() != before.GetUID() {
		t.Error("moving the App replaced its Deployment")
	}
}

const (
	stagedKind = `
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: stagedsites.platform.example.com}
spec:
  scope: Namespaced
  group: platform.example.com
  names: {kind: StagedSite, plural: stagedsites}
  defaultCompositionRef: {name: stagedsites}
  defaultCompositionRevisionSelector: {matchLabels: {channel.example.com/stable: "true"}}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {tier: {type: string}}}}}}
`
	// Its arguments are the labels, and the variable that sites of the tier web get.
	stagedComposition = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: stagedsites, labels: {%s}}
spec:
  compositeTypeRef: {apiVersion: platform.example.com/v1, kind: StagedSite}
  mode: Pipeline
  pipeline:
  - step: workload
    functionRef: {name: %s}
    input:
      apiVersion: workload.fn.crossplane.io/v1beta1
      kind: Workload
      defaults: {image: "nginx:1.25", pod: {terminationGracePeriodSeconds: 0}}
      bindings:
      - {to: "env[name=REGION].value", when: "composite.spec.tier == 'web'", expression: "'%s'"}
`
	earlyChannel = `channel.example.com/early: "true"`
	bothChannels = earlyChannel + `, channel.example.com/stable: "true"`
)

func TestStagedRolloutOfAComposition(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	composition := func(channels, region string) string {
		return fmt.Sprintf(stagedComposition, channels, harness.FunctionName(t), region)
	}
	site := func(name, spec string) string {
		return fmt.Sprintf("{apiVersion: platform.example.com/v1, kind: StagedSite, metadata: {name: %s}, spec: {%s}}", name, spec)
	}
	waitRegion := func(name, want string) {
		t.Helper()
		ns.WaitField("deployment", name, ".spec.template.spec.containers[0].env[*].value", want)
	}
	ours := strings.NewReplacer("[workload.fn.crossplane.io]", "[platform.example.com]", "resources: [apps,", "resources: [stagedsites,")
	ns.Apply(stagedKind)
	ns.WaitCondition("compositeresourcedefinition", "stagedsites.platform.example.com", "Established", metav1.ConditionTrue, "")
	ns.Apply(composition(bothChannels, "one"))
	ns.Apply(ours.Replace(tenantRole))
	platformPolicies(ns, ours.Replace(harness.File(t, "package/guardrails/composition-choice.yaml")))

	const joinEarly = `crossplane: {compositionRevisionSelector: {matchLabels: {channel.example.com/stable: null, ` + earlyChannel + `}}}`
	platformRefuses(t, ns, site("early", "crossplane: {compositionRevisionSelector: {matchLabels: {"+earlyChannel+"}}}"), "only the platform team may set")
	for name, tier := range map[string]string{"early": "web", "stable": "web", "batch": "batch"} {
		platformAccepts(t, ns, site(name, "tier: "+tier))
	}
	for _, name := range []string{"early", "stable", "batch"} {
		ns.WaitReady("stagedsite", name)
	}
	ns.Patch("stagedsite", "early", "spec: {"+joinEarly+"}")

	// diff exits with 1 when it finds changes.
	out, err := harness.Run(composition(bothChannels, "two"), harness.Plugin(t), "diff", "--composition=-", "--output=json")
	var changes []struct {
		Name         string
		RestartsPods bool
	}
	if jsonErr := json.Unmarshal([]byte(out), &changes); jsonErr != nil {
		t.Fatalf("cannot read the diff: %v; %v\n%s", jsonErr, err, out)
	}
	restarts := map[string]bool{}
	for _, change := range changes {
		restarts[change.Name] = change.RestartsPods
	}
	if diff := cmp.Diff(map[string]bool{"early": true, "stable": true, "batch": false}, restarts); diff != "" {
		t.Errorf("which sites restart: -want, +got:\n%s", diff)
	}

	ns.Apply(composition(earlyChannel, "two"))
	waitRegion("early", "two")
	// Neither a new site nor a tenant's edit leaves the stable channel.
	platformAccepts(t, ns, site("new", "tier: web"))
	platformAccepts(t, ns, site("batch", "tier: web"))
	for _, name := range []string{"new", "batch", "stable"} {
		waitRegion(name, "one")
	}

	// The promotion is compared with the revision that each site is on.
	ns.Admin().Start(composition(bothChannels, "two"), "diff", "--composition=-").Exits(1).Prints("/early: no change$", "restarts pods of Deployment stable$")
	ns.Admin().Run(0, "status", "--kind=stagedsite").Prints("^stagedsite/early ", "^stagedsite/stable ")

	// Applying the stable Composition again calls the change off.
	ns.Apply(composition(bothChannels, "one"))
	waitRegion("early", "one")

	ns.Apply(composition(bothChannels, "two"))
	for _, name := range []string{"early", "stable", "batch", "new"} {
		waitRegion(name, "two")
	}
}
