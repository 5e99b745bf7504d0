package adopt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/internal/manifest"
)

const helmReleases = "HelmRelease.helm.toolkit.fluxcd.io"

// installed returns a HelmRelease, and the records, the Deployment and the claim of its release. All have the same name.
func installed(t *testing.T, name, metadata string) string {
	t.Helper()
	marks := fmt.Sprintf("labels: {helm.toolkit.fluxcd.io/name: %[1]s, helm.toolkit.fluxcd.io/namespace: shop}, "+
		"annotations: {meta.helm.sh/release-name: %[1]s, meta.helm.sh/release-namespace: shop}", name)
	objects := deployment(name, marks) + other("v1", "PersistentVolumeClaim", name, marks)
	records := strings.Replace(record(t, "Secret", 1, "deployed", objects), "name: r.v1, labels: {owner: helm, name: r,",
		fmt.Sprintf("name: %[1]s.v1, labels: {owner: helm, name: %[1]s,", name), 1)
	return objects + records + other("helm.toolkit.fluxcd.io/v2", "HelmRelease", name, metadata)
}

func withStatus(document, status string) string {
	return strings.TrimSuffix(document, "}") + ", status: {" + status + "}}"
}

func kustomization(revision string, inventory ...string) string {
	return withStatus(other("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "k", ""),
		"lastAppliedRevision: "+revision+", inventory: {entries: [{id: "+strings.Join(inventory, "}, {id: ")+"}]}")
}

// movedApp returns an App that Flux has applied, and its guarded Deployment.
func movedApp(status, origin string) string {
	return withStatus(other("workload.fn.crossplane.io/v1beta1", "App", "web", fluxMark+"}"), status) +
		deployment("web", fluxMark+`, workload.fn.crossplane.io/moving: "true"}, ownerReferences: [{kind: App, name: web, uid: App/web, controller: true}],
annotations: {workload.fn.crossplane.io/move: '{"flux": true, "app": "shop/web"}', workload.fn.crossplane.io/adopted-from: '{`+origin+`}'}`) +
		kustomization("later", "shop_web_workload.fn.crossplane.io_App")
}

func finish(t *testing.T, c *cluster) (said string) {
	t.Helper()
	p, err := planFinish(t.Context(), c, selection{finish: true})
	takeSteps(t, p, err)
	return fmt.Sprint(p.sections)
}

func TestAHelmReleaseUnderArgoCDIsRemovedAndReverted(t *testing.T) {
	application := withStatus(other("argoproj.io/v1alpha1", "Application", "shop", ""),
		"resources: [{group: helm.toolkit.fluxcd.io, kind: HelmRelease, namespace: shop, name: web}]")
	c, _ := newCluster(t, installed(t, "web", argoMark+"}")+application)
	untilCreation(t, c, selection{release: "web"})
	untilCreation(t, c, selection{release: "web"})
	requireGuards(t, c, map[string]string{
		helmReleases + "/web": "compare-options:IgnoreExtraneous sync-options:Prune=false,Delete=false reconcile:disabled shop",
	})

	// The claim was committed with the rest, and has left Git again.
	must(t, c.edit(t.Context(), false, func(o *object) { setAnnotation(o, argoTracking, "shop:x") }, get(t, c, "PersistentVolumeClaim", "web")))
	finish(t, c)
	requireGuards(t, c, map[string]string{helmReleases + "/web": "", "PersistentVolumeClaim/web": ""})
	if isSuspended(get(t, c, helmReleases, "web")) {
		t.Error("the HelmRelease is still suspended")
	}
	if claim := get(t, c, "PersistentVolumeClaim", "web"); isMarkedByArgo(claim) || helmReleaseOf(claim).Name == "" {
		t.Errorf("the claim must be Helm's alone, or Argo CD prunes it: %v", claim)
	}
}

func TestEachHelmReleaseEndsAsItsOwnAppsDo(t *testing.T) {
	const earlier = `managedFields: [{manager: function-workload, fieldsV1: {"f:spec": {"f:suspend": {}}}}]}, spec: {suspend: true`
	foreign := other("helm.toolkit.fluxcd.io/v2", "HelmRelease", "cache", "") + other("v1", "ConfigMap", "cache",
		`labels: {helm.toolkit.fluxcd.io/name: cache, helm.toolkit.fluxcd.io/namespace: shop, workload.fn.crossplane.io/moving: "true"},
annotations: {workload.fn.crossplane.io/move: '{"flux": true, "apps": ["shop/web"]}'}`)
	c, client := newCluster(t, installed(t, "a", "")+installed(t, "b", earlier)+foreign+movedApp("", ""))
	untilCreation(t, c, selection{release: "a"})
	untilCreation(t, c, selection{release: "b"})
	p, err := planFinish(t.Context(), c, selection{finish: true})
	must(t, err)
	for _, step := range p.steps {
		if !strings.Contains(step.Text, "alone decide") { // That needs Crossplane.
			must(t, step.Run(t.Context()))
		}
	}
	for _, action := range client.Actions() {
		if action.GetVerb() == "delete" {
			t.Fatalf("it has deleted something: %v", action)
		}
	}
	for _, name := range []string{"a", "b", "cache"} {
		if o := get(t, c, helmReleases, name); isSuspended(o) || guardsOf(o) != "" {
			t.Errorf("%s is still held: %v", manifest.IDOf(o), o)
		}
	}
}

func TestDisowningResumesAHelmReleaseThatAnEarlierVersionHasSuspended(t *testing.T) {
	c, _ := newCluster(t, deployment("web", `labels: {helm.toolkit.fluxcd.io/name: web, helm.toolkit.fluxcd.io/namespace: shop},
annotations: {workload.fn.crossplane.io/adopted-from: '{"app": "web"}'}`)+other("helm.toolkit.fluxcd.io/v2", "HelmRelease", "web",
		`managedFields: [{manager: function-workload, fieldsV1: {"f:spec": {"f:suspend": {}}}}]}, spec: {suspend: true`))
	p, err := planDisowning(t.Context(), c, "web")
	takeSteps(t, p, err)
	if finish(t, c); isSuspended(get(t, c, helmReleases, "web")) {
		t.Error("it is still suspended")
	}
}

func TestFinishTellsOfEditsThatTheAppLacks(t *testing.T) {
	for _, tc := range []struct{ status, origin, want string }{
		{"conditions: [{type: WorkloadReady, reason: EditedInGit}]", "", "nothing was changed"},
		{"conditions: [{type: SpecApplied, reason: FieldsHeldByOthers, message: env DEBUG}]", "", "env DEBUG"},
		{"", `"revision": "first"`, "since the revision first"},
	} {
		c, _ := newCluster(t, movedApp(tc.status, tc.origin))
		p, err := planFinish(t.Context(), c, selection{finish: true})
		said := fmt.Sprint(err)
		if err == nil {
			said = fmt.Sprint(p.sections)
		}
		if !strings.Contains(said, tc.want) {
			t.Errorf("got %s, want %q", said, tc.want)
		}
	}
}

// An App that was printed before the edit undoes it when it is committed, and reports nothing.
func TestFinishTellsOfAnEditThatAStaleAppHasUndone(t *testing.T) {
	const patched = "managedFields: [{manager: argocd-controller, operation: Update}], ownerReferences:"
	c, _ := newCluster(t, strings.Replace(movedApp("", ""), "ownerReferences:", patched, 1))
	p, err := planFinish(t.Context(), c, selection{finish: true})
	if must(t, err); !strings.Contains(fmt.Sprint(p.sections), "Git has changed Deployment web") {
		t.Errorf("it says %v", p.sections)
	}
}

func TestAdoptingAgainTellsWhereToLookForRemovals(t *testing.T) {
	c, _ := newCluster(t, deployment("web", fluxMark+"}, managedFields: [{manager: kustomize-controller, operation: Apply}]")+
		kustomization("first", "shop_web_apps_Deployment"))
	s := selection{selector: "a=b"}
	untilCreation(t, c, s)
	for _, revision := range []string{"first", "second"} {
		must(t, c.edit(t.Context(), false, func(o *object) { manifest.Child(o.Object, "status")["lastAppliedRevision"] = revision },
			get(t, c, kustomizationKind.String(), "k")))
		p, err := planAdoption(t.Context(), c, s)
		if must(t, err); strings.Contains(fmt.Sprint(p.sections), "since the revision first") != (revision == "second") {
			t.Errorf("at the revision %s, it says %v", revision, p.sections)
		}
	}
}

func TestWhatAClaimHasTakenOverIsGuardedToo(t *testing.T) {
	c, _ := newCluster(t, deployment("web", fluxMark+"}, ownerReferences: [{kind: XApp, name: x, controller: true}], "+
		"managedFields: [{manager: apiextensions.crossplane.io/composed/1}]")+kustomization("first", "shop_web_apps_Deployment"))
	p, err := planAdoption(t.Context(), c, selection{names: []string{"deployment/web"}})
	takeSteps(t, p, err)
	requireGuards(t, c, map[string]string{"Deployment.apps/web": "prune:disabled x shop"})
	if _, err := planFinish(t.Context(), c, selection{finish: true}); !strings.Contains(fmt.Sprint(err), "beside its composite") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestFinishLeavesAClaimsObjectsComposed(t *testing.T) {
	c, _ := newCluster(t, deployment("web", fluxMark+`, crossplane.io/composite: x}, ownerReferences: [{kind: XApp, name: x, controller: true}],
annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}, managedFields: [{manager: apiextensions.crossplane.io/composed/1},
 {manager: function-workload, fieldsV1: {"f:metadata": {"f:annotations": {"f:kustomize.toolkit.fluxcd.io/prune": {}}}}}]`))
	finish(t, c)
	if o := get(t, c, "Deployment.apps", "web"); guardsOf(o) != "x" || !isComposed(o) || o.GetLabels()["crossplane.io/composite"] != "x" {
		t.Errorf("only the guard of an earlier version was to come off: %v", o)
	}
}

func TestAHelmReleaseThatArgoCDReplacesIsRefused(t *testing.T) {
	c, _ := newCluster(t, installed(t, "web", argoMark+", argocd.argoproj.io/sync-options: Replace=true}"))
	if _, err := planAdoption(t.Context(), c, selection{release: "web"}); !strings.Contains(fmt.Sprint(err), "Replace=true") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestFinishBelievesNoApplicationThatCannotCompare(t *testing.T) {
	c, _ := newCluster(t, deployment("web", argoMark+"}")+withStatus(other("argoproj.io/v1alpha1", "Application", "shop", ""), "sync: {status: Unknown}"))
	untilCreation(t, c, selection{names: []string{"deployment/web"}})
	_, err := planFinish(t.Context(), c, selection{finish: true})
	if said := fmt.Sprint(err); !strings.Contains(said, "cannot compare") || strings.Contains(said, "delete") {
		t.Errorf("got %v", err)
	}
}

func TestAWorkloadInAnotherNamespaceIsGuarded(t *testing.T) {
	const far = "namespace: kube-system, " + fluxMark + "}"
	c, _ := newCluster(t, deployment("web", fluxMark+"}")+deployment("agent", far)+service("agent, "+far, "app: agent")+other("v1", "Endpoints", "agent", far)+
		deployment("moved", far+`, annotations: {workload.fn.crossplane.io/move: '{"flux": true, "app": "kube-system/moved"}'}`))
	p, err := planAdoption(t.Context(), c, selection{selector: "a=b"})
	if must(t, err); !strings.HasPrefix(p.steps[0].Text, "Guard Deployment web, Deployment agent, Service agent against") {
		t.Errorf("the first step is: %s", p.steps[0].Text)
	}
}
