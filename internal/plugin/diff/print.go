package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/function-workload/function-workload/fn/kinds"
	"github.com/function-workload/function-workload/input/v1beta1"
	"github.com/function-workload/function-workload/internal/manifest"
	"github.com/function-workload/function-workload/internal/plugin/term"
	"github.com/function-workload/function-workload/internal/render"
)

// styles go by the first word of an effect.
var styles = map[string]term.Style{
	"restarts": term.Yellow, "runs": term.Yellow, "starts": term.Yellow, "stops": term.Yellow, "ends": term.Yellow, "can": term.Yellow,
	"deletes": term.Red, "is": term.Red,
}

// print puts the effects of every composite first, and the objects' changes after them.
func (c *command) print(changes []*change) error {
	out, log := term.New(c.Out), term.New(c.ErrOut)
	for _, note := range c.notes {
		log.Line(term.Dim, "note: %s", note)
	}
	for _, ch := range changes {
		for _, note := range ch.Notes {
			log.Line(term.Dim, "note: %s: %s", ch, note)
		}
	}
	if c.format.IsJSON() {
		return out.JSON(append([]*change{}, changes...))
	}

	for _, ch := range changes {
		if !ch.Changed {
			out.Line(term.Plain, "%s: no change", ch)
			continue
		}
		out.Line(term.Bold, "%s:", ch)
		for _, effect := range ch.Effects {
			verb, _, _ := strings.Cut(effect, " ")
			out.Line(styles[verb], "  %s", effect)
		}
	}
	for _, ch := range changes {
		for _, text := range ch.patches {
			out.Blank()
			for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
				style := map[byte]term.Style{'+': term.Green, '-': term.Red, '@': term.Cyan}[line[0]]
				if i < 2 {
					style = term.Bold
				}
				out.Line(style, "%s", line)
			}
		}
	}
	return nil
}

// patch returns the unified diff of two objects, of which one may be nil, or "" if they read the same.
func patch(before, after *unstructured.Unstructured) string {
	label := func(u *unstructured.Unstructured) string {
		if u == nil {
			return "(none)"
		}
		return manifest.IDOf(u).String()
	}
	text, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{ // It writes to memory.
		A: lines(before), B: lines(after), FromFile: label(before), ToFile: label(after), Context: 3,
	})
	return text
}

// specPatch is patch for a composite itself.
func specPatch(before, after *manifest.Document) string {
	specOnly := func(d *manifest.Document) *unstructured.Unstructured {
		if d == nil {
			return nil
		}
		u := &unstructured.Unstructured{Object: fields{"kind": d.GetKind(), "spec": d.Object["spec"]}}
		u.SetName(d.GetName())
		u.SetNamespace(d.GetNamespace())
		return u
	}
	return patch(specOnly(before), specOnly(after))
}

// lines returns an object as YAML, without what Crossplane, the function and the API server keep on it.
func lines(u *unstructured.Unstructured) []string {
	if u == nil {
		return nil
	}
	object, _ := render.WithoutSecretData(u.Object).(fields)
	delete(object, "status")
	if u.GetKind() == kinds.Job.Name { // The API server chooses it.
		unstructured.RemoveNestedField(object, "spec", "selector")
	}
	for _, path := range [][]string{nil, kinds.Named(u.GetKind()).Template} {
		found, _, _ := unstructured.NestedFieldNoCopy(object, append(path, "metadata")...)
		metadata, _ := found.(fields)
		for _, name := range []string{"labels", "annotations"} {
			entries, _ := metadata[name].(fields)
			maps.DeleteFunc(entries, func(key string, _ any) bool {
				return strings.HasPrefix(key, "crossplane.io/") || name == "annotations" && strings.HasPrefix(key, v1beta1.Group+"/")
			})
			if len(entries) == 0 {
				delete(metadata, name)
			}
		}
		maps.DeleteFunc(metadata, func(key string, _ any) bool { return !slices.Contains([]string{"name", "labels", "annotations"}, key) })
	}
	var text strings.Builder
	_ = manifest.Write(&text, object, "apiVersion", "kind", "metadata", "name") // It writes to memory.
	return slices.Collect(strings.Lines(strings.TrimPrefix(text.String(), "---\n")))
}
