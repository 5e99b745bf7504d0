package adopt

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/internal/adopt/managers"
	"github.com/function-workload/function-workload/internal/manifest"
)

// Each of these leaves its mapping open.
const (
	argoMark = "annotations: {argocd.argoproj.io/tracking-id: 'shop:x'"
	fluxMark = "labels: {a: b, kustomize.toolkit.fluxcd.io/name: k, kustomize.toolkit.fluxcd.io/namespace: shop"
)

func other(apiVersion, kind, name, metadata string) string {
	return fmt.Sprintf("\n---\n{apiVersion: %s, kind: %s, metadata: {name: %s, %s}}", apiVersion, kind, name, metadata)
}

// guardsOf describes what keeps an object from being deleted.
func guardsOf(o *object) string {
	var all []string
	for _, key := range slices.Sorted(maps.Keys(guardOptions)) {
		if value := o.GetAnnotations()[key]; value != "" {
			all = append(all, key[strings.Index(key, "/")+1:]+":"+value)
		}
	}
	for _, owner := range o.GetOwnerReferences() {
		all = append(all, owner.Name)
	}
	return strings.Join(all, " ")
}

func requireGuards(t *testing.T, c *cluster, want map[string]string) {
	t.Helper()
	for name, guards := range want {
		kind, name, _ := strings.Cut(name, "/")
		if got := guardsOf(get(t, c, kind, name)); got != guards {
			t.Errorf("%s %s has the guards %q, want %q", kind, name, got, guards)
		}
	}
}

func takeSteps(t *testing.T, p *plan, err error) {
	t.Helper()
	must(t, err)
	for _, step := range p.steps {
		must(t, step.Run(t.Context()))
	}
}

func TestWhateverMatchesIsGuardedAndWritten(t *testing.T) {
	const marks, rbac = "labels: {a: b}, " + argoMark, "rbac.authorization.k8s.io/v1"
	c, _ := newCluster(t, deployment("web", marks+", argocd.argoproj.io/sync-options: Validate=false}")+
		other(rbac, "ClusterRole", "plain", marks+"}")+other(rbac, "ClusterRole", "own", marks+", argocd.argoproj.io/sync-options: Validate=false}")+
		other(rbac, "ClusterRole", "foreign", "labels: {a: b}, annotations: {argocd.argoproj.io/tracking-id: 'other:x'}")+
		other("networking.k8s.io/v1", "IngressClass", "nginx", marks+"}")+other("example.com/v1", "Widget", "w", marks+"}")+
		other(rbac, "Role", "far", "namespace: kube-system, "+marks+"}")+
		other("apps/v1", "ReplicaSet", "derived", "labels: {a: b}, ownerReferences: [{kind: Deployment, name: web, controller: true}]")+
		strings.Replace(other("v1", "Secret", "login", marks+"}"), "metadata", "data: {password: aHVudGVyMg==}, metadata", 1))
	s := selection{selector: "a=b", restFile: "rest"}
	untilCreation(t, c, s)
	const argo = "compare-options:IgnoreExtraneous sync-options:"
	requireGuards(t, c, map[string]string{
		"Deployment.apps/web": argo + "Validate=false shop", "Widget.example.com/w": argo + "Prune=false,Delete=false shop",
		"IngressClass.networking.k8s.io/nginx": argo + "Prune=false,Delete=false", "ReplicaSet.apps/derived": "web",
		"ClusterRole.rbac.authorization.k8s.io/own": argo + "Validate=false kube-system", "ClusterRole.rbac.authorization.k8s.io/foreign": "",
	})

	p, err := planAdoption(t.Context(), c, s)
	must(t, err)
	rest := string(p.files["rest"])
	written, err := parseAsHelm(rest)
	must(t, err)
	if got := names(written); got != "ClusterRole own, ClusterRole plain, IngressClass nginx, Role far, Widget w" {
		t.Errorf("it has written %s", got)
	}
	for _, part := range []string{"aHVudGVy", "Prune", "tracking", "owner", "/mov"} {
		if strings.Contains(rest, part) || !strings.Contains(rest, "Secret shop/login") {
			t.Errorf("it has %q, or does not name the Secret:\n%s", part, rest)
		}
	}

	// No App was created, and disown still undoes the rest. It insists on the annotation, which Git may no longer set.
	p, err = planDisowning(t.Context(), c, "web")
	takeSteps(t, p, err)
	requireGuards(t, c, map[string]string{"Deployment.apps/web": argo + "Validate=false,Prune=false,Delete=false shop"})
	p, err = planFinish(t.Context(), c, selection{finish: true})
	takeSteps(t, p, err)
	requireGuards(t, c, map[string]string{
		"Deployment.apps/web": "sync-options:Validate=false", "Widget.example.com/w": "", "ClusterRole.rbac.authorization.k8s.io/own": "sync-options:Validate=false",
	})
	if isMarkedByArgo(get(t, c, "Widget.example.com", "w")) {
		t.Error("nothing shows that Git has the Widget, and Argo CD could now prune it")
	}
}

