package operator

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func file(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// websites returns the example's installation, with each old text replaced once by the one after it.
func websites(t *testing.T, edits ...string) string {
	t.Helper()
	text := file(t, "example/operator.yaml")
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("the example lacks %q", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	return text
}

func requireAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func ownedByBlog(apiVersion, kind, name, rest string) string {
	return fmt.Sprintf(`---
apiVersion: %s
kind: %s
metadata: {name: %s, namespace: sites, ownerReferences: [{apiVersion: example.com/v1, kind: Website, name: blog, controller: true}]}
%s
`, apiVersion, kind, name, rest)
}

func ownedByWorkload(apiVersion, kind, name string) string {
	return strings.Replace(ownedByBlog(apiVersion, kind, name, ""), "example.com/v1, kind: Website, name: blog", "apps/v1, kind: Deployment, name: blog-web", 1)
}

func TestDocsShowTheOutputForTheExample(t *testing.T) {
	stdout, stderr, err := replaceOperator(websites(t))
	if err != nil {
		t.Fatal(err)
	}
	_, input, _ := strings.Cut(stdout, "    input:")
	requireAll(t, file(t, "docs/replace-operator.md"), strings.ReplaceAll(input, "\n      ", "\n"), stderr)
}

func TestXRDKeepsTheAPI(t *testing.T) {
	stdout, stderr, err := replaceOperator(websites(t,
		"  name: websites.example.com\n", "  name: websites.example.com\n  annotations: {api-approved.kubernetes.io: unapproved}\n",
		"plural: websites}", "plural: websites, shortNames: [ws]}",
		"  versions:\n", "  versions:\n    - {name: v0, served: true, storage: false, deprecated: true, schema: {openAPIV3Schema: {type: object}}}\n",
		"subresources: {status: {}}", "subresources: {status: {}, scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.count}}",
		"                phase:", "                count: {type: integer}\n                phase:",
		"            status:\n", "            status:\n              required: [phase]\n",
	), "--function=acme-function-workload")
	if err != nil {
		t.Fatal(err)
	}
	want := parse(t, `
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: websites.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Website, plural: websites, shortNames: [ws]}
  metadata: {annotations: {api-approved.kubernetes.io: unapproved}}
  defaultCompositionRef: {name: websites.example.com}
  versions:
    - {name: v0, served: true, referenceable: false, deprecated: true, schema: {openAPIV3Schema: {type: object}}}
    - name: v1
      served: true
      referenceable: true
      subresources: {scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.count}}
      additionalPrinterColumns: [{name: Available, type: integer, jsonPath: .status.availableReplicas}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [version]
              properties:
                version: {type: string}
                replicas: {type: integer}
                size: {type: string, enum: [small, medium, large], default: small}
                public: {type: boolean, default: false}
            status:
              type: object
              properties: {availableReplicas: {type: integer}, count: {type: integer}, phase: {type: string}}
`)[0]
	if diff := cmp.Diff(want.Object, parse(t, stdout)[0].Object); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	requireAll(t, stdout, "name: acme-function-workload", "- from: replicas\n        to: status.count")
	requireAll(t, stderr, "No field of status is required", "status.count gets our replicas, going by its name")
}

func TestPlanNamesWhatCrossplaneLeavesOutOfTheSchema(t *testing.T) {
	_, stderr, err := replaceOperator(websites(t,
		"            spec:\n", "            metadata: {type: object, properties: {name: {type: string, pattern: '^[a-z]+$'}}}\n            spec:\n",
		"              required: [version]\n", "              minProperties: 1\n              x-kubernetes-validations: [{rule: self.size == oldSelf.size}]\n",
		"                phase: {type: string}\n", "              x-kubernetes-preserve-unknown-fields: true\n", "phase: Running", "phase: Running, since: today",
	))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "pattern on metadata.name", "minProperties on spec itself", "the schema declares: status.since.")
}

func TestRefusalsNameTheirCauseAndPrintNothing(t *testing.T) {
	const crdName, blogContainer = "  name: websites.example.com\n", `image: "nginx:1.25"`
	for name, c := range map[string]struct {
		manifests string
		flags     []string
		want      []string
	}{
		"all at once": {
			manifests: websites(t, "  scope:", "  conversion: {strategy: Webhook}\n  scope:",
				"                version:", "                crossplane: {type: string}\n                version:") +
				ownedByBlog("v1", "Pod", "blog-key", "") + ownedByBlog("batch/v1", "Job", "blog-setup", ""),
			want: []string{"conversion webhook", "reserves the field spec.crossplane", "Pod sites/blog-key", "when the operator runs a Job"},
		},
		"a package's CRD": {
			manifests: websites(t, crdName, crdName+"  ownerReferences: [{apiVersion: pkg.crossplane.io/v1, kind: ProviderRevision, name: sites-1}]\n"),
			want:      []string{"belongs to ProviderRevision sites-1"},
		},
		"Helm's CRD": {
			manifests: websites(t, crdName, crdName+"  annotations: {meta.helm.sh/release-name: sites}\n"),
			want:      []string{"belongs to the Helm release sites"},
		},
		"a CRD that Argo CD applies": {
			manifests: websites(t, crdName, crdName+"  managedFields: [{manager: argocd-controller, operation: Update}]\n"),
			want:      []string{"belongs to Argo CD (field manager argocd-controller"},
		},
		"an object that the workload owns, and a cluster-scoped one": {
			manifests: websites(t) + ownedByWorkload("v1", "Secret", "blog-key") +
				strings.Replace(ownedByBlog("rbac.authorization.k8s.io/v1", "ClusterRole", "read-blog", ""), " namespace: sites,", "", 1),
			want: []string{"Secret sites/blog-key", "--ignore secret/%s-key", "--ignore clusterrole/read-%s"},
		},
		"an object with no owner, beside owned ones": {
			manifests: websites(t) + "---\n{apiVersion: v1, kind: Service, metadata: {name: blog-peers, namespace: sites}}",
			want:      []string{"Service sites/blog-peers: it has no owner", "--match service/%s-peers"},
		},
		"a spec that cannot change": {
			manifests: websites(t, "              required: [version]\n", "              x-kubernetes-validations: [{rule: self == oldSelf}]\n"),
			want:      []string{"a rule forbids every change of spec"},
		},
		"a spec that the resource's rule freezes": {
			manifests: websites(t, "openAPIV3Schema:\n", "openAPIV3Schema:\n          x-kubernetes-validations: [{rule: oldSelf.spec==self.spec}]\n"),
			want:      []string{"a rule forbids every change of spec"},
		},
		"a field beside spec": {
			manifests: websites(t, "            spec:\n", "            data: {type: string}\n            spec:\n"),
			want:      []string{"the field data is outside spec and status"},
		},
		"a resource without a workload": {
			manifests: websites(t) + "---\n{apiVersion: example.com/v1, kind: Website, metadata: {name: new, namespace: sites}, spec: {version: x}}",
			want:      []string{"Website sites/new: it owns no Deployment", "--match"},
		},
		"a resource that is being deleted": {
			manifests: websites(t, "{name: blog, namespace: sites}", `{name: blog, namespace: sites, deletionTimestamp: "2026-01-01T00:00:00Z"}`),
			want:      []string{"Website sites/blog: it is being deleted"},
		},
		"replicas scaled by hand, which the size would explain": {
			manifests: websites(t, "  replicas: 3\n  selector", "  replicas: 7\n  selector", `{version: "1.25"}`, `{version: "1.25", replicas: 1, size: medium}`),
			want:      []string{"replicas: it equals spec.replicas in most examples", "Deployment sites/shop-web: spec.replicas: the Composition"},
		},
		"a variable added by hand": {
			manifests: websites(t, blogContainer, blogContainer+", env: [{name: TOKEN, value: hunter2}]"),
			want:      []string{"env[name=TOKEN]: only some examples have it", "Deployment sites/blog-web: spec.template.spec.containers[0].env"},
		},
		"a pattern that matches nothing": {websites(t), []string{"--match=svc/%s-svc"}, []string{"--match svc/%s-svc: no svc"}},
		"bad flags": {
			websites(t), []string{"--match=secret/*", "--match=web", "--apply", "--probe=Probes", "--probe-allow=disks"},
			[]string{"secret/*: write KIND/", "web: write KIND/", "-f uses no cluster", "does not go with -f", "a new namespace", "loadbalancers, pods and volumes"},
		},
		"a misspelled scope": {websites(t, "scope: Namespaced", "scope: namespaced"), nil, []string{"spec.scope: must be"}},
		"no CRD":             {ownedByBlog("v1", "Service", "a", ""), nil, []string{"must hold one CustomResourceDefinition"}},
		"no resource":        {widgetCRD, nil, []string{"there is no Widget to learn from"}},
	} {
		t.Run(name, func(t *testing.T) {
			stdout, _, err := replaceOperator(c.manifests, c.flags...)
			if err == nil || stdout != "" || strings.Contains(err.Error(), "hunter2") {
				t.Fatalf("want only an error that shows no value, got %v and:\n%s", err, stdout)
			}
			requireAll(t, err.Error(), c.want...)
		})
	}
}

func TestEditedCompositionIsProven(t *testing.T) {
	// The operator runs twice as many pods as asked for.
	manifests := websites(t, "  replicas: 3\n  selector", "  replicas: 6\n  selector", "  replicas: 2\n  selector", "  replicas: 4\n  selector",
		`{version: "1.25"}`, `{version: "1.25", replicas: 4}`, "  replicas: 1\n  selector", "  replicas: 8\n  selector")
	draft, _, err := replaceOperator(manifests, "--draft")
	if err == nil {
		t.Fatalf("a draft counts as proven:\n%s", draft)
	}
	path := filepath.Join(t.TempDir(), "edited.yaml")
	prove := func(expression string) error {
		edited := strings.Replace(draft, "      bindings:\n", "      bindings:\n      - {to: replicas, expression: "+expression+"}\n", 1)
		if err := os.WriteFile(path, []byte(edited), 0o600); err != nil {
			t.Fatal(err)
		}
		_, _, err := replaceOperator(manifests, "--composition", path)
		return err
	}
	if err := prove("composite.spec.replicas * 2"); err != nil {
		t.Error(err)
	}
	requireAll(t, fmt.Sprint(prove("composite.spec.replicas + 2")), "Deployment sites/blog-web: spec.replicas", "Deployment sites/shop-web: spec.replicas")
}

func TestWhatOthersPutOnObjectsIsNoRule(t *testing.T) {
	manifests := websites(t, "metadata: {labels: {website: blog}}", "metadata: {labels: {website: blog}, annotations: {checksum: f00d}}",
		"  replicas: 1\n  selector", "  replicas: 9\n  selector") + `---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: by-hand, namespace: sites}
spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: blog-web}}
`
	_, _, err := replaceOperator(manifests)
	requireAll(t, fmt.Sprint(err), "checksum")
	_, stderr, err := replaceOperator(manifests, "--ignore=checksum")
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "An autoscaler sets the replicas of Deployment sites/blog-web")
}

