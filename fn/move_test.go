package fn_test

import (
	"fmt"
	"testing"

	"github.com/function-workload/function-workload/fn/kinds"
)

// moving marks the workload as kubectl app adopt does.
func (w *world) moving() *world {
	return w.edit("workload", `"true"`, "metadata", "labels", kinds.LabelMoving).
		edit("workload", "[{apiVersion: v1, kind: Namespace, name: team-a, uid: namespace-uid}]", "metadata", "ownerReferences")
}

func TestDuringAMoveTheLaterEditWins(t *testing.T) {
	const entry = `{manager: %s, time: "2026-01-15T11:%02d:00Z", fieldsV1: {"f:%s": {}}}`
	cases := map[string]struct {
		moving bool
		// The manifest in Git was applied at minute 30.
		onApp, onWorkload string
		wantReplicas      string
	}{
		"the manifest":                 {true, fmt.Sprintf(entry, "kubectl", 10, "spec"), "argocd-controller", "5"},
		"Crossplane edits no App":      {true, fmt.Sprintf(entry, "apiextensions.crossplane.io/composite", 40, "spec"), kinds.ManagerFlux, "5"},
		"nor does a command":           {true, fmt.Sprintf(entry, "kubectl-app", 40, "metadata"), kinds.ManagerFlux, "5"},
		"the App":                      {true, fmt.Sprintf(entry, "kubectl", 40, "spec"), kinds.ManagerFlux, "2"},
		"the App's first commit":       {true, fmt.Sprintf(entry, "argocd-controller", 40, "metadata"), "argocd-controller", "2"},
		"an edit by hand is drift":     {true, fmt.Sprintf(entry, "kubectl", 10, "spec"), "kubectl-edit", "2"},
		"and so is any after the move": {false, fmt.Sprintf(entry, "kubectl", 10, "spec"), kinds.ManagerFlux, "2"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t, "image: a, replicas: 2")
			if tc.moving {
				w.moving()
			}
			w.xr = w.set(w.xr, "["+tc.onApp+"]", "metadata", "managedFields")
			w.edit("workload", "5", "spec", "replicas").edit("workload", "["+fmt.Sprintf(entry, tc.onWorkload, 30, "spec")+"]", "metadata", "managedFields")
			w.reconcile().wantObject("workload", tc.wantReplicas, "spec", "replicas")
			if tc.wantReplicas == "5" {
				w.want(ready, "EditedInGit", "Deployment web", tc.onWorkload)
			}
		})
	}
}

func TestDuringAMoveAnEditOfThePodsStays(t *testing.T) {
	w := running(t, "image: a").moving()
	w.edit("workload", "[{name: app, image: b}]", "spec", "template", "spec", "containers").
		edit("workload", `[{manager: argocd-controller, time: "2026-01-15T11:30:00Z", fieldsV1: {"f:spec": {}}}]`, "metadata", "managedFields").
		edit("workload", `"41"`, "metadata", "resourceVersion")
	w.reconcile().wantObject("workload", "[{name: app, image: b}]", "spec", "template", "spec", "containers")
	// An edit that comes between the reading and the apply must stay too.
	w.wantField(w.objects["workload"], `"41"`, "metadata", "resourceVersion")
}

func TestDuringAMoveAnEditOfMetadataStays(t *testing.T) {
	for _, field := range []string{"labels", "annotations"} {
		w := running(t, "image: a, "+field+": {limit: small}").moving()
		w.edit("workload", "large", "metadata", field, "limit").edit("workload", `[{manager: argocd-controller, time: "2026-01-15T11:30:00Z",
  fieldsV1: {"f:metadata": {"f:`+field+`": {"f:limit": {}}}}}]`, "metadata", "managedFields")
		w.reconcile().wantObject("workload", "large", "metadata", field, "limit")
		w.want(ready, "EditedInGit", "Deployment web")
	}
}

func TestDuringAMoveWhatPodsNeedOutlivesTheApp(t *testing.T) {
	w := running(t, "image: a, config: [{name: c, data: {A: a}}]")
	key := w.keys("ConfigMap")[0]
	w.moving().reconcile().wantObject(key, "[{apiVersion: v1, kind: Namespace, name: team-a, uid: namespace-uid}]", "metadata", "ownerReferences")
	w.edit("workload", "null", "metadata", "labels", kinds.LabelMoving).reconcile().wantObject(key, "null", "metadata", "ownerReferences")
}
