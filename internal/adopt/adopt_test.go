package adopt

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	fakediscovery "k8s.io/client-go/discovery/fake"
	"k8s.io/client-go/dynamic/fake"
	clienttesting "k8s.io/client-go/testing"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/target"
	"github.com/function-workload/function-workload/internal/runbook"
)

// These tests cover planning, and the steps before Crossplane's part. The cluster tests cover the rest.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCluster serves the objects in namespace shop, and the kinds that they and an App have.
func newCluster(t *testing.T, stream string) (*cluster, *fake.FakeDynamicClient) {
	t.Helper()
	const namespace = "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s}}"
	parsed, err := parseAsHelm(stream + fmt.Sprintf(namespace+namespace, "shop", "kube-system"))
	clusterWide := []string{"ClusterRole", "IngressClass", "Namespace"}
	must(t, err)
	served := []schema.GroupVersionKind{target.Apps.GroupVersionKind, {Version: "v1", Kind: "Secret"}}
	var objects []runtime.Object
	for _, o := range parsed {
		served, objects = append(served, o.GroupVersionKind()), append(objects, o)
		o.SetUID(types.UID(o.GetKind() + "/" + o.GetName()))
		if manifest.KindOf(o).Group != "apiextensions.crossplane.io" && !slices.Contains(clusterWide, o.GetKind()) && o.GetNamespace() == "" {
			o.SetNamespace("shop")
		}
	}
	var versions []schema.GroupVersion
	for _, kind := range served {
		versions = append(versions, kind.GroupVersion())
	}
	mapper, lists := meta.NewDefaultRESTMapper(versions), map[schema.GroupVersionResource]string{}
	resources := map[string]*metav1.APIResourceList{}
	for _, kind := range served {
		scope := meta.RESTScopeNamespace
		if slices.Contains(clusterWide, kind.Kind) {
			scope = meta.RESTScopeRoot
		}
		mapper.Add(kind, scope)
		resource, _ := meta.UnsafeGuessKindToResource(kind)
		lists[resource] = kind.Kind + "List"
		version := kind.GroupVersion().String()
		resources[version] = cmp.Or(resources[version], &metav1.APIResourceList{GroupVersion: version})
		resources[version].APIResources = append(resources[version].APIResources,
			metav1.APIResource{Name: resource.Resource, Kind: kind.Kind, Namespaced: scope == meta.RESTScopeNamespace, Verbs: []string{"list", "patch"}})
	}
	client := fake.NewSimpleDynamicClientWithCustomListKinds(runtime.NewScheme(), lists, objects...)
	discovery := &fakediscovery.FakeDiscovery{Fake: &clienttesting.Fake{Resources: slices.Collect(maps.Values(resources))}}
	return &cluster{Client: &target.Client{Dynamic: client, Mapper: mapper, Namespace: "shop"}, discovery: discovery, timeout: time.Second}, client
}

func deployment(name, metadata string) string {
	return fmt.Sprintf(`
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: %[1]s, %[2]s}, spec: {replicas: 2, selector: {matchLabels: {app: %[1]s}},
 template: {metadata: {labels: {app: %[1]s, tier: front}}, spec: {containers: [{name: app, image: "shop:1"}]}}}}`, name, metadata)
}

func service(name, selector string) string {
	return fmt.Sprintf("\n---\n{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {selector: {%s}, ports: [{port: 80}]}}", name, selector)
}

func record(t *testing.T, kind string, version int, status, stream string, hooks ...map[string]string) string {
	t.Helper()
	return recordOf(t, kind, version, status, map[string]any{"manifest": stream, "hooks": hooks})
}

func recordOf(t *testing.T, kind string, version int, status string, content map[string]any) string {
	t.Helper()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	must(t, errors.Join(json.NewEncoder(zip).Encode(content), zip.Close()))
	data := base64.StdEncoding.EncodeToString(packed.Bytes())
	if kind == "Secret" {
		data = base64.StdEncoding.EncodeToString([]byte(data))
	}
	return fmt.Sprintf(`
---
{apiVersion: v1, kind: %s, metadata: {name: r.v%[2]d, labels: {owner: helm, name: r, version: "%[2]d", status: %s}}, data: {release: %q}}`,
		kind, version, status, data)
}

func composition(input string) string {
	return `
---
{apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: {name: apps.workload.fn.crossplane.io},
 spec: {defaultCompositionRef: {name: ours}}}
---
{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: ours}, spec: {mode: Pipeline,
 compositeTypeRef: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: App}, pipeline: [{step: a, functionRef: {name: function-workload},
 input: {apiVersion: workload.fn.crossplane.io/v1beta1, kind: Workload, ` + input + `}}]}}`
}

