// Package harness lets tests drive a real cluster on which our packages are installed.
//
// It uses kubectl's current context, and these variables, which test/cluster sets for itself:
//
//	E2E_REGISTRY              where the packages are and tests may push images; without it no test runs
//	E2E_IMAGE_MIRROR          where the tests read Docker Hub's images; default: Docker Hub
//	E2E_AUTO_READY            function-auto-ready's package; default: the published one
//	E2E_CROSSPLANE_NAMESPACE  default: crossplane-system
//	E2E_HOST_IP               the address at which pods reach the tests
//	E2E_RESTART_API_SERVER    a command that restarts the API server
//	E2E_GATEWAY               the URL of a Traefik that serves the class "traefik" and the Gateway gateway/traefik
//	E2E_PROMETHEUS            the URL at which pods reach a Prometheus that scrapes it every second
package harness

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
)

// Env returns a setting. Without it the test is skipped, except in CI, where it fails.
func Env(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" && os.Getenv("CI") == "true" {
		t.Fatalf("cannot run without %s", name)
	}
	if value == "" {
		t.Skipf("needs %s: see docs/development.md", name)
	}
	return value
}

// Registry is the REGISTRY that the packages were pushed to.
func Registry(t testing.TB) string {
	t.Helper()
	return Env(t, "E2E_REGISTRY")
}

// HostIP is the address at which pods reach a server that the test starts.
func HostIP(t testing.TB) string {
	t.Helper()
	return Env(t, "E2E_HOST_IP")
}

// FunctionName is the name that Crossplane gave our function.
func FunctionName(t testing.TB) string {
	t.Helper()
	_, path, _ := strings.Cut(Registry(t)+"/function-workload", "/")
	return strings.NewReplacer("/", "-", ".", "-", "_", "").Replace(path)
}

// KubernetesBefore reports whether the API server is older than a version, such as 1.33.
func KubernetesBefore(t testing.TB, minor string) bool {
	t.Helper()
	Registry(t)
	c, err := connect()
	check(t, err)
	info, err := c.server.ServerVersion()
	check(t, err)
	return version.MustParseGeneric(info.GitVersion).LessThan(version.MustParseGeneric(minor))
}

// Path resolves a path from the repository's root. Tests run two levels below it.
func Path(path string) string {
	return filepath.Join("..", "..", path)
}

// File returns the text of a file of the repository.
func File(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(Path(path))
	check(t, err)
	return string(text)
}

// Run runs a program in the repository's root, and returns its output. An error holds its stderr.
func Run(stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = Path("."), strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("cannot run %s %s: %w: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return string(out), err
}

// MustRun is Run without input, for a program that must succeed.
func MustRun(t testing.TB, program string, args ...string) string {
	t.Helper()
	out, err := Run("", program, args...)
	check(t, err)
	return out
}

// Polling goes through this client and not kubectl, whose start-up would eat the CPU that the cluster needs.
type client struct {
	dynamic dynamic.Interface
	mapper  meta.RESTMapper
	server  discovery.ServerVersionInterface
	config  *rest.Config
}

var connect = sync.OnceValues(func() (*client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot load kubectl's configuration: %w", err)
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	objects, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	kinds, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	cached := memory.NewMemCacheClient(kinds)
	mapper := restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(cached), cached, nil)
	return &client{dynamic: objects, mapper: mapper, server: kinds, config: config}, nil
})

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
