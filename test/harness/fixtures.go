package harness

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
)

const appManifest = "{apiVersion: workload.fn.crossplane.io/v1beta1, kind: App, metadata: {name: %q}, spec: {%s}}"

// ApplyApp applies an App. The spec is the inside of a YAML flow mapping: "image: nginx:1.25, port: 80".
func (ns *Namespace) ApplyApp(name, spec string) {
	ns.t.Helper()
	ns.Applyf(appManifest, name, spec)
}

// ReplaceApp is ApplyApp by kubectl replace.
func (ns *Namespace) ReplaceApp(name, spec string) {
	ns.t.Helper()
	ns.Replace("---\n" + fmt.Sprintf(appManifest, name, spec)) // kubectl takes a leading brace for JSON.
}

// CommandApp gives an App a command for its latest release. The suffix follows that number, as ":full" does.
func (ns *Namespace) CommandApp(name, verb, suffix string) {
	ns.t.Helper()
	release := ns.Get("app", name).Field(".status.release")
	ns.Patch("app", name, fmt.Sprintf(`metadata: {annotations: {workload.fn.crossplane.io/%s: "%s%s@%s"}}`, verb, release, suffix, rand.String(5)))
}

// The optional kinds that InstallCRD knows.
const (
	HTTPRoutes  = "httproutes.gateway.networking.k8s.io"
	PodMonitors = "podmonitors.monitoring.coreos.com"
)

//go:embed podmonitor-crd.yaml
var podMonitorCRD string

// InstallCRD installs an optional kind unless the cluster has it, and leaves it
// there. A test that needs one to be missing must run before the parallel tests.
func (ns *Namespace) InstallCRD(name string) {
	ns.t.Helper()
	if _, err := ns.TryGet("crd", name); err != nil {
		crd := podMonitorCRD
		if name == HTTPRoutes {
			module := strings.TrimSpace(MustRun(ns.t, "go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api"))
			text, err := os.ReadFile(filepath.Join(module, "config/crd/standard/gateway.networking.k8s.io_httproutes.yaml"))
			check(ns.t, err)
			crd = string(text)
		}
		ns.applyForGood(crd)
	}
	ns.WaitCondition("crd", name, "Established", metav1.ConditionTrue, "")
}

// InstallAutoReady installs the function "function-auto-ready" unless the cluster has it, and leaves it there.
func (ns *Namespace) InstallAutoReady() {
	ns.t.Helper()
	const kind, name = "function.pkg.crossplane.io", "function-auto-ready"
	if _, err := ns.TryGet(kind, name); err != nil {
		source := cmp.Or(os.Getenv("E2E_AUTO_READY"), "xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.7.0")
		ns.applyForGood(fmt.Sprintf("---\n{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: %s}, spec: {package: %q}}", name, source))
	}
	ns.WaitCondition(kind, name, "Healthy", metav1.ConditionTrue, "")
}

// applyForGood applies what parallel tests share, which none of them may delete.
func (ns *Namespace) applyForGood(documents string) {
	ns.t.Helper()
	_, err := ns.TryKubectl(documents, "apply", "--server-side", "--filename=-")
	check(ns.t, err)
}
