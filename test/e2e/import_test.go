package e2e

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/test/harness"
)

// TestImportedApplicationsAreStoredAlike has the API server judge import: it must accept each App,
// and store what the App composes as it would the original. IMPORT_APPLICATIONS names other applications.
func TestImportedApplicationsAreStoredAlike(t *testing.T) {
	t.Parallel()
	ns := harness.New(t)
	ns.InstallCRD(harness.HTTPRoutes)
	ns.InstallCRD(harness.PodMonitors)
	root, _ := filepath.Abs(cmp.Or(os.Getenv("IMPORT_APPLICATIONS"), harness.Path("internal/importer/testdata/applications")))
	folders, err := os.ReadDir(root)
	if err != nil || len(folders) == 0 {
		t.Fatalf("cannot find an application in %s: %v", root, err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			plain, _ := runCLI(t, "", "render", filepath.Join(root, folder.Name())) // Passes everything through.
			imported, _ := runCLI(t, plain, "import", "-")
			apps := slices.DeleteFunc(objectsIn(t, imported), func(o *harness.Object) bool { return o.GetKind() != "App" })
			if len(apps) == 0 {
				t.Fatal("import gave no App")
			}
			if err := ns.DryRun(streamOf(t, apps...)); err != nil {
				t.Error(err)
			}
			rendered, _ := runCLI(t, streamOf(t, apps...), "render", "-")
			originals, composed := objectsIn(t, plain), objectsIn(t, rendered)
			for _, got := range composed {
				want := firstOf(originals, func(o *harness.Object) bool {
					return o.GetKind() == got.GetKind() && o.GetName() == got.GetName() && cmp.Or(o.GetNamespace(), got.GetNamespace()) == got.GetNamespace()
				})
				if want == nil {
					t.Fatalf("%s %s is composed, but was not in the input", got.GetKind(), got.GetName())
				}
				if want.Field(".spec.replicas") == "" { // A new workload has to start at some size.
					unstructured.RemoveNestedField(got.Object, "spec", "replicas")
				}
				if diff := gocmp.Diff(asStored(t, ns, want), asStored(t, ns, got)); diff != "" {
					t.Errorf("%s %s: -original, +composed:\n%s", got.GetKind(), got.GetName(), diff)
				}
			}
			t.Logf("%d Apps compose %d of %d objects", len(apps), len(composed), len(originals))
		})
	}
}

// asStored returns an object's content with the API server's defaults.
func asStored(t *testing.T, ns *harness.Namespace, o *harness.Object) map[string]any {
	t.Helper()
	stored, err := ns.DryRunCreate(o)
	if err != nil {
		t.Fatal(err)
	}
	content := maps.Clone(stored.Object)
	delete(content, "status")
	metadata := map[string]string{}
	for part, entries := range map[string]map[string]string{"label ": stored.GetLabels(), "annotation ": stored.GetAnnotations()} {
		for key, value := range entries {
			if !strings.Contains(key, "crossplane.io/") {
				metadata[part+key] = value
			}
		}
	}
	content["metadata"] = metadata
	return content
}
