package gitops

import (
	"cmp"
	"errors"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/function-workload/function-workload/test/harness"
)

const application = "applications.argoproj.io"

// argoCD is an Application, named after the namespace that it applies to.
type argoCD struct {
	t       *testing.T
	home    *harness.Namespace
	name    string
	repo    *repository
	options string
}

func newArgoCD(t *testing.T, ns *harness.Namespace, repo *repository, s settings) *argoCD {
	t.Helper()
	a := &argoCD{t: t, home: harness.In(t, "argocd"), name: ns.Name, repo: repo, options: fmt.Sprintf("[ServerSideApply=%t]", s.serverSide)}
	a.home.Applyf(`
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %[1]s}
spec:
  project: default
  source: {repoURL: "file://%[2]s", path: %[3]q}
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
  syncPolicy: {syncOptions: %[4]s, automated: {enabled: %[5]t, prune: true, selfHeal: true}}
`, a.name, repo.dir, cmp.Or(s.folder, "."), a.options, s.selfHeal)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the Application:", a.home.Get(application, a.name).Field(".status"))
		}
		a.home.Delete(application, a.name)
	})
	return a
}

// notify pins the commit, so that Argo CD does not find a later one by polling.
func (a *argoCD) notify() {
	a.t.Helper()
	a.home.Patch(application, a.name, fmt.Sprintf("spec: {source: {targetRevision: %q}}", a.repo.head()))
}

func (a *argoCD) sync() error {
	a.t.Helper()
	a.notify()
	token := rand.String(8)
	operation := fmt.Sprintf("operation: {info: [{name: token, value: %q}], sync: {revision: %q, prune: true, syncOptions: %s}}", token, a.repo.head(), a.options)
	state := a.home.WaitFor(application, a.name, func(o *harness.Object) error {
		if o.Field(".operation") != "" {
			return errors.New("an operation runs")
		}
		// An automated sync may overtake ours.
		if o.Field(".status.operationState.operation.info[0].value") != token {
			a.home.Patch(application, a.name, operation)
			return errors.New("it has not synced")
		}
		// The list of resources, which adopt --finish reads, comes from a comparison that may follow the sync.
		if o.Field(".status.sync.revision") != a.repo.head() {
			return errors.New("it has not compared the commit")
		}
		return nil
	})
	if phase := state.Field(".status.operationState.phase"); phase != "Succeeded" {
		return fmt.Errorf("the sync has %s: %s", phase, state.Field(".status.operationState.message"))
	}
	return nil
}

func (a *argoCD) healthy() error { return a.reports("Healthy") }
func (a *argoCD) waiting() error { return a.reports("Suspended") }

func (a *argoCD) reports(health string) error {
	o := a.home.Get(application, a.name)
	got := fmt.Sprint(o.Field(".status.sync.status"), " ", o.Field(".status.health.status"), " ", o.Field(".status.sync.revision"))
	if want := "Synced " + health + " " + a.repo.head(); got != want {
		return fmt.Errorf("the Application is %s, want %s: %s", got, want, o.Field(".status.resources"))
	}
	return nil
}
