package render

import (
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/function-workload/function-workload/internal/manifest"
)

func TestPathsInExpressions(t *testing.T) {
	for expression, want := range map[string][]string{
		"composite.spec.zones * composite.spec.?size.orValue(1)": {"spec.size", "spec.zones"},
		"has(composite.spec.tls) && composite.spec.tls":          {"spec.tls"},
		"composite\n  .spec.size // composite.spec.old":          {"spec.size"},
		"composite.spec.hosts.map(h, h.name)":                    {"spec.hosts"},
		"composite.metadata.labels['team']":                      {"metadata.labels"},
		"'composite.example.com' + context.composite.name":       nil,
	} {
		got := slices.DeleteFunc(reader{expressions: []string{expression}}.compositePaths(), func(path string) bool { return path == "" })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", expression, got, want)
		}
	}
}

// The catalog reads a shipped XRD only as far as its versions, which must therefore come last.
func TestShippedXRDsEndInTheirVersions(t *testing.T) {
	quick, err := loadCatalog(os.DirFS("../../package"))
	if err != nil {
		t.Fatal(err)
	}
	docs, err := manifest.Read([]string{"../../package/apis", "../../package/starters"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	whole := &catalog{definitions: map[schema.GroupKind]*definition{}}
	if err := whole.add(docs, map[schema.GroupKind][]*composition{}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(whole.definitions, quick.definitions, cmpopts.IgnoreUnexported(definition{})); diff != "" {
		t.Errorf("-whole, +quick:\n%s", diff)
	}
}
