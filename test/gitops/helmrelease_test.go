package gitops

import (
	"fmt"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/test/harness"
)

const helmRelease = "helmreleases.helm.toolkit.fluxcd.io"

const chartData = `
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {WORD: chart, PASSWORD: {{ randAlphaNum 20 | quote }}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
`

// Flux keeps the release's records in the HelmRelease's namespace, and not in that of the objects.
func TestAHelmReleaseIsAdoptedAndRemovedFromGit(t *testing.T) {
	if *toolName != "flux" {
		t.Skip("only Flux has HelmReleases")
	}
	t.Parallel()
	for name, field := range map[string]string{"Plain": "", "GitSetsSuspend": "suspend: false"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			adoptHelmRelease(t, field)
		})
	}
}

func adoptHelmRelease(t *testing.T, field string) {
	target := harness.New(t)
	team := newTeam(t, settings{})
	// The Apps go to another namespace than the HelmRelease.
	team.Patch(kustomization, "apps", "spec: {targetNamespace: null}")

	chart := newRepository(t)
	chart.commit(files{
		"Chart.yaml":          "{apiVersion: v2, name: shop, version: 1.0.0}",
		"templates/data.yaml": chartData,
		"templates/web.yaml": shopManifests(target.Host(), "envFrom: [{secretRef: {name: login}}]\n"+
			"          volumeMounts: [{name: data, mountPath: /data}]\n      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"),
	})
	newArtifact(t, team.Namespace, "chart", chart).publish("shop/")
	team.push(files{"release.yaml": fmt.Sprintf(`
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: %s}
spec:
  chartRef: {kind: ExternalArtifact, name: chart}
  releaseName: shop
  targetNamespace: %s
  interval: 1h
  %s
`, team.Name, target.Name, field)})
	visitor := target.Visitor().StartEvery(pace, "chart")
	requireSame, pods := watch(t, target, "secret/login", "pvc/data"), target.PodUIDs(shopPods)
	password := target.Get("secret", "login").Field(".data.PASSWORD")

	_, _, err := plugin(t, target, "adopt", "deployment/web", "--apply")
	if err == nil || !strings.Contains(err.Error(), "--helm shop") {
		t.Fatalf("adopt must send a release's objects to --helm, and says: %v", err)
	}
	app, _ := mustPlugin(t, target, "adopt", "--helm", "shop", "--apply")
	team.settle() // Flux applies the HelmRelease once more, before Git changes.
	if team.Get(helmRelease, "shop").Field(".spec.suspend") != "true" {
		t.Error("the HelmRelease is not suspended, so Flux will install it again")
	}

	team.push(files{"release.yaml": "", "app.yaml": app})
	requireSame()
	mustPlugin(t, target, "adopt", "--finish", "--apply")
	team.WaitGone(helmRelease, "shop")
	target.WaitReady("app", "web")
	requireSame()
	requireEqual(t, "the pods", pods, target.PodUIDs(shopPods))
	if target.Get("secret", "login").Field(".data.PASSWORD") != password {
		t.Error("the password has changed")
	}
	visitor.RequireNoFailures()
}
