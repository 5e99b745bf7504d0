package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/function-workload/function-workload/test/harness"
)

// TestGettingStarted runs the shell blocks of the page in order, and checks that each section shows what the page promises.
func TestGettingStarted(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	page := readPage(t, "docs/getting-started.md", newcomersShell(t, ns))
	delete(page.scripts, "Install") // test/e2e.sh has run these commands, with the test cluster's registry.
	page.play("Render", "kind: Deployment", "kind: Service")
	page.play("Get the plugin")
	page.play("Run an App", "Available", "Welcome to nginx")
	page.play("Change it", "restarts pods of Deployment web", "exit code 1", "readinessProbe")
	page.play("Break it", "ImagePullFailed", "nginx:missing")
	page.play("Delete it", "deleted")
	page.play("Claims and the starter kinds", "shop", "underneathall-nginx-1")
	ns.WaitGone("deployment", "web")
}

// A manualPage has the shell blocks of a page that have yet to be run, by section.
type manualPage struct {
	t       *testing.T
	run     func(script string) string
	scripts map[string][]string
}

// readPage fails the test if it ends with a block of the page that it has not run.
func readPage(t *testing.T, path string, run func(script string) string) *manualPage {
	t.Helper()
	page, shellBlock := &manualPage{t, run, map[string][]string{}}, regexp.MustCompile("(?s)```sh\n(.*?)```")
	for section := range strings.SplitSeq(harness.File(t, path), "\n## ") {
		title, _, _ := strings.Cut(section, "\n")
		for _, block := range shellBlock.FindAllStringSubmatch(section, -1) {
			page.scripts[title] = append(page.scripts[title], block[1])
		}
	}
	t.Cleanup(func() {
		if !t.Failed() && !t.Skipped() && len(page.scripts) > 0 {
			t.Errorf("%s has commands that the test has not run: %q", path, page.scripts)
		}
	})
	return page
}

// play runs a section, whose output must have what the page promises.
func (p *manualPage) play(title string, promises ...string) {
	p.t.Helper()
	if p.scripts[title] == nil {
		p.t.Fatalf("the page has no commands under %q", title)
	}
	var output strings.Builder
	for _, script := range p.scripts[title] {
		output.WriteString(p.run(script))
	}
	delete(p.scripts, title)
	requireMentions(p.t, output.String(), promises...)
}

// newcomersShell returns a function that runs a script as if in a checkout, but with the test's namespace in place of default.
func newcomersShell(t *testing.T, ns *harness.Namespace) func(script string) string {
	t.Helper()
	home := t.TempDir()
	root, err := filepath.Abs(harness.Path("."))
	requireNoError(t, err)
	requireNoError(t, os.CopyFS(filepath.Join(home, "example"), os.DirFS(harness.Path("example"))))
	examples, err := filepath.Glob(filepath.Join(home, "example", "*", "*.yaml"))
	requireNoError(t, err)
	for _, path := range examples {
		text, err := os.ReadFile(path)
		requireNoError(t, err)
		requireNoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(text), "namespace: default", "namespace: "+ns.Name)), 0o600))
	}

	config, err := clientcmd.NewDefaultClientConfigLoadingRules().Load()
	requireNoError(t, err)
	config.Contexts[config.CurrentContext].Namespace = ns.Name
	kubeconfig, bin := filepath.Join(home, "kubeconfig"), filepath.Join(home, "bin")
	requireNoError(t, clientcmd.WriteToFile(*config, kubeconfig))

	return func(script string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", `go() { command go -C "$CHECKOUT" "$@"; }`+"\n"+script)
		cmd.Dir = home
		cmd.Env = append(os.Environ(), "CHECKOUT="+root, "KUBECONFIG="+kubeconfig, "GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"))
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("cannot run\n%s%v:\n%s", script, err, output)
		}
		t.Logf("\n%s\n%s", script, output)
		return string(output)
	}
}