func TestPlans(t *testing.T) {
	web, byName, byRelease := deployment("web", ""), selection{names: []string{"deployment/web"}}, selection{release: "r"}
	const app = "\n---\n{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web}, spec: {%s}}"
	cases := map[string]struct {
		cluster string
		selection
		says []string
		// refused plans say it in their error.
		refused bool
	}{
		"what is not selected is named": {cluster: web + service("web", "app: web"), selection: byName, says: []string{"Service shop/web: it serves App web"}},
		"an autoscaler that is not selected keeps the count": {
			cluster: web + "\n---\n{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a}, " +
				"spec: {scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 3}}",
			selection: byName, says: []string{"external: true"},
		},
		"a Service that is shared with what is not selected stays": {
			cluster:   web + deployment("other", "") + service("both", "tier: front"),
			selection: selection{names: []string{"deployment/web", "service/both"}}, says: []string{"Service shop/both: it serves both"},
		},
		"an operator's workload": {
			cluster:   deployment("web", "ownerReferences: [{apiVersion: a/v1, kind: Foo, name: f, uid: u, controller: true}]"),
			selection: byName, says: []string{"Foo f controls it"}, refused: true,
		},
		"a failed upgrade leaves the objects of two revisions": {
			cluster: web + deployment("new", "") + record(t, "Secret", 8, "superseded", deployment("old", "")) +
				record(t, "Secret", 9, "deployed", web) + record(t, "Secret", 10, "failed", deployment("new", "")+service("never", "")),
			selection: byRelease, says: []string{"App shop/new", "App shop/web", "for you to keep:\n  Service shop/never: it was not found in the cluster\nNotes"},
		},
		"records in ConfigMaps, with a list and a key given twice": {
			cluster: web + record(t, "ConfigMap", 1, "deployed",
				"# a\n---\nkind: List\napiVersion: v1\nitems: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, name: web}}]"),
			selection: byRelease, says: []string{"App shop/web"},
		},
		"a hook that the pods may need": {
			cluster: web + record(t, "Secret", 1, "deployed", web, map[string]string{
				"manifest": "{apiVersion: v1, kind: ConfigMap, metadata: {name: c, annotations: {helm.sh/hook: pre-install}}}",
			}),
			selection: byRelease, says: []string{"for you to keep:\n  ConfigMap shop/c"},
		},
		"an upgrade under way": {
			cluster: web + record(t, "Secret", 1, "pending-upgrade", web), selection: byRelease, says: []string{"let Helm finish"},
			refused: true,
		},
		"Helm's objects whose records are not found": {
			cluster: deployment("web", "annotations: {meta.helm.sh/release-name: lost}"), selection: byName, says: []string{"records were not found"}, refused: true,
		},
		"a workload that Argo CD replaces": {
			cluster: deployment("web", argoMark+", argocd.argoproj.io/sync-options: Replace=true}"), selection: byName, says: []string{"Replace=true"}, refused: true,
		},
		"a Service with a port that no container has": {
			cluster:   web + strings.Replace(service("web", "app: web"), "port: 80", "port: 80, targetPort: rpc", 1),
			selection: selection{names: []string{"deployment/web", "service/web"}}, says: []string{"for you to keep:\n  Service shop/web: spec.ports[0].targetPort"},
		},
		"no such release": {cluster: web, selection: byRelease, says: []string{`no Helm release "r" in namespace shop`}, refused: true},
		"a damaged record": {
			cluster: web + strings.Replace(record(t, "Secret", 1, "deployed", web), `release: "`, `release: "AAAA`, 1), selection: byRelease,
			says: []string{"Secret shop/r.v1 is not a record of Helm"}, refused: true,
		},
		"a label that something selects by is kept": {
			cluster: deployment("web", "labels: {helm.sh/chart: c}") + record(t, "Secret", 1, "deployed", web) +
				"\n---\n{apiVersion: monitoring.coreos.com/v1, kind: ServiceMonitor, metadata: {name: m}, spec: {selector: {matchLabels: {helm.sh/chart: c}}}}",
			selection: byRelease, says: []string{"helm.sh/chart: c"},
		},
		"an App that came from Git first": {
			cluster:   web + fmt.Sprintf(app, `image: "shop:1", replicas: 2, selectorLabels: {app: web}, pod: {labels: {tier: front}}`),
			selection: byName, says: []string{"App shop/web: Deployment web"},
		},
		"another App of that name": {
			cluster: web + fmt.Sprintf(app, `image: "shop:2"`), selection: byName, says: []string{"App shop/web exists, and does not match", "image"}, refused: true,
		},
		"such an App in Git": {
			cluster: web + strings.Replace(fmt.Sprintf(app, `image: "shop:2"`), "name: web", "name: web, "+fluxMark+"}", 1), selection: byName,
			says: []string{"correct it in Git"}, refused: true,
		},
		"a disowned App that was edited in Git": {
			cluster: deployment("web", `annotations: {workload.fn.crossplane.io/move: '{"flux": true, "app": "shop/web"}'}`) + service("web", "app: web") +
				strings.Replace(fmt.Sprintf(app, `image: "shop:2", selectorLabels: {app: web}`), "name: web", "name: web, "+fluxMark+"}", 1),
			selection: selection{names: []string{"deployment/web", "service/web"}}, says: []string{"its edits in Git will apply", "to keep:\n  Service shop/web"},
		},
		"a Composition that would restart pods": {
			cluster: web + composition("defaults: {env: [{name: A, value: a}]}"), selection: byName, says: []string{"would restart the pods", "env"}, refused: true,
		},
		"a Composition that would refuse": {
			cluster: web + composition("policy: {maxReplicas: 1}"), selection: byName, says: []string{"ours would refuse App shop/web", "replicas"}, refused: true,
		},
		"a Composition that adds an object": {
			cluster: web + composition("defaults: {disruptionBudget: {}}"), selection: byName, says: []string{"PodDisruptionBudget shop/web would be added"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c, client := newCluster(t, tc.cluster)
			var said bytes.Buffer
			p, err := planAdoption(t.Context(), c, tc.selection)
			if (err != nil) != tc.refused {
				t.Fatalf("got the error %v, want one: %v", err, tc.refused)
			}
			if err != nil {
				said.WriteString(err.Error())
			} else {
				must(t, p.run(t.Context(), genericiooptions.IOStreams{Out: &said, ErrOut: &said}, false))
			}
			for _, part := range tc.says {
				if !strings.Contains(said.String(), part) {
					t.Errorf("it does not say %q:\n%s", part, &said)
				}
			}
			if slices.ContainsFunc(client.Actions(), func(a clienttesting.Action) bool { return a.GetVerb() != "get" && a.GetVerb() != "list" }) {
				t.Errorf("a plan has written: %v", client.Actions())
			}
		})
	}
}

