package importer

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/function-workload/function-workload/internal/manifest"
)

// FuzzImport checks that any input is refused with no output, or that each of
// its objects is printed, rendered by an App or named in the report.
func FuzzImport(f *testing.F) {
	seeds := os.DirFS("testdata")
	files, err := fs.Glob(seeds, "applications/*/*.yaml")
	must(f, err)
	for _, file := range append(files, "live.yaml") {
		data, err := fs.ReadFile(seeds, file)
		must(f, err)
		f.Add(data)
	}
	renderer, err := shipped()
	must(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		docs, err := manifest.Parse("f", data)
		if err != nil {
			return
		}
		var stdout bytes.Buffer
		var report strings.Builder
		if importAll(docs, renderer, &stdout, &report) != nil {
			if stdout.Len() > 0 {
				t.Errorf("refused, but printed:\n%s", &stdout)
			}
			return
		}
		found := map[manifest.ID]bool{}
		for _, d := range parse(t, stdout.String()) {
			found[d.ID()] = true
			if d.GetKind() != "App" {
				continue
			}
			if result, err := renderer.Compose(d); err == nil {
				for _, u := range result.Objects {
					found[manifest.IDOf(u)] = true
				}
			}
		}
		for _, d := range docs {
			if !found[d.ID()] && !strings.Contains(report.String(), "# "+d.Source+" (") {
				t.Errorf("%s was dropped silently", d)
			}
		}
		for line := range strings.Lines(report.String()) {
			if !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "kubectl annotate ") {
				t.Errorf("the report is a script, and this line is no part of one: %q", line)
			}
		}
	})
}
