package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
)

// exampleFlags are the files of an example that are not inputs.
var exampleFlags = map[string]string{
	"composition.yaml": "--composition", "xrd.yaml": "--composition",
	"observed.yaml": "--observed", "required.yaml": "--required", "settings.yaml": "--required", "context.yaml": "--context",
}

// TestExamples renders each example, and then again with its own output as what exists.
func TestExamples(t *testing.T) {
	folders, err := filepath.Glob("example/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("cannot find the examples: %v", err)
	}
	for _, folder := range folders {
		files, _ := filepath.Glob(folder + "/*.yaml")
		if len(files) == 0 {
			continue
		}
		t.Run(filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			args := renderArguments(files)
			if filepath.Base(folder) == "import" {
				imported := filepath.Join(t.TempDir(), "apps.yaml")
				if err := os.WriteFile(imported, []byte(mustRun(t, "", "import", folder)), 0o600); err != nil {
					t.Fatal(err)
				}
				args = renderArguments([]string{imported})
			}
			first := mustRun(t, "", append(args, "--xr")...)
			if !slices.ContainsFunc(parse(t, first), isRendered) {
				t.Fatalf("nothing was rendered:\n%s", first)
			}
			if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--observed") }) {
				return
			}
			again := mustRun(t, first, append(args, "--xr", "--observed=-")...)
			if diff := cmp.Diff(composedIn(t, first), composedIn(t, again)); diff != "" {
				t.Errorf("-first output, +fed back:\n%s", diff)
			}
		})
	}
}

// TestWebServiceExample runs the tests that the example has for its own Composition.
func TestWebServiceExample(t *testing.T) {
	t.Parallel()
	if out, err := exec.CommandContext(t.Context(), "bash", "example/webservice/test.sh").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func renderArguments(files []string) []string {
	var inputs, flags []string
	for _, file := range files {
		switch name := filepath.Base(file); {
		case exampleFlags[name] != "":
			flags = append(flags, exampleFlags[name]+"="+file)
		case name != "functions.yaml":
			inputs = append(inputs, file)
		}
	}
	return slices.Clip(slices.Concat([]string{"render", "--now=2026-01-15T10:01:00Z"}, inputs, flags))
}

// isRendered tells a composite or an Operation that ran from a document that passed through.
func isRendered(d *manifest.Document) bool { return d.Object["status"] != nil }

// composedIn returns the composed objects, without what the function notes on them from call to call.
func composedIn(t *testing.T, stream string) (objects []map[string]any) {
	t.Helper()
	for _, d := range parse(t, stream) {
		annotations := d.GetAnnotations()
		if annotations["crossplane.io/composition-resource-name"] == "" {
			continue
		}
		for key := range annotations {
			if strings.HasPrefix(key, v1beta1.Group+"/") {
				delete(annotations, key)
			}
		}
		d.SetAnnotations(annotations)
		objects = append(objects, d.Object)
	}
	return objects
}

func parse(t *testing.T, stream string) []*manifest.Document {
	t.Helper()
	docs, err := manifest.Parse("output", []byte(stream))
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

// mustRun runs function-workload, which TestMain has put on the PATH.
func mustRun(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "function-workload", args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}
