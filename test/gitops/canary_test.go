package gitops

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/function-workload/function-workload/test/harness"
)

func TestACanaryAtItsGateIsRevertedInGit(t *testing.T) {
	t.Parallel()
	team := newTeam(t, settings{selfHeal: true})
	release := func(word string) files {
		return files{"app.yaml": fmt.Sprintf(`
apiVersion: workload.fn.crossplane.io/v1beta1
kind: App
metadata: {name: web}
spec: {%s, %s, routes: [{host: %s, %s}], rollout: {canary: {drainSeconds: 5, steps: [{weight: 50, manual: true}]}}}
`, harness.SitePod, harness.Site(word, http.StatusOK), team.Host(), harness.ViaHTTPRoute)}
	}
	team.push(release("old"))
	visitor := team.Visitor().StartEvery(pace, "old")
	stable := team.PodUIDs(harness.StablePods)

	team.commit(release("new"))
	team.notify()
	team.WaitFor("app", "web", harness.IsAt("CanaryPaused", 50))
	harness.Eventually(t, team.waiting)
	visitor.Await("/", nil, http.StatusOK, "new")

	team.revert("HEAD")
	reverted := time.Now()
	team.notify()
	harness.Eventually(t, team.healthy)
	team.WaitGone("deployment", "web-canary")

	var took time.Duration
	for _, answer := range visitor.Finish().From("new") {
		took = max(took, answer.Sent.Sub(reverted))
	}
	t.Log("the new version gave its last answer", took.Round(100*time.Millisecond), "after the revert")
	if took > time.Minute {
		t.Error("the old version must serve alone within a minute")
	}
	if pods := team.PodUIDs(harness.StablePods); !slices.Equal(pods, stable) {
		t.Errorf("the stable pods were %v, and are %v", stable, pods)
	}
	visitor.RequireNoFailures()
}
