package gitops

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestKustomizeGoesOnWorkingAfterAdopt(t *testing.T) {
	t.Parallel()
	team := newTeam(t, settings{folder: "production"})
	const (
		base    = "resources: [web.yaml]\nconfigMapGenerator: [{name: settings, literals: [WORD=%s]}]\n"
		overlay = "resources: [../base]\nimages: [{name: busybox, newTag: %q}]\n"
		fields  = "envFrom: [{configMapRef: {name: settings}}]\n          env: [{name: A, value: a}, {name: B, value: b}]"
		ours    = "components: [../kustomize]\n"
	)
	team.push(files{
		"base/web.yaml":                 shopManifests(team.Host(), fields),
		"base/kustomization.yaml":       fmt.Sprintf(base, "first"),
		"production/kustomization.yaml": fmt.Sprintf(overlay, "1"),
	})
	visitor := team.Visitor().StartEvery(pace, "first")
	requireSame, pods := watch(t, team.Namespace), team.PodUIDs(shopPods)
	generated := team.Get("deployment", "web").Field(".spec.template.spec.containers[0].envFrom[0].configMapRef.name")

	app, report := mustPlugin(t, team.Namespace, "adopt", "-l", shopPods, "--apply")
	if !strings.Contains(report, "package/integrations/kustomize") {
		t.Errorf("adopt does not name the Component:\n%s", report)
	}
	team.copyIn("package/integrations/kustomize", "kustomize")
	// As the manual says, the team takes out what Kustomize adds.
	app = regexp.MustCompile(`(?m)^  namespace: .*\n`).ReplaceAllString(strings.ReplaceAll(app, generated, "settings"), "")
	team.push(files{"base/web.yaml": app, "base/kustomization.yaml": fmt.Sprintf(base, "first") + ours})
	requireEqual(t, "the pods", pods, team.PodUIDs(shopPods))

	team.push(files{
		"base/kustomization.yaml":       fmt.Sprintf(base, "second") + ours,
		"production/kustomization.yaml": fmt.Sprintf(overlay, "1.37") + "patches: [{path: web.yaml}]\n",
		"production/web.yaml":           "apiVersion: workload.fn.crossplane.io/v1beta1\nkind: App\nmetadata: {name: web}\nspec: {env: [{name: B, value: patched}]}",
	})
	team.WaitReady("app", "web")
	visitor.Await("/", nil, http.StatusOK, "second")
	team.WaitGone("configmap", generated)
	for _, pod := range team.Pods(shopPods) {
		for path, want := range map[string]string{".image": "busybox:1.37", `.env[?(@.name=="A")].value`: "a", `.env[?(@.name=="B")].value`: "patched"} {
			if got := pod.Field(".spec.containers[0]" + path); got != want {
				t.Errorf("%s of %s is %q, want %q", path, pod.GetName(), got, want)
			}
		}
	}
	requireSame()
	visitor.RequireNoFailures()
}
