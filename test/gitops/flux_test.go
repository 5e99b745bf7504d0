package gitops

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/function-workload/function-workload/test/harness"
)

const kustomization = "kustomizations.kustomize.toolkit.fluxcd.io"

// flux is the Kustomization "apps", with the health checks that we ship.
type flux struct {
	t      *testing.T
	ns     *harness.Namespace
	source *artifact
}

func newFlux(t *testing.T, ns *harness.Namespace, repo *repository, s settings) *flux {
	t.Helper()
	interval := "1h"
	if s.selfHeal {
		interval = "5s"
	}
	// The timeout is longer than any test waits.
	ns.Apply(harness.File(t, "package/integrations/flux/health-checks.yaml") + fmt.Sprintf(`
  sourceRef: {kind: ExternalArtifact, name: git}
  path: %q
  targetNamespace: %s
  prune: true
  deletionPolicy: Orphan
  interval: %s
  timeout: 30m
`, cmp.Or(s.folder, "."), ns.Name, interval))
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the Kustomization:", ns.Get(kustomization, "apps").Field(".status"))
		}
		ns.Delete(kustomization, "apps")
	})
	return &flux{t: t, ns: ns, source: newArtifact(t, ns, "git", repo)}
}

func (f *flux) notify() { f.source.publish("") }

func (f *flux) sync() error {
	f.t.Helper()
	f.notify()
	token := rand.String(8)
	f.ns.Patch(kustomization, "apps", fmt.Sprintf("metadata: {annotations: {reconcile.fluxcd.io/requestedAt: %q}}", token))
	ready := f.ns.WaitFor(kustomization, "apps", func(o *harness.Object) error {
		ready := o.Condition("Ready")
		handled := o.Field(".status.lastHandledReconcileAt") == token && o.Field(".status.lastAttemptedRevision") == f.source.revision()
		if !handled || ready.Status == metav1.ConditionUnknown || ready.Reason == "HealthCheckCanceled" {
			return errors.New("it has not synced")
		}
		return nil
	}).Condition("Ready")
	if ready.Status != metav1.ConditionTrue {
		return fmt.Errorf("the sync has failed: %s: %s", ready.Reason, ready.Message)
	}
	return nil
}

func (f *flux) healthy() error { return f.reports(metav1.ConditionTrue, ".status.lastAppliedRevision") }
func (f *flux) waiting() error {
	return f.reports(metav1.ConditionUnknown, ".status.lastAttemptedRevision")
}

func (f *flux) reports(want metav1.ConditionStatus, revision string) error {
	o := f.ns.Get(kustomization, "apps")
	if o.Field(revision) != f.source.revision() || o.Condition("Ready").Status != want {
		return fmt.Errorf("the Kustomization is not Ready=%s at %s: %s", want, f.source.revision(), o.Field(".status"))
	}
	return nil
}

// An artifact does source-controller's part: it serves commits as archives, and names the last in an ExternalArtifact.
type artifact struct {
	t        *testing.T
	ns       *harness.Namespace
	name     string
	repo     *repository
	dir, url string
}

func newArtifact(t *testing.T, ns *harness.Namespace, name string, repo *repository) *artifact {
	t.Helper()
	a := &artifact{t: t, ns: ns, name: name, repo: repo, dir: t.TempDir()}
	server := httptest.NewServer(http.FileServer(http.Dir(a.dir)))
	t.Cleanup(server.Close)
	a.url = server.URL
	ns.Applyf("---\n{apiVersion: source.toolkit.fluxcd.io/v1, kind: ExternalArtifact, metadata: {name: %s}, spec: {}}", name)
	return a
}

func (a *artifact) revision() string { return "main@sha1:" + a.repo.head() }

// publish puts the files under a prefix, as the archive of a chart has them.
func (a *artifact) publish(prefix string) {
	a.t.Helper()
	name, archive := a.repo.head()+".tar.gz", []byte(a.repo.git("archive", "--format=tar.gz", "--prefix="+prefix, "HEAD"))
	check(a.t, os.WriteFile(filepath.Join(a.dir, name), archive, 0o600))
	a.ns.Kubectl("patch", "externalartifact", a.name, "--subresource=status", "--type=merge", "--patch", fmt.Sprintf(`status:
  observedGeneration: 1
  artifact: {path: %[1]q, url: "%[2]s/%[1]s", revision: %[3]q, digest: "sha256:%[4]x", lastUpdateTime: %[5]q}
  conditions: [{type: Ready, status: "True", reason: Succeeded, message: "", observedGeneration: 1, lastTransitionTime: %[5]q}]`,
		name, a.url, a.revision(), sha256.Sum256(archive), time.Now().UTC().Format(time.RFC3339)))
}
