package adopt

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/function-workload/function-workload/input/v1beta1"
)

const (
	shop = `
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}},
 spec: {serviceAccountName: web, containers: [{name: app, image: "shop:1",
  envFrom: [{configMapRef: {name: web-env}}, {configMapRef: {name: shared}}, {secretRef: {name: login}}]}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: once},
 spec: {template: {spec: {containers: [{name: a, image: a, envFrom: [{configMapRef: {name: shared}}]}]}}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: web-env}, data: {A: a}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: shared}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: unrelated}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {password: aHVudGVyMg==}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: reader},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}, subjects: [{kind: ServiceAccount, name: web, namespace: shop}]}
---
{apiVersion: example.com/v1, kind: Alert, metadata: {name: slow}, spec: {selector: {matchLabels: {app: web}}}}`

	setUp     = "\n---\n{apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, metadata: {name: " + v1beta1.SetupName + "}}"
	opensRBAC = "policy: {allowedKinds: [Role.rbac.authorization.k8s.io, RoleBinding.rbac.authorization.k8s.io]}"
)

func crossplaneMay(resources string) string {
	return fmt.Sprintf(`
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a, labels: {%s: "true"}},
 rules: [{apiGroups: ["*"], resources: [%s], verbs: ["*"]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: admin}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]}`,
		labelAggregate, resources)
}

func including(kinds string) selection {
	return selection{names: []string{"deployment/web"}, include: strings.Split(kinds, ",")}
}

func TestPlansThatInclude(t *testing.T) {
	const rbac = "ServiceAccount,Role,RoleBinding"
	ready := setUp + composition(opensRBAC)
	for name, tc := range map[string]struct {
		around, include string
		says            []string
	}{
		"what the pods use": {composition(""), "configmaps,Secret", []string{
			"App shop/web: Deployment web, ConfigMap web-env\n",
			"ConfigMap shop/shared: it stays outside the Apps: it serves both", "Secret shop/login: it stays outside the Apps: an App never holds",
		}},
		"a Role":                     {ready + crossplaneMay("roles, rolebindings, pods"), rbac, []string{"ServiceAccount web, Role reader, RoleBinding reader\n"}},
		"no account to bind":         {ready, "Role,RoleBinding", []string{"App shop/web: Deployment web\n", "only a service account that the App creates"}},
		"a kind that is not open":    {setUp + composition("") + crossplaneMay(`"*"`), rbac, []string{"refused: ", "ask for Role.rbac.authorization.k8s.io"}},
		"no right to the kind":       {ready + crossplaneMay("roles, pods"), rbac, []string{"refused: RoleBinding.", "delete on rolebindings.rbac"}},
		"a Role beyond Crossplane's": {ready + crossplaneMay("roles, rolebindings"), rbac, []string{"refused: Role shop/reader", "get on pods"}},
		"an older set-up":            {composition(opensRBAC) + crossplaneMay(`"*"`), rbac, []string{"refused: ", "package/setup/"}},
		"kinds that cannot be":       {crossplaneMay("pods"), "ClusterRole,Typo", []string{"refused: --include: ClusterRole is cluster-wide", "Typo"}},
	} {
		t.Run(name, func(t *testing.T) {
			c, _ := newCluster(t, shop+tc.around)
			var said bytes.Buffer
			if p, err := planAdoption(t.Context(), c, including(tc.include)); err != nil {
				said.WriteString("refused: " + err.Error())
			} else {
				must(t, p.run(t.Context(), genericiooptions.IOStreams{Out: &said, ErrOut: &said}, false))
			}
			for _, part := range tc.says {
				if !strings.Contains(said.String(), part) {
					t.Errorf("it does not say %q:\n%s", part, &said)
				}
			}
			if strings.Contains(said.String(), "aHVudGVyMg") || strings.Contains(said.String(), "unrelated") {
				t.Errorf("it shows a Secret's data, or what no App uses:\n%s", &said)
			}
		})
	}
}

func TestDisownFindsEntriesWithoutTheirApp(t *testing.T) {
	c, _ := newCluster(t, shop+setUp+crossplaneMay(`"*"`))
	untilCreation(t, c, including("ConfigMap,Alert"))
	if !hasConsented(get(t, c, "Alert.example.com", "slow")) {
		t.Fatal("the Alert has no consent")
	}
	p, err := planDisowning(t.Context(), c, "web")
	must(t, err)
	for _, step := range p.steps {
		must(t, step.Run(t.Context()))
	}
	for _, o := range []*object{get(t, c, "Alert.example.com", "slow"), get(t, c, "ConfigMap", "web-env")} {
		if marks := o.GetAnnotations(); marks != nil {
			t.Errorf("%s still has %v", o.GetKind(), marks)
		}
	}
}

func TestAnEntryIsTakenOverWithItsFields(t *testing.T) {
	for held, want := range map[string]bool{`{"f:metadata":{"f:labels":{"f:a":{}}}}`: true, `{"f:metadata":{"f:labels":{"f:a":{}}},"f:data":{"f:A":{}}}`: false} {
		o := &object{Object: map[string]any{"data": map[string]any{"A": "a"}}}
		setAnnotation(o, v1beta1.Group+"/entry", "env")
		o.SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: "apiextensions.crossplane.io/composed/1", FieldsV1: metav1.NewFieldsV1(held)}})
		if awaitsFields(o) != want {
			t.Errorf("with %s, awaitsFields is %t", held, !want)
		}
	}
}

func TestAGeneratedConfigMapStaysWithItsGenerator(t *testing.T) {
	c, _ := newCluster(t, strings.ReplaceAll(shop, "web-env", "web-env-t7gmm8cdg4")+composition(""))
	p, err := planAdoption(t.Context(), c, including("ConfigMap"))
	if must(t, err); strings.Contains(p.manifests.String(), "kind: ConfigMap") || !strings.Contains(fmt.Sprint(p.sections), "Kustomize generates it") {
		t.Errorf("got %v, and:\n%s", p.sections, &p.manifests)
	}
}
