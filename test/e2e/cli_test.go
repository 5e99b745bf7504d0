package e2e

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/function-workload/function-workload/test/harness"
)

var buildCLI = sync.OnceValues(func() (string, error) {
	path, err := filepath.Abs(harness.Path("_output/e2e/cli/function-workload"))
	if err == nil {
		_, err = harness.Run("", "go", "build", "-o", path, ".")
	}
	return path, err
})

// cliPath returns the path of this checkout's binary.
func cliPath(t *testing.T) string {
	t.Helper()
	harness.Registry(t)
	path, err := buildCLI()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// runCLI runs the binary in the repository's root.
func runCLI(t *testing.T, stdin string, args ...string) (stdout, stderr string) {
	t.Helper()
	var report bytes.Buffer
	cmd := exec.CommandContext(t.Context(), cliPath(t), args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = harness.Path("."), strings.NewReader(stdin), &report
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &report)
	}
	return string(out), report.String()
}

func objectsIn(t *testing.T, stream string) (objects []*harness.Object) {
	t.Helper()
	for decoder := utilyaml.NewYAMLToJSONDecoder(strings.NewReader(stream)); ; {
		var fields map[string]any
		switch err := decoder.Decode(&fields); {
		case errors.Is(err, io.EOF):
			return objects
		case err != nil:
			t.Fatalf("%v in:\n%s", err, stream)
		case fields != nil:
			objects = append(objects, &harness.Object{Unstructured: unstructured.Unstructured{Object: fields}})
		}
	}
}

func streamOf(t *testing.T, objects ...*harness.Object) (stream string) {
	t.Helper()
	for _, o := range objects {
		text, err := yaml.Marshal(o.Object)
		if err != nil {
			t.Fatal(err)
		}
		stream += "---\n" + string(text)
	}
	return stream
}

// TestInstalledFromGit commits the tree to a repository of its own, so that it also tests what is not committed yet.
func TestInstalledFromGit(t *testing.T) {
	t.Parallel()
	harness.Registry(t)
	const script = `
git init -q --bare "$1/origin.git"
git --git-dir="$1/origin.git" --work-tree=. add -A
git --git-dir="$1/origin.git" --work-tree=. -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Test
cd "$1"
git clone -q "file://$1/origin.git" clone
GOBIN="$1/bin" go install -C clone .
cp clone/example/app/app.yaml .
rm -rf clone
bin/function-workload render app.yaml`
	got := harness.MustRun(t, "sh", "-ec", script, "sh", t.TempDir())
	requireMentions(t, got, "kind: Deployment", "kind: Service")
	if want, _ := runCLI(t, "", "render", "example/app/app.yaml"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