func TestFinishWaitsForGit(t *testing.T) {
	const app, workload = "{id: shop_web_workload.fn.crossplane.io_App}", "{id: shop_web_apps_Deployment}"
	const guarded = fluxMark + `, workload.fn.crossplane.io/moving: "true"}, annotations: {workload.fn.crossplane.io/move: '{"flux": true, "app": "shop/web"}'}`
	const owned = guarded + ", ownerReferences: [{kind: App, name: web, uid: App/web, controller: true}]"
	exists := other("workload.fn.crossplane.io/v1beta1", "App", "web", fluxMark+"}")
	copied := other("v1", "Endpoints", "web", `labels: {workload.fn.crossplane.io/moving: "true"}`)
	for name, tc := range map[string]struct{ cluster, inventory, refusal string }{
		"the App is in Git":         {exists + deployment("web", owned), app, ""},
		"the manifest is back":      {deployment("web", guarded), workload, ""},
		"the App is not committed":  {exists + deployment("web", owned), workload, "App shop/web is not in Git"},
		"both are":                  {exists + deployment("web", owned), app + ", " + workload, "beside its App"},
		"the App controls nothing":  {exists + deployment("web", guarded), app, "does not control"},
		"a disowned App is in Git":  {deployment("web", guarded), app, "still in Git"},
		"neither is in Git anymore": {deployment("web", guarded), "", "neither"},
	} {
		c, _ := newCluster(t, tc.cluster+copied+"\n---\n{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: k}, "+
			"status: {inventory: {entries: ["+tc.inventory+"]}}}")
		p, err := planFinish(t.Context(), c, selection{finish: true})
		if (err == nil) != (tc.refusal == "") || !strings.Contains(fmt.Sprint(err), tc.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, tc.refusal)
		} else if err == nil && (len(p.sections) != 1 || strings.Contains(fmt.Sprint(p.sections), "without it") != (tc.inventory == workload)) {
			t.Errorf("%s: it must only tell how the move ends, and says %v", name, p.sections)
		}
	}
}

func TestTheGuardsOfAnEarlierVersionComeOff(t *testing.T) {
	objects, err := parseAsHelm(deployment("web", `annotations: {argocd.argoproj.io/sync-options: 'Validate=false,Prune=false,Delete=false',
  kustomize.toolkit.fluxcd.io/reconcile: disabled, kustomize.toolkit.fluxcd.io/prune: disabled}, managedFields: [{manager: function-workload,
  fieldsV1: {"f:metadata": {"f:annotations": {"f:argocd.argoproj.io/sync-options": {}, "f:kustomize.toolkit.fluxcd.io/reconcile": {}}}}}]`))
	must(t, err)
	if unguard(objects[0]); guardsOf(objects[0]) != "sync-options:Validate=false prune:disabled" {
		t.Errorf("got %q, want only what its author has set", guardsOf(objects[0]))
	}
}

func TestWhatWasToBeKeptOutlivesItsApp(t *testing.T) {
	for mark, guards := range map[string]string{
		"annotations: {helm.sh/resource-policy: keep}":   "shop",
		"labels: {" + fluxPrune + ": disabled}":          "shop",
		"annotations: {" + fluxPrune + ": Disabled}":     "prune:Disabled shop",
		"annotations: {" + argoSync + ": Prune=confirm}": "sync-options:Prune=confirm shop",
	} {
		c, _ := newCluster(t, deployment("web", "")+service("web, "+mark, "app: web"))
		untilCreation(t, c, selection{names: []string{"deployment/web", "service/web"}})
		requireGuards(t, c, map[string]string{"Deployment.apps/web": "", "Service/web": guards})
	}
}

func TestWhatThePodsNeedIsGuardedThoughItIsNotSelected(t *testing.T) {
	web := strings.Replace(deployment("web", fluxMark+"}"), "containers:", `volumes: [{name: a, persistentVolumeClaim: {claimName: data}},
 {name: b, secret: {secretName: login}}, {name: c, secret: {secretName: foreign}}, {name: d, configMap: {name: settings-t7gmm8cdg4}},
 {name: e, configMap: {name: absent, optional: true}}], containers:`, 1)
	unselected := strings.Replace(fluxMark, "a: b, ", "", 1) + "}"
	c, _ := newCluster(t, web+other("v1", "PersistentVolumeClaim", "data", unselected)+other("v1", "Secret", "login", unselected)+
		other("v1", "Secret", "foreign", "")+other("v1", "Secret", "unused", unselected)+other("v1", "ConfigMap", "settings-t7gmm8cdg4", unselected))
	s := selection{selector: "a=b", restFile: "rest"}
	untilCreation(t, c, s)
	requireGuards(t, c, map[string]string{
		"PersistentVolumeClaim/data": "prune:disabled", "Secret/login": "prune:disabled",
		"Secret/foreign": "", "Secret/unused": "", "ConfigMap/settings-t7gmm8cdg4": "",
	})
	p, err := planAdoption(t.Context(), c, s)
	if must(t, err); !strings.Contains(string(p.files["rest"]), "name: data") || !strings.Contains(fmt.Sprint(p.sections), "Deployment web needs it") {
		t.Errorf("it says %v, and has written:\n%s", p.sections, p.files["rest"])
	}
}