func TestOperatorsMemoryAndIgnoredObjectsAreLeftAlone(t *testing.T) {
	manifests := websites(t,
		"  name: blog-web\n", "  name: blog-web\n  annotations: {example.com/from: '{\"version\": \"1.25\", \"size\": \"small\", \"cache\": {}}'}\n",
		`image: "nginx:1.25"`, `image: "nginx:1.25", env: [{name: SEEN, value: "4094"}]`,
	) + ownedByBlog("v1", "Secret", "sh.helm.release.v1.blog.v3", "") + ownedByBlog("batch/v1", "Job", "blog-setup-1", "") +
		ownedByWorkload("apps/v1", "ReplicaSet", "blog-web-5d")
	stdout, stderr, err := replaceOperator(manifests, "--ignore=job/%s-setup-*,SEEN")
	if err != nil || strings.Contains(stdout, "example.com/from") || strings.Contains(stdout, "SEEN") {
		t.Fatal(err, stdout)
	}
	requireAll(t, stderr, "annotation example.com/from is the operator's own memory", "Secret sh.helm.release.v1.%s.v3", "Job %s-setup-1 stays as it is")
}

func TestStatusSchemaCannotRefuseANewResourcesStatus(t *testing.T) {
	stdout, stderr, err := replaceOperator(websites(t,
		"                availableReplicas: {type: integer}\n", `                availableReplicas: {type: integer, minimum: 1}
                pods:
                  type: object
                  required: [names]
                  x-kubernetes-validations: [{rule: has(self.names)}]
                  properties: {readyReplicas: {type: integer}, names: {type: string}}
`, "openAPIV3Schema:\n", "openAPIV3Schema:\n          x-kubernetes-validations: [{rule: '!has(self.status) || has(self.status.phase)'}]\n"))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "No field of status is required", "rules that read its status go")
	xrd := celValue(parse(t, stdout)[0].Object)
	if strings.Contains(xrd, "validations") || strings.Contains(xrd, `["names"]`) || strings.Contains(xrd, "minimum") {
		t.Errorf("the XRD still restricts the status: %s", xrd)
	}
}