// untilCreation takes the steps that come before the Apps exist.
func untilCreation(t *testing.T, c *cluster, s selection) {
	t.Helper()
	p, err := planAdoption(t.Context(), c, s)
	must(t, err)
	for _, step := range p.steps[:slices.IndexFunc(p.steps, func(s runbook.Step) bool { return s.Text == "Create the Apps." })] {
		must(t, step.Run(t.Context()))
	}
}

func get(t *testing.T, c *cluster, kind, name string) *object {
	t.Helper()
	o, err := c.find(t.Context(), manifest.ID{GroupKind: schema.ParseGroupKind(kind), Namespace: "shop", Name: name})
	must(t, err)
	return o
}

func TestAResumedAdoptionLeavesOutACanary(t *testing.T) {
	composed := func(name, key string) string {
		return deployment(name, fmt.Sprintf("annotations: {%s: workload, %s: %s}, ownerReferences: [{kind: App, name: web, uid: a, controller: true}]",
			kinds.AnnotationStep, kinds.AnnotationKey, key))
	}
	objects, err := parseAsHelm("{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web, uid: a}}" +
		composed("web", "workload") + composed("web-canary", "canary"))
	must(t, err)
	var f found
	f.objects = objects
	if members := f.membersOf(objects[0]); len(members) != 1 || members[0].GetName() != "web" {
		t.Errorf("got %v, want only the Deployment web", members)
	}
}

func TestAnAppWithACanaryIsNotDisowned(t *testing.T) {
	const app = `{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: web},
 spec: {crossplane: {resourceRefs: [{apiVersion: apps/v1, kind: Deployment, name: part}]}}}`
	for key, refused := range map[string]bool{"canary": true, "process-canary": false} {
		c, _ := newCluster(t, app+deployment("part", fmt.Sprintf("annotations: {%s: workload, %s: %s}", kinds.AnnotationStep, kinds.AnnotationKey, key)))
		if _, err := planDisowning(t.Context(), c, "web"); refused && !strings.Contains(fmt.Sprint(err), "kubectl app abort web") || !refused && err != nil {
			t.Errorf("with the key %s: got %v", key, err)
		}
	}
}

func TestAMissingRightStopsItBeforeAnyChange(t *testing.T) {
	c, client := newCluster(t, deployment("web", ""))
	client.PrependReactor("create", "apps", func(action clienttesting.Action) (bool, runtime.Object, error) {
		return true, nil, apierrors.NewForbidden(action.GetResource().GroupResource(), "web", errors.New("no"))
	})
	client.PrependReactor("patch", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		patch, _ := action.(clienttesting.PatchActionImpl)
		if len(patch.PatchOptions.DryRun) == 0 {
			t.Errorf("it has changed %s", patch.Name)
		}
		return true, &object{}, nil
	})
	p, err := planAdoption(t.Context(), c, selection{names: []string{"deployment/web"}})
	must(t, err)
	if err := p.apply(t.Context(), io.Discard); !apierrors.IsForbidden(err) || !strings.Contains(err.Error(), "nothing was changed") {
		t.Errorf("got %v", err)
	}
}

func TestASelectionIsChecked(t *testing.T) {
	for want, s := range map[string]selection{
		"in one way": {release: "r", selector: "a"}, "say what to adopt": {selector: " "}, "--helm: ": {release: "r,owner"},
		"--selector: ": {selector: "a in"}, `"web" is not KIND/NAME`: {names: []string{"web"}},
		"only a Helm release has values": {selector: "a", valuesFile: "v"}, "--finish writes no files": {finish: true, restFile: "r"},
	} {
		if err := s.validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", s, err, want)
		}
	}
}