func TestAHelmReleaseWithATargetNamespace(t *testing.T) {
	web := deployment("web", "labels: {helm.toolkit.fluxcd.io/name: hr, helm.toolkit.fluxcd.io/namespace: flux}, "+
		"annotations: {meta.helm.sh/release-name: r, meta.helm.sh/release-namespace: shop}")
	secret := "\n---\n{apiVersion: v1, kind: Secret, metadata: {name: login}, data: {url: cGc6Ly9odW50ZXIy}}" // pg://hunter2
	stored := recordOf(t, "Secret", 1, "deployed", map[string]any{"namespace": "shop", "manifest": web + secret, "config": map[string]any{
		"replicas": 2, "db": map[string]any{"auth": "hunter2", "password": 123, "existingSecret": "login"}, "url": "https://a:b@c",
		"env": []any{map[string]any{"name": "API_TOKEN", "value": "t"}, map[string]any{"name": "MODE", "value": "fast"}},
	}})
	cluster := web + secret + strings.Replace(stored, "name: r.v1", "name: r.v1, namespace: flux", 1) +
		"\n---\n{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: hr, namespace: flux}, spec: {suspend: false}}"
	for _, named := range [][2]string{{"shop", "r"}, {"shop", "hr"}, {"flux", "r"}} {
		c, _ := newCluster(t, cluster)
		c.Namespace = named[0]
		s := selection{release: named[1], valuesFile: "values"}
		untilCreation(t, c, s)
		requireGuards(t, c, map[string]string{"Deployment.apps/web": "prune:disabled shop", "Secret/login": "prune:disabled"})
		helmRelease, err := findHelmRelease(t.Context(), c, get(t, c, "Deployment.apps", "web"))
		if must(t, err); !isSuspended(helmRelease) || guardsOf(helmRelease) != "reconcile:disabled" {
			t.Errorf("it could install the chart again: %v", helmRelease)
		}
		p, err := planAdoption(t.Context(), c, s)
		must(t, err)
		const want = "db: auth: REDACTED existingSecret: login password: REDACTED env: - name: API_TOKEN value: REDACTED - name: MODE value: fast " +
			"replicas: 2 url: REDACTED"
		if got := strings.Join(strings.Fields(string(p.files["values"])), " "); !strings.HasSuffix(got, want) {
			t.Errorf("got the values %s", got)
		}
	}
	c, _ := newCluster(t, cluster)
	if _, err := planAdoption(t.Context(), c, selection{names: []string{"deployment/web"}}); !strings.Contains(fmt.Sprint(err), "--helm r -n shop") {
		t.Errorf("got %v, want a refusal", err)
	}
}

// Argo CD's client-side apply must remove what only the App had, and must not scale or restart the pods.
func TestAClientSideHeirGetsWhatWasLastApplied(t *testing.T) {
	objects, err := parseAsHelm(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, managedFields: [
  {manager: argocd-controller, operation: Update, fieldsV1: {"f:spec": {"f:paused": {}}}},
  {manager: apiextensions.crossplane.io/composed/1, operation: Apply, fieldsV1: {"f:spec": {"f:replicas": {}, "f:template": {
    "f:metadata": {"f:annotations": {"f:workload.fn.crossplane.io/restarted": {}}}, "f:spec": {"f:containers": {'k:{"name":"a"}': {"f:image": {}}}}}}}}]},
 spec: {paused: true, replicas: 3, minReadySeconds: 1, template: {metadata: {annotations: {workload.fn.crossplane.io/restarted: "1"}},
  spec: {containers: [{name: injected, image: b}, {name: a, image: a, tty: true}]}}}}`)
	must(t, err)
	o := objects[0]
	(&holding{}).handBack(o)
	want := `{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"web"},` +
		`"spec":{"paused":true,"template":{"spec":{"containers":[{"image":"a","name":"a"}]}}}}`
	if diff := cmp.Diff(want, o.GetAnnotations()[kubectlAnnotations[0]]); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	heir := managers.Manager{Name: kinds.ManagerArgo + "-controller", Operation: metav1.ManagedFieldsOperationUpdate}
	if entries := o.GetManagedFields(); len(entries) != 1 || managers.GitManager(entries) != heir {
		t.Errorf("%s has the managers %v", manifest.IDOf(o), entries)
	}
}