func TestFieldThatNamesTheWorkloadIsListedAsImmutable(t *testing.T) {
	_, stderr, err := replaceOperator(strings.ReplaceAll(websites(t,
		"                version:", "                deployment: {type: string}\n                version:",
		`{version: "1.25"`, `{deployment: a, version: "1.25"`,
		`{version: "1.26"`, `{deployment: b, version: "1.26"`,
		`{version: "1.27"`, `{deployment: c, version: "1.27"`,
		"name: blog-web", "name: a", "name: shop-web", "name: c"), "name: docs-web", "name: b"))
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stderr, "An edit of spec.deployment will be refused")
}

func TestClusterScopedKindGetsItsNamespace(t *testing.T) {
	manifests := strings.ReplaceAll(websites(t, "scope: Namespaced", "scope: Cluster"), ", namespace: sites}", "}")
	stdout, _, err := replaceOperator(manifests)
	if err != nil {
		t.Fatal(err)
	}
	requireAll(t, stdout, "scope: Cluster", "namespace: sites")
	_, _, err = replaceOperator(strings.Replace(manifests, "namespace: sites", "namespace: other", 1))
	requireAll(t, fmt.Sprint(err), "run in different ones")
}

func TestOnlyTheOperatorsFinalizersAreRemoved(t *testing.T) {
	const managed = `managedFields: [{manager: site-controller, fieldsType: FieldsV1, fieldsV1: {"f:metadata": {"f:finalizers": {'v:"tidy-up"': {}}}}}]`
	in, err := readFiles([]string{"-"}, strings.NewReader(websites(t,
		"{name: blog, namespace: sites}", "{name: blog, namespace: sites, finalizers: [example.com/dns, tidy-up, backup.acme.io/snapshot], "+managed+"}",
		"  name: blog-web\n", "  name: blog-web\n  managedFields: [{manager: site-controller}]\n",
	)))
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPlan(in, settings{function: functionName})
	if err != nil {
		t.Fatal(err)
	}
	own, others := p.finalizers()
	if diff := cmp.Diff([][]string{{"example.com/dns", "tidy-up"}, {"backup.acme.io/snapshot"}}, [][]string{own, others}); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
